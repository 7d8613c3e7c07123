// The cases that the command has put into the page, and opening one.
import { find, make, makeButton } from "./dom.js";
import { Trace } from "./model/trace.js";
import { addDiagnosis, makeDiagnosis } from "./panels/diagnosis.js";
import { addFindings } from "./panels/findings.js";
import { addInspector } from "./panels/inspector.js";
import { Log } from "./panels/log.js";
import { Tree } from "./panels/tree.js";
import { Session } from "./session.js";
import { Stage } from "./stage/stage.js";
import { countText, legible } from "./text.js";
import { addPlots } from "./time/plots.js";
import { addTimeline } from "./time/timeline.js";

function readData(root, kind) {
    return [...root.querySelectorAll(`script.${kind}`)].map(script => JSON.parse(script.textContent));
}

function factsOf({ run, sides, first, last }) {
    const profiles = new Set(sides.map(trace => trace.host ?? trace.profile).filter(Boolean));
    const facts = [
        [...profiles].join(" against "),
        countText(run.nodes.size, "node"),
        countText(last - first, "tick") + (run.fps ? ` at ${run.fps} fps` : ""),
        run.every > 1 && `values every ${run.every} ticks`,
    ];
    return facts.filter(Boolean).map(legible).join("  ·  ");
}

function buildViewer(root, session, diagnosis) {
    const part = name => find(root, `.${name}`);
    addInspector(part("inspector"), session);
    addTimeline(part("time"), session);
    addPlots(part("plots"), session);
    if (diagnosis) {
        addDiagnosis(part("time"), session, diagnosis);
    }
    return {
        session,
        tree: new Tree(part("tree"), session),
        stage: new Stage(part("stage"), session),
        log: new Log(part("log"), session),
    };
}

export class Cases {
    index = -1;
    viewer = null; // The open case's session and parts, if it has a trace.

    constructor() {
        this.main = find(document, "#main");
        this.elements = [...document.querySelectorAll(".case")];
        this.headings = readData(document, "heading");
        const [{ title }] = readData(document, "title");
        const [{ summary }] = readData(document, "summary");
        document.title = `${legible(title)} · Offstage`;
        this.buttons = this.headings.map((heading, index) => {
            const headline = make("span", "faint name", legible(heading.diagnosis?.trim().split("\n")[0] ?? ""));
            return makeButton("", () => this.open(index), make("b", "", legible(heading.title)), headline);
        });
        this.isReport = summary !== null;
        find(document, "#cases").hidden = !this.isReport || !this.buttons.length;
        find(document, "#cases h2").textContent = legible(summary ?? "");
        this.buttons.forEach(button => find(document, "#cases ol").append(make("li", "", button)));
        this.main.replaceChildren(make("p", "empty", `${legible(summary ?? "")}. There is nothing to show.`));
    }

    open(index) {
        if (index === this.index || !this.headings[index]) {
            return;
        }
        this.viewer?.session.pause();
        this.index = index;
        this.buttons.forEach((button, i) => (button.ariaCurrent = String(i === index)));
        this.buttons[index].scrollIntoView({ block: "nearest" });

        const { title, diagnosis, tolerances } = this.headings[index];
        const abouts = readData(this.elements[index], "about");
        const [golden, run] = [...this.elements[index].querySelectorAll("script.trace")]
            .map(script => script.textContent)
            .map(text => (text.includes("\n") ? new Trace(text) : undefined));
        const session = run && new Session(run, golden, [...abouts[1].tolerances, ...tolerances], diagnosis);

        const content = find(document, "#viewer").content.cloneNode(true);
        const findings = find(content, ".findings");
        addFindings(
            findings,
            session,
            abouts.map(about => about.problem).filter(problem => problem && (session || !diagnosis?.includes(problem))),
        );
        if (session) {
            session.showsDiagnosis = this.isReport && Boolean(diagnosis);
            this.main.replaceChildren(content);
        } else {
            findings.append(makeDiagnosis(diagnosis ?? ""));
            this.main.replaceChildren(findings);
        }
        this.viewer = session && buildViewer(this.main, session, diagnosis);
        find(document, "#title").textContent = legible(title);
        find(document, "#facts").textContent = session ? factsOf(session) : "";
    }
}
