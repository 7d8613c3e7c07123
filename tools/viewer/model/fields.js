// The standard fields of a trace, in the order in which differences are reported. The command puts its own table of
// them into the page.

const FIELD_TABLE = JSON.parse(document.querySelector("script.fields").textContent);

export const DEFAULTS = new Map(FIELD_TABLE.map(field => [field.name, field.default]));

// "float", "whole", "flag" or "name".
export const KINDS = new Map(FIELD_TABLE.map(field => [field.name, field.kind]));

// The fields that follow from others, such as `world`.
export const SOURCES = new Map(
    FIELD_TABLE.filter(field => field.follows.length).map(field => [field.name, field.follows]),
);

const RANKS = new Map(FIELD_TABLE.map((field, rank) => [field.name, rank]));

export const TRANSITION = "@transition";

// The page adds this to a host's own field that has the name of a standard one.
export const OWN_SUFFIX = " (own)";

export function nameInTrace(field) {
    return field.endsWith(OWN_SUFFIX) ? field.slice(0, -OWN_SUFFIX.length) : field;
}

export function defaultOf(field) {
    return DEFAULTS.get(field) ?? null;
}

// A host's own fields come last.
export function inFieldOrder(fields) {
    return [...new Set(fields)].sort((a, b) => (RANKS.get(a) ?? RANKS.size) - (RANKS.get(b) ?? RANKS.size));
}
