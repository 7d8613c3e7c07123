// Drawing one field of one node over time.
import { themeColour } from "../dom.js";
import { roundText, valueText } from "../text.js";
import { paintBands, paintMarked } from "./track.js";

const CHART_INSET = 9;
const CHANNEL_INKS = ["bad", "good", "accent"];

// Calls `visit(from, to, value)` for each stretch in sight in which the node exists and has one value.
function eachVisibleStretch({ trace, node, series }, axis, visit) {
    node.present.eachStretch(
        Math.max(axis.first, trace.first),
        Math.min(axis.last, trace.last),
        (first, last, present) => {
            if (present) {
                series.eachStretch(first, last, visit);
            } else {
                visit(first, last, NaN);
            }
        },
    );
}

function rangeOf(sources, axis) {
    let [low, high] = [Infinity, -Infinity];
    for (const source of sources) {
        eachVisibleStretch(source, axis, (_from, _to, value) => {
            for (const part of [value].flat().filter(Number.isFinite)) {
                [low, high] = [Math.min(low, part), Math.max(high, part)];
            }
        });
    }
    return [low, high];
}

// A value is known only at the ticks that are recorded, and the line runs straight from one to the next.
function paintCurve(pen, axis, source, yOf) {
    const { every } = source.trace;
    let joined = false;
    pen.beginPath();
    eachVisibleStretch(source, axis, (from, to, value) => {
        const y = yOf(value);
        if (Number.isFinite(y)) {
            pen[joined ? "lineTo" : "moveTo"](axis.x(from), y);
            pen.lineTo(axis.x(Math.max(from, to === source.trace.last ? to : to - (to % every))) + 0.01, y);
        }
        joined = Number.isFinite(y);
    });
    pen.stroke();
}

function paintCurves(pen, axis, height, sources) {
    const [low, high] = rangeOf(sources, axis);
    const yOf = number => {
        const share = high > low ? (number - low) / (high - low) : 0.5;
        return Number.isFinite(number) ? height - CHART_INSET - share * (height - 2 * CHART_INSET) : NaN;
    };
    Object.assign(pen, { lineWidth: 1.5, lineJoin: "round", lineCap: "round" });
    for (const source of [...sources].reverse()) {
        const example = source.series.initial ?? source.series.at(source.series.ticks[0]);
        const width = Array.isArray(example) ? example.length : undefined;
        pen.setLineDash(source.isGolden ? [4, 4] : []);
        for (let part = 0; part < (width ?? 1); part++) {
            pen.strokeStyle = themeColour(source.isGolden ? "golden" : width === 3 ? CHANNEL_INKS[part] : "accent");
            paintCurve(pen, axis, source, value => yOf(width ? value?.[part] : value));
        }
    }
    Object.assign(pen, { fillStyle: themeColour("faint"), strokeStyle: themeColour("back"), lineWidth: 3 });
    pen.font = pen.font.replace("11px", "10px");
    pen.setLineDash([]);
    for (const bound of new Set([low, high].filter(Number.isFinite))) {
        const text = roundText(bound, high - low);
        pen.strokeText(text, 4, yOf(bound));
        pen.fillText(text, 4, yOf(bound));
    }
}

export function paintChart(pen, axis, height, { sides, comparison, nonFinite }, { name, field }) {
    const sources = sides
        .map((trace, side) => ({ trace, node: trace.nodes.get(name), isGolden: side > 0 }))
        .filter(({ trace, node }) => node && trace.recordsField(field))
        .map(source => ({ ...source, series: source.node.series(field) }));

    Object.assign(pen, { fillStyle: themeColour("odd"), globalAlpha: 0.12 });
    paintMarked(pen, axis, nonFinite.nodes.get(name)?.fields.get(field), 0, height);
    Object.assign(pen, { fillStyle: themeColour("bad"), globalAlpha: 0.6 });
    paintMarked(pen, axis, comparison?.fieldMarks(name, field), height - 2, 2);
    pen.globalAlpha = 1;

    const isWord = value => typeof value === "string" || typeof value === "boolean";
    if (!sources.some(({ series }) => !series.hasOnlyFloats() && series.values.some(isWord))) {
        paintCurves(pen, axis, height, sources);
        return;
    }
    sources.forEach(({ trace, series, isGolden }, i) => {
        const top = height / 2 + 21 * (i - sources.length / 2);
        paintBands(pen, axis, series, trace, { top, height: 19, ink: isGolden ? "golden" : "text", textOf: valueText });
    });
}
