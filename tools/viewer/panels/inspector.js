// The fields of the selected node. Those that never leave their defaults are left out, unless a failure names them.
import { find, make, setText } from "../dom.js";
import { inFieldOrder } from "../model/fields.js";
import { legible, valueText } from "../text.js";

function cellText(value) {
    return Array.isArray(value) ? value.map(valueText).join(" ") : valueText(value);
}

// What moves comes first. The matrix wraps, so it goes last, where it pushes nothing about.
function rankOf({ sides, selected, comparison }, field) {
    const moves = trace => trace.nodes.get(selected)?.series(field).ticks.at(-1) > trace.nodes.get(selected)?.born;
    return field === "world" ? 2 : sides.some(moves) || comparison?.fieldMarks(selected, field) ? 0 : 1;
}

function makeFieldRow(session, field) {
    const button = make("button", "", legible(field));
    const cells = session.sides.map((_, side) => make("td", side ? "golden" : ""));
    const row = make("tr", rankOf(session, field) ? "minor" : "", make("th", "", button), ...cells);
    row.title = `Plot ${legible(field)}`;
    row.onclick = () => session.togglePlot(session.selected, field);
    return { field, row, button, cells };
}

function refreshFieldRow(session, { field, row, button, cells }) {
    const { selected, tick } = session;
    const texts = session.valueTexts(selected, field, cellText);
    cells.forEach((cell, side) => setText(cell, texts[side]));
    row.classList.toggle("bad", session.comparison?.fieldMarks(selected, field)?.at(tick) ?? false);
    button.ariaPressed = Boolean(session.findPlot(selected, field));
}

function noteOf({ run, selected, tick }, hasRows) {
    if (selected === null) {
        return "Select a node in the tree or on the stage.";
    }
    if (run.nodeAt(selected, tick)) {
        return hasRows ? "" : "Every field is at its default.";
    }
    const next = run.nodes.get(selected)?.arrivals.find(arrival => arrival > tick);
    return next === undefined ? "The run has no such node at this tick." : `This node appears at tick ${next}.`;
}

export function addInspector(root, session) {
    let rows = [];
    session.watch(["selected"], () => {
        const { selected, sides, golden } = session;
        const series = sides.flatMap(trace => [...(trace.nodes.get(selected)?.fields ?? [])]);
        const used = series.filter(([, { ticks }]) => ticks.length).map(([field]) => field);
        const named = session.findings.filter(({ place }) => place?.node === selected).map(({ place }) => place.field);
        const fields = inFieldOrder([...used, ...named.filter(Boolean)]);
        rows = fields
            .sort((a, b) => rankOf(session, a) - rankOf(session, b))
            .map(field => makeFieldRow(session, field));
        find(root, "thead").hidden = !golden || !rows.length;
        find(root, "tbody").replaceChildren(...rows.map(({ row }) => row));
        find(root, ".name").textContent = legible(selected ?? "");
    });
    session.watch(["selected", "readings", "plots"], () => {
        rows.forEach(row => refreshFieldRow(session, row));
        setText(find(root, ".empty"), noteOf(session, rows.length > 0));
    });
}
