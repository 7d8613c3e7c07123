// The entries of the list of events, and choosing among them.
import { eventText } from "../text.js";

const HOOKS = new Set(["enter", "enter_transition_did_finish", "exit_transition_did_start", "exit", "cleanup"]);

// Two choices of kind. No event can have these names, because they have a NUL.
export const ALL_KINDS = "\0all";
export const ALL_BUT_HOOKS = "\0all but hooks";

export function isHook({ event }) {
    return HOOKS.has(event);
}

// In a tick where the golden's events differ, they follow the run's. Touches and keys come first in their tick.
export function entriesOf({ sides, comparison, looks }) {
    const inputs = (looks?.inputs ?? []).map(({ tick, event }) => ({ tick, event, differs: false, isGolden: false }));
    const entries = sides.flatMap((trace, side) =>
        [...trace.events].flatMap(([tick, events]) => {
            const differs = comparison?.events.at(tick) ?? false;
            const sources = side ? [] : (looks?.sourcesOf(tick, events) ?? []);
            const entryOf = (event, i) => ({ tick, event, differs, isGolden: side > 0, source: sources[i] });
            return side && !differs ? [] : events.map(entryOf);
        }),
    );
    return [...inputs, ...entries].sort((a, b) => a.tick - b.tick);
}

// `node` is a name or "" for any. It also matches the attacker of a hit. Every word of `search` must occur.
export function chooseEntries(entries, { kind, node, search }) {
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    const isOfKind = ({ event, differs }) =>
        kind === ALL_BUT_HOOKS ? differs || !isHook(event) : kind === ALL_KINDS || kind === event.event;
    const hasWords = entry => {
        entry.searched ??= `${entry.tick} ${eventText(entry.event)} ${entry.source ?? ""}`.toLowerCase();
        return words.every(word => entry.searched.includes(word));
    };
    return entries.filter(
        entry =>
            isOfKind(entry) &&
            (!node || entry.event.node === node || entry.event.by === node) &&
            (!words.length || hasWords(entry)),
    );
}
