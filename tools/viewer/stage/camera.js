// Which part of the world the stage shows. In the world y goes up, and on the screen down.
import { TRANSITION } from "../model/fields.js";
import { transformed } from "./figures.js";

const FITTED_TICKS = 32;
const STAGE_MARGIN = 32;
const MIN_EXTENT = 100;
const FARTHEST = 12; // In windows. A value that runs away must not shrink all else to a dot.

function cornersOf(matrix, left, bottom, right, top) {
    return [
        transformed(matrix, left, bottom),
        transformed(matrix, right, bottom),
        transformed(matrix, right, top),
        transformed(matrix, left, top),
    ];
}

// A rectangle around all that is ever shown, but for scenes on their way in or out.
export function boundsOf(figureSets) {
    const low = [Infinity, Infinity];
    const high = [-Infinity, -Infinity];
    for (const figureSet of figureSets) {
        const { first, last, scene } = figureSet.trace;
        const ticks = Array.from({ length: FITTED_TICKS + 1 }, (_, i) =>
            Math.round(first + ((last - first) * i) / FITTED_TICKS),
        );
        const calm = ticks.filter(tick => scene.at(tick) !== TRANSITION);
        for (const tick of new Set(calm.length ? calm : ticks)) {
            const figures = figureSet.figuresAt(tick).filter(({ kind, width }) => kind !== "scene" || width);
            const sheet = figures.find(figure => figure.kind === "scene");
            const reach = sheet ? FARTHEST * Math.max(sheet.width, sheet.height) : Infinity;
            const corners = figures.flatMap(({ matrix, width, height }) => cornersOf(matrix, 0, 0, width, height));
            for (const point of corners.filter(corner => Math.hypot(...corner) < reach)) {
                point.forEach((value, axis) => {
                    low[axis] = Math.min(low[axis], value);
                    high[axis] = Math.max(high[axis], value);
                });
            }
        }
    }
    return low[0] <= high[0] ? { low, high } : { low: [0, 0], high: [0, 0] };
}

// A game's window, which is as large as its scenes. Undefined if it never has one.
export function windowOf(run) {
    const sizeAt = tick => ["width", "height"].map(field => run.valueAt(run.scene.at(tick), field, tick));
    const high = run.scene.ticks.map(sizeAt).findLast(size => size.every(part => part > 0 && part < Infinity));
    return high && { low: [0, 0], high };
}

export class Camera {
    scale = 1;
    left = 0; // Where the world's origin is on the screen.
    top = 0;

    fit({ low, high }, width, height) {
        const margin = Math.min(STAGE_MARGIN, width / 30);
        const scaleOf = (room, axis) =>
            Math.max(room - 2 * (axis ? STAGE_MARGIN : margin), 1) / Math.max(high[axis] - low[axis], MIN_EXTENT);
        this.scale = Math.min(scaleOf(width, 0), scaleOf(height, 1));
        this.left = width / 2 - (this.scale * (low[0] + high[0])) / 2;
        this.top = height / 2 + (this.scale * (low[1] + high[1])) / 2;
    }

    zoom(factor, x, y) {
        this.scale *= factor;
        this.left = x + (this.left - x) * factor;
        this.top = y + (this.top - y) * factor;
    }

    toScreen(place) {
        return [this.left + place[0] * this.scale, this.top - place[1] * this.scale];
    }

    // How many pixels apart two figures are, at most, by two opposite corners of each.
    gapBetween(first, second) {
        const gap = share => {
            const from = transformed(first.matrix, share * first.width, share * first.height);
            const to = transformed(second.matrix, share * second.width, share * second.height);
            return Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
        };
        return Math.max(gap(0), gap(1)) * this.scale;
    }

    // The corners of a figure on the screen. One with no size gets a square of `side` pixels, turned and scaled.
    outline({ matrix, width, height }, side) {
        const half = side / 2 / this.scale;
        const corners =
            width || height ? cornersOf(matrix, 0, 0, width, height) : cornersOf(matrix, -half, -half, half, half);
        return corners.map(corner => this.toScreen(corner));
    }
}
