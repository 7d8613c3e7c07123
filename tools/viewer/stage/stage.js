// The stage: its picture, and picking, panning and zooming.
import { find, followDrag, setText, Surface } from "../dom.js";
import { boundsOf, Camera } from "./camera.js";
import { Cast } from "./figures.js";
import { captionAt, paintPicture, trailOf } from "./picture.js";

const PICK_REACH = 11;
const LEAST_DRAG = 4;

function encloses(corners, x, y) {
    const sides = corners.map(([x0, y0], i) => {
        const [x1, y1] = corners[(i + 1) % corners.length];
        return (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0);
    });
    return sides.every(side => side > 0) || sides.every(side => side < 0);
}

export class Stage {
    camera = new Camera();
    fitted = true; // Until the user moves the camera, it follows the size of the stage.
    hovered = null;
    trails = [];

    constructor(root, session) {
        this.session = session;
        this.casts = session.sides.map(trace => new Cast(trace));
        this.bounds = boundsOf(this.casts);
        const canvas = find(root, "canvas");
        this.surface = new Surface(canvas, (pen, width, height) => {
            if (this.fitted) {
                this.camera.fit(this.bounds, width, height);
            }
            this.picture = paintPicture(pen, session, this);
        });
        canvas.addEventListener("pointerdown", event => this.press(event));
        canvas.addEventListener("pointermove", event => this.hover(this.pick(event)));
        canvas.addEventListener("pointerleave", () => this.hover(null));
        canvas.addEventListener("wheel", event => this.zoom(event), { passive: false });
        find(root, ".fit").onclick = canvas.ondblclick = () => this.fit();

        const ghost = find(root, ".ghost");
        ghost.hidden = !session.golden;
        ghost.onclick = () => this.toggleGhost();
        session.watch(["showsGhost"], () => ghost.setAttribute("aria-pressed", session.showsGhost));
        session.watch(["selected"], () => (this.trails = this.casts.map(cast => trailOf(cast, session.selected))));
        session.watch(["tick", "selected", "showsGhost", "picture"], () => {
            setText(find(root, ".caption"), captionAt(session.run, session.tick));
            this.surface.draw();
        });
    }

    redraw() {
        this.session.change({ picture: null });
    }

    fit() {
        this.fitted = true;
        this.redraw();
    }

    toggleGhost() {
        this.session.change({ showsGhost: !this.session.showsGhost });
    }

    // The name of the topmost node under the pointer, or null.
    pick({ offsetX, offsetY }) {
        const isHit = figure => {
            const [x, y] = this.camera.toScreen(figure.place);
            const corners = this.camera.outline(figure, this.picture.painter.side);
            return Math.hypot(x - offsetX, y - offsetY) < PICK_REACH || encloses(corners, offsetX, offsetY);
        };
        return this.picture?.figures.findLast(isHit)?.node.name ?? null;
    }

    hover(name) {
        if (name !== this.hovered) {
            this.hovered = name;
            this.redraw();
        }
    }

    press(start) {
        const { left, top } = this.camera;
        const picked = this.pick(start);
        let dragged = false;
        const pan = event => {
            const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
            dragged ||= Math.hypot(dx, dy) > LEAST_DRAG;
            if (dragged) {
                Object.assign(this.camera, { left: left + dx, top: top + dy });
                this.fitted = false;
                this.redraw();
            }
        };
        followDrag(this.surface.canvas, start, pan, () => {
            if (!dragged && picked !== null) {
                this.session.select(picked);
            }
        });
    }

    zoom(event) {
        event.preventDefault();
        this.camera.zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
        this.fitted = false;
        this.redraw();
    }
}
