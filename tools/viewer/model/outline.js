// The tree of a trace's nodes at one tick. Nothing here recurses, for a host's tree may have any depth.
import { indexAt } from "./series.js";

const latestOutlines = new WeakMap();

// Calls `visit` for the branches and all below them. `expand` gives a branch and its children in the order wanted.
function walk(roots, expand, visit) {
    const pending = roots.map(branch => ({ branch, expanded: false })).reverse();
    while (pending.length) {
        const { branch, expanded } = pending.pop();
        if (expanded) {
            visit(branch);
        } else {
            expand(branch)
                .reverse()
                .forEach(next => pending.push({ branch: next, expanded: next === branch }));
        }
    }
}

function link(trace, tick) {
    const branches = new Map();
    for (const node of trace.nodes.values()) {
        if (node.present.at(tick)) {
            branches.set(node.name, { node, parent: null, children: [], depth: 0, z: node.at("z_order", tick) });
        }
    }
    for (const branch of branches.values()) {
        const parent = branches.get(branch.node.at("parent", tick));
        // A trace from elsewhere may have a ring of parents, which is left open. Only a parent can close one.
        let above = parent;
        while (above && above !== branch && branch.children.length) {
            above = above.parent;
        }
        if (parent && above !== branch) {
            branch.parent = parent;
            parent.children.push(branch);
        }
    }
    return [...branches.values()].filter(branch => !branch.parent);
}

function backToFront(branch, order) {
    if (order?.length) {
        const ranks = new Map(order.map((name, rank) => [name, rank]));
        const rankOf = item => ranks.get(item === branch ? null : item.node.name) ?? ranks.size;
        return [branch, ...branch.children].sort((a, b) => rankOf(a) - rankOf(b));
    }
    const children = [...branch.children].sort((a, b) => a.z - b.z);
    return [...children.filter(child => child.z < 0), branch, ...children.filter(child => child.z >= 0)];
}

// `rows` has each parent before its children; `painted` is in the order of drawing, with the latest scene on top.
// `looks`, which may be missing, knows the engine's order of children.
export function outlineAt(trace, tick, looks) {
    const version = [trace, looks?.changes].map(source => indexAt(source?.outlineTicks ?? [], tick)).join();
    if (latestOutlines.get(trace)?.version !== version) {
        const roots = link(trace, tick);
        const outline = { version, rows: [], painted: [] };
        walk(
            roots,
            branch => [branch, ...branch.children],
            branch => {
                branch.depth = branch.parent ? branch.parent.depth + 1 : 0;
                outline.rows.push(branch);
            },
        );
        const entered = ({ node }) => node.series("running").ticks.findLast(change => change <= tick) ?? 0;
        walk(
            roots.sort((a, b) => entered(a) - entered(b)),
            branch => backToFront(branch, looks?.orderAt(branch.node.name, tick)),
            branch => outline.painted.push(branch),
        );
        latestOutlines.set(trace, outline);
    }
    return latestOutlines.get(trace);
}
