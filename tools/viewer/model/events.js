// The entries of the list of events, and choosing among them.
import { eventText } from "../text.js";

const HOOKS = new Set(["enter", "enter_transition_did_finish", "exit_transition_did_start", "exit", "cleanup"]);

// Two choices of kind. No event can have these names, because they have a NUL.
export const ALL_KINDS = "\0all";
export const ALL_BUT_HOOKS = "\0all but hooks";

export function isHook({ event }) {
    return HOOKS.has(event);
}

// A traceback starts with the message, which the event already has.
function sourceOf({ place, traceback }) {
    return traceback?.includes("\n") ? traceback.slice(traceback.indexOf("\n") + 1).replaceAll("\t", "  ") : place;
}

// A note tells where in the script the event with its `index` comes from. A note with an `extra` event, which the trace
// does not have, stands before the event with that index.
function withNotes(entries, notes) {
    const places = new Map(entries.map(entry => [`${entry.tick} ${entry.index}`, entry]));
    const extras = [];
    for (const note of notes) {
        const { tick, index, extra } = note;
        if (extra) {
            extras.push({ tick, index: index - 0.5, event: extra, source: sourceOf(note) });
        } else if (places.has(`${tick} ${index}`)) {
            places.get(`${tick} ${index}`).source = sourceOf(note);
        }
    }
    return [...entries, ...extras];
}

// Touches and keys come first in their tick. In a tick where the golden's events differ, they follow the run's.
export function entriesOf({ sides, comparison, looks }) {
    const [run, golden = []] = sides.map((trace, side) =>
        [...trace.events].flatMap(([tick, events]) => {
            const differs = comparison?.events.at(tick) ?? false;
            const entryOf = (event, index) => ({
                tick,
                index: side ? Infinity : index,
                event,
                differs,
                isGolden: side > 0,
            });
            return side && !differs ? [] : events.map(entryOf);
        }),
    );
    const inputs = (looks?.inputs ?? []).map(input => ({ ...input, index: -1 }));
    const all = [...inputs, ...(looks ? withNotes(run, looks.notes) : run), ...golden];
    return all.sort((a, b) => a.tick - b.tick || a.index - b.index || 0);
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
