// One case as it is being looked at. The parts of the page change it, watch it, and know nothing of each other.
import { Comparison } from "./model/comparison.js";
import { firstPlots, plotsOfNode } from "./model/interest.js";
import { Oddities } from "./model/oddities.js";

const USUAL_FPS = 60;
const READING_MILLISECONDS = 100;
const FEWEST_TICKS_IN_VIEW = 8;

export function clamp(value, least, most) {
    return Math.max(least, Math.min(value, most));
}

export class Session {
    watchers = [];
    changed = new Set();
    playing = false;
    speed = 1;
    position = 0; // During play: the tick with its fraction, as of the time `clock`.
    clock = null;
    readAt = 0;
    showsGhost = true;
    showsDiagnosis = false;

    constructor(run, golden, tolerances, diagnosis) {
        this.run = run;
        this.golden = golden;
        this.sides = golden ? [run, golden] : [run];
        this.comparison = golden && new Comparison(run, golden, tolerances, diagnosis);
        this.oddities = new Oddities(run);
        this.first = run.first;
        this.last = Math.max(run.last, golden?.last ?? 0);
        this.view = { from: this.first, to: Math.max(this.last, this.first + 1) };

        const place = this.comparison?.first ?? this.oddities.first;
        const diagnosed = Number(/\btick (\d+)/.exec(diagnosis ?? "")?.[1] ?? 0);
        this.tick = clamp(place?.tick ?? diagnosed, this.first, this.last);
        this.plots = firstPlots(this, place).map(({ name, field }) => ({ name, field, pinned: false }));
        this.selected = place?.node ?? this.plots[0]?.name ?? null;
    }

    // Calls `update` now, and once before each frame in which one of the `keys` has changed.
    watch(keys, update) {
        this.watchers.push({ keys, update });
        update();
    }

    change(changes) {
        if (!this.changed.size) {
            requestAnimationFrame(now => this.showFrame(now));
        }
        Object.assign(this, changes);
        Object.keys(changes).forEach(key => this.changed.add(key));
    }

    showFrame(now) {
        if (this.playing) {
            this.advance(now);
        }
        // Nobody reads 60 numbers a second, and laying them out would take a third of a frame.
        if (!this.playing || now - this.readAt >= READING_MILLISECONDS) {
            this.readAt = now;
            this.changed.add("readings");
        }
        const due = this.watchers.filter(({ keys }) => keys.some(key => this.changed.has(key)));
        this.changed.clear();
        due.forEach(({ update }) => update());
        if (this.playing) {
            this.change({ clock: now });
        }
    }

    advance(now) {
        this.position += ((now - (this.clock ?? now)) / 1000) * (this.run.fps || USUAL_FPS) * this.speed;
        if (Math.floor(this.position) !== this.tick) {
            this.moveTo(Math.floor(this.position));
        }
        if (this.tick === this.last) {
            this.pause();
        }
    }

    togglePlay() {
        if (!this.playing && this.tick === this.last) {
            this.moveTo(this.first);
        }
        this.change({ playing: !this.playing, position: this.tick, clock: null });
    }

    pause() {
        this.change({ playing: false });
    }

    moveTo(tick) {
        this.change({ tick: clamp(Math.round(tick), this.first, this.last) });
        const { from, to } = this.view;
        if (this.tick < from || this.tick > to) {
            this.setView(this.tick - (to - from) / 2, to - from);
        }
    }

    seek(tick) {
        this.pause();
        this.moveTo(tick);
    }

    // By `count` of the ticks that have values.
    step(count) {
        const { every } = this.run;
        this.seek(((count > 0 ? Math.floor : Math.ceil)(this.tick / every) + count) * every);
    }

    // To the nearest of the rising `ticks` in a `direction` of 1 or -1.
    seekAmong(ticks, direction) {
        const next = direction > 0 ? ticks.find(tick => tick > this.tick) : ticks.findLast(tick => tick < this.tick);
        this.seek(next ?? this.tick);
    }

    setView(from, length) {
        const whole = Math.max(this.last - this.first, 1);
        const start = clamp(from, this.first, this.first + whole - Math.min(length, whole));
        this.change({ view: { from: start, to: start + Math.min(length, whole) } });
    }

    zoomTime(factor, about = this.tick) {
        const { from, to } = this.view;
        const length = Math.max((to - from) / factor, FEWEST_TICKS_IN_VIEW);
        this.setView(about - ((about - from) / (to - from)) * length, length);
    }

    // The plots follow the selection, but for those that are pinned.
    select(name) {
        if (name !== this.selected) {
            this.change({ selected: name, plots: this.plots.filter(plot => plot.pinned) });
            plotsOfNode(this, name).forEach(({ field }) => this.addPlot(name, field, false));
        }
    }

    show({ tick, node, field }) {
        this.seek(tick);
        if (node !== undefined) {
            this.select(node);
        }
        if (field !== undefined) {
            this.addPlot(node, field, false);
        }
    }

    // The run's value as text, and the golden's if it has another one at this tick.
    valueTexts(name, field, textOf) {
        const [run, golden] = this.sides.map(trace => textOf(trace.valueAt(name, field, this.tick)));
        const isStale = this.run.recordsValuesAt(this.tick) && !this.golden?.recordsValuesAt(this.tick);
        return [run, golden === run || isStale || !this.golden?.recordsField(field) ? "" : golden];
    }

    findPlot(name, field) {
        return this.plots.find(plot => plot.name === name && plot.field === field);
    }

    addPlot(name, field, pinned) {
        if (!this.findPlot(name, field)) {
            this.change({ plots: [...this.plots, { name, field, pinned }] });
        }
    }

    togglePlot(name, field) {
        const plot = this.findPlot(name, field);
        if (plot) {
            this.change({ plots: this.plots.filter(other => other !== plot) });
        } else {
            this.addPlot(name, field, true);
            this.change({ showsDiagnosis: false });
        }
    }
}
