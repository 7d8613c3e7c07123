// Reading what the command has packed. src/harness/view has the other half, and describes the format.
import { Series } from "./series.js";

const PREDICTORS = [
    [0, 0, 0, 0],
    [1, 0, 0, 0],
    [2, -1, 0, 0],
    [3, -3, 1, 0],
    [4, -6, 4, -1],
];
const LARGEST_FLOAT = 3.4028234663852886e38;

export function bytesOf(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) {
        bytes[i] = text.charCodeAt(i);
    }
    return bytes;
}

// Gives the line of JSON at the start, and a reader for the columns that it lists.
export async function unpack(base64) {
    // @ts-ignore: TypeScript 4 does not know DecompressionStream.
    const stream = new Blob([bytesOf(base64)]).stream().pipeThrough(new DecompressionStream("deflate"));
    // @ts-ignore
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const lineEnd = bytes.indexOf(10);
    const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, lineEnd)));
    return { index, reader: new ColumnReader(bytes.subarray(lineEnd + 1)) };
}

function decodeFloats(bytes, count, width) {
    const floats = new Float32Array(count * width);
    const bits = new Int32Array(floats.buffer);
    for (let part = 0, at = 0; part < width; part++) {
        const [wa, wb, wc, wd] = PREDICTORS[bytes[at++]];
        for (let i = part, a = 0, b = 0, c = 0, d = 0; i < floats.length; i += width) {
            let miss = 0;
            for (let shift = 0, more = true; more; shift += 7) {
                more = bytes[at] > 127;
                miss |= (bytes[at++] & 127) << shift;
            }
            const guess = wa * a + wb * b + wc * c + wd * d;
            floats[i] = Math.abs(guess) <= LARGEST_FLOAT ? guess : 0;
            bits[i] += (miss >>> 1) ^ -(miss & 1);
            d = c;
            c = b;
            b = a;
            a = floats[i];
        }
    }
    return floats;
}

// A series of finite floats, or of lists of them. They are decoded when one is first asked for.
class PackedSeries extends Series {
    floats = null;

    constructor(initial, ticks, width, bytes) {
        super(initial);
        this.ticks = ticks;
        this.width = width;
        this.bytes = bytes;
    }

    get(index) {
        const { width } = this;
        const floats = (this.floats ??= decodeFloats(this.bytes, this.ticks.length, width));
        if (width === 1) {
            return floats[index];
        }
        const list = new Array(width);
        for (let part = 0; part < width; part++) {
            list[part] = floats[index * width + part];
        }
        return list;
    }

    hasOnlyFloats() {
        return true;
    }

    isCopyOf(other) {
        const isSame = (a, b) => a.length === b?.length && a.every((item, i) => item === b[i]);
        return this.width === other.width && isSame(this.bytes, other.bytes) && isSame(this.ticks, other.ticks);
    }
}

// Columns must be read in the order in which they are listed.
class ColumnReader {
    used = 0;
    knownTicks = new Map(); // Most columns change in the same ticks as many others.

    constructor(bytes) {
        this.bytes = bytes;
    }

    ticksOf(runs) {
        const key = runs.join();
        if (!this.knownTicks.has(key)) {
            const ticks = [];
            for (let i = 0, tick = 0; i < runs.length; i += 2) {
                for (let left = runs[i + 1]; left > 0; left--) {
                    ticks.push((tick += runs[i]));
                }
            }
            this.knownTicks.set(key, ticks);
        }
        return this.knownTicks.get(key);
    }

    // `decode` is applied to each value that is stored as JSON.
    read([runs, widthOrValues, size], initial, decode) {
        const ticks = this.ticksOf(runs);
        if (Array.isArray(widthOrValues)) {
            return Object.assign(new Series(initial), { ticks, values: widthOrValues.map(decode) });
        }
        return new PackedSeries(initial, ticks, widthOrValues, this.bytes.subarray(this.used, (this.used += size)));
    }
}
