// The stage's picture of one tick, layer by layer.
import { TRANSITION } from "../model/fields.js";
import { legible, roundText } from "../text.js";
import { drawAsLayer, drawFigureArt, drawMasked } from "./art.js";
import { Labels } from "./labels.js";
import { CROWD, GHOST_DASHES, INK, Painter } from "./painter.js";

const MAX_LABELS = 40;
const MIN_GAP_IN_CROWD = 1; // Pixels.
const MIN_GAP = 0.01; // The browser may compute a transform that the run has from the core.
const MAX_TRAIL_POINTS = 600;
const GHOST_ALPHA = 0.45;

// The running transition, with the `opacity` and the `percent` that it uses, or undefined.
function transitionAt(trace, tick) {
    const node = trace.nodeAt(TRANSITION, tick);
    if (!node) {
        return undefined;
    }
    const began = node.present.ticks.findLast(change => change <= tick);
    const ends = node.present.ticks.find(change => change > tick) ?? Infinity;
    const used = field => {
        const series = node.series(field);
        const moves =
            series.at(began) !== series.initial || series.ticks.some(change => change > began && change < ends);
        return moves ? series.at(tick) : undefined;
    };
    return {
        opacity: used("opacity"),
        percent: used("percent"),
        from: trace.scene.at(began - 1),
        to: trace.scene.at(ends),
    };
}

function sceneText(trace, tick) {
    if (tick > trace.last) {
        return `The run ended at tick ${trace.last}`;
    }
    const transition = transitionAt(trace, tick);
    if (!transition) {
        return legible(trace.scene.at(tick) ?? "");
    }
    const scenes = [transition.from, transition.to].map(name => (name && name !== TRANSITION ? legible(name) : "…"));
    const percent = transition.percent === undefined ? "" : ` · ${roundText(transition.percent)}%`;
    return `Transition · ${scenes.join(" → ")}${percent}`;
}

export function captionAt({ run, golden, goldenMode, comparison, tick }) {
    const held = (trace, subject) => trace.sampleAt(tick) < tick && `${subject} as of tick ${trace.sampleAt(tick)}`;
    const showsGolden = golden && (goldenMode === "beside" || (goldenMode === "ghost" && comparison.marks.at(tick)));
    const isPartial = goldenMode === "beside" && (golden?.chosenNodes || golden?.chosenFields);
    const parts = [
        sceneText(run, tick),
        held(run, "nodes"),
        showsGolden && held(golden, "golden"),
        isPartial && "what the golden does not record is the run's",
    ];
    return parts.filter(Boolean).join(" · ");
}

// Where a node goes over the whole trace, with gaps where it is hidden.
export function trailOf(figureSet, name) {
    const { first, last } = figureSet.trace;
    const count = Math.min(last - first, MAX_TRAIL_POINTS);
    const ticks = Array.from({ length: count + 1 }, (_, i) => first + Math.round(((last - first) * i) / (count || 1)));
    return ticks.map(tick => figureSet.trace.nodeAt(name, tick)?.at("visible", tick) && figureSet.placeOf(name, tick));
}

function paintFigures(painter, figures, alpha) {
    const { pen } = painter;
    drawMasked(pen, painter.camera, figures, (inner, figure) => {
        if (figure.pieces) {
            drawFigureArt(inner, painter.camera, figure, alpha);
        } else if (figure.kind !== "scene") {
            painter.pen = inner;
            painter.body(figure, alpha);
        }
    });
    painter.pen = pen;
}

// A transition's `opacity` is the old scene's if both scenes show, as in a cross-fade. Otherwise it is a black cover's.
function paintBodies(painter, all, sheets, transition) {
    const opacity = (transition?.opacity ?? NaN) / 255;
    const fading = opacity >= 0 && sheets.length > 1 ? transition.from : undefined;
    paintFigures(
        painter,
        all.filter(({ root }) => root.name !== fading),
        1,
    );
    paintFigures(
        painter,
        all.filter(({ root }) => root.name === fading),
        opacity,
    );
    if (opacity >= 0 && sheets.length === 1) {
        painter.shape(sheets[0]);
        painter.fill("black", opacity * 0.9);
    }
}

// The golden's figures that are not where the run's are. The two are compared at a tick that the golden records.
function ghostsAt(painter, session, [runFigures, goldenFigures], all) {
    const { tick, comparison, run, golden } = session;
    if (!comparison.marks.at(tick) && tick <= run.last) {
        return [];
    }
    const sample = golden.sampleAt(tick);
    const twins = new Map((sample === tick ? all : runFigures.figuresAt(sample)).map(twin => [twin.node.name, twin]));
    const isApart = ghost => {
        const twin = twins.get(ghost.node.name);
        const isCrowd = painter.isCrowded && !ghost.pieces;
        const differs = !isCrowd && comparison.differs(ghost.node.name, tick);
        return !twin || differs || painter.camera.gapBetween(ghost, twin) > (isCrowd ? MIN_GAP_IN_CROWD : MIN_GAP);
    };
    return goldenFigures.figuresAt(sample, session.isArtShown()).filter(isApart);
}

