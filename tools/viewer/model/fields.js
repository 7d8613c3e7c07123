// The standard fields of a trace and their defaults, in the order in which differences are reported.

const WHITE = [255, 255, 255];

// prettier-ignore
export const DEFAULTS = new Map(Object.entries({
    x: 0, y: 0, z: 0, rotation: 0, rotation_skew: 0, rotation_x: 0, rotation_y: 0, scale_x: 1, scale_y: 1, skew_x: 0,
    skew_y: 0, anchor_x: 0, anchor_y: 0, width: 0, height: 0, value: 0, opacity: 255, displayed_opacity: 255,
    color: WHITE, displayed_color: WHITE, visible: true, z_order: 0, parent: null, frame: null, flip_x: false,
    flip_y: false, running: false, actions: 0, world: [1, 0, 0, 1, 0, 0], percent: 0, state: null, hp: 0, speed: 0,
    facing: 0, target: null, clip: null,
}));

const RANKS = new Map([...DEFAULTS.keys()].map((field, rank) => [field, rank]));

export const WHOLE_FIELDS = new Set(["opacity", "displayed_opacity", "color", "displayed_color", "z_order", "actions"]);

// The fields that follow from others.
export const SOURCES = new Map([
    ["world", [...DEFAULTS.keys()].slice(0, RANKS.get("value"))],
    ["displayed_opacity", ["opacity"]],
    ["displayed_color", ["color"]],
]);

export const TRANSITION = "@transition";

export function defaultOf(field) {
    return DEFAULTS.get(field) ?? null;
}

// A host's own fields come last.
export function inFieldOrder(fields) {
    return [...new Set(fields)].sort((a, b) => (RANKS.get(a) ?? RANKS.size) - (RANKS.get(b) ?? RANKS.size));
}
