// Checks on what callers pass. WebAssembly would quietly turn a wrong value into some number.
import { OffstageError } from "./core.js";

export const BYTE = [0, 255];
export const INT32 = [-(2 ** 31), 2 ** 31 - 1];

export function refuse(place, problem) {
    throw new OffstageError("argument", `${place}: ${problem}`);
}

// `range` is given for whole numbers.
export function toNumber(place, value, range) {
    if (!Number.isFinite(value)) {
        refuse(place, "must be a finite number");
    }
    if (range && !(Number.isInteger(value) && value >= range[0] && value <= range[1])) {
        refuse(place, `must be a whole number from ${range[0]} to ${range[1]}`);
    }
    return value;
}

export function toOptionalNumber(place, value, range) {
    return value === undefined ? undefined : toNumber(place, value, range);
}

// One number may stand alone.
export function toNumbers(place, value, min, max, range) {
    const list = Array.isArray(value) ? value : [value];
    if (list.length < min || list.length > max) {
        refuse(place, max === 1 ? "must be a number" : `must have ${min === max ? min : `${min} to ${max}`} numbers`);
    }
    return list.map(item => toNumber(place, item, range));
}

export function toFlag(place, value) {
    return typeof value === "boolean" ? Number(value) : refuse(place, "must be true or false");
}

export function toList(place, value) {
    return Array.isArray(value) ? value : refuse(place, "must be a list");
}

// Its index among the `words`. Letter case does not matter, as in scenarios.
export function toIndex(place, word, words, noun) {
    const index = words.findIndex(candidate => candidate.toLowerCase() === String(word).toLowerCase());
    const choices = words.length <= 20 ? `; it can be ${words.join(", ")}` : "";
    return index >= 0 ? index : refuse(place, `unknown ${noun} ${JSON.stringify(word)}${choices}`);
}

// A copy of the object with its keys spelled as in `keys`. Any other key is refused.
export function toObject(place, object, keys) {
    if (typeof object !== "object" || object === null || Array.isArray(object)) {
        refuse(place, "must be an object");
    }
    return Object.fromEntries(
        Object.entries(object).map(([key, value]) => [keys[toIndex(place, key, keys, "key")], value]),
    );
}
