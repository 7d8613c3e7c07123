// The edges by which panels are resized, with the pointer or the arrow keys. Each sets one CSS variable.
import { followDrag } from "../dom.js";
import { clamp } from "../session.js";

const MIN_PANEL_SIZE = 80;
const MAX_PANEL_SHARE = 0.6; // Of the window.
const KEY_STEP = 24;

function addSplitter(splitter) {
    const { size: variable, side, of: panelSelector } = splitter.dataset;
    const isUpright = side !== "top";
    const direction = side === "right" ? 1 : -1;
    const sizeNow = () => {
        const panel = panelSelector ? splitter.parentElement.querySelector(panelSelector) : splitter.parentElement;
        return isUpright ? panel.offsetWidth : panel.offsetHeight;
    };
    const resize = size => {
        const max = MAX_PANEL_SHARE * (isUpright ? innerWidth : innerHeight);
        splitter.ariaValueNow = Math.round(clamp(size, MIN_PANEL_SIZE, max));
        document.body.style.setProperty(variable, `${splitter.ariaValueNow}px`);
    };
    Object.assign(splitter, { role: "separator", tabIndex: 0, ariaOrientation: isUpright ? "vertical" : "horizontal" });
    splitter.onpointerdown = start => {
        const size = sizeNow();
        const moved = event => (isUpright ? event.clientX - start.clientX : event.clientY - start.clientY);
        start.preventDefault();
        followDrag(splitter, start, event => resize(size + direction * moved(event)));
    };
    splitter.ondblclick = () => document.body.style.removeProperty(variable);
    splitter.onkeydown = event => {
        const step = (isUpright ? { ArrowLeft: -1, ArrowRight: 1 } : { ArrowUp: -1, ArrowDown: 1 })[event.key];
        if (step) {
            event.preventDefault();
            resize(sizeNow() + direction * step * KEY_STEP);
        }
    };
}

export function addSplitters(root) {
    root.querySelectorAll(".splitter").forEach(addSplitter);
}
