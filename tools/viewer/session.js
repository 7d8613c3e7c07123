// The state of the open case: its tick, selection, plots and so on. The panels change it and watch it, so they need not
// know each other.
import { Comparison } from "./model/comparison.js";
import { entriesOf } from "./model/events.js";
import { findingsOf } from "./model/findings.js";
import { firstPlots, plotsOfNode } from "./model/interest.js";
import { NonFinite } from "./model/non-finite.js";

const USUAL_FPS = 60;
const READING_MILLISECONDS = 100;
const MIN_TICKS_IN_VIEW = 8;

export function clamp(value, min, max) {
    return Math.max(min, Math.min(value, max));
}

export class Session {
    watchers = [];
    changed = new Set();
    playing = false;
    speed = 1;
    position = 0; // During play: the tick with its fraction, as of the time `clock`.
    clock = null;
    readAt = 0;
    hasJumped = false; // Each jump gets an entry in the browser's history. The address resets this.
    beforeJump = () => {};
    goldenMode = "ghost"; // Or "beside" or "hidden".
    showsArt = true;

    constructor({ run, golden, looks, goldenLooks, tolerances, diagnosis, problems, showsDiagnosis }) {
        this.showsDiagnosis = showsDiagnosis;
        this.run = run;
        this.golden = golden;
        this.looks = looks;
        this.goldenLooks = goldenLooks; // Only if the golden is a scenario.
        this.sides = golden ? [run, golden] : [run];
        this.comparison = golden && new Comparison(run, golden, tolerances, diagnosis);
        this.nonFinite = new NonFinite(run);
        this.entries = entriesOf(this); // Of the list of events.
        this.findings = findingsOf(this, diagnosis, problems);
        this.first = run.first;
        this.last = Math.max(run.last, golden?.last ?? 0);
        this.view = { from: this.first, to: Math.max(this.last, this.first + 1) };

        const place = this.findings.find(finding => finding.place)?.place;
        const firstNode = run.nodes.values().next().value;
        this.tick = clamp(place?.tick ?? firstNode?.born ?? 0, this.first, this.last);
        this.plots = firstPlots(this, place).map(({ name, field }) => ({ name, field, pinned: false }));
        this.selected = place?.node ?? this.plots[0]?.name ?? null;
        this.opening = { tick: this.tick, selected: this.selected, showsDiagnosis };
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

    // The nearest of the rising `ticks` in a `direction` of 1 or -1, or else the present tick.
    nextAmong(ticks, direction) {
        const next = direction > 0 ? ticks.find(tick => tick > this.tick) : ticks.findLast(tick => tick < this.tick);
        return next ?? this.tick;
    }

    setView(from, length) {
        const whole = Math.max(this.last - this.first, 1);
        const start = clamp(from, this.first, this.first + whole - Math.min(length, whole));
        this.change({ view: { from: start, to: start + Math.min(length, whole) } });
    }

    zoomTime(factor, about = this.tick) {
        const { from, to } = this.view;
        const length = Math.max((to - from) / factor, MIN_TICKS_IN_VIEW);
        this.setView(about - ((about - from) / (to - from)) * length, length);
    }

    // The plots follow the selection, but for those that are pinned.
    select(name) {
        if (name !== this.selected) {
            this.change({ selected: name, plots: this.plots.filter(plot => plot.pinned) });
            (name === null ? [] : plotsOfNode(this, name)).forEach(({ field }) => this.addPlot(name, field, false));
        }
    }

    // The node that changes most among those that exist at this tick, or null.
    liveliestNode() {
        return firstPlots(this)[0]?.name ?? null;
    }

    isArtShown() {
        return this.showsArt && Boolean(this.looks?.hasArt);
    }

    hasNode(name) {
        return this.sides.some(trace => trace.nodes.has(name));
    }

    /** @param {{tick?: number, node?: string, field?: string}} place */
    jumpTo({ tick, node, field }) {
        this.beforeJump();
        this.change({ hasJumped: true });
        if (tick !== undefined) {
            this.seek(tick);
        }
        if (node !== undefined) {
            this.select(node);
        }
        if (field !== undefined) {
            this.addPlot(node, field, false);
        }
    }

    // The run's value as text, and the golden's if that is another. A value from an earlier tick names that tick.
    valueTexts(name, field, textOf) {
        const samples = this.sides.map(trace => trace.sampleAt(this.tick));
        const [run, golden] = this.sides.map((trace, side) => {
            const value = trace.valueAt(name, field, this.tick);
            return textOf(value) + (samples[side] < this.tick && value !== undefined ? ` (tick ${samples[side]})` : "");
        });
        const isWorthShowing =
            samples[0] === samples[1] ? golden !== run : this.comparison?.fieldMarks(name, field)?.at(this.tick);
        return [run, isWorthShowing && this.golden?.recordsField(field) ? golden : ""];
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
