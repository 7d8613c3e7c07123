// What is on the stage at a tick: each shown node's place and look, whichever fields the trace has.
import { TRANSITION } from "../model/fields.js";
import { outlineAt } from "../model/outline.js";
import { indexAt, isNotFinite } from "../model/series.js";
import { teamsIn } from "../model/teams.js";

const IDENTITY = [1, 0, 0, 1, 0, 0];
const NO_MASKS = [];
export const RADIANS = Math.PI / 180;

function multiply(outer, inner) {
    const [a, b, c, d, x, y] = outer;
    const [e, f, g, h, u, v] = inner;
    return [a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h, a * u + c * v + x, b * u + d * v + y];
}

// Undefined if it has none.
function inverseOf([a, b, c, d, x, y]) {
    const area = a * d - b * c;
    return Math.abs(area) > 1e-9 ? [d, -b, -c, a, c * y - d * x, b * x - a * y].map(part => part / area) : undefined;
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
    const { ticks, values, initial } = node.series(field); // It has a NaN, so it is not packed.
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
export class Figures {
    styles = new Map();

    // `looks` are the trace's own. A golden that has none borrows from the `runLooks`. Either may be missing.
    constructor(trace, looks, runLooks) {
        this.trace = trace;
        this.looks = looks;
        this.runLooks = runLooks;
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
        return node && transformed(matrix, ...this.styleOf(node, tick).pivot);
    }

    // A figure's size and colour. They are cached until one of them changes, which for most nodes is never.
    styleOf(node, tick) {
        let style = this.styles.get(node);
        if (!style || tick < style.from || tick >= style.until) {
            style = { from: 0, until: Infinity };
            const at = field => {
                const { ticks } = node.series(field);
                const index = indexAt(ticks, tick);
                style.from = Math.max(style.from, ticks[index] ?? 0);
                style.until = Math.min(style.until, ticks[index + 1] ?? Infinity);
                return lastFinite(node, field, tick);
            };
            style.width = at("width");
            style.height = at("height");
            style.pivot = [at("anchor_x") * style.width, at("anchor_y") * style.height];
            style.shown = at("visible") && (!this.tellsRunning || at("running"));
            style.alpha = at(this.opacityField) / 255;
            style.tint = [...at(this.colourField), 255 * style.alpha];
            style.colour = `rgb(${at(this.colourField).join(" ")})`;
            this.styles.set(node, style);
        }
        return style;
    }

    piecesOf(node, tick) {
        return this.looks ? this.looks.piecesAt(node.name, tick) : this.runLooks?.borrowPieces(node, tick);
    }

    // Where a game's camera shows the node, or else `world`. A golden's node keeps its offset from the run's.
    screenMatrixOf(node, tick, world) {
        const screen = (this.looks ?? this.runLooks)?.screenAt(node.name, tick);
        const runWorld = screen && !this.looks && this.runLooks.run.valueAt(node.name, "world", tick);
        const back = runWorld && inverseOf(runWorld);
        return back ? [screen, back, world].reduce(multiply) : (screen ?? world);
    }

    figureOf({ node, children }, tick, above, withArt) {
        const world = this.matrixOf(node, tick, above?.world);
        const { width, height, pivot, shown, alpha, colour, tint } = this.styleOf(node, tick);
        const hasChildren = children.length > 0;
        const shape = width || height ? "box" : hasChildren ? "group" : "point";
        const isShown = shown && (above?.shown ?? true);
        const pieces = withArt && isShown ? this.piecesOf(node, tick) : undefined;
        const matrix = pieces?.length ? this.screenMatrixOf(node, tick, world) : world;
        const mask = pieces?.find(({ kind }) => kind === "clip" || kind === "stencil");
        const outerMasks = above?.masks ?? NO_MASKS;
        return {
            node,
            world,
            matrix,
            pieces,
            tint,
            masks: mask ? [...outerMasks, { piece: mask, matrix }] : outerMasks,
            rank: isShown ? ((this.looks ?? this.runLooks)?.rankAt(node.name, tick) ?? 0) : 0,
            width,
            height,
            alpha,
            colour,
            hasChildren,
            team: this.teams.get(node.name),
            kind: !above && this.isScene(node, tick) ? "scene" : this.actors.has(node) ? "actor" : shape,
            place: transformed(matrix, pivot[0], pivot[1]),
            root: above?.root ?? node,
            shown: isShown,
        };
    }

    // From back to front.
    figuresAt(tick, withArt = false) {
        if (tick > this.trace.last) {
            return [];
        }
        const { rows, painted } = outlineAt(this.trace, tick, this.looks ?? this.runLooks);
        for (const branch of rows) {
            branch.figure = this.figureOf(branch, tick, branch.parent?.figure, withArt);
        }
        const figures = painted
            .map(branch => branch.figure)
            .filter(({ shown, node }) => shown && node.name !== TRANSITION);
        return figures.some(figure => figure.rank) ? figures.sort((a, b) => a.rank - b.rank) : figures;
    }
}
