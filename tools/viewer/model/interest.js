// What is worth plotting before the user has chosen.
import { SOURCES } from "./fields.js";
import { indexAt } from "./series.js";

const MAX_PLOTS = 3;
const BOOKKEEPING = new Set(["actions", "running", "parent", "clip", "target"]);
const STORY = new Set(["hp", "state"]);

// A fight is about health, and a derived field says nothing new.
function weightOf(field) {
    return STORY.has(field) ? 10 : SOURCES.has(field) || BOOKKEEPING.has(field) ? 0.01 : 1;
}

// 0 for a field that never changes.
function liveliness(node, field) {
    const { ticks } = node.series(field);
    const changes = ticks.length - 1 - indexAt(ticks, node.born);
    return weightOf(field) * Math.min(Math.log2(1 + changes), 4);
}

// The node's fields that change, are odd or differ, the most telling first.
function rankedFields({ run, golden, comparison, nonFinite }, name) {
    const node = run.nodes.get(name) ?? golden.nodes.get(name);
    const wrong = new Set([comparison, nonFinite].flatMap(found => [...(found?.nodes.get(name)?.fields.keys() ?? [])]));
    const score = field => liveliness(node, field) + (wrong.has(field) ? 50 * weightOf(field) : 0);
    const ranked = [...new Set([...wrong, ...node.fields.keys()])].map(field => ({ name, field, score: score(field) }));
    return ranked.filter(plot => plot.score > 0).sort((a, b) => b.score - a.score);
}

// Minor fields are plotted only if nothing else is.
function best(ranked) {
    return ranked.filter((plot, i) => plot.score >= 1 || i === 0).slice(0, MAX_PLOTS);
}

export function plotsOfNode(session, name) {
    return best(rankedFields(session, name));
}

// The plots of the node at `place`, or else of the node that changes most; then one each of other nodes.
export function firstPlots(session, place) {
    const total = plots => plots.reduce((sum, plot) => sum + plot.score, 0);
    const present = [...session.run.nodes.keys()].filter(name => session.run.nodeAt(name, session.tick));
    const ranked = present.map(name => plotsOfNode(session, name));
    const liveliest = ranked.sort((a, b) => total(b) - total(a)).slice(0, MAX_PLOTS);
    const plots = [
        ...(place?.field === undefined ? [] : [{ name: place.node, field: place.field, score: 1 }]),
        ...(place?.node === undefined ? (liveliest[0] ?? []) : plotsOfNode(session, place.node)),
        ...liveliest.flatMap(own => own.slice(0, 1)),
    ];
    const isNew = (plot, i) => plots.findIndex(({ name, field }) => name === plot.name && field === plot.field) === i;
    return best(plots.filter(isNew));
}
