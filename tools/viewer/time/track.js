// A strip along the axis of time, which can be scrubbed and zoomed.
import { find, followDrag, make, Surface, themeColour } from "../dom.js";

const LEFT_INSET = 52; // Room for a plot's bounds.
const RIGHT_INSET = 24;
const hues = new Map();

// Between ticks and pixels.
export class Axis {
    constructor({ from, to }, width) {
        this.width = width;
        this.from = from;
        this.perTick = (width - LEFT_INSET - RIGHT_INSET) / (to - from);
        this.first = Math.floor(from);
        this.last = Math.ceil(to);
    }

    x(tick) {
        return LEFT_INSET + (tick - this.from) * this.perTick;
    }

    tick(x) {
        return this.from + (x - LEFT_INSET) / this.perTick;
    }

    // The left edge and the width of the ticks `from` to `to`, each of which reaches halfway to its neighbours.
    span(from, to) {
        const left = Math.max(this.x(from - 0.5), LEFT_INSET - 6);
        return [left, Math.max(Math.min(this.x(to + 0.5), this.width - RIGHT_INSET + 6) - left, 2)];
    }
}

// `paint` gets a pen, an axis and the height. The surface is not drawn again for a tick, only for another view.
export function fillTrack(track, session, paint) {
    const surface = new Surface(find(track, "canvas"), (pen, width, height) =>
        paint(pen, new Axis(session.view, width), height),
    );
    const axis = () => new Axis(session.view, surface.width);
    const scrub = event => session.seek(axis().tick(event.offsetX));
    track.onpointerdown = event => {
        session.jumpTo({ tick: axis().tick(event.offsetX) });
        followDrag(track, event, scrub);
    };
    track.onwheel = event => {
        const { from, to } = session.view;
        if (event.ctrlKey || event.metaKey) {
            event.preventDefault();
            session.zoomTime(Math.exp(-event.deltaY / 200), axis().tick(event.offsetX));
        } else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
            event.preventDefault();
            session.setView(from + event.deltaX / axis().perTick, to - from);
        }
    };
    return surface;
}

export function makeTrack() {
    return make("div", "track", make("canvas"));
}

export function paintMarked(pen, axis, marks, top, height) {
    marks?.eachStretch(axis.first, axis.last, (from, to, marked) => {
        if (marked) {
            const [left, width] = axis.span(from, to);
            pen.fillRect(left, top, width, height);
        }
    });
}

// The same text has the same hue everywhere, and never the red of a difference or the amber of the golden.
function hueOf(text) {
    return hues.get(text) ?? hues.set(text, 120 + ((100 + hues.size * 69) % 181)).get(text);
}

// A series of names or flags as labelled bands.
export function paintBands(pen, axis, series, { first, last }, { top, height, ink, textOf }) {
    const text = themeColour(ink);
    series.eachStretch(Math.max(axis.first, first), Math.min(axis.last, last), (from, to, value) => {
        const [left, width] = axis.span(from, to);
        if (value !== null) {
            pen.fillStyle = value === false ? "#8883" : `hsl(${hueOf(String(value))} 70% 58% / 0.28)`;
            pen.fillRect(left, top, Math.max(width - 1.5, 1), height);
            pen.fillStyle = text;
            if (width > 12 && pen.measureText(textOf(value)).width + 10 < width) {
                pen.fillText(textOf(value), left + 5, top + height / 2 + 0.5);
            }
        }
    });
}
