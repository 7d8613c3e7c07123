// What is wrong, above all else on the page.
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

function makeFinding(session, { tone, badge, place, words, extent }) {
    const seconds = secondsText(place.tick, session.run.fps);
    const when = `Tick ${place.tick}${seconds && ` (${seconds})`}: `;
    const parts = [
        make("span", `badge ${tone}`, badge),
        make("span", "sentence", when, ...words),
        make("span", "faint", extent),
    ];
    return makeButton(`finding ${tone}`, () => session.show(place), ...parts);
}

function extentText({ nodes, marks }) {
    const ticks = marks.ticks.reduce((sum, tick, i) => sum + (marks.values[i] ? -tick : tick), 0);
    return [nodes.size && countText(nodes.size, "node"), ticks && countText(ticks, "tick")].filter(Boolean).join(", ");
}

function differenceFinding(session) {
    const { comparison } = session;
    const place = comparison.first;
    if (!place && comparison.missingOverlap) {
        const sentence = `The run and the golden record no ${comparison.missingOverlap} in common.`;
        const badge = make("span", "badge bad", "not compared");
        return make("p", "finding error", badge, make("span", "sentence", sentence));
    }
    if (!place) {
        const sentence = "The run agrees with the golden.";
        return make("p", "finding good", make("span", "badge good", "same"), make("span", "sentence", sentence));
    }
    const words = [
        make("b", "", subjectOf(place)),
        " is ",
        make("b", "", sideText(place.kind, place.run)),
        " in the run, but ",
        make("b", "golden", sideText(place.kind, place.golden)),
        " in the golden",
    ];
    return makeFinding(session, { tone: "bad", badge: "differs", place, words, extent: extentText(comparison) });
}

function oddityFinding(session) {
    const place = session.oddities.first;
    const words = [
        make("b", "", legible(`${place.node}.${place.field}`)),
        " is ",
        make("b", "", valueText(place.value)),
    ];
    return makeFinding(session, { tone: "odd", badge: "NaN", place, words, extent: extentText(session.oddities) });
}

// `session` is missing if there is no trace to show.
export function addFindings(root, session, problems) {
    if (session?.comparison) {
        root.append(differenceFinding(session));
    }
    if (session?.oddities.first) {
        root.append(oddityFinding(session));
    }
    for (const problem of problems) {
        root.append(
            make("p", "finding error", make("span", "badge bad", "error"), make("span", "sentence", legible(problem))),
        );
    }
}
