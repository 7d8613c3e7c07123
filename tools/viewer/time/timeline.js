// The transport, the ruler, the playhead, and the lanes of scenes, events and faults.
import { find, make, setText, themeColour } from "../dom.js";
import { TRANSITION } from "../model/fields.js";
import { isHook } from "../model/events.js";
import { legible, secondsText } from "../text.js";
import { Axis, fillTrack, makeTrack, paintBands, paintMarked } from "./track.js";

const MIN_LABEL_GAP = 64;

function paintRuler(pen, axis, height) {
    const min = Math.max(MIN_LABEL_GAP / axis.perTick, 1);
    const step = [1, 2, 5, 10].map(digit => digit * 10 ** Math.floor(Math.log10(min))).find(size => size >= min);
    Object.assign(pen, { fillStyle: themeColour("faint"), textAlign: "center" });
    for (let tick = Math.ceil(axis.first / step) * step; tick <= axis.last; tick += step) {
        pen.fillText(String(tick), axis.x(tick), 17);
        pen.fillRect(Math.round(axis.x(tick)), height - 5, 1, 5);
    }
}

// For each tick with events, whether they are all hooks of the lifecycle.
function eventTicksOf(entries) {
    const ticks = new Map();
    for (const { tick, event } of entries.filter(entry => !entry.isGolden)) {
        ticks.set(tick, (ticks.get(tick) ?? true) && isHook(event));
    }
    return ticks;
}

function paintEvents(pen, axis, height, eventTicks, comparison) {
    const inks = { hook: themeColour("faint"), other: themeColour("accent") };
    let drawn = -Infinity;
    for (const [tick, onlyHooks] of eventTicks) {
        const x = axis.x(tick);
        if (x >= drawn + 1 && x >= 0 && x <= axis.width) {
            const radius = onlyHooks ? 3 : 4.5;
            pen.fillStyle = onlyHooks ? inks.hook : inks.other;
            pen.beginPath();
            [
                [-1, 0],
                [0, -1],
                [1, 0],
                [0, 1],
            ].forEach(([dx, dy]) => pen.lineTo(x + dx * radius, height / 2 + dy * radius));
            pen.fill();
            drawn = x;
        }
    }
    pen.fillStyle = themeColour("bad");
    paintMarked(pen, axis, comparison?.events, height - 3, 3);
}

// The lanes that have something to show, as their names and painters.
function lanesOf(session) {
    const { run, comparison, nonFinite } = session;
    const eventTicks = eventTicksOf(session.entries);
    const textOf = name => (name === TRANSITION ? "transition" : legible(name));
    const markLane = (marks, ink) => (pen, axis, height) => {
        pen.fillStyle = themeColour(ink);
        paintMarked(pen, axis, marks, height / 2 - 3, 6);
    };
    const scenes = (pen, axis, height) =>
        paintBands(pen, axis, run.scene, run, { top: 3, height: height - 6, ink: "text", textOf });
    return [
        run.scene.ticks.length > 1 && ["Scene", scenes],
        session.entries.length && [
            "Events",
            (pen, axis, height) => paintEvents(pen, axis, height, eventTicks, comparison),
        ],
        comparison?.marks.ticks.length && ["Differs", markLane(comparison.marks, "bad")],
        nonFinite.first && ["Not finite", markLane(nonFinite.marks, "odd")],
    ].filter(Boolean);
}

function addTransport(root, session) {
    const play = find(root, ".play");
    play.onclick = () => session.togglePlay();
    find(root, ".back").onclick = () => session.step(-1);
    find(root, ".on").onclick = () => session.step(1);
    find(root, "select").onchange = ({ target }) => session.change({ speed: Number(target.value) });
    session.watch(["playing"], () => (play.ariaPressed = session.playing));
    session.watch(["readings"], () => setText(find(root, ".seconds"), secondsText(session.tick, session.run.fps)));
}

export function addTimeline(root, session) {
    addTransport(root, session);
    const ruler = find(root, ".ruler");
    const playhead = find(root, ".playhead");
    Object.assign(ruler, { ariaValueMin: session.first, ariaValueMax: session.last });
    const placePlayhead = width => {
        playhead.style.transform = `translateX(${Math.round(new Axis(session.view, width).x(session.tick))}px)`;
        setText(playhead.firstChild, (ruler.ariaValueNow = String(session.tick)));
    };
    const surfaces = [
        fillTrack(ruler, session, (pen, axis, height) => {
            paintRuler(pen, axis, height);
            placePlayhead(axis.width);
        }),
    ];
    for (const [name, paint] of lanesOf(session)) {
        const track = makeTrack();
        find(root, ".lanes").append(make("div", "lane", make("span", "", name), track));
        surfaces.push(fillTrack(track, session, paint));
    }
    session.watch(["view", "theme"], () => surfaces.forEach(surface => surface.draw()));
    session.watch(["tick"], () => placePlayhead(surfaces[0].width));
}
