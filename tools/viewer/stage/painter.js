// Drawing one figure, or a mark on one.
import { legible } from "../text.js";
import { RADIANS } from "./figures.js";

export const INK = {
    sheet: "#1c2230",
    sheetEdge: "#394258",
    edge: "#8893ab",
    label: "#c3cad9",
    back: "#0f1218",
    selected: "#78a2ff",
    ghost: "#f0b64d",
    differs: "#ff6b78",
    odd: "#cf94ff",
};
const STATE_INKS = new Map([
    ["walking", "#62b5f5"],
    ["attacking", "#ff9457"],
    ["knocked", "#f5df62"],
    ["dying", "#636c80"],
]);
export const GHOST_DASHES = [4, 3];
export const CROWD = 150; // With more figures than this, markers are small and plain.
const TEAM_INKS = ["#00e5ff", "#ff66e6"];
const LABEL_HEIGHT = 15;
const fullHealths = new WeakMap();

// A trace has no archetypes, so full health is the most that the actor ever has.
function healthOf(node, tick) {
    if (!fullHealths.has(node)) {
        fullHealths.set(
            node,
            node.series("hp").values.reduce((most, hp) => (hp > most ? hp : most), 0),
        );
    }
    return Math.max(node.at("hp", tick), 0) / fullHealths.get(node);
}

export class Painter {
    labelled = [];

    constructor(pen, camera, tick, figureCount) {
        this.pen = pen;
        this.camera = camera;
        this.tick = tick;
        this.isCrowded = figureCount > CROWD;
        this.side = this.isCrowded ? 8 : 18;
        pen.lineJoin = "round";
    }

    path(points) {
        this.pen.beginPath();
        points.forEach(point => this.pen.lineTo(point[0], point[1]));
    }

    stroke(ink, width = 1, dashes = []) {
        this.pen.strokeStyle = ink;
        this.pen.lineWidth = width;
        this.pen.setLineDash(dashes);
        this.pen.stroke();
    }

    fill(ink, alpha = 1) {
        this.pen.fillStyle = ink;
        this.pen.globalAlpha = alpha;
        this.pen.fill();
        this.pen.globalAlpha = 1;
    }

    // Makes the figure's shape the path.
    shape(figure) {
        const [x, y] = this.camera.toScreen(figure.place);
        if (figure.kind === "actor") {
            const facing = -figure.node.at("facing", this.tick) * RADIANS;
            const radius = this.side / 2;
            this.path([[x + Math.cos(facing) * radius * 1.8, y + Math.sin(facing) * radius * 1.8]]);
            this.pen.arc(x, y, radius, facing + 1, facing - 1);
        } else if (figure.kind === "group") {
            this.path([
                [x - 5, y],
                [x, y - 5],
                [x + 5, y],
                [x, y + 5],
            ]);
        } else {
            this.path(this.camera.outline(figure, this.side));
        }
        this.pen.closePath();
    }

    outline(figure, ink, width, dashes) {
        this.shape(figure);
        this.stroke(ink, width, dashes);
    }

    sheet(figure) {
        if (figure.width && figure.height) {
            this.shape(figure);
            this.fill(INK.sheet);
            this.stroke(INK.sheetEdge);
        }
    }

    // Dims what lies outside the window, which is as large as a scene.
    window({ width, height }) {
        const [left, top] = this.camera.toScreen([0, height]);
        const area = [left, top, width * this.camera.scale, height * this.camera.scale];
        this.pen.beginPath();
        this.pen.rect(...area);
        this.pen.rect(
            this.pen.canvas.clientWidth + 2,
            -2,
            -this.pen.canvas.clientWidth - 4,
            this.pen.canvas.clientHeight + 4,
        );
        this.fill(INK.back, 0.6);
        this.stroke(INK.edge);
    }

    // In a crowd it is a plain patch, which costs the least to draw.
    ghost(figure) {
        if (figure.kind === "scene" && !figure.width) {
            return;
        }
        this.shape(figure);
        if (figure.kind !== "scene") {
            this.fill(INK.ghost, this.isCrowded ? 0.5 : 0.13);
        }
        if (figure.kind === "scene" || !this.isCrowded) {
            this.stroke(INK.ghost, 1, GHOST_DASHES);
        }
    }

    // A box lets what is under it show through, as most sprites do in part.
    body(figure, alpha) {
        const stateInk = figure.kind === "actor" && STATE_INKS.get(figure.node.at("state", this.tick));
        this.shape(figure);
        if (figure.kind !== "group") {
            this.fill(stateInk || figure.colour, alpha * figure.alpha * (figure.kind === "box" ? 0.8 : 0.95));
        }
        if (figure.team !== undefined) {
            this.stroke(TEAM_INKS[figure.team], this.isCrowded ? 1.5 : 3);
        } else if (!this.isCrowded || figure.kind === "group" || figure.alpha < 0.2) {
            this.stroke(INK.edge);
        }
        if (figure.kind === "actor") {
            this.health(figure);
        }
    }

    health({ node, place }) {
        const health = healthOf(node, this.tick);
        if (health > 0) {
            const [x, y] = this.camera.toScreen(place);
            const [length, top] = [this.side * 1.6, y - this.side - 3];
            this.pen.fillStyle = INK.sheetEdge;
            this.pen.fillRect(x - length / 2, top, length, 3);
            this.pen.fillStyle = health > 0.3 ? "#56cf91" : INK.differs;
            this.pen.fillRect(x - length / 2, top, length * Math.min(health, 1), 3);
        }
    }

    // `places` are in the world. An undefined one leaves a gap.
    line(places, ink, dashes) {
        this.pen.beginPath();
        places.forEach((place, i) => {
            if (place) {
                const [x, y] = this.camera.toScreen(place);
                this.pen[places[i - 1] ? "lineTo" : "moveTo"](x, y);
            }
        });
        this.stroke(ink, 1, dashes);
    }

    cross(figure, ink) {
        const [x, y] = this.camera.toScreen(figure.place);
        this.path([
            [x - 5, y - 5],
            [x + 5, y + 5],
            [x, y],
            [x - 5, y + 5],
            [x + 5, y - 5],
        ]);
        this.stroke(INK.back, 5);
        this.stroke(ink, 2);
    }

    // In the figure or under it, unless an earlier label is there.
    label(figure, note, ink) {
        const corners = this.camera.outline(figure, this.side);
        const text = legible(figure.node.name).slice(0, 40) + (note ? ` · ${legible(note).slice(0, 40)}` : "");
        const x = (corners[0][0] + corners[2][0]) / 2;
        const half = this.pen.measureText(text).width / 2 + 4;
        const sideLength = i => Math.hypot(corners[i][0] - corners[0][0], corners[i][1] - corners[0][1]);
        const fitsInside =
            figure.kind === "box" &&
            !figure.hasChildren &&
            sideLength(1) > 2 * half + 8 &&
            sideLength(3) > LABEL_HEIGHT + 4;
        const y = fitsInside
            ? (corners[0][1] + corners[2][1]) / 2
            : Math.max(...corners.map(corner => corner[1])) + LABEL_HEIGHT - 3;
        if (
            !this.labelled.some(
                other => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < LABEL_HEIGHT,
            )
        ) {
            this.labelled.push({ x, y, half });
            this.pen.beginPath();
            this.pen.roundRect(x - half, y - LABEL_HEIGHT / 2, 2 * half, LABEL_HEIGHT, 4);
            this.fill(INK.back, 0.7);
            Object.assign(this.pen, { textAlign: "center", fillStyle: ink });
            this.pen.fillText(text, x, y + 0.5);
        }
    }
}
