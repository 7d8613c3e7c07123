// The banner at the top of the page, which says what is wrong.
import { make, makeButton } from "../dom.js";
import { countText, eventText, legible, secondsText, valueText } from "../text.js";

function subjectOf({ kind, node, field, index }) {
    const subjects = { field: `${node}.${field}`, presence: node, event: `events[${index}]`, fps: "fps" };
    return legible(subjects[kind] ?? `the ${kind}`);
}

function sideText(kind, value) {
    switch (kind) {
        case "presence":
            return value ? "present" : "missing";
        case "event":
            return value ? eventText(value) : "missing";
        case "end":
            return `at tick ${value}`;
        default:
            return valueText(value);
    }
}

function extentText({ nodes, marks }) {
    const ticks = marks.ticks.reduce((sum, tick, i) => sum + (marks.values[i] ? -tick : tick), 0);
    return [nodes.size && countText(nodes.size, "node"), ticks && countText(ticks, "tick")].filter(Boolean).join(", ");
}

function whenText({ run }, { tick }) {
    const seconds = secondsText(tick, run.fps);
    return `Tick ${tick}${seconds && ` (${seconds})`}: `;
}

// The colour of a finding, its sentence, and how far it reaches.
function describeFinding(session, { kind, place, headline }) {
    const bold = (text, className = "") => make("b", className, text);
    switch (kind) {
        case "same":
            return { tone: "good", words: ["The run agrees with the golden."] };
        case "not compared":
            return { words: [`The run and the golden record no ${session.comparison.missingOverlap} in common.`] };
        case "differs": {
            const [run, golden] = [place.run, place.golden].map(value => sideText(place.kind, value));
            const values = [bold(run), " in the run, but ", bold(golden, "golden"), " in the golden"];
            const words = [whenText(session, place), bold(subjectOf(place)), " is ", ...values];
            return { words, extent: extentText(session.comparison) };
        }
        case "NaN": {
            const subject = bold(legible(`${place.node}.${place.field}`));
            const words = [whenText(session, place), subject, " is ", bold(valueText(place.value))];
            return { tone: "odd", words, extent: extentText(session.nonFinite) };
        }
        case "Lua error":
            return { words: [whenText(session, place), valueText(place.event.text)] };
        default:
            return { words: [legible(headline)] };
    }
}

function makeFinding(session, finding) {
    const { tone = "bad", words, extent = "" } = describeFinding(session, finding);
    const parts = [
        make("span", `badge ${tone}`, finding.kind),
        make("span", "sentence", ...words),
        make("span", "faint extent", extent),
        make("span", "faint cause", legible(finding.cause ?? "")),
    ];
    return finding.place
        ? makeButton(`finding ${tone}`, () => session.jumpTo(finding.place), ...parts)
        : make("p", `finding ${tone}`, ...parts);
}

// `session` is missing if there is no trace to show.
export function addFindings(root, session, findings) {
    root.append(...findings.map(finding => makeFinding(session, finding)));
}
