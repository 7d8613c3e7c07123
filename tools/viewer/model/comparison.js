// Every place where a run and its golden differ, and the first of them as `offstage diff` would name it.
import { inFieldOrder, nameInTrace } from "./fields.js";
import { Series, ticksWhere, unionOf } from "./series.js";
import { judgesFor } from "./tolerance.js";

function greatestDivisor(a, b) {
    return b ? greatestDivisor(b, a % b) : a;
}

function isDisputed({ run, golden }) {
    return run && golden && run !== golden;
}

function marksAt(ticks) {
    const spans = ticks.map(tick => ({ ticks: [tick, tick + 1], values: [true, false] }));
    return unionOf(spans);
}

// "node" or "field" if the two have none in common, though one of them records some.
function missingOverlap(run, golden) {
    const sides = [run, golden];
    const lacks = (chosen, records) => {
        const names = sides.flatMap(side => [...(chosen(side) ?? [])]);
        return sides.some(chosen) && !names.some(name => sides.every(side => records(side, name)));
    };
    const hasAny = chosen => sides.some(side => chosen(side)?.size !== 0);
    const [nodesOf, fieldsOf] = [side => side.chosenNodes, side => side.chosenFields];
    if (lacks(nodesOf, (side, name) => side.recordsNode(name))) {
        return hasAny(nodesOf) ? "node" : undefined;
    }
    return lacks(fieldsOf, (side, name) => side.recordsField(name)) && hasAny(fieldsOf) ? "field" : undefined;
}

// Marks are series of true and false. Each finding has a `tick`, and says what the `run` and the `golden` have.
export class Comparison {
    nodes = new Map(); // For each that differs: its `marks`, and those of its `presence` and of its `fields`.

    constructor(run, golden, tolerances, diagnosis) {
        this.diagnosis = diagnosis;
        this.sides = [run, golden];
        this.fieldJudge = judgesFor(tolerances, true);
        this.eventJudge = judgesFor(tolerances, false);
        this.isExact = !tolerances.some(({ absolute, relative }) => absolute > 0 || relative > 0);
        this.from = Math.max(run.first, golden.first);
        this.to = Math.min(run.last, golden.last);
        this.step = (run.every / greatestDivisor(run.every, golden.every)) * golden.every;
        this.sampledEnds = [this.from, this.to].filter(tick => this.sides.every(side => side.recordsValuesAt(tick)));

        const byAppearance = [...run.nodes.values(), ...golden.nodes.values()].sort((a, b) => a.born - b.born);
        for (const name of new Set(byAppearance.map(node => node.name))) {
            if (run.recordsNode(name) && golden.recordsNode(name)) {
                this.compareNode(name);
            }
        }
        // Scenes are compared once both traces have named one, or always if one program wrote both.
        const isSameHost = run.host !== undefined && run.host === golden.host;
        const bothNamed = isSameHost ? 0 : Math.max(...this.sides.map(side => side.scene.ticks[0] ?? Infinity));
        const scenes = ticksWhere([run.scene, golden.scene], this.to, (a, b) => a !== b);
        this.scenes = this.sampled(scenes, tick => Math.max(tick, this.from, bothNamed));
        this.events = marksAt(this.ticksOf("events").filter(tick => this.eventFinding(tick)));
        const hashes = marksAt(this.ticksOf("hash").filter(tick => this.hashFinding(tick)));
        const nodes = [...this.nodes.values()].map(node => node.marks);
        const ends = marksAt(run.last === golden.last ? [] : [this.to + 1]);
        this.marks = unionOf([this.scenes, ...nodes, this.events, hashes, ends]);
        this.first = this.findingAt(this.marks.ticks[0]) ?? this.rateFinding();
        this.missingOverlap = missingOverlap(run, golden);
    }

    ticksOf(part) {
        const ticks = new Set(this.sides.flatMap(side => [...side[part].keys()]));
        return [...ticks].filter(tick => tick >= this.from && tick <= this.to);
    }

    // Samples `marks` at the ticks that both traces record. `next` gives the first of those from a tick on.
    sampled(marks, next) {
        const seen = new Series(false);
        for (const tick of marks.ticks.map(next).filter(sample => sample <= this.to)) {
            seen.set(tick, marks.at(tick));
        }
        seen.set(this.to + 1, false);
        return seen;
    }

