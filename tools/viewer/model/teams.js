// A trace names no teams, but an actor is not on the team of one that it targets or hits.

function foesIn(trace) {
    const foes = new Map();
    const oppose = (a, b) => {
        if (a && b) {
            foes.set(a, (foes.get(a) ?? new Set()).add(b));
            foes.set(b, (foes.get(b) ?? new Set()).add(a));
        }
    };
    for (const node of trace.nodes.values()) {
        node.fields
            .get("target")
            ?.allValues()
            .forEach(target => oppose(node.name, target));
    }
    for (const events of trace.events.values()) {
        events.filter(({ event }) => event === "hit").forEach(({ node, by }) => oppose(node, by));
    }
    return foes;
}

// Gives 0 or 1 to each actor of the largest fight: nothing tells how its sides match those of another. It is empty if
// two teams cannot explain who fights whom.
export function teamsIn(trace) {
    const foes = foesIn(trace);
    let largest = new Map();
    for (const first of foes.keys()) {
        const fight = new Map([[first, 0]]);
        for (const [name, team] of fight) {
            for (const foe of foes.get(name)) {
                if (fight.get(foe) === team) {
                    return new Map();
                }
                fight.set(foe, 1 - team);
            }
            foes.delete(name);
        }
        largest = fight.size > largest.size ? fight : largest;
    }
    return largest;
}
