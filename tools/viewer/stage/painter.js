// Drawing one figure, or a mark on one.
import { RADIANS } from "./figures.js";

export const INK = {
    sheet: "#1c2230",
    artSheet: "#4a5163",
    sheetEdge: "#394258",
    edge: "#8893ab",
    label: "#c3cad9",
    back: "#0f1218",
    selected: "#78a2ff",
    ghost: "#f0b64d",
    differs: "#ff6b78",
    odd: "#cf94ff",
    touch: "#7dffe0",
    enteringSheet: "#17332f",
    entering: "#6fdcb4",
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
const fullHealths = new WeakMap();

// A trace has no archetypes, so full health is the most that the actor ever has.
function healthOf(node, tick) {
    if (!fullHealths.has(node)) {
        fullHealths.set(
            node,
            node
                .series("hp")
                .allValues()
                .reduce((max, hp) => (hp > max ? hp : max), 0),
        );
    }
    return Math.max(node.at("hp", tick), 0) / fullHealths.get(node);
}

export class Painter {
    constructor(pen, { camera, width, height }, tick, figureCount) {
        this.width = width;
        this.height = height;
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

    sheet(figure, ink) {
        if (figure.width && figure.height) {
            this.shape(figure);
            this.fill(ink);
            this.stroke(INK.sheetEdge);
        }
    }

    // Dims what lies outside the window, which is as large as a scene.
    window({ width, height }, dimming) {
        const [left, top] = this.camera.toScreen([0, height]);
        const area = [left, top, width * this.camera.scale, height * this.camera.scale];
        this.pen.beginPath();
        this.pen.rect(...area);
        this.pen.rect(this.width + 2, -2, -this.width - 4, this.height + 4);
        this.fill(INK.back, dimming);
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
    line(places, ink, dashes, width = 1) {
        this.pen.beginPath();
        places.forEach((place, i) => {
            if (place) {
                const [x, y] = this.camera.toScreen(place);
                this.pen[places[i - 1] ? "lineTo" : "moveTo"](x, y);
            }
        });
        this.stroke(ink, width, dashes);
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

    // A finger, and the way that it has come. It is filled while it is down.
    touch({ places, isDown, alpha }) {
        const [x, y] = this.camera.toScreen(places.at(-1));
        this.pen.globalAlpha = alpha;
        this.line(places, INK.back, [], 4);
        this.line(places, INK.touch, [], 2);
        this.pen.beginPath();
        this.pen.arc(x, y, isDown ? 11 : 20 - 9 * alpha, 0, 2 * Math.PI);
        this.stroke(INK.back, 4);
        this.stroke(INK.touch, 2);
        this.fill(INK.touch, isDown ? 0.45 : 0);
    }
}
