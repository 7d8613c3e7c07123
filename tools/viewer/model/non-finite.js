// Where a trace has a value that is not finite.
import { inFieldOrder } from "./fields.js";
import { isNotFinite, ticksWhere, unionOf } from "./series.js";

export class NonFinite {
    nodes = new Map(); // For each that has one: its `marks`, and those of its `fields`.

    constructor(trace) {
        this.trace = trace;
        for (const node of trace.nodes.values()) {
            const hasAny = series => !series.hasOnlyFloats() && series.values.some(isNotFinite);
            const odd = inFieldOrder(node.fields.keys()).filter(field => hasAny(node.series(field)));
            const marksOf = field =>
                ticksWhere(
                    [node.series(field), node.present],
                    trace.last,
                    (value, present) => present && isNotFinite(value),
                );
            const fields = new Map(odd.map(field => [field, marksOf(field)]));
            if (fields.size) {
                this.nodes.set(node.name, { fields, marks: unionOf(fields.values()) });
            }
        }
        this.marks = unionOf([...this.nodes.values()].map(node => node.marks));
        this.first = this.findingAt(this.marks.ticks[0]);
    }

    // A node whose value stops being finite at that tick, or else any that has such a value then.
    findingAt(tick) {
        const names = [...this.nodes.keys()].filter(name => this.has(name, tick));
        const node = names.find(name => !this.has(name, tick - 1)) ?? names[0];
        if (node === undefined) {
            return undefined;
        }
        const [field] = [...this.nodes.get(node).fields].find(([, marks]) => marks.at(tick));
        return { tick, node, field, value: this.trace.valueAt(node, field, tick) };
    }

    has(name, tick) {
        return this.nodes.get(name)?.marks.at(tick) ?? false;
    }
}
