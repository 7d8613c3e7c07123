// The pictures and fonts that the command has put into the page. The browser decodes them; nothing is fetched.
import { bytesOf } from "../model/unpack.js";

const MAX_CUT_PIXELS = 32e6;

const decodedFiles = []; // By number: a bitmap or a font, or null if the browser cannot decode the file.
const cuts = new Map();
let cutPixels = 0;

async function decodeFile(number, isFont) {
    const bytes = bytesOf(document.querySelectorAll("script.file")[number].textContent);
    if (!isFont) {
        return createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });
    }
    const font = await new FontFace(`font${number}`, bytes).load();
    // @ts-ignore: TypeScript 4 does not know this method.
    document.fonts.add(font);
    return font;
}

// Decodes the files that the looks in `table` use.
export async function loadFiles(table) {
    const wanted = new Map();
    const note = ({ kind, file, pieces }) => {
        if (file >= 0 && decodedFiles[file] === undefined) {
            wanted.set(file, kind === "text");
        }
        pieces?.forEach(note);
    };
    table.flat().forEach(note);
    const load = async ([number, isFont]) =>
        (decodedFiles[number] = await decodeFile(number, isFont).catch(() => null));
    await Promise.all([...wanted].map(load));
}

export function fontFamilyOf({ file, font }) {
    return `${decodedFiles[file] ? `font${file}` : JSON.stringify(font ?? "Arial")}, Arial, sans-serif`;
}

function cutFrame(picture, { source: [x, y, width, height], rotated, gray }, tint) {
    const canvas = Object.assign(document.createElement("canvas"), {
        width: Math.min(Math.ceil(width), rotated ? picture.height : picture.width),
        height: Math.min(Math.ceil(height), rotated ? picture.width : picture.height),
    });
    const pen = canvas.getContext("2d");
    const draw = operation => {
        pen.setTransform(rotated ? new DOMMatrix([0, -1, 1, 0, 0, height]) : new DOMMatrix());
        pen.globalCompositeOperation = operation;
        pen.drawImage(picture, -x, -y);
        pen.resetTransform();
    };
    pen.filter = gray ? "grayscale(1)" : "none";
    draw("source-over");
    if (tint) {
        Object.assign(pen, { globalCompositeOperation: "multiply", fillStyle: tint, filter: "none" });
        pen.fillRect(0, 0, width, height);
        draw("destination-in");
    }
    return canvas;
}

// The upright `image` of a picture piece, with the frame's top left corner at `x` and `y`. `tint` is a CSS colour or
// null. Undefined if the page does not have the picture.
export function frameOf(piece, tint) {
    const picture = decodedFiles[piece.file];
    const [x, y, width, height] = piece.source;
    if (!picture || !(width >= 1 && height >= 1)) {
        return undefined;
    }
    if (!tint && !piece.rotated && !piece.gray) {
        return { image: picture, x, y };
    }
    const key = [piece.file, piece.source, piece.rotated, piece.gray, tint].join();
    if (!cuts.has(key)) {
        if ((cutPixels += width * height) > MAX_CUT_PIXELS) {
            cuts.clear();
            cutPixels = width * height;
        }
        cuts.set(key, { image: cutFrame(picture, piece, tint), x: 0, y: 0 });
    }
    return cuts.get(key);
}
