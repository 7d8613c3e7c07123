// Names on the stage. A label never covers an actor or another label.
import { legible } from "../text.js";
import { INK } from "./painter.js";

const LABEL_HEIGHT = 15;
const MAX_LABEL_LENGTH = 40;

// A box is the middle and half the size of a rectangle.
function overlap(a, b) {
    return Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;
}

export class Labels {
    constructor(painter, actors) {
        this.painter = painter;
        const reach = painter.side; // An actor's tip and its health bar are within this of its middle.
        this.taken = actors.map(({ place }) => {
            const [x, y] = painter.camera.toScreen(place);
            return { x, y: y - 2, halfWidth: reach, halfHeight: reach + 2 };
        });
    }

    // Where the label may stand, the best place first: inside a box, or else below, above or beside the figure.
    placesFor(figure, halfWidth, distance) {
        const corners = this.painter.camera.outline(figure, this.painter.side);
        const [x, y] = [0, 1].map(axis => (corners[0][axis] + corners[2][axis]) / 2);
        const sideLength = i => Math.hypot(corners[i][0] - corners[0][0], corners[i][1] - corners[0][1]);
        const isPlainBox = figure.kind === "box" && !figure.hasChildren && !figure.pieces;
        const fitsInside = isPlainBox && sideLength(1) > 2 * halfWidth + 8 && sideLength(3) > LABEL_HEIGHT + 4;
        const extent = axis => Math.max(...corners.map(corner => corner[axis] - [x, y][axis]));
        const [reachX, reachY] =
            figure.kind === "actor" ? [this.painter.side, this.painter.side + 2] : [0, 1].map(extent);
        const [dx, dy] = [reachX + halfWidth + distance, reachY + LABEL_HEIGHT / 2 + distance];
        const around = [
            [x, y + dy],
            [x, y - dy],
            [x + dx, y],
            [x - dx, y],
        ];
        return fitsInside ? [[x, y], ...around] : around;
    }

    // A label with no free place is left out. One that `isNeeded` looks farther away first.
    add(figure, note, ink, isNeeded) {
        const { pen } = this.painter;
        const words = [figure.node.name, note].filter(Boolean);
        const text = words.map(word => legible(String(word)).slice(0, MAX_LABEL_LENGTH)).join(" · ");
        const halfWidth = pen.measureText(text).width / 2 + 4;
        const isInSight = ({ x, y }) => x > 0 && x < this.painter.width && y > 0 && y < this.painter.height;
        const box = (isNeeded ? [3, 20, 40, 80] : [3])
            .flatMap(distance => this.placesFor(figure, halfWidth, distance))
            .map(([x, y]) => ({ x, y, halfWidth, halfHeight: LABEL_HEIGHT / 2 }))
            .find(place => isInSight(place) && !this.taken.some(other => overlap(place, other)));
        if (box) {
            this.write(text, box, ink);
        }
    }

    // In a top corner of a scene, or as near to it as can be seen.
    addToScene(scene, text, ink, isOnRight) {
        const { pen, camera, width, height } = this.painter;
        const halfWidth = pen.measureText(text).width / 2 + 4;
        const [cornerX, cornerY] = camera.outline(scene, 0)[isOnRight ? 2 : 3];
        const within = (value, half, size) => Math.max(half, Math.min(value, size - half));
        const x = within(cornerX + (isOnRight ? -1 : 1) * (halfWidth + 4), halfWidth, width);
        const box = {
            x,
            y: within(cornerY + LABEL_HEIGHT - 3, LABEL_HEIGHT, height),
            halfWidth,
            halfHeight: LABEL_HEIGHT / 2,
        };
        box.y += this.taken.some(other => overlap(box, other)) ? LABEL_HEIGHT + 2 : 0;
        this.write(text, box, ink);
    }

    write(text, box, ink) {
        const { pen } = this.painter;
        this.taken.push(box);
        pen.beginPath();
        pen.roundRect(box.x - box.halfWidth, box.y - box.halfHeight, 2 * box.halfWidth, LABEL_HEIGHT, 4);
        this.painter.fill(INK.back, 0.8);
        Object.assign(pen, { textAlign: "center", fillStyle: ink });
        pen.fillText(text, box.x, box.y + 0.5);
    }
}