// Art would hide a ghost that lay under it, so these are drawn on top, faintly.
function paintArtGhosts(painter, ghosts) {
    const { pen, camera } = painter;
    if (ghosts.length) {
        drawAsLayer(pen, { globalAlpha: GHOST_ALPHA }, layer => {
            drawMasked(layer, camera, ghosts, (inner, ghost) => drawFigureArt(inner, camera, ghost));
            Object.assign(layer, { globalCompositeOperation: "source-atop", fillStyle: `${INK.ghost}50` });
            layer.fillRect(0, 0, painter.width, painter.height);
        });
    }
    (ghosts.length > CROWD ? [] : ghosts).forEach(ghost => painter.outline(ghost, INK.ghost, 1, GHOST_DASHES));
}

function paintTargets(painter, { selected }, figureSet, figures) {
    const { tick } = painter;
    for (const { node, place } of figures.filter(figure => figure.kind === "actor")) {
        const target = node.at("hp", tick) > 0 && node.at("target", tick);
        if (target && (node.name === selected || figures.length <= MAX_LABELS)) {
            painter.line([place, figureSet.placeOf(target, tick)], INK.sheetEdge, [2, 3]);
        }
    }
}

function paintMarks(painter, { tick, comparison, nonFinite, selected }, figures, isGolden) {
    // Hundreds of outlines would single nothing out.
    const differing = comparison ? figures.filter(({ node }) => comparison.differs(node.name, tick)) : [];
    (differing.length > CROWD ? [] : differing).forEach(figure =>
        painter.outline(figure, isGolden ? INK.ghost : INK.differs, 1),
    );
    for (const figure of figures) {
        const { name } = figure.node;
        if (name === selected) {
            painter.outline(figure, INK.selected, 2.5);
        }
        if (!isGolden && nonFinite.has(name, tick)) {
            painter.cross(figure, INK.odd);
        }
    }
}

function paintLabels(labels, { nonFinite, selected }, figures, hovered, isGolden) {
    const { tick } = labels.painter;
    const isPicked = ({ node }) => node.name === selected || node.name === hovered;
    const boxes = figures.filter(({ pieces, matrix }) => !pieces || (pieces[0]?.kind === "model" && matrix[0]));
    const others = boxes.length > MAX_LABELS ? [] : boxes.filter(figure => figure.kind !== "group").reverse();
    for (const figure of new Set([
        ...figures.filter(figure => isPicked(figure) && figure.matrix.some(Boolean)),
        ...others,
    ])) {
        const { node } = figure;
        if (!isGolden && nonFinite.has(node.name, tick)) {
            labels.add(figure, "not finite", INK.odd, true);
        } else {
            const note = node.at("state", tick) ?? figure.pieces?.[0]?.name;
            labels.add(figure, note, node.name === selected ? "white" : INK.label, isPicked(figure));
        }
    }
}

function nameScenes(labels, sheets, isEntering) {
    for (const sheet of sheets.filter(({ width }) => width)) {
        const [ink, role] = isEntering(sheet) ? [INK.entering, "entering"] : [INK.label, "leaving"];
        labels.painter.outline(sheet, ink, 1.5);
        labels.addToScene(sheet, `${legible(sheet.node.name)} · ${role}`, ink, isEntering(sheet));
    }
}

// Paints the run if `side` is 0, and the golden if it is 1. `stage` has the camera, the `width` and `height` to fill,
// and the `figureSets` and `trails` of both sides. Gives the figures that can be picked, and their painter.
export function paintPicture(pen, session, stage, side) {
    const { figureSets, trails } = stage;
    const { trace } = figureSets[side];
    const tick = trace.sampleAt(session.tick);
    const all = figureSets[side].figuresAt(tick, session.isArtShown());
    const sheets = all.filter(figure => figure.kind === "scene");
    const figures = all.filter(figure => figure.kind !== "scene");
    const painter = new Painter(pen, stage, tick, figures.length);
    const transition = transitionAt(trace, tick);
    const isEntering = sheet => transition && sheet.node.name !== transition.from;
    // A game is shown as its player sees it. A Studio file on its own may lie anywhere, and may have black text.
    const isGameShown = session.isArtShown() && session.looks.hasScript;
    const showsGhosts = session.golden && session.goldenMode === "ghost";
    const ghosts = showsGhosts ? ghostsAt(painter, session, figureSets, all) : [];

    for (const sheet of sheets) {
        const plainInk = isEntering(sheet) ? INK.enteringSheet : sheet.pieces ? INK.artSheet : INK.sheet;
        painter.sheet(sheet, isGameShown ? "black" : plainInk);
    }
    ghosts.filter(ghost => !ghost.pieces).forEach(ghost => painter.ghost(ghost));
    paintTargets(painter, session, figureSets[side], figures);
    paintBodies(painter, all, sheets, transition);
    paintArtGhosts(
        painter,
        ghosts.filter(ghost => ghost.pieces),
    );
    if (sheets[0]?.width && (transition || isGameShown)) {
        painter.window(sheets[0], isGameShown ? 0.8 : 0.6);
    }
    // A trail is in the world, which a game's camera may show from anywhere.
    if (!figures.some(({ matrix, world }) => matrix !== world)) {
        painter.line(showsGhosts ? trails[1] : [], `${INK.ghost}80`, GHOST_DASHES);
        painter.line(trails[side], `${INK.selected}90`);
    }
    paintMarks(painter, session, all, side > 0);

    const labels = new Labels(
        painter,
        figures.filter(figure => figure.kind === "actor"),
    );
    nameScenes(labels, transition ? sheets : [], isEntering);
    paintLabels(labels, session, figures, stage.hovered, side > 0);
    if (!side) {
        session.looks?.touchesAt(session.tick).forEach(touch => painter.touch(touch));
    }
    return { figures, painter };
}
