// The list of events. Its rows wrap, so their heights are not known ahead. It has elements for a limited range of rows,
// and moves that range as the user scrolls.
import { find, make, makeButton, setText } from "../dom.js";
import { ALL_BUT_HOOKS, ALL_KINDS, chooseEntries, isHook } from "../model/events.js";
import { indexAt } from "../model/series.js";
import { clamp } from "../session.js";
import { eventText, legible } from "../text.js";

const MAX_EVENT_ROWS = 120;
const MAX_NODE_CHOICES = 2000;

function fillChoices(select, fixed, names) {
    const sorted = [...new Set(names)].filter(name => typeof name === "string").sort();
    const named = sorted.slice(0, MAX_NODE_CHOICES).map(name => [name, legible(name)]);
    select.append(...[...fixed, ...named].map(([value, text]) => new Option(text, value)));
}

export class Log {
    shown = []; // The entries that pass the filters.
    start = 0; // The first of them that has an element.
    rows = new Map(); // By entry.
    current = 0; // The one that Tab comes to.

    constructor(root, session) {
        this.session = session;
        this.entries = session.entries;
        this.list = find(root, ".list");
        this.note = find(root, ".empty");
        this.search = find(root, "input");
        this.kind = find(root, ".kind");
        this.node = find(root, ".node");
        const events = this.entries.map(entry => entry.event);
        const kinds = [
            [ALL_BUT_HOOKS, "All but lifecycle"],
            [ALL_KINDS, "All kinds"],
        ];
        fillChoices(
            this.kind,
            kinds,
            events.map(({ event }) => event),
        );
        fillChoices(
            this.node,
            [["", "All nodes"]],
            events.flatMap(({ node, by }) => [node, by]),
        );
        // Every node enters at tick 0, which would bury the other events.
        this.kind.value = events.every(isHook) ? ALL_KINDS : ALL_BUT_HOOKS;

        this.search.oninput = this.kind.onchange = this.node.onchange = () => this.filter();
        this.list.onscroll = () => this.extend();
        this.list.onkeydown = event => this.moveFocus(event);
        this.filter();
        session.watch(["readings"], () => session.tick !== this.followed && this.follow());
    }

    filter() {
        const choice = { kind: this.kind.value, node: this.node.value, search: this.search.value };
        this.shown = chooseEntries(this.entries, choice);
        this.ticks = this.shown.map(({ tick }) => tick);
        const absence = this.entries.length ? "No event matches." : "The trace has no events.";
        setText(this.note, this.shown.length ? "" : absence);
        this.showRange(0);
        this.follow();
    }

    // Rows that stay in the range keep their elements, and so their focus.
    showRange(start) {
        this.start = clamp(start, 0, Math.max(this.shown.length - MAX_EVENT_ROWS, 0));
        const entries = this.shown.slice(this.start, this.start + MAX_EVENT_ROWS);
        const rows = new Map(entries.map(entry => [entry, this.rows.get(entry) ?? this.makeRow(entry)]));
        this.rows.forEach((row, entry) => rows.has(entry) || row.remove());
        let next = this.list.firstChild;
        for (const row of rows.values()) {
            if (row === next) {
                next = row.nextSibling;
            } else {
                this.list.insertBefore(row, next);
            }
        }
        this.rows = rows;
        this.refresh();
    }

    refresh() {
        const { tick } = this.session;
        const current = this.shown[clamp(this.current, this.start, this.start + this.rows.size - 1)];
        for (const [entry, row] of this.rows) {
            row.ariaCurrent = entry.tick === tick;
            row.classList.toggle("dim", entry.tick > tick);
            row.tabIndex = entry === current ? 0 : -1;
        }
    }

    // Near either end of the range, moves it on and keeps the rows where they are on the screen.
    extend() {
        const { scrollTop, clientHeight, scrollHeight } = this.list;
        const direction = Number(scrollHeight - scrollTop < 1.5 * clientHeight) - Number(scrollTop < clientHeight / 2);
        const anchor = direction > 0 ? this.list.lastChild : this.list.firstChild;
        if (direction && anchor) {
            const before = anchor.offsetTop;
            this.showRange(this.start + (direction * MAX_EVENT_ROWS) / 3);
            if (anchor.offsetTop !== before) {
                this.list.scrollTop = scrollTop + anchor.offsetTop - before;
            }
        }
    }

    reveal(index) {
        this.current = index;
        if (this.rows.has(this.shown[index])) {
            this.refresh();
        } else {
            this.showRange(index - MAX_EVENT_ROWS / 2);
        }
        const row = this.rows.get(this.shown[index]);
        const { scrollTop, clientHeight } = this.list;
        if (row && (row.offsetTop < scrollTop || row.offsetTop + row.offsetHeight > scrollTop + clientHeight)) {
            this.list.scrollTop = row.offsetTop - Math.max(clientHeight - row.offsetHeight, 0) / 3;
        }
        return row;
    }

    // Shows the latest tick with events, unless the user has just chosen one of its rows.
    follow() {
        this.followed = this.session.tick;
        const latest = this.ticks[indexAt(this.ticks, this.session.tick)] ?? -1;
        this.reveal(this.ticks[this.current] === latest ? this.current : indexAt(this.ticks, latest - 1) + 1);
    }

    moveFocus(event) {
        const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 }[event.key];
        if (step && this.shown.length) {
            event.preventDefault();
            const focused = this.start + [...this.rows.values()].indexOf(event.target);
            this.reveal(clamp(focused + step, 0, this.shown.length - 1)).focus({ preventScroll: true });
        }
    }

    makeRow(entry) {
        const { tick, event, isGolden, source } = entry;
        const choose = () => {
            this.current = this.shown.indexOf(entry);
            this.session.jumpTo({ tick, node: this.session.hasNode(event.node) ? event.node : undefined });
        };
        const tone = isGolden ? "golden" : event.event === "error" ? "error" : "";
        return makeButton(
            "event",
            choose,
            make("span", "faint", String(tick)),
            make("span", tone, (isGolden ? "golden: " : "") + eventText(event)),
            source ? make("span", "faint source", source.split("\n").map(legible).join("\n")) : "",
        );
    }
}
