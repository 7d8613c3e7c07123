// How the run's nodes look, and the touches and Lua lines that a trace does not have. src/harness/view/looks.c writes
// them. A look is a list of pieces, such as pictures and texts, in the node's own space.
import { indexAt } from "./series.js";
import { Trace } from "./trace.js";

const TOUCH_TICKS = 20; // How long a touch stays on the stage after it ends.
const LAYER_RANKS = 2 ** 32;

// One for each finger from when it comes down until it goes up, with its `ticks` and its `places`.
function strokesOf(inputs) {
    const strokes = [];
    const open = new Map();
    for (const { tick, event } of inputs.filter(input => input.event.event === "touch")) {
        if (event.phase === "began" || !open.has(event.id)) {
            open.set(event.id, { ticks: [], places: [], end: Infinity });
            strokes.push(open.get(event.id));
        }
        const stroke = open.get(event.id);
        stroke.ticks.push(tick);
        stroke.places.push(event.at);
        if (event.phase === "ended" || event.phase === "cancelled") {
            stroke.end = tick;
            open.delete(event.id);
        }
    }
    return strokes;
}

export class Looks {
    frames = null; // The look of each frame that the run shows, by the frame's name.

    constructor({ has_script: hasScript, table, changes }, reader, run) {
        this.hasScript = hasScript;
        this.table = table;
        this.run = run;
        this.changes = new Trace(changes, reader);
        const entries = [...this.changes.events].flatMap(([tick, events]) => events.map(event => ({ tick, event })));
        this.inputs = entries.filter(({ event }) => event.event !== "note");
        this.notes = entries
            .filter(({ event }) => event.event === "note")
            .map(({ tick, event }) => ({ tick, ...event }));
        this.strokes = strokesOf(this.inputs);
        this.hasArt = table.some(pieces => pieces.length);
    }

    // Undefined for a node that has no look, which is drawn as a box.
    piecesAt(name, tick) {
        return this.table[this.changes.nodes.get(name)?.at("look", tick)];
    }

    // The names of a node's children in the order of drawing, with null for the node itself. It is empty if the order
    // is the usual one.
    orderAt(name, tick) {
        return this.changes.nodes.get(name)?.at("order", tick) ?? [];
    }

    // Figures are drawn camera by camera, and for one camera by their global z order.
    rankAt(name, tick) {
        const node = this.changes.nodes.get(name);
        return node ? node.at("layer", tick) * LAYER_RANKS + node.at("global_z", tick) : 0;
    }

    // From the node's space to the window, if a camera shows it elsewhere than its `world` says.
    screenAt(name, tick) {
        const node = this.changes.nodes.get(name);
        return node?.at("projected", tick) ? node.at("screen", tick) : undefined;
    }

    // The places that each finger has passed, and how much of it still shows.
    touchesAt(tick) {
        return this.strokes
            .filter(({ ticks, end }) => ticks[0] <= tick && tick < end + TOUCH_TICKS)
            .map(({ ticks, places, end }) => ({
                places: places.slice(0, indexAt(ticks, tick) + 1),
                isDown: tick < end,
                alpha: Math.min(1 - (tick - end) / TOUCH_TICKS, 1),
            }));
    }

    lookOfFrame(frame) {
        if (!this.frames) {
            this.frames = new Map();
            for (const node of this.run.nodes.values()) {
                for (const tick of node.series("frame").ticks.filter(change => this.piecesAt(node.name, change))) {
                    this.frames.set(node.at("frame", tick), { node, tick });
                }
            }
        }
        return this.frames.get(frame);
    }

    // A golden is only a trace, so its node borrows the look of the run's node: at the same tick if the run has it then,
    // or from where the run shows the same frame. Undefined if the run has nothing like it.
    borrowPieces(node, tick) {
        const twin = this.run.nodes.get(node.name);
        const arrival = twin?.arrivals[Math.max(indexAt(twin.arrivals, tick), 0)];
        const frame = node.at("frame", tick);
        const near = twin && { node: twin, tick: this.run.nodeAt(node.name, tick) ? tick : arrival };
        const model = frame !== null && frame !== near?.node.at("frame", near.tick) ? this.lookOfFrame(frame) : near;
        // A node that the run has not shown yet has no look.
        const shownFrom = model && this.changes.nodes.get(model.node.name)?.series("look").ticks[0];
        const pieces = model && this.piecesAt(model.node.name, Math.max(model.tick, shownFrom));
        return pieces && adaptPieces(pieces, field => [model.node.at(field, model.tick), node.at(field, tick)]);
    }
}

// `valuesOf(field)` gives the value that the pieces were made for, and the value that they must show.
function adaptPieces(pieces, valuesOf) {
    const [oldText, text] = valuesOf("text");
    const withText = piece => {
        if (piece.kind === "text" && piece.string === oldText) {
            return { ...piece, string: text };
        }
        return piece.pieces ? { ...piece, pieces: piece.pieces.map(withText) } : piece;
    };
    const [[scaleX, x], [scaleY, y]] = [
        ["width", "flip_x"],
        ["height", "flip_y"],
    ].map(([sizeField, flipField]) => {
        const [[oldSize, size], [wasFlipped, isFlipped]] = [valuesOf(sizeField), valuesOf(flipField)];
        if (oldText !== text) {
            return [1, (size - oldSize) / 2];
        }
        const scale = oldSize ? size / oldSize : 1;
        return wasFlipped === isFlipped ? [scale, 0] : [-scale, size];
    });
    const adapted = oldText === text ? pieces : pieces.map(withText);
    if (scaleX === 1 && scaleY === 1 && !x && !y) {
        return adapted;
    }
    const isMask = ({ kind }) => kind === "clip" || kind === "stencil";
    const group = {
        kind: "group",
        matrix: [scaleX, 0, 0, scaleY, x, y],
        pieces: adapted.filter(piece => !isMask(piece)),
    };
    return [group, ...adapted.filter(isMask)];
}
