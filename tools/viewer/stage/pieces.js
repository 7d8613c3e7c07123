// Drawing the pieces of a look. The pen is in the node's space, where y goes up. `tint` is the node's displayed colour
// and opacity, as four numbers up to 255.
import { fontFamilyOf, frameOf } from "./files.js";

const LINE_HEIGHT = 1.15; // In font sizes.
const MISSING_INK = "#8893ab";

function cssColour([r, g, b, a = 255], tint = [255, 255, 255]) {
    return `rgb(${(r * tint[0]) / 255} ${(g * tint[1]) / 255} ${(b * tint[2]) / 255} / ${a / 255})`;
}

// Puts the origin at the top left of the box, with y going down as in a picture.
function enterBox(pen, [x, y, , height]) {
    pen.transform(1, 0, 0, -1, x, y + height);
}

// For what the page cannot show, such as a 3D model or a picture in a format that browsers do not read.
function drawMarker(pen, { box }) {
    Object.assign(pen, { strokeStyle: MISSING_INK, fillStyle: `${MISSING_INK}40`, lineWidth: devicePixelRatio });
    pen.beginPath();
    pen.rect(...box);
    pen.resetTransform();
    pen.fill();
    pen.stroke();
}

// The four edges of the three slices along one axis: in the frame, and in the box. Borders shrink if they do not fit.
function slicesOf(frameSize, start, length, boxSize, borderScale) {
    const end = frameSize - start - length;
    const scale = Math.min(borderScale, boxSize / (start + end || 1));
    return [
        [0, start, start + length, frameSize],
        [0, start * scale, boxSize - end * scale, boxSize],
    ];
}

function drawNineSlices(pen, { image, x, y }, { box, source, center, border_scale: borderScale = 1 }) {
    const [fromX, toX] = slicesOf(source[2], center[0], center[2], box[2], borderScale);
    const [fromY, toY] = slicesOf(source[3], center[1], center[3], box[3], borderScale);
    // Slices that meet inside a pixel would leave a seam, so an upright picture has its edges on whole pixels.
    const { a, b, c, d, e, f } = pen.getTransform();
    const snap = (edges, scale, shift) => edges.map(edge => (Math.round(edge * scale + shift) - shift) / scale);
    const [columns, rows] = b || c ? [toX, toY] : [snap(toX, a, e), snap(toY, d, f)];
    const slice = (xs, ys, i, j) => [xs[i], ys[j], xs[i + 1] - xs[i], ys[j + 1] - ys[j]];
    for (let n = 0; n < 9; n++) {
        const [left, top, width, height] = slice(fromX, fromY, n % 3, Math.floor(n / 3));
        if (width > 0 && height > 0) {
            pen.drawImage(image, x + left, y + top, width, height, ...slice(columns, rows, n % 3, Math.floor(n / 3)));
        }
    }
}

function drawPicture(pen, piece, tint) {
    const frame = frameOf(piece, tint[0] + tint[1] + tint[2] === 765 ? null : cssColour(tint.slice(0, 3)));
    if (!frame) {
        drawMarker(pen, piece);
        return;
    }
    const [, , width, height] = piece.box;
    enterBox(pen, piece.box);
    if (piece.flip_x || piece.flip_y) {
        const [signX, signY] = [piece.flip_x ? -1 : 1, piece.flip_y ? -1 : 1];
        pen.transform(signX, 0, 0, signY, piece.flip_x ? width : 0, piece.flip_y ? height : 0);
    }
    if (piece.additive) {
        pen.globalCompositeOperation = "lighter";
    }
    if (piece.center) {
        drawNineSlices(pen, frame, piece);
    } else {
        pen.drawImage(frame.image, frame.x, frame.y, piece.source[2], piece.source[3], 0, 0, width, height);
    }
}

// Breaks at spaces, and between any two characters of Chinese, Japanese or Korean.
function wrapLine(pen, line, width) {
    const lines = [""];
    for (const word of line.match(/[\u2e80-\ud7af\uff00-\uffef]|[^ \u2e80-\ud7af\uff00-\uffef]+ *| +/g) ?? []) {
        if (lines.at(-1) && pen.measureText((lines.at(-1) + word).trimEnd()).width > width) {
            lines.push("");
        }
        lines[lines.length - 1] += word;
    }
    return lines;
}

