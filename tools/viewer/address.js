// The page's address, which names the view: #case=hop.scenario.json&tick=31&node=frog, and more.
import { find, setText } from "./dom.js";
import { legible } from "./text.js";

// Browsers refuse to change an address many times a second.
const ADDRESS_MILLISECONDS = 250;
const COPIED_MILLISECONDS = 1500;
const WATCHED = ["tick", "selected", "plots", "view", "goldenMode", "showsArt", "showsDiagnosis", "theme", "hasJumped"];

// What a link may leave out is written only if it is not the usual choice.
function sessionEntries(session) {
    const { from, to } = session.view;
    const isZoomed = to - from < session.last - session.first;
    return [
        ["tick", session.tick],
        session.selected !== null && ["node", session.selected],
        ...session.plots.filter(plot => plot.pinned).map(({ name, field }) => ["plot", `${name}.${field}`]),
        isZoomed && ["range", `${Math.round(from)}-${Math.round(to)}`],
        session.goldenMode !== "ghost" && ["golden", session.goldenMode],
        !session.showsArt && ["art", "off"],
        session.showsDiagnosis !== session.opening.showsDiagnosis && [
            "tab",
            session.showsDiagnosis ? "diagnosis" : "plots",
        ],
    ].filter(Boolean);
}

// Gives what the link names and the case lacks.
function applyToSession(session, wanted) {
    const { opening } = session;
    const [tick, node] = [/^\d+$/.test(wanted.get("tick")) ? Number(wanted.get("tick")) : null, wanted.get("node")];
    const range = /^(\d+)-(\d+)$/.exec(wanted.get("range"))?.slice(1).map(Number);
    const [from, to] = range?.[0] < range?.[1] ? range : [session.first, Infinity];
    const traced = session.run.nodes.get(node);
    const isTooEarly = traced && !session.run.nodeAt(node, opening.tick);

    session.setView(from, to - from);
    session.seek(tick ?? (isTooEarly ? traced.born : opening.tick));
    session.change({ plots: session.plots.filter(plot => !plot.pinned) });
    const hasUsualNode = session.run.nodeAt(opening.selected, session.tick) || session.tick === opening.tick;
    const selected = session.hasNode(node) ? node : hasUsualNode ? opening.selected : session.liveliestNode();
    session.select(selected);
    for (const [, name, field] of wanted.getAll("plot").map(plot => /^(.*)\.([^.]*)$/s.exec(plot) ?? [])) {
        if (session.hasNode(name)) {
            session.addPlot(name, field, true);
            session.findPlot(name, field).pinned = true;
        }
    }
    session.change({
        goldenMode: ["beside", "hidden"].includes(wanted.get("golden")) ? wanted.get("golden") : "ghost",
        showsArt: wanted.get("art") !== "off",
        showsDiagnosis: wanted.has("tab") ? wanted.get("tab") === "diagnosis" : opening.showsDiagnosis,
    });
    return [
        tick !== null && tick !== session.tick && `tick ${tick}`,
        node && node !== selected && `the node “${node}”`,
    ];
}

export class Address {
    theme = null; // Only if the user or a link chose one.
    timer = 0;
    writtenAt = -Infinity;
    isFollowing = false;

    constructor(cases, setTheme) {
        this.cases = cases;
        this.setTheme = setTheme;
        window.onhashchange = () => this.follow();
        find(document, "#link").onclick = () => this.copy();
    }

    // A report's case goes by its name, which stays right when the report is made again.
    href() {
        const { cases } = this;
        const entries = [
            cases.isReport && cases.index >= 0 && ["case", cases.headings[cases.index].title],
            ...(cases.viewer ? sessionEntries(cases.viewer.session) : []),
            this.theme && ["theme", this.theme],
        ];
        const fragment = String(new URLSearchParams(entries.filter(Boolean))).replaceAll("%2F", "/");
        return `${location.href.split("#")[0]}#${fragment}`;
    }

    write(isNewCase = false) {
        const session = this.cases.viewer?.session ?? {};
        const isNewEntry = isNewCase || session.hasJumped;
        session.hasJumped = false;
        clearTimeout(this.timer);
        this.timer = 0;
        if (!this.isFollowing && this.cases.main.ariaBusy !== "true" && this.href() !== location.href) {
            this.writtenAt = performance.now();
            history[isNewEntry ? "pushState" : "replaceState"](null, "", this.href());
        }
    }

    writeSoon() {
        const wait = this.writtenAt + ADDRESS_MILLISECONDS - performance.now();
        if (wait <= 0) {
            this.write();
        } else {
            this.timer ||= setTimeout(() => this.write(), wait);
        }
    }

    // Call it when a case has opened.
    watchCase(isChosen) {
        const session = this.cases.viewer?.session;
        if (isChosen) {
            setText(find(document, "#notice"), "");
            this.write(true);
        }
        if (session) {
            session.beforeJump = () => this.write();
            session.watch(WATCHED, () => (session.hasJumped ? this.write() : this.writeSoon()));
        }
    }

    async follow() {
        const { cases } = this;
        const fragment = location.hash;
        const wanted = new URLSearchParams(fragment.slice(1));
        const title = wanted.get("case");
        const named = cases.headings.findIndex(heading => heading.title === title);
        const index = named < 0 && cases.headings[Number(title) - 1] ? Number(title) - 1 : named;
        this.theme = ["light", "dark"].includes(wanted.get("theme")) ? wanted.get("theme") : null;
        this.setTheme();
        this.isFollowing = true;
        await cases.open(Math.max(index, 0));
        if (fragment !== location.hash) {
            return;
        }
        // A tick or a node of a case that is gone says nothing about another case.
        const isCaseMissing = title !== null && index < 0;
        const session = cases.viewer?.session;
        const missing = [
            isCaseMissing && `the case “${title}”`,
            ...(session ? applyToSession(session, isCaseMissing ? new URLSearchParams() : wanted) : []),
        ].filter(Boolean);
        const notice = `The link names ${missing.join(" and ")}, which this page does not have.`;
        setText(find(document, "#notice"), missing.length ? legible(notice) : "");
        this.isFollowing = false;
        this.write();
    }

    // A page that is served over plain HTTP has no access to the clipboard.
    async copy() {
        const button = find(document, "#link");
        this.write();
        try {
            await navigator.clipboard.writeText(location.href);
            setText(button, "Copied");
            setTimeout(() => setText(button, "Copy link"), COPIED_MILLISECONDS);
        } catch {
            find(document, "#copy").showModal();
            Object.assign(find(document, "#copy input"), { value: location.href }).select();
        }
    }
}
