// A golden may record only a few fields and nodes. To draw it, the rest is taken from the run.
import { SOURCES } from "./fields.js";

function filledNode(node, twin, borrowed) {
    const fields = [...(twin?.fields ?? [])].filter(([field]) => borrowed.has(field));
    return Object.assign(Object.create(node), { fields: new Map([...fields, ...node.fields]) });
}

export function filledFrom(golden, run) {
    if (!golden.chosenFields && !golden.chosenNodes) {
        return Object.create(golden); // Its tree is cached apart from the golden's, for it is in the run's order.
    }
    // The run's `world` would hide the golden's `x`, from which it follows.
    const isRecorded = field => [field, ...(SOURCES.get(field) ?? [])].some(name => golden.recordsField(name));
    const borrowed = new Set([...run.usedFields].filter(field => !isRecorded(field)));
    const nodes = new Map([...run.nodes].filter(([name]) => golden.nodes.has(name) || !golden.recordsNode(name)));
    golden.nodes.forEach((node, name) => nodes.set(name, filledNode(node, run.nodes.get(name), borrowed)));
    return Object.assign(Object.create(golden), {
        nodes,
        usedFields: new Set([...golden.usedFields, ...borrowed]),
        outlineTicks: [...new Set([...golden.outlineTicks, ...run.outlineTicks])].sort((a, b) => a - b),
    });
}
