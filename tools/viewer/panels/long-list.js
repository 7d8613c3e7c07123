// A scrolling list that has elements only for the rows in sight.
import { make } from "../dom.js";

const ROW_HEIGHT = 22;

export class LongList {
    items = [];
    rows = new Map(); // By item. A row lasts while it is in sight, so that it can be clicked during play.
    top = 0;
    height = 0;

    // `makeRow(item)` builds a row, and `refreshRow(row, item)` brings it up to date.
    constructor(element, makeRow, refreshRow) {
        this.element = element;
        this.makeRow = makeRow;
        this.refreshRow = refreshRow;
        this.content = element.appendChild(make("div"));
        element.onscroll = () => {
            this.top = element.scrollTop;
            this.refresh();
        };
        new ResizeObserver(([{ contentRect }]) => {
            const wasHidden = !this.height;
            this.height = contentRect.height;
            this.reveal(wasHidden ? this.revealed : -1);
        }).observe(element);
    }

    setItems(items) {
        this.items = items;
        this.content.style.height = `${items.length * ROW_HEIGHT}px`;
        this.top = this.element.scrollTop;
    }

    // Refreshes the list with that item in sight, if `index` is not -1.
    reveal(index) {
        const top = index * ROW_HEIGHT;
        this.revealed = index;
        if (index >= 0 && this.height && (top < this.top || top + ROW_HEIGHT > this.top + this.height)) {
            this.element.scrollTop = Math.round((top - this.height / 2) / ROW_HEIGHT) * ROW_HEIGHT + ROW_HEIGHT;
            this.top = this.element.scrollTop;
        }
        this.refresh();
    }

    refresh() {
        const first = Math.floor(this.top / ROW_HEIGHT);
        const before = this.rows;
        this.rows = new Map();
        this.items.slice(first, first + Math.ceil(this.height / ROW_HEIGHT) + 1).forEach((item, i) => {
            const row = before.get(item) ?? this.makeRow(item);
            before.delete(item);
            this.rows.set(item, row);
            Object.assign(row.style, { top: `${(first + i) * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
            this.refreshRow(row, item);
        });
        before.forEach(row => row.remove());
        if ([...this.rows.values()].some(row => !row.isConnected)) {
            this.content.replaceChildren(...this.rows.values());
        }
    }
}
