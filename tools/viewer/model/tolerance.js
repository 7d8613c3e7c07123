// When two values agree. These are the rules of `offstage diff`, and tests/viewer holds the two to each other.
import { KINDS, nameInTrace, SOURCES } from "./fields.js";
import { isSame } from "./series.js";

// `kind` is "absolute" or "relative". An entry that does not give that number has a negative one.
function allowance(tolerances, key, field, kind) {
    const given = name =>
        tolerances.findLast(entry => entry[kind] >= 0 && entry.field?.toLowerCase() === name?.toLowerCase())?.[kind];
    const overall = KINDS.get(field) === "whole" ? 0 : (given(null) ?? 0);
    return (
        given(nameInTrace(key)) ?? Math.max(overall, ...(SOURCES.get(field) ?? []).map(source => given(source) ?? 0))
    );
}

function makeJudge(tolerances, key, field) {
    const absolute = allowance(tolerances, key, field, "absolute");
    const relative = allowance(tolerances, key, field, "relative");
    const isFloat = KINDS.get(field) === "float";
    const stored = number => (!isFloat && Number.isSafeInteger(number) ? number : Math.fround(number));
    const agree = (first, second) => {
        if (Array.isArray(first)) {
            return first.length === second?.length && first.every((part, i) => agree(part, second[i]));
        }
        if (first === second || !Number.isFinite(first) || !Number.isFinite(second)) {
            return isSame(first, second);
        }
        const [a, b] = [stored(first), stored(second)];
        return Math.abs(a - b) <= Math.max(absolute, relative * Math.max(Math.abs(a), Math.abs(b)));
    };
    return agree;
}

// Gives a function that finds, for a key, the function that tells if two of its values agree. The keys are those of
// nodes, or else of events, where a standard field's name has no special meaning.
export function judgesFor(tolerances, ofNodes) {
    const judges = new Map();
    return key => judges.get(key) ?? judges.set(key, makeJudge(tolerances, key, ofNodes ? key : null)).get(key);
}
