// When two values agree. These are the rules of `offstage diff`, and tests/viewer holds the two to each other.
import { DEFAULTS, SOURCES, WHOLE_FIELDS } from "./fields.js";
import { isSame } from "./series.js";

// `kind` is "absolute" or "relative". An entry that does not give that number has a negative one.
function allowance(tolerances, field, kind) {
    const given = name =>
        tolerances.findLast(entry => entry[kind] >= 0 && entry.field?.toLowerCase() === name?.toLowerCase())?.[kind];
    const overall = WHOLE_FIELDS.has(field) ? 0 : (given(null) ?? 0);
    return given(field) ?? Math.max(overall, ...(SOURCES.get(field) ?? []).map(source => given(source) ?? 0));
}

function makeJudge(tolerances, field) {
    const absolute = allowance(tolerances, field, "absolute");
    const relative = allowance(tolerances, field, "relative");
    const isFloat = DEFAULTS.has(field) && !WHOLE_FIELDS.has(field);
    const stored = number => (!isFloat && Number.isSafeInteger(number) ? number : Math.fround(number));
    const agree = (first, second) => {
        if (Array.isArray(first)) {
            return first.every((part, i) => agree(part, second[i]));
        }
        if (first === second || !Number.isFinite(first) || !Number.isFinite(second)) {
            return isSame(first, second);
        }
        const [a, b] = [stored(first), stored(second)];
        return Math.abs(a - b) <= Math.max(absolute, relative * Math.max(Math.abs(a), Math.abs(b)));
    };
    return agree;
}

// Gives a function that finds, for a field's name, the function that tells if two of its values agree.
export function judgesFor(tolerances) {
    const judges = new Map();
    return field => judges.get(field) ?? judges.set(field, makeJudge(tolerances, field)).get(field);
}
