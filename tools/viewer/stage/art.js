// Drawing figures with their art, inside the clips and stencils of their ancestors.
import { drawPieces } from "./pieces.js";

const OPAQUE = [255, 255, 255, 255];
const spareLayers = [];

// A cleared canvas as large as the pen's, with the same transform.
function takeLayer(pen) {
    const layer = spareLayers.pop() ?? document.createElement("canvas").getContext("2d");
    const { width, height } = pen.canvas;
    if (layer.canvas.width !== width || layer.canvas.height !== height) {
        Object.assign(layer.canvas, { width, height });
    }
    layer.reset();
    layer.setTransform(pen.getTransform());
    return layer;
}

function mergeLayer(pen, layer, settings) {
    pen.save();
    pen.resetTransform();
    Object.assign(pen, settings);
    pen.drawImage(layer.canvas, 0, 0);
    pen.restore();
    spareLayers.push(layer);
}

// Lets `draw(layer)` make a picture of its own, and then puts that on the pen with the `settings`.
export function drawAsLayer(pen, settings, draw) {
    const layer = takeLayer(pen);
    draw(layer);
    mergeLayer(pen, layer, settings);
}

function inSpaceOf(pen, camera, matrix, draw) {
    pen.save();
    pen.transform(camera.scale, 0, 0, -camera.scale, camera.left, camera.top);
    pen.transform(...matrix);
    draw();
    pen.restore();
}

export function drawFigureArt(pen, camera, figure, alpha = 1) {
    if (figure.pieces.length) {
        inSpaceOf(pen, camera, figure.matrix, () => drawPieces(pen, figure.pieces, figure.tint, alpha));
    }
}

// Gives the pen with which to draw inside the mask.
function enterMask(pen, camera, { piece, matrix }) {
    if (piece.kind === "stencil") {
        return takeLayer(pen);
    }
    pen.save();
    pen.beginPath();
    inSpaceOf(pen, camera, matrix, () => pen.rect(...piece.box));
    pen.clip();
    return pen;
}

function leaveMask(pen, inner, camera, { piece, matrix }) {
    if (piece.kind === "stencil") {
        const settings = { globalCompositeOperation: piece.inverted ? "destination-out" : "destination-in" };
        drawAsLayer(inner, settings, layer =>
            inSpaceOf(layer, camera, matrix, () => drawPieces(layer, piece.pieces, OPAQUE, 1)),
        );
        mergeLayer(pen, inner, {});
    } else {
        pen.restore();
    }
}

// Calls `draw(pen, figure)` for each figure, with a pen that draws only inside the figure's `masks`.
export function drawMasked(pen, camera, figures, draw) {
    const open = [];
    const pens = [pen];
    const keepOnly = masks => {
        while (open.length && open.at(-1) !== masks[open.length - 1]) {
            const inner = pens.pop();
            leaveMask(pens.at(-1), inner, camera, open.pop());
        }
    };
    for (const figure of figures) {
        keepOnly(figure.masks);
        while (open.length < figure.masks.length) {
            open.push(figure.masks[open.length]);
            pens.push(enterMask(pens.at(-1), camera, open.at(-1)));
        }
        draw(pens.at(-1), figure);
    }
    keepOnly([]);
}
