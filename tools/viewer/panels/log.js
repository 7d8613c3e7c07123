// The list of events. At a tick where the golden's differ, those follow the run's.
import { find, make } from "../dom.js";
import { indexAt } from "../model/series.js";
import { eventText } from "../text.js";
import { LongList } from "./long-list.js";

const HOOKS = new Set(["enter", "enter_transition_did_finish", "exit_transition_did_start", "exit", "cleanup"]);

export function isHook({ event }) {
    return HOOKS.has(event);
}

function entriesOf({ sides, comparison }) {
    const entries = sides.flatMap((trace, side) =>
        [...trace.events].flatMap(([tick, events]) => {
            const differs = comparison?.events.at(tick) ?? false;
            return side && !differs ? [] : events.map(event => ({ tick, event, differs, golden: side > 0 }));
        }),
    );
    return entries.sort((a, b) => a.tick - b.tick);
}

export class Log {
    constructor(root, session) {
        this.session = session;
        this.entries = entriesOf(session);
        this.list = new LongList(
            find(root, ".list"),
            entry => this.makeRow(entry),
            (row, { tick }) => {
                row.ariaSelected = tick === session.tick;
                row.classList.toggle("dim", tick > session.tick);
            },
        );
        // Every node enters at tick 0, which would bury the rest.
        const lifecycle = find(root, "input");
        lifecycle.checked = this.entries.every(({ event }) => isHook(event));
        lifecycle.onchange = () => {
            this.choose(lifecycle.checked);
            this.follow();
        };
        this.choose(lifecycle.checked);
        session.watch(["readings"], () => {
            if (session.tick !== this.followed) {
                this.follow();
            }
        });
    }

    choose(withHooks) {
        this.list.setItems(this.entries.filter(({ event, differs }) => withHooks || differs || !isHook(event)));
        this.ticks = this.list.items.map(({ tick }) => tick);
    }

    follow() {
        this.followed = this.session.tick;
        const latest = this.ticks[indexAt(this.ticks, this.session.tick)] ?? -1;
        this.list.reveal(indexAt(this.ticks, latest - 1) + 1);
    }

    makeRow({ tick, event, golden }) {
        const text = (golden ? "golden: " : "") + eventText(event);
        const row = make(
            "div",
            "row",
            make("span", "faint", String(tick)),
            make("span", golden ? "name golden" : "name", text),
        );
        row.title = text;
        const isKnown = this.session.run.nodes.has(event.node);
        row.onclick = () => this.session.show({ tick, node: isKnown ? event.node : undefined });
        return row;
    }
}
