// Writes a trace, which `offstage test`, `diff` and `view` read.
import { refuse, toObject } from "./arguments.js";

const TRANSITION = "@transition";
const UNTRACED = new Set(["paused", "percent"]); // Of a node's state.

// A float gets the fewest digits that read back to it. JSON has no NaN or infinity, so those are texts.
function numberJson(number) {
    if (Number.isSafeInteger(number)) {
        return String(number);
    }
    const float = Math.fround(number);
    for (let digits = 1; Number.isFinite(float); digits++) {
        if (Math.fround(Number(float.toPrecision(digits))) === float) {
            return String(Number(float.toPrecision(digits)));
        }
    }
    return `"${float}"`;
}

function valueJson(place, value) {
    if (Array.isArray(value) && value.every(part => typeof part === "number")) {
        return `[${value.map(numberJson)}]`;
    }
    if (value !== null && !["number", "string", "boolean"].includes(typeof value)) {
        refuse(place, "must be a number, a list of numbers, a text, a flag or null");
    }
    return typeof value === "number" ? numberJson(value) : JSON.stringify(value);
}

function objectJson(entries) {
    return `{${entries.map(([key, json]) => `${JSON.stringify(key)}:${json}`)}}`;
}

function fieldsOf(node) {
    const state = node.state;
    state.parent = state.parent?.name ?? null;
    return Object.fromEntries(Object.entries(state).filter(([field]) => !UNTRACED.has(field)));
}

// A trace leaves out what a new node has.
export function readDefaults(world) {
    const entries = Object.entries(fieldsOf(world.createNode())).map(([field, value]) => [
        field,
        valueJson(field, value),
    ]);
    return new Map([...entries, ["percent", "0"]]);
}

export class TraceWriter {
    written = new Map(); // For each node that is present: its fields, as JSON.
    changes = new Map(); // Of this tick. A node that is gone has null.
    worldNames = new Set();
    events = [];
    scene = null;
    writtenScene = null;
    pieces = [];
    tick = null; // The last one that has been ended.

    constructor(defaults, options) {
        const { world, hashes, write, ...header } = toObject("options", options, [
            "world",
            "hashes",
            "write",
            "host",
            "fps",
            "own_fields",
        ]);
        const { profile, fps } = world?.settings ?? {};
        Object.assign(this, { world, hashes });
        this.defaults = new Map([...defaults].filter(([field]) => !header.own_fields?.includes(field)));
        this.header = { offstage_trace: 1, host: "offstage.js", profile, fps, ...header };
        this.write = write ?? (piece => this.pieces.push(piece));
        this.stopListening = world?.listen(event => this.hear(event));
    }

    hear({ event, node, name, dt }) {
        if (event === "call") {
            this.event(event, { name });
        } else if (node?.name) {
            this.event(event, { node: node.name, name: name || undefined, dt });
        }
    }

    set(name, fields) {
        if (!this.written.has(name)) {
            if (this.changes.has(name)) {
                refuse(name, "a node cannot come back in the tick in which it is removed");
            }
            this.written.set(name, new Map());
            this.changes.set(name, new Map());
        }
        const written = this.written.get(name);
        for (const [field, value] of Object.entries(fields)) {
            const json = valueJson(`${name}.${field}`, value);
            if (json !== (written.get(field) ?? this.defaults.get(field) ?? "null")) {
                written.set(field, json);
                this.changes.set(name, (this.changes.get(name) ?? new Map()).set(field, json));
            }
        }
    }

    remove(name) {
        if (this.written.delete(name)) {
            this.changes.set(name, null);
        }
    }

    setScene(name) {
        this.scene = name;
    }

    event(event, details = {}) {
        const entries = Object.entries({ event, ...details }).filter(([, value]) => value !== undefined);
        this.events.push(objectJson(entries.map(([key, value]) => [key, valueJson(key, value)])));
    }

    recordWorld() {
        const { nodes, transition, scene } = this.world;
        const present = new Map(nodes.map(node => [node.name, fieldsOf(node)]));
        if (transition) {
            present.set(TRANSITION, transition);
        }
        this.worldNames.forEach(name => present.has(name) || this.remove(name));
        present.forEach((fields, name) => this.set(name, fields));
        this.worldNames = new Set(present.keys());
        this.setScene(transition ? TRANSITION : (scene?.name ?? null));
    }

    endTick() {
        const tick = this.world?.tick ?? (this.tick ?? -1) + 1;
        if (this.tick === null) {
            this.write(`${JSON.stringify({ ...this.header, start: tick || undefined })}\n`);
        } else if (tick <= this.tick) {
            refuse("trace", `tick ${tick} cannot follow tick ${this.tick}: step the world first`);
        }
        if (this.world) {
            this.recordWorld();
        }
        const nodes = [...this.changes].map(([name, fields]) => [name, fields ? objectJson([...fields]) : "null"]);
        const parts = [
            this.hashes && this.world && ["hash", `"${this.world.hash()}"`],
            this.scene !== this.writtenScene && ["scene", JSON.stringify(this.scene)],
            nodes.length && ["nodes", objectJson(nodes)],
            this.events.length && ["events", `[${this.events}]`],
        ].filter(Boolean);
        if (parts.length) {
            this.write(`${objectJson([["tick", tick], ...parts])}\n`);
        }
        Object.assign(this, { tick, writtenScene: this.scene, changes: new Map(), events: [] });
    }

    finish() {
        if (this.tick === null) {
            refuse("trace", "it has no tick: call endTick()");
        }
        this.stopListening?.();
        this.write(`{"end":${this.tick}}\n`);
        return this.pieces.join("");
    }
}
