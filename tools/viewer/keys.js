// The keyboard. One table gives both what the keys do and the help on them.
import { find, make } from "./dom.js";
import { beginnings } from "./model/series.js";

// `found` is the comparison, which may be missing, or the values that are not finite.
function seekFinding(session, found, direction) {
    const tick = session.nextAmong(found ? beginnings(found.marks) : [], direction);
    if (found?.marks.at(tick)) {
        session.jumpTo(found.findingAt(tick));
    }
}

// Of two keys the first goes back. `act` gets the page's parts, the direction, and whether Shift is down.
const SHORTCUTS = [
    { keys: [" "], help: "Play or pause", act: ({ session }) => session.togglePlay() },
    {
        keys: ["ArrowLeft", "ArrowRight"],
        help: "A tick back or on; ten with Shift",
        act: ({ session }, direction, shift) => session.step(direction * (shift ? 10 : 1)),
    },
    {
        keys: ["Home", "End"],
        help: "The first or last tick",
        act: ({ session }, direction) => session.seek(direction * Infinity),
    },
    {
        keys: ["[", "]"],
        help: "The previous or next event",
        act: ({ session, log }, direction) => session.seek(session.nextAmong(log.ticks, direction)),
    },
    {
        keys: ["D", "d"],
        help: "The previous or next difference",
        act: ({ session }, direction) => seekFinding(session, session.comparison, direction),
    },
    {
        keys: ["N", "n"],
        help: "The previous or next NaN",
        act: ({ session }, direction) => seekFinding(session, session.nonFinite, direction),
    },
    {
        keys: ["-", "+"],
        help: "Zoom the timeline; or Ctrl and the wheel",
        act: ({ session }, direction) => session.zoomTime(2 ** direction),
    },
    {
        keys: ["ArrowUp", "ArrowDown"],
        help: "Select the node above or below",
        act: ({ tree }, direction) => tree.moveSelection(direction),
    },
    { keys: ["c"], help: "Fold or unfold its children", act: ({ tree }) => tree.toggleFold() },
    { keys: ["/"], help: "Filter the nodes", act: ({ tree }) => tree.filter.focus() },
    { keys: ["e"], help: "Search the events", act: ({ log }) => log.search.focus() },
    { keys: ["f"], help: "Fit the stage; drag to pan it, and scroll to zoom", act: ({ stage }) => stage.fit() },
    {
        keys: ["i"],
        help: "The plots or the diagnosis",
        act: () => find(document, ".tabs [aria-selected=false]")?.click(),
    },
    { keys: ["g"], help: "Show or hide the ghost", act: ({ stage }) => stage.toggleGolden("ghost") },
    { keys: ["s"], help: "The run and the golden side by side", act: ({ stage }) => stage.toggleGolden("beside") },
    { keys: ["b"], help: "Pictures or boxes", act: ({ stage }) => stage.toggleArt() },
    {
        keys: ["k", "j"],
        help: "The previous or next case of a report",
        always: true,
        act: ({ cases }, direction) => cases.choose(cases.index + direction),
    },
    { keys: ["l"], help: "Copy a link to this view", always: true, act: () => find(document, "#link").click() },
    { keys: ["t"], help: "Light or dark", always: true, act: () => find(document, "#theme").click() },
    { keys: ["?"], help: "This help", always: true, act: () => find(document, "#help").click() },
];

const KEY_CAPS = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

const SCROLLING_KEYS = new Set(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"]);

// A control keeps the keys that it needs. One that was clicked keeps none, so that Space still plays.
function isForControl({ target, key }, tabbed) {
    if (target.matches("input[type=search]")) {
        return !target.closest(".tree") || (key !== "ArrowUp" && key !== "ArrowDown");
    }
    if (target.matches(".diagnosis")) {
        return SCROLLING_KEYS.has(key);
    }
    return (
        Boolean(target.closest("dialog")) ||
        (tabbed && (target.matches("select") || (key === " " && target.matches("button, input, summary"))))
    );
}

export function listenToKeys(cases) {
    const help = find(document, "#keys");
    for (const { keys, help: text } of SHORTCUTS) {
        const caps = keys.map(key => make("kbd", "", KEY_CAPS[key] ?? key));
        find(help, "dl").append(make("dt", "", ...caps), make("dd", "", text));
    }
    find(document, "#help").onclick = () => help.showModal();
    help.onclick = () => help.close();

    let tabbed = false;
    document.onpointerdown = () => (tabbed = false);
    document.onkeydown = event => {
        tabbed ||= event.key === "Tab";
        const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(event.key));
        // AltGr, which some layouts need for [ and ], counts as Ctrl and Alt together.
        const isForBrowser = event.metaKey || event.ctrlKey !== event.altKey;
        if (event.defaultPrevented) {
            return;
        }
        if (event.key === "Escape" || event.key === "Enter") {
            find(document, "input[type=search]:focus")?.blur();
        } else if (shortcut && (shortcut.always || cases.viewer) && !isForBrowser && !isForControl(event, tabbed)) {
            event.preventDefault();
            shortcut.act({ cases, ...cases.viewer }, event.key === shortcut.keys.at(-1) ? 1 : -1, event.shiftKey);
        }
    };
}