function drawText(pen, piece, tint) {
    const { box, size, align, outline } = piece;
    enterBox(pen, box);
    pen.font = `${size}px ${fontFamilyOf(piece)}`;
    const lines = piece.string.split("\n").flatMap(line => (piece.wraps ? wrapLine(pen, line, box[2]) : line));
    const step = size * LINE_HEIGHT;
    const top = ((box[3] - step * lines.length) * align[1]) / 2;
    Object.assign(pen, { textAlign: ["left", "center", "right"][align[0]], textBaseline: "middle", lineJoin: "round" });
    pen.fillStyle = cssColour(piece.color, tint);
    lines.forEach((line, i) => {
        const place = [(box[2] * align[0]) / 2, top + step * (i + 0.5)];
        if (outline) {
            Object.assign(pen, { lineWidth: 2 * outline, strokeStyle: cssColour(piece.outline_color, tint) });
            pen.strokeText(line, ...place);
        }
        pen.fillText(line, ...place);
    });
}

function drawFill(pen, { box }, tint) {
    pen.fillStyle = cssColour(tint.slice(0, 3));
    pen.fillRect(...box);
}

// It runs from corner to corner of the box, whatever its direction.
function drawGradient(pen, { box: [x, y, width, height], start, end, along }) {
    const reach = (Math.abs(along[0]) + Math.abs(along[1])) / (along[0] ** 2 + along[1] ** 2) / 2 || 0;
    const [dx, dy] = along.map(part => part * reach);
    pen.transform(width, 0, 0, height, x, y);
    const gradient = pen.createLinearGradient(0.5 - dx, 0.5 - dy, 0.5 + dx, 0.5 + dy);
    gradient.addColorStop(0, cssColour(start));
    gradient.addColorStop(1, cssColour(end));
    pen.fillStyle = reach ? gradient : cssColour(start);
    pen.fillRect(0, 0, 1, 1);
}

function drawShape(pen, { points, closed, fill, line, line_width: lineWidth }) {
    pen.beginPath();
    pen.moveTo(points[0], points[1]);
    for (let i = 0; i < points.length; i += 2) {
        pen.lineTo(points[i] + (points.length === 2 ? 0.001 : 0), points[i + 1]);
    }
    if (closed) {
        pen.closePath();
    }
    Object.assign(pen, {
        fillStyle: cssColour(fill),
        strokeStyle: cssColour(line),
        lineCap: "round",
        lineJoin: "round",
    });
    pen.fill();
    if (lineWidth > 0) {
        pen.lineWidth = lineWidth;
        pen.stroke();
    }
}

// An inner part of a widget, or a progress bar's sprite. It may show only in a `clip` box or in a `sector`.
function drawGroup(pen, { matrix, color, pieces, clip, sector }, tint, alpha) {
    if (clip || sector) {
        pen.beginPath();
        if (clip) {
            pen.rect(...clip);
        } else {
            const [x, y, turns] = sector;
            pen.moveTo(x, y);
            pen.arc(x, y, 1e4, Math.PI / 2, Math.PI / 2 - 2 * Math.PI * turns, turns > 0);
        }
        pen.clip();
    }
    pen.transform(...matrix);
    drawPieces(pen, pieces, color ?? tint, alpha);
}

const PIECE_DRAWERS = {
    picture: drawPicture,
    text: drawText,
    fill: drawFill,
    gradient: drawGradient,
    shape: drawShape,
    model: drawMarker,
    group: drawGroup,
};

// Clips and stencils are left to the caller. `alpha` fades all of it.
export function drawPieces(pen, pieces, tint, alpha) {
    for (const piece of pieces) {
        if (PIECE_DRAWERS[piece.kind] && (tint[3] || piece.pieces)) {
            pen.save();
            pen.globalAlpha = (alpha * tint[3]) / 255;
            PIECE_DRAWERS[piece.kind](pen, piece, tint, alpha);
            pen.restore();
        }
    }
}