    marksOfValues(sources, differ) {
        return this.sampled(ticksWhere(sources, this.to, differ), tick => {
            const multiple = Math.ceil(Math.max(tick, this.from) / this.step) * this.step;
            return Math.min(multiple, ...this.sampledEnds.filter(end => end >= tick));
        });
    }

    compareNode(name) {
        const pair = this.sides.map(side => side.nodes.get(name));
        const present = pair.map(node => node?.present ?? new Series(false));
        const presence = this.marksOfValues(present, (a, b) => a !== b);
        const fields = new Map();
        for (const field of pair.every(Boolean) ? inFieldOrder(pair.flatMap(node => [...node.fields.keys()])) : []) {
            const [ours, theirs] = pair.map(node => node.series(field));
            if (this.sides.every(side => side.recordsField(field)) && !ours.isCopyOf(theirs)) {
                const agree = this.fieldJudge(field);
                const sources = [ours, theirs, ...present];
                const marks = this.marksOfValues(sources, (a, b, hasA, hasB) => hasA && hasB && !agree(a, b));
                if (marks.ticks.length) {
                    fields.set(field, marks);
                }
            }
        }
        if (presence.ticks.length || fields.size) {
            this.nodes.set(name, { presence, fields, marks: unionOf([presence, ...fields.values()]) });
        }
    }

    differs(name, tick) {
        return this.nodes.get(name)?.marks.at(tick) ?? false;
    }

    fieldMarks(name, field) {
        return this.nodes.get(name)?.fields.get(field);
    }

    /** @returns {any} */
    finding(kind, tick, read, place = {}) {
        return { kind, tick, ...place, run: read(this.sides[0]), golden: read(this.sides[1]) };
    }

    findingAt(tick) {
        if (tick === undefined) {
            return undefined;
        }
        if (tick > this.to) {
            return this.finding("end", tick, side => side.last);
        }
        if (this.scenes.at(tick)) {
            return this.finding("scene", tick, side => side.scene.at(tick));
        }
        return this.nodeFinding(tick) ?? this.eventFinding(tick) ?? this.hashFinding(tick);
    }

    // Of several in one tick, it takes the one that the diagnosis names. The command's order can depend on values that
    // a file repeats, which the page does not get.
    nodeFinding(tick) {
        const places = [...this.nodes].flatMap(([node, { presence, fields }]) => [
            ...(presence.at(tick) ? [{ node, field: undefined, words: `the node "${node}"` }] : []),
            ...[...fields.keys()]
                .filter(field => fields.get(field).at(tick))
                .map(field => ({ node, field, words: `${node}.${nameInTrace(field)}` })),
        ]);
        if (!places.length) {
            return undefined;
        }
        const { node, field } =
            places.find(({ words }) => this.diagnosis?.includes(`tick ${tick}: ${words} is`)) ?? places[0];
        return field === undefined
            ? this.finding("presence", tick, side => Boolean(side.nodeAt(node, tick)), { node })
            : this.finding("field", tick, side => side.valueAt(node, field, tick), { node, field });
    }

    commonEvents(trace, tick) {
        return (trace.events.get(tick) ?? []).filter(event => this.sides.every(side => side.recordsEvent(tick, event)));
    }

    eventsAgree(a, b) {
        const agree = key => this.eventJudge(key)(a[key] ?? null, b[key] ?? null);
        return Boolean(a && b) && Object.keys({ ...a, ...b }).every(agree);
    }

    eventFinding(tick) {
        const [a, b] = this.sides.map(side => this.commonEvents(side, tick));
        const index = (a.length > b.length ? a : b).findIndex((_, i) => !this.eventsAgree(a[i], b[i]));
        const read = side => this.commonEvents(side, tick)[index];
        return index < 0 ? undefined : this.finding("event", tick, read, { index });
    }

    hashFinding(tick) {
        const found = this.finding("hash", tick, side => side.hash.get(tick));
        return this.isExact && isDisputed(found) ? found : undefined;
    }

    rateFinding() {
        const found = this.finding("fps", this.from, side => side.fps);
        return isDisputed(found) ? found : undefined;
    }
}
