// Reading a trace, which the command has checked and written in its canonical form.
import { DEFAULTS, defaultOf } from "./fields.js";
import { Series } from "./series.js";

const ODD_NUMBERS = new Map([
    ["NaN", NaN],
    ["Infinity", Infinity],
    ["-Infinity", -Infinity],
]);
const OUTLINE_FIELDS = new Set(["parent", "z_order", "running"]);

function decode(value) {
    if (Array.isArray(value)) {
        return value.some(part => typeof part === "string") ? value.map(decode) : value;
    }
    return typeof value === "string" ? (ODD_NUMBERS.get(value) ?? value) : value;
}

// JavaScript moves keys such as "7" to the front of an object. A NUL, which no name can have, keeps them in place.
function parseInOrder(line) {
    return JSON.parse(line.replace(/([{,]")(\d+":(?:\{|null))/g, "$1\\u0000$2"));
}

function unguarded(key) {
    return key[0] === "\0" ? key.slice(1) : key;
}

class TracedNode {
    present = new Series(false);
    fields = new Map(); // Only those that the trace mentions.

    constructor(name, tick) {
        this.name = name;
        this.born = tick;
    }

    series(field) {
        return this.fields.get(field) ?? new Series(defaultOf(field));
    }

    at(field, tick) {
        const series = this.fields.get(field);
        return series ? series.at(tick) : defaultOf(field);
    }
}

export class Trace {
    nodes = new Map();
    scene = new Series(null);
    hash = new Map(); // By tick, as are the events.
    events = new Map();
    usedFields = new Set();
    outlineTicks = []; // Where the tree changes.

    constructor(text) {
        const lines = text.split("\n").slice(0, -1); // What follows the last line end is no whole line.
        const header = JSON.parse(lines[0]);
        this.profile = header.profile;
        this.host = header.host;
        this.fps = header.fps;
        this.isResumed = "start" in header;
        this.first = this.last = header.start ?? 0;
        this.every = header.every ?? 1;
        this.hasEvents = header.events ?? true;
        this.chosenNodes = header.nodes && new Set(header.nodes);
        this.chosenFields = header.fields && new Set(header.fields);
        for (const line of lines.slice(1)) {
            this.readLine(parseInOrder(line));
        }
    }

    readLine({ tick, end, scene, nodes = {}, events, hash }) {
        this.last = tick ?? end;
        if (scene !== undefined) {
            this.scene.set(tick, scene);
        }
        if (hash) {
            this.hash.set(tick, hash);
        }
        if (events?.length) {
            this.events.set(tick, events.map(readEvent));
        }
        for (const key of Object.keys(nodes)) {
            this.readRecord(tick, unguarded(key), nodes[key]);
        }
    }

    readRecord(tick, name, record) {
        let node = this.nodes.get(name);
        if (!node) {
            this.nodes.set(name, (node = new TracedNode(name, tick)));
        }
        if (node.present.at(tick) !== Boolean(record)) {
            node.present.set(tick, Boolean(record));
            this.noteOutline(tick);
            // A node that comes back starts afresh.
            for (const [field, series] of record ? node.fields : []) {
                if (!Object.hasOwn(record, field)) {
                    series.set(tick, series.initial);
                }
            }
        }
        for (const key in record) {
            this.readField(tick, node, unguarded(key), record[key]);
        }
    }

    readField(tick, node, field, value) {
        let series = node.fields.get(field);
        if (!series) {
            node.fields.set(field, (series = node.series(field)));
            this.usedFields.add(field);
        }
        const isName = typeof value === "string" && DEFAULTS.get(field) === null;
        series.set(tick, isName ? value : decode(value));
        if (OUTLINE_FIELDS.has(field)) {
            this.noteOutline(tick);
        }
    }

    noteOutline(tick) {
        if (this.outlineTicks.at(-1) !== tick) {
            this.outlineTicks.push(tick);
        }
    }

    // Undefined where the trace does not tell.
    valueAt(name, field, tick) {
        const node = this.nodeAt(name, tick);
        return node && this.recordsField(field) ? node.at(field, tick) : undefined;
    }

    nodeAt(name, tick) {
        const node = this.nodes.get(name);
        return tick <= this.last && node?.present.at(tick) ? node : undefined;
    }

    recordsNode(name) {
        return this.chosenNodes?.has(name) ?? true;
    }

    recordsField(field) {
        return (DEFAULTS.has(field) || this.host !== undefined) && (this.chosenFields?.has(field) ?? true);
    }

    recordsValuesAt(tick) {
        return tick % this.every === 0 || tick === this.first || tick === this.last;
    }

    // A resumed trace has the state at its first tick, but not what happened in it.
    recordsEvent(tick, { node = null }) {
        return this.hasEvents && (node === null || this.recordsNode(node)) && !(this.isResumed && tick === this.first);
    }
}

function readEvent({ event, node, name, ...details }) {
    const decoded = Object.entries(details).map(([key, value]) => [unguarded(key), decode(value)]);
    return { event, node, name, ...Object.fromEntries(decoded) };
}
