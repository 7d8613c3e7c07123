// Values over time, kept only where they change: a trace may have a hundred million ticks.

// The index of the last of the rising `ticks` that is not after `tick`, or -1.
export function indexAt(ticks, tick) {
    let low = 0;
    for (let high = ticks.length; low < high;) {
        const middle = (low + high) >>> 1;
        if (ticks[middle] <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low - 1;
}

export function isSame(a, b) {
    if (Array.isArray(a) && Array.isArray(b)) {
        return a.length === b.length && a.every((part, i) => isSame(part, b[i]));
    }
    return a === b || Object.is(a, b);
}

export function isNotFinite(value) {
    return Array.isArray(value) ? value.some(isNotFinite) : typeof value === "number" && !Number.isFinite(value);
}

export class Series {
    ticks = [];
    values = [];

    constructor(initial) {
        this.initial = initial;
    }

    // Ticks must rise.
    set(tick, value) {
        if (!isSame(value, this.values.length ? this.values.at(-1) : this.initial)) {
            this.ticks.push(tick);
            this.values.push(value);
        }
    }

    // The value from `ticks[index]` on.
    get(index) {
        return this.values[index];
    }

    at(tick) {
        const index = indexAt(this.ticks, tick);
        return index < 0 ? this.initial : this.get(index);
    }

    allValues() {
        return this.ticks.map((_, index) => this.get(index));
    }

    // These two let a packed series stay packed. False means only that the values must be looked at.
    hasOnlyFloats() {
        return false;
    }

    isCopyOf(_other) {
        return false;
    }

    // Calls `visit(from, to, value)` for each stretch of one value within `first` to `last`, both included.
    eachStretch(first, last, visit) {
        for (let index = indexAt(this.ticks, first), from = first; from <= last; index++) {
            const next = this.ticks[index + 1] ?? Infinity;
            visit(from, Math.min(next - 1, last), index < 0 ? this.initial : this.get(index));
            from = next;
        }
    }
}

// A series of true and false, which is `holds(...values)` of some other series up to the tick `last`.
export function ticksWhere(sources, last, holds) {
    const marks = new Series(false);
    const values = sources.map(source => source.initial);
    const places = sources.map(() => 0);
    for (let tick = 0; tick <= last;) {
        let next = Infinity;
        for (let i = 0; i < sources.length; i++) {
            const source = sources[i];
            if (source.ticks[places[i]] === tick) {
                values[i] = source.get(places[i]++);
            }
            next = Math.min(next, source.ticks[places[i]] ?? Infinity);
        }
        marks.set(tick, holds(...values));
        tick = next;
    }
    marks.set(last + 1, false);
    return marks;
}

// True where any of the `marks` is.
export function unionOf(marks) {
    const changes = new Map();
    for (const { ticks, values } of marks) {
        ticks.forEach((tick, i) => changes.set(tick, (changes.get(tick) ?? 0) + (values[i] ? 1 : -1)));
    }
    const union = new Series(false);
    let depth = 0;
    for (const tick of [...changes.keys()].sort((a, b) => a - b)) {
        depth += changes.get(tick);
        union.set(tick, depth > 0);
    }
    return union;
}

// The ticks at which `marks` turn true.
export function beginnings(marks) {
    return marks.ticks.filter((_, i) => marks.values[i]);
}
