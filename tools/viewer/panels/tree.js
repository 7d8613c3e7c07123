// The tree of nodes.
import { find, make, setText } from "../dom.js";
import { TRANSITION } from "../model/fields.js";
import { outlineAt } from "../model/outline.js";
import { clamp } from "../session.js";
import { isActor } from "../stage/figures.js";
import { legible } from "../text.js";
import { LongList } from "./long-list.js";

const DEEPEST_INDENT = 10;

// A game's nodes have names such as Label#7, so the tree also says what they show.
function hintOf(node, tick) {
    return legible(String(node.at("text", tick) || node.at("frame", tick) || ""));
}

export class Tree {
    folded = new Set();

    constructor(root, session) {
        this.session = session;
        this.filter = find(root, "input");
        this.note = find(root, ".empty");
        this.filter.oninput = () => this.rebuild();
        this.list = new LongList(
            find(root, ".list"),
            item => this.makeRow(item),
            (row, item) => this.refreshRow(row, item),
        );
        session.watch(["readings"], () => {
            const outlines = session.sides.map((trace, side) =>
                outlineAt(trace, session.tick, side ? session.goldenLooks : session.looks),
            );
            if (outlines.some((outline, side) => outline !== this.outlines?.[side])) {
                this.outlines = outlines;
                this.rebuild();
            } else {
                this.list.refresh();
            }
        });
        session.watch(["selected"], () => this.list.reveal(this.selectedIndex()));
    }

    selectedIndex() {
        return this.list.items.findIndex(({ node }) => node.name === this.session.selected);
    }

    // The run's nodes, then those that only the golden has.
    rebuild() {
        const [{ rows }, golden] = this.outlines;
        const names = new Set(rows.map(({ node }) => node.name));
        const missing = (golden?.rows ?? []).filter(({ node }) => !names.has(node.name));
        const branches = [...rows, ...missing.map(({ node }) => ({ node, depth: 0, children: [] }))];
        const wanted = this.filter.value.trim().toLowerCase();
        const isWanted = ({ node }) => `${node.name} ${hintOf(node, this.session.tick)}`.toLowerCase().includes(wanted);
        let foldedDepth = Infinity;
        const isInSight = ({ node, depth }) => {
            if (depth > foldedDepth) {
                return false;
            }
            foldedDepth = this.folded.has(node.name) ? depth : Infinity;
            return true;
        };
        this.list.setItems(branches.filter(wanted ? isWanted : isInSight));
        const absence = wanted
            ? `No node at this tick matches “${legible(wanted)}”.`
            : "There is no node at this tick.";
        setText(this.note, this.list.items.length ? "" : absence);
        this.list.refresh();
    }

    moveSelection(step) {
        const { items } = this.list;
        if (items.length) {
            this.session.select(items[clamp(this.selectedIndex() + step, 0, items.length - 1)].node.name);
        }
    }

    toggleFold(name = this.session.selected) {
        if (!this.folded.delete(name)) {
            this.folded.add(name);
        }
        this.rebuild();
    }

    makeRow({ node, depth, children }) {
        const twisty = make("span", "twisty");
        const name = make("span", "name", legible(node.name));
        const swatch = make("span", isActor(node) ? "swatch actor" : "swatch");
        const row = make(
            "div",
            "row",
            twisty,
            swatch,
            name,
            make("span", "faint hint"),
            make("span", "badge odd", "NaN"),
            make("span", "badge bad", "≠"),
        );
        Object.assign(row, { role: "treeitem", title: legible(node.name), ariaLevel: depth + 1 });
        row.style.paddingLeft = `${6 + 12 * Math.min(depth, DEEPEST_INDENT)}px`;
        row.onclick = ({ target }) =>
            target === twisty && children.length
                ? this.toggleFold(node.name)
                : this.session.jumpTo({ node: node.name });
        return row;
    }

    refreshRow(row, { node, children }) {
        const { run, tick, selected, comparison, nonFinite } = this.session;
        const [, swatch, , hint, odd, differs] = row.children;
        setText(hint, hintOf(node, tick));
        const isIdle = run.usedFields.has("running") && node.name !== TRANSITION && !node.at("running", tick);
        row.classList.toggle("dim", isIdle || !node.at("visible", tick) || !run.nodeAt(node.name, tick));
        row.ariaSelected = node.name === selected;
        row.ariaExpanded = children.length ? !this.folded.has(node.name) : null;
        swatch.style.background = `rgb(${node.at("color", tick).join(" ")})`;
        odd.hidden = !nonFinite.has(node.name, tick);
        differs.hidden = !comparison?.differs(node.name, tick);
    }
}
