// The keyboard. One table gives both what the keys do and the help on them.
import { find, make } from "./dom.js";
import { beginnings } from "./model/series.js";

function seekMarks(session, marks, direction) {
    session.seekAmong(marks ? beginnings(marks) : [], direction);
}

function seekDifference({ session }, direction) {
    seekMarks(session, session.comparison?.marks, direction);
    if (session.comparison?.marks.at(session.tick)) {
        session.show(session.comparison.findingAt(session.tick));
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
        act: ({ session, log }, direction) => session.seekAmong(log.ticks, direction),
    },
    { keys: ["D", "d"], help: "The previous or next difference", act: seekDifference },
    {
        keys: ["N", "n"],
        help: "The previous or next NaN",
        act: ({ session }, direction) => seekMarks(session, session.oddities.marks, direction),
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
    { keys: ["f"], help: "Fit the stage; drag to pan it, and scroll to zoom", act: ({ stage }) => stage.fit() },
    {
        keys: ["i"],
        help: "The plots or the diagnosis",
        act: () => find(document, ".tabs [aria-selected=false]")?.click(),
    },
    { keys: ["g"], help: "Show or hide the ghost", act: ({ stage }) => stage.toggleGhost() },
    {
        keys: ["k", "j"],
        help: "The previous or next case of a report",
        always: true,
        act: ({ cases }, direction) => cases.open(cases.index + direction),
    },
    { keys: ["t"], help: "Light or dark", always: true, act: () => find(document, "#theme").click() },
    { keys: ["?"], help: "This help", always: true, act: () => find(document, "#help").click() },
];

const KEY_CAPS = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

// A control keeps the keys that it needs. A button that was clicked does not keep Space, which is for playing.
function isForControl({ target, key }, tabbed) {
    if (target.matches("input[type=search]")) {
        return key !== "ArrowUp" && key !== "ArrowDown";
    }
    return target.matches("select, dialog") || (key === " " && tabbed && target.matches("button, input, summary"));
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
        if (event.key === "Escape" || event.key === "Enter") {
            find(document, "input[type=search]:focus")?.blur();
        } else if (shortcut && (shortcut.always || cases.viewer) && !isForBrowser && !isForControl(event, tabbed)) {
            event.preventDefault();
            shortcut.act({ cases, ...cases.viewer }, event.key === shortcut.keys.at(-1) ? 1 : -1, event.shiftKey);
        }
    };
}
