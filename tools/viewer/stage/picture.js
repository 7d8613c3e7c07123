// The stage's picture of one tick, layer by layer.
import { TRANSITION } from "../model/fields.js";
import { legible, roundText } from "../text.js";
import { CROWD, GHOST_DASHES, INK, Painter } from "./painter.js";

const MOST_LABELS = 40;
const LEAST_GAP_IN_CROWD = 1; // Pixels.
const MOST_TRAIL_POINTS = 600;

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

export function captionAt(trace, tick) {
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

// Where a node goes over the whole trace, with gaps where it is hidden.
export function trailOf(cast, name) {
    const { first, last } = cast.trace;
    const count = Math.min(last - first, MOST_TRAIL_POINTS);
    const ticks = Array.from({ length: count + 1 }, (_, i) => first + Math.round(((last - first) * i) / (count || 1)));
    return ticks.map(tick => cast.trace.nodeAt(name, tick)?.at("visible", tick) && cast.placeOf(name, tick));
}

// `opacity` is the old scene's in a cross-fade, where both are shown, and otherwise a cover's.
function paintBodies(painter, figures, sheets, transition) {
    const opacity = (transition?.opacity ?? NaN) / 255;
    const fading = opacity >= 0 && sheets.length > 1 ? transition.from : undefined;
    for (const figure of figures) {
        painter.body(figure, figure.root.name === fading ? opacity : 1);
    }
    if (opacity >= 0 && sheets.length === 1) {
        painter.shape(sheets[0]);
        painter.fill("black", opacity * 0.9);
    }
}

function paintMarks(painter, { tick, comparison, oddities, selected }, figures) {
    // Hundreds of outlines would single nothing out.
    const differing = comparison ? figures.filter(({ node }) => comparison.differs(node.name, tick)) : [];
    (differing.length > CROWD ? [] : differing).forEach(figure => painter.outline(figure, INK.differs, 1));
    for (const figure of figures) {
        const { name } = figure.node;
        if (name === selected) {
            painter.outline(figure, INK.selected, 2.5);
        }
        if (oddities.has(name, tick)) {
            painter.cross(figure, INK.odd);
        }
    }
}

function paintLabels(painter, { tick, oddities, selected }, figures, hovered) {
    const picked = figures.filter(({ node }) => node.name === selected || node.name === hovered);
    const others = figures.length > MOST_LABELS ? [] : figures.filter(figure => figure.kind !== "group").reverse();
    for (const figure of [...picked, ...others]) {
        const { node } = figure;
        if (oddities.has(node.name, tick)) {
            painter.label(figure, "not finite", INK.odd);
        } else {
            painter.label(figure, node.at("state", tick), node.name === selected ? "white" : INK.label);
        }
    }
}

// `casts` and `trails` are the run's and the golden's. Gives the figures that can be picked, and their painter.
export function paintPicture(pen, session, { camera, casts, trails, hovered }) {
    const { tick, selected } = session;
    const all = casts[0].figuresAt(tick);
    const sheets = all.filter(figure => figure.kind === "scene");
    const figures = all.filter(figure => figure.kind !== "scene");
    const showsGolden = casts[1] && session.showsGhost;
    const isDisputed = session.comparison?.marks.at(tick) || tick > session.run.last;
    const ghosts = showsGolden && isDisputed ? casts[1].figuresAt(tick) : [];
    const painter = new Painter(pen, camera, tick, figures.length);

    sheets.forEach(sheet => painter.sheet(sheet));
    if (showsGolden) {
        painter.line(trails[1], `${INK.ghost}80`, GHOST_DASHES);
    }
    painter.line(trails[0], `${INK.selected}90`);
    // Where the two agree, the run would only cover the ghost.
    const twins = new Map(ghosts.length ? all.map(figure => [figure.node.name, figure]) : []);
    const isApart = ghost => {
        const twin = twins.get(ghost.node.name);
        return (
            !twin ||
            (painter.isCrowded
                ? camera.gapBetween(ghost, twin) > LEAST_GAP_IN_CROWD
                : session.comparison.differs(twin.node.name, tick) || camera.gapBetween(ghost, twin) > 0)
        );
    };
    ghosts.filter(isApart).forEach(ghost => painter.ghost(ghost));
    for (const { node, place } of figures.filter(figure => figure.kind === "actor")) {
        if (
            node.at("target", tick) &&
            node.at("hp", tick) > 0 &&
            (node.name === selected || figures.length <= MOST_LABELS)
        ) {
            painter.line([place, casts[0].placeOf(node.at("target", tick), tick)], INK.sheetEdge, [2, 3]);
        }
    }
    const transition = transitionAt(session.run, tick);
    paintBodies(painter, figures, sheets, transition);
    if (transition && sheets[0]?.width) {
        painter.window(sheets[0]);
    }
    paintMarks(painter, session, all);
    paintLabels(painter, session, figures, hovered);
    return { figures, painter };
}
