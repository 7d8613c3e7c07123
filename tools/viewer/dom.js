// Making and finding elements. Users' text only ever becomes text nodes, never markup.

export function make(tag, className = "", ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
}

/** @returns {any} */
export function find(root, selector) {
    return root.querySelector(selector);
}

export function makeButton(className, onClick, ...children) {
    const button = make("button", className, ...children);
    button.onclick = onClick;
    return button;
}

// Writing the same text again would cost a layout.
export function setText(element, text) {
    if (element.textContent !== text) {
        element.textContent = text;
    }
}

export function themeColour(name) {
    return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

// A canvas that fills its parent, is sharp at any pixel ratio, and is drawn again when its size changes.
export class Surface {
    width = 0;
    height = 0;

    constructor(canvas, paint) {
        this.canvas = canvas;
        this.paint = paint;
        new ResizeObserver(([{ contentRect }]) => {
            this.width = contentRect.width;
            this.height = contentRect.height;
            canvas.width = Math.round(this.width * devicePixelRatio);
            canvas.height = Math.round(this.height * devicePixelRatio);
            this.draw();
        }).observe(canvas);
    }

    draw() {
        if (this.width && this.height) {
            const pen = this.canvas.getContext("2d");
            pen.reset();
            pen.scale(this.canvas.width / this.width, this.canvas.height / this.height);
            pen.font = "11px Inter, system-ui, sans-serif";
            pen.textBaseline = "middle";
            this.paint(pen, this.width, this.height);
        }
    }
}

// Calls `move` with each position of the pointer until it is let go, and then `finish`.
export function followDrag(element, start, move, finish = () => {}) {
    element.setPointerCapture(start.pointerId);
    element.onpointermove = move;
    element.onlostpointercapture = () => {
        element.onpointermove = null;
        finish();
    };
}
