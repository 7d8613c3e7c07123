// What is on the stage at a tick: each shown node's place and look, whichever fields the trace has.
import { TRANSITION } from "../model/fields.js";
import { outlineAt } from "../model/outline.js";
import { indexAt, isNotFinite } from "../model/series.js";
import { teamsIn } from "../model/teams.js";

const IDENTITY = [1, 0, 0, 1, 0, 0];
export const RADIANS = Math.PI / 180;

function multiply(outer, inner) {
    const [a, b, c, d, x, y] = outer;
    const [e, f, g, h, u, v] = inner;
    return [a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h, a * u + c * v + x, b * u + d * v + y];
}

export function transformed(matrix, x, y) {
    return [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]];
}

export function isActor(node) {
    return ["state", "hp", "facing"].some(field => node.fields.get(field)?.ticks.length);
}

// A node whose place is NaN is shown where it last had one.
function lastFinite(node, field, tick) {
    const value = node.at(field, tick);
    if (!isNotFinite(value)) {
        return value;
    }
    const { ticks, values, initial } = node.series(field);
    let index = indexAt(ticks, tick);
    while (index >= 0 && isNotFinite(values[index])) {
        index--;
    }
    return values[index] ?? initial;
}

// For traces with no `world`: the engines' transform of a node, without the third dimension.
function localMatrix(node, tick, isScene) {
    const at = field => lastFinite(node, field, tick);
    const turnY = -at("rotation") * RADIANS;
    const turnX = turnY - at("rotation_skew") * RADIANS;
    const [pivotX, pivotY] = [at("anchor_x") * at("width"), at("anchor_y") * at("height")];
    const [x, y] = isScene ? [at("x") + pivotX, at("y") + pivotY] : [at("x"), at("y")];
    return [
        [Math.cos(turnX), Math.sin(turnX), -Math.sin(turnY), Math.cos(turnY), x, y],
        [at("scale_x"), 0, 0, at("scale_y"), 0, 0],
        [1, Math.tan(at("skew_y") * RADIANS), Math.tan(at("skew_x") * RADIANS), 1, 0, 0],
        [1, 0, 0, 1, -pivotX, -pivotY],
    ].reduce(multiply);
}

// The figures of one trace.
export class Cast {
    looks = new Map();

    constructor(trace) {
        this.trace = trace;
        this.scenes = new Set(trace.scene.values);
        this.hasWorld = trace.usedFields.has("world");
        this.tellsRunning = trace.usedFields.has("running");
        this.opacityField = trace.usedFields.has("displayed_opacity") ? "displayed_opacity" : "opacity";
        this.colourField = trace.usedFields.has("displayed_color") ? "displayed_color" : "color";
        this.actors = new Set([...trace.nodes.values()].filter(isActor));
        this.teams = teamsIn(trace);
    }

    // A scene that a transition brings in may never become the running one.
    isScene(node, tick) {
        const isRunningRoot =
            this.trace.usedFields.has("parent") && !node.at("parent", tick) && node.at("running", tick);
        return this.scenes.has(node.name) || (isRunningRoot && this.scenes.has(TRANSITION));
    }

    matrixOf(node, tick, parentMatrix) {
        return this.hasWorld
            ? lastFinite(node, "world", tick)
            : multiply(parentMatrix ?? IDENTITY, localMatrix(node, tick, this.isScene(node, tick)));
    }

    // Where the node's anchor is in the world, or undefined if there is no such node at that tick.
    placeOf(name, tick) {
        const line = new Set();
        for (let node = this.trace.nodeAt(name, tick); node && !line.has(node);) {
            line.add(node);
            node = this.hasWorld ? undefined : this.trace.nodeAt(node.at("parent", tick), tick);
        }
        const matrix = [...line].reduceRight((above, node) => this.matrixOf(node, tick, above), undefined);
        const [node] = line;
        return node && transformed(matrix, ...this.lookOf(node, tick).pivot);
    }

    // All of a figure but its matrix. It is kept for as long as it holds, which for most nodes is for ever.
    lookOf(node, tick) {
        let look = this.looks.get(node);
        if (!look || tick < look.from || tick >= look.until) {
            look = { from: 0, until: Infinity };
            const at = field => {
                const { ticks } = node.series(field);
                const index = indexAt(ticks, tick);
                look.from = Math.max(look.from, ticks[index] ?? 0);
                look.until = Math.min(look.until, ticks[index + 1] ?? Infinity);
                return lastFinite(node, field, tick);
            };
            look.width = at("width");
            look.height = at("height");
            look.pivot = [at("anchor_x") * look.width, at("anchor_y") * look.height];
            look.shown = at("visible") && (!this.tellsRunning || at("running"));
            look.alpha = at(this.opacityField) / 255;
            look.colour = `rgb(${at(this.colourField).join(" ")})`;
            this.looks.set(node, look);
        }
        return look;
    }

    figureOf({ node, children }, tick, above) {
        const matrix = this.matrixOf(node, tick, above?.matrix);
        const { width, height, pivot, shown, alpha, colour } = this.lookOf(node, tick);
        const hasChildren = children.length > 0;
        const shape = width || height ? "box" : hasChildren ? "group" : "point";
        return {
            node,
            matrix,
            width,
            height,
            alpha,
            colour,
            hasChildren,
            team: this.teams.get(node.name),
            kind: !above && this.isScene(node, tick) ? "scene" : this.actors.has(node) ? "actor" : shape,
            place: transformed(matrix, pivot[0], pivot[1]),
            root: above?.root ?? node,
            shown: shown && (above?.shown ?? true),
        };
    }

    // From back to front.
    figuresAt(tick) {
        if (tick > this.trace.last) {
            return [];
        }
        const { rows, painted } = outlineAt(this.trace, tick);
        for (const branch of rows) {
            branch.figure = this.figureOf(branch, tick, branch.parent?.figure);
        }
        return painted.map(branch => branch.figure).filter(figure => figure.shown && figure.node.name !== TRANSITION);
    }
}
