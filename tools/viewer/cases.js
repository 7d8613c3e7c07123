// The cases that the command has put into the page, and opening one.
import { find, make, makeButton } from "./dom.js";
import { findingsOf } from "./model/findings.js";
import { Looks } from "./model/looks.js";
import { Trace } from "./model/trace.js";
import { unpack } from "./model/unpack.js";
import { addDiagnosis, makeDiagnosis } from "./panels/diagnosis.js";
import { addFindings } from "./panels/findings.js";
import { addInspector } from "./panels/inspector.js";
import { Log } from "./panels/log.js";
import { addSplitters } from "./panels/splitters.js";
import { Tree } from "./panels/tree.js";
import { Session } from "./session.js";
import { loadFiles } from "./stage/files.js";
import { Stage } from "./stage/stage.js";
import { countText, legible } from "./text.js";
import { addPlots } from "./time/plots.js";
import { addTimeline } from "./time/timeline.js";

function readData(root, kind) {
    return [...root.querySelectorAll(`script.${kind}`)].map(script => JSON.parse(script.textContent));
}

// Undefined if the command had no trace to put there.
async function readSide(script) {
    if (!script.textContent) {
        return undefined;
    }
    const { index, reader } = await unpack(script.textContent);
    const trace = new Trace(index.trace, reader);
    await loadFiles(index.looks?.table ?? []);
    return { trace, looks: index.looks && new Looks(index.looks, reader, trace) };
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
    addSplitters(root);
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
    viewer = null; // The open case's session and panels, if it has a trace.
    opening = Promise.resolve();

    // `onOpen(isChosen)` is called when a case is on the page. `isChosen` says that the user picked it in the page.
    constructor(onOpen) {
        this.onOpen = onOpen;
        this.main = find(document, "#main");
        this.elements = [...document.querySelectorAll(".case")];
        this.headings = readData(document, "heading");
        const [{ title }] = readData(document, "title");
        const [{ summary }] = readData(document, "summary");
        document.title = `${legible(title)} · Offstage`;
        this.buttons = this.headings.map((heading, index) => {
            const headline = make("span", "faint", legible(heading.diagnosis?.trim().split("\n")[0] ?? ""));
            return makeButton("", () => this.choose(index), make("b", "", legible(heading.title)), headline);
        });
        this.isReport = summary !== null;
        find(document, "#cases").hidden = !this.isReport || !this.buttons.length;
        find(document, "#cases h2").textContent = legible(summary ?? "");
        this.buttons.forEach(button => find(document, "#cases ol").append(make("li", "", button)));
        if (!this.headings.length) {
            this.main.replaceChildren(make("p", "empty", `${legible(summary ?? "")}. There is nothing to show.`));
            this.main.ariaBusy = "false";
        }
    }

    choose(index) {
        this.viewer?.session.beforeJump();
        this.open(index, true);
    }

    // Resolves when the case is on the page, or another has been asked for.
    open(index, isChosen = false) {
        if (index !== this.index && this.headings[index]) {
            this.viewer?.session.pause();
            this.viewer = null;
            this.index = index;
            this.main.ariaBusy = "true";
            this.buttons.forEach((button, i) => (button.ariaCurrent = String(i === index)));
            this.buttons[index].scrollIntoView({ block: "nearest" });
            const opening = Promise.all([...this.elements[index].querySelectorAll("script.trace")].map(readSide))
                .then(sides => this.opening === opening && this.show(sides))
                .catch(error => this.opening === opening && this.showFailure(error))
                .then(() => {
                    if (this.opening === opening) {
                        this.main.ariaBusy = "false";
                        this.onOpen(isChosen);
                    }
                });
            this.opening = opening;
        }
        return this.opening;
    }

    showFailure(error) {
        reportError(error);
        const advice = "The file may be damaged, or the browser too old.";
        this.main.replaceChildren(make("p", "empty", `This case cannot be shown. ${advice} (${error})`));
    }

    show(sides) {
        const [golden, run] = sides;
        const { title, diagnosis, tolerances } = this.headings[this.index];
        const abouts = readData(this.elements[this.index], "about");
        const problems = abouts.map(about => about.problem).filter(Boolean);
        const session =
            run &&
            new Session({
                run: run.trace,
                golden: golden?.trace,
                looks: run.looks,
                goldenLooks: golden?.looks,
                tolerances: [...abouts[1].tolerances, ...tolerances],
                diagnosis,
                problems,
                showsDiagnosis: this.isReport && Boolean(diagnosis),
            });

        const content = find(document, "#viewer").content.cloneNode(true);
        const findings = find(content, ".findings");
        addFindings(findings, session, session?.findings ?? findingsOf(undefined, diagnosis, problems));
        if (session) {
            this.main.replaceChildren(content);
        } else {
            findings.append(diagnosis?.trim().includes("\n") ? makeDiagnosis(diagnosis) : "");
            this.main.replaceChildren(findings);
        }
        this.main.classList.toggle("bare", !session);
        this.viewer = session && buildViewer(this.main, session, diagnosis);
        find(document, "#title").textContent = legible(title);
        find(document, "#facts").textContent = session ? factsOf(session) : "";
    }
}
