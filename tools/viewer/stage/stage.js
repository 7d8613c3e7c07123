// The stage: its picture, and picking, panning and zooming.
import { find, followDrag, setText, Surface } from "../dom.js";
import { filledFrom } from "../model/filled.js";
import { boundsOf, Camera, windowOf } from "./camera.js";
import { Figures } from "./figures.js";
import { INK } from "./painter.js";
import { captionAt, paintPicture, trailOf } from "./picture.js";

const PICK_REACH = 11;
const MIN_DRAG = 4;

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
    pictures = []; // Of the run, and of the golden if that is beside it.
    width = 0; // Of one picture.
    height = 0;

    constructor(root, session) {
        const { run, golden, looks } = session;
        this.session = session;
        this.figureSets = [new Figures(run, looks)];
        if (golden) {
            this.figureSets.push(new Figures(filledFrom(golden, run), session.goldenLooks, looks));
        }
        this.bounds = boundsOf(this.figureSets);
        this.window = looks?.hasScript && windowOf(run);
        const canvas = find(root, "canvas");
        this.surface = new Surface(canvas, (pen, width, height) => this.paint(pen, width, height));
        canvas.addEventListener("pointerdown", event => this.press(event));
        canvas.addEventListener("pointermove", event => this.hover(this.pick(event)));
        canvas.addEventListener("pointerleave", () => this.hover(null));
        canvas.addEventListener("wheel", event => this.zoom(event), { passive: false });
        find(root, ".fit").onclick = canvas.ondblclick = () => this.fit();

        const addToggle = (selector, isOffered, toggle, isOn) => {
            const button = Object.assign(find(root, selector), { hidden: !isOffered, onclick: toggle });
            session.watch(["goldenMode", "showsArt"], () => (button.ariaPressed = isOn()));
        };
        for (const mode of ["ghost", "beside"]) {
            addToggle(
                `.${mode}`,
                golden,
                () => this.toggleGolden(mode),
                () => session.goldenMode === mode,
            );
        }
        addToggle(
            ".art",
            looks?.hasArt,
            () => this.toggleArt(),
            () => session.showsArt,
        );
        session.watch(["selected"], () => (this.trails = this.figureSets.map(set => trailOf(set, session.selected))));
        session.watch(["tick", "selected", "goldenMode", "showsArt", "picture"], () => {
            setText(find(root, ".caption"), captionAt(session));
            this.surface.draw();
        });
    }

    // Two pictures stand next to each other or one above the other, whichever leaves them larger.
    paint(pen, width, height) {
        const { session } = this;
        const bounds = (session.isArtShown() && this.window) || this.bounds;
        const count = session.goldenMode === "beside" ? this.figureSets.length : 1;
        const isStacked = (bounds.high[0] - bounds.low[0]) * height > (bounds.high[1] - bounds.low[1]) * width;
        this.width = isStacked ? width : width / count;
        this.height = isStacked ? height / count : height;
        if (this.fitted) {
            this.camera.fit(bounds, this.width, this.height);
        }
        this.pictures = this.figureSets.slice(0, count).map((_, side) => {
            const origin = [side * (width - this.width), side * (height - this.height)];
            pen.save();
            pen.translate(...origin);
            pen.beginPath();
            pen.rect(0, 0, this.width, this.height);
            pen.clip();
            const picture = { ...paintPicture(pen, session, this, side), origin };
            if (count > 1) {
                this.paintHeading(pen, side);
            }
            pen.restore();
            return picture;
        });
    }

    paintHeading(pen, side) {
        Object.assign(pen, { textAlign: "left", fillStyle: side ? INK.ghost : INK.label, strokeStyle: INK.sheetEdge });
        pen.fillText(side ? "Golden" : "Run", 12, 17);
        pen.setLineDash([]);
        pen.strokeRect(0, 0, this.width, this.height);
    }

    // The picture under the pointer, and the pointer's place in it.
    locate({ offsetX, offsetY }) {
        const picture = this.pictures.filter(({ origin }) => offsetX >= origin[0] && offsetY >= origin[1]).at(-1);
        return { picture, x: offsetX - (picture?.origin[0] ?? 0), y: offsetY - (picture?.origin[1] ?? 0) };
    }

    redraw() {
        this.session.change({ picture: null });
    }

    fit() {
        this.fitted = true;
        this.redraw();
    }

    toggleGolden(mode) {
        const otherwise = mode === "ghost" ? "hidden" : "ghost";
        this.session.change({ goldenMode: this.session.goldenMode === mode ? otherwise : mode });
    }

    toggleArt() {
        this.session.change({ showsArt: !this.session.showsArt });
    }

    // The name of the topmost node under the pointer, or null. Among art, a node that draws nothing is passed over.
    pick(event) {
        const { picture, x, y } = this.locate(event);
        const isHit = figure => {
            const [placeX, placeY] = this.camera.toScreen(figure.place);
            const isInside = encloses(this.camera.outline(figure, picture.painter.side), x, y);
            if (figure.pieces) {
                return isInside && figure.pieces.length > 0 && figure.alpha > 0;
            }
            return isInside || Math.hypot(placeX - x, placeY - y) < PICK_REACH;
        };
        return picture?.figures.findLast(isHit)?.node.name ?? null;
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
            dragged ||= Math.hypot(dx, dy) > MIN_DRAG;
            if (dragged) {
                Object.assign(this.camera, { left: left + dx, top: top + dy });
                this.fitted = false;
                this.redraw();
            }
        };
        followDrag(this.surface.canvas, start, pan, () => {
            if (!dragged && picked !== null) {
                this.session.jumpTo({ node: picked });
            }
        });
    }

    zoom(event) {
        event.preventDefault();
        const { x, y } = this.locate(event);
        this.camera.zoom(Math.exp(-event.deltaY / 400), x, y);
        this.fitted = false;
        this.redraw();
    }
}
