// The list of plots under the timeline.
import { make, makeButton, setText } from "../dom.js";
import { legible, valueText } from "../text.js";
import { paintChart } from "./chart.js";
import { fillTrack, makeTrack } from "./track.js";

function makePlot(session, plot) {
    const title = make("span", "name", make("span", "faint", `${legible(plot.name)}.`), legible(plot.field));
    const pin = makeButton("icon", () => (pin.ariaPressed = String((plot.pinned = !plot.pinned))), "⚑");
    Object.assign(pin, { title: "Keep this plot when another node is selected", ariaPressed: plot.pinned });
    const remove = makeButton("icon", () => session.togglePlot(plot.name, plot.field), "×");
    remove.title = "Remove this plot";
    const values = [make("span"), make("span", "golden")];
    const track = makeTrack();
    return {
        element: make("div", "plot", make("header", "", title, pin, remove, make("code", "name", ...values)), track),
        surface: fillTrack(track, session, (pen, axis, height) => paintChart(pen, axis, height, session, plot)),
        values,
    };
}

export function addPlots(root, session) {
    let shown = new Map();
    session.watch(["plots"], () => {
        const added = session.plots.findLast(plot => plot.pinned && !shown.has(plot));
        shown = new Map(session.plots.map(plot => [plot, shown.get(plot) ?? makePlot(session, plot)]));
        root.replaceChildren(...[...shown.values()].map(({ element }) => element));
        shown.get(added)?.element.scrollIntoView({ block: "nearest" });
    });
    session.watch(["view", "theme"], () => shown.forEach(({ surface }) => surface.draw()));
    session.watch(["plots", "readings"], () => {
        for (const [{ name, field }, { values }] of shown) {
            session.valueTexts(name, field, valueText).forEach((text, side) => setText(values[side], text));
        }
    });
}
