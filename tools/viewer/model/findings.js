// What is wrong with a case, the most important first. The page opens at the first finding that has a place.
import { failuresIn } from "./failures.js";

const DIFFERENCE = / in .+, but .+ in |: the node ".*" is only in /;

// What the page finds by itself. `matches` tells the failure in which the diagnosis says the same.
function ownFindings(session) {
    const { comparison, nonFinite } = session ?? {};
    const scriptError = session?.entries.find(({ event, isGolden }) => event.event === "error" && !isGolden);
    return [
        comparison?.first && { kind: "differs", place: comparison.first, matches: DIFFERENCE },
        comparison?.missingOverlap && !comparison.first && { kind: "not compared", matches: / in common/ },
        nonFinite?.first && { kind: "NaN", place: nonFinite.first, matches: /, expected every value to be finite$/ },
        scriptError && { kind: "Lua error", place: scriptError, matches: /^tick \d+: Lua error: / },
    ].filter(Boolean);
}

function saysTheSame(finding, headline) {
    const { matches, place } = finding;
    const tick = /^tick (\d+):/.exec(headline)?.[1];
    return matches?.test(headline) && (!tick || Number(tick) === place?.tick);
}

// `problems` are the errors that stopped a run or the reading of a trace. `session` is missing if there is no trace.
export function findingsOf(session, diagnosis, problems) {
    const own = ownFindings(session);
    const errors = problems.map(problem => ({
        kind: "error",
        ...failuresIn(problem, session?.run)[0],
        headline: problem,
    }));
    const diagnosed = failuresIn(diagnosis, session?.run)
        .filter(({ headline }) => !problems.includes(headline))
        .map(failure => {
            const index = own.findIndex(finding => saysTheSame(finding, failure.headline));
            return index < 0 ? { kind: "failed", ...failure } : { ...own.splice(index, 1)[0], cause: failure.cause };
        });
    const isSame = session?.comparison && !errors.length && !diagnosed.length && !session.comparison.first;
    const all = [...errors, ...diagnosed, ...own];
    return isSame && !session.comparison.missingOverlap ? [...all, { kind: "same" }] : all;
}
