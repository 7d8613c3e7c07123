// The failures that a diagnosis names. Each is a line that is not indented, and the lines after it explain it.
import { legible } from "../text.js";

// The node that the words after "tick 3: " are about, and its field if they name one.
function subjectIn(words, trace) {
    const isNamed = name =>
        [".", " is ", " and "].some(next => words.startsWith(legible(name) + next)) ||
        words.startsWith(`the node "${legible(name)}"`) ||
        words.includes(`"node":${JSON.stringify(name)}`);
    const [node] = [...trace.nodes.keys()].filter(isNamed).sort((a, b) => b.length - a.length);
    const field = node && /^\.(\S+) /.exec(words.slice(legible(node).length))?.[1];
    return { node, field: field && trace.recordsField(field) ? field : undefined };
}

function placeIn(headline, trace) {
    const [, tick, words] = /\btick (\d+)(?:[^:]*: (.*))?/.exec(headline) ?? [];
    return trace && tick ? { tick: Number(tick), ...subjectIn(words ?? "", trace) } : undefined;
}

// Each has its `headline`, and may have a `place` and a `cause`, such as "written by MoveBy". `trace` may be missing.
export function failuresIn(diagnosis, trace) {
    const blocks = (diagnosis ?? "").split(/\n(?! )/).filter(block => /^(?!warning:)\S/.test(block));
    return blocks.map(block => {
        const [headline] = block.split("\n");
        const cause = /^ +(written|held) +.*(\n +and .*)*/m.exec(block)?.[0].trim().replace(/\s+/g, " ");
        return { headline, cause, place: placeIn(headline, trace) };
    });
}
