// Where a trace has a value that is not finite.
import { inFieldOrder } from "./fields.js";
import { isNotFinite, ticksWhere, unionOf } from "./series.js";

export class Oddities {
    nodes = new Map(); // For each that has one: its `marks`, and those of its `fields`.

    constructor(trace) {
        for (const node of trace.nodes.values()) {
            const odd = inFieldOrder(node.fields.keys()).filter(field => node.series(field).values.some(isNotFinite));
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
        const tick = this.marks.ticks[0];
        const node = [...this.nodes.keys()].find(name => this.has(name, tick));
        if (node !== undefined) {
            const [field] = [...this.nodes.get(node).fields].find(([, marks]) => marks.at(tick));
            this.first = { tick, node, field, value: trace.valueAt(node, field, tick) };
        }
    }

    has(name, tick) {
        return this.nodes.get(name)?.marks.at(tick) ?? false;
    }
}
