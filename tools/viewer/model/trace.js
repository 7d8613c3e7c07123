// One trace, made from the lines and columns that the command has packed.
import { DEFAULTS, defaultOf, KINDS, nameInTrace, OWN_SUFFIX } from "./fields.js";
import { beginnings, indexAt, Series } from "./series.js";

const NON_FINITE_WORDS = new Map([
    ["NaN", NaN],
    ["Infinity", Infinity],
    ["-Infinity", -Infinity],
]);
const OUTLINE_FIELDS = new Set([null, "parent", "z_order", "running", "order"]);

function decode(value) {
    if (Array.isArray(value)) {
        return value.some(part => typeof part === "string") ? value.map(decode) : value;
    }
    return typeof value === "string" ? (NON_FINITE_WORDS.get(value) ?? value) : value;
}

// A node that comes back starts from the defaults again, and the trace lists only what differs from them.
function withResets(series, arrivals) {
    const whole = new Series(series.initial);
    for (const tick of [...new Set([...series.ticks, ...arrivals])].sort((a, b) => a - b)) {
        const index = indexAt(series.ticks, tick);
        whole.set(tick, series.ticks[index] === tick ? series.get(index) : series.initial);
    }
    return whole;
}

// An entry of a header's "nodes" with * or ?. One that ends in /** is a node with all that are below it. Which those are
// shows only in the nodes that the trace has.
function patternOf(entry) {
    const escaped = entry.replace(/\/\*\*$/, "").replace(/[\\^$.+()[\]{}|/]/g, "\\$&");
    return new RegExp(`^${escaped.replaceAll("?", ".").replace(/\*+/g, ".*")}$`, "su");
}

class TracedNode {
    fields = new Map(); // Only those that the trace mentions.

    constructor(name, present) {
        this.name = name;
        this.present = present;
        this.arrivals = beginnings(present);
        this.born = this.arrivals[0];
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

    constructor({ lines: [header, ...lines], columns }, reader) {
        this.profile = header.profile;
        this.host = header.host;
        this.fps = header.fps;
        this.isResumed = "start" in header;
        this.first = this.last = header.start ?? 0;
        this.every = header.every ?? 1;
        this.hasEvents = header.events ?? true;
        this.chosenNodes = header.nodes && new Set(header.nodes);
        this.nodePatterns = (header.nodes ?? []).filter(entry => /[*?]/.test(entry)).map(patternOf);
        this.replacedFields = new Set((header.own_fields ?? []).filter(field => DEFAULTS.has(field)));
        this.chosenFields = header.fields && new Set(header.fields);
        lines.forEach(line => this.readLine(line));
        const outlineTicks = new Set();
        for (const [name, key, ...packed] of columns) {
            const field = this.replacedFields.has(key) ? key + OWN_SUFFIX : key;
            const series = this.readColumn(name, field, packed, reader);
            if (OUTLINE_FIELDS.has(field)) {
                series.ticks.forEach(tick => outlineTicks.add(tick));
            }
        }
        this.outlineTicks = [...outlineTicks].sort((a, b) => a - b); // Where the tree changes.
    }

    readLine({ tick, end, scene, events, hash }) {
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
    }

    // The column with no field says when the node exists. It comes before the node's other columns.
    readColumn(name, field, packed, reader) {
        if (field === null) {
            const present = reader.read(packed, false, Boolean);
            if (present.ticks.length) {
                this.nodes.set(name, new TracedNode(name, present));
            }
            return present;
        }
        const node = this.nodes.get(name);
        const series = reader.read(packed, defaultOf(field), KINDS.get(field) === "name" ? text => text : decode);
        node.fields.set(field, node.arrivals.length > 1 ? withResets(series, node.arrivals) : series);
        this.usedFields.add(field);
        return series;
    }

    // The tick whose values the nodes have at `tick`. It is earlier if the trace has only every n-th tick.
    sampleAt(tick) {
        return this.recordsValuesAt(tick) || tick > this.last ? tick : Math.max(tick - (tick % this.every), this.first);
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
        const fitsPattern = () => this.nodes.has(name) || this.nodePatterns.some(pattern => pattern.test(name));
        return !this.chosenNodes || this.chosenNodes.has(name) || (this.nodePatterns.length > 0 && fitsPattern());
    }

    recordsField(field) {
        const exists = DEFAULTS.has(field) ? !this.replacedFields.has(field) : this.host !== undefined;
        const name = nameInTrace(field);
        const isChosen = this.chosenFields?.has(name) && (name === field || this.replacedFields.has(name));
        return exists && (isChosen ?? true);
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
    const decoded = Object.entries(details).map(([key, value]) => [key, decode(value)]);
    return { event, node, name, ...Object.fromEntries(decoded) };
}
