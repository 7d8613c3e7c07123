// The WebAssembly module and its memory. The layouts of structs come from the module: see glue.c.

// The letters of glue.c, each with its name in DataView and its size. "b" is a flag, and "s" points to a string.
const TYPES = {
    f: ["Float32", 4],
    d: ["Float64", 8],
    b: ["Uint8", 1],
    u: ["Uint8", 1],
    i: ["Int32", 4],
    U: ["Uint32", 4],
    s: ["Uint32", 4],
    L: ["BigInt64", 8],
};
const LAYOUT_ROW_SIZE = 20;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class OffstageError extends Error {
    name = "OffstageError";

    constructor(code, message) {
        super(message);
        this.code = code;
    }
}

class Core {
    worlds = new Map(); // By address.
    layouts = {};
    scratch = []; // What `scoped()` has yet to free.
    cachedView = null;

    start(exports) {
        this.exports = exports;
        exports._initialize();
        for (let row = exports.js_layouts(); this.get("U", row); row += LAYOUT_ROW_SIZE) {
            const [structure, member] = this.getList("s", row, 2);
            const [offset, size, letter] = this.getList("U", row + 8, 3);
            const type = String.fromCharCode(letter);
            if (member === null) {
                this.layouts[structure] = { size, members: {} };
            } else {
                this.layouts[structure].members[member] = { offset, type, count: size / TYPES[type][1] };
            }
        }
    }

    // The memory's buffer is replaced whenever it grows.
    get view() {
        const { buffer } = this.exports.memory;
        return this.cachedView?.buffer === buffer ? this.cachedView : (this.cachedView = new DataView(buffer));
    }

    bytes(address, size) {
        return new Uint8Array(this.exports.memory.buffer, address >>> 0, size);
    }

    string(address) {
        const rest = this.bytes(address);
        return address ? decoder.decode(rest.subarray(0, rest.indexOf(0))) : null;
    }

    get(type, address) {
        const value = this.view[`get${TYPES[type][0]}`](address >>> 0, true);
        return type === "s" ? this.string(value) : type === "b" ? value !== 0 : value;
    }

    getList(type, address, count) {
        return Array.from({ length: count }, (_, i) => this.get(type, address + i * TYPES[type][1]));
    }

    setList(type, address, values) {
        values.forEach((value, i) => {
            const stored = type === "s" ? this.newString(value) : type === "L" ? BigInt(value) : Number(value);
            this.view[`set${TYPES[type][0]}`]((address >>> 0) + i * TYPES[type][1], stored, true);
        });
    }

    read(structure, address) {
        const values = {};
        for (const [name, { offset, type, count }] of Object.entries(this.layouts[structure].members)) {
            values[name] = count > 1 ? this.getList(type, address + offset, count) : this.get(type, address + offset);
        }
        return values;
    }

    // Members that are undefined stay as they are.
    write(structure, address, values) {
        for (const [name, { offset, type, count }] of Object.entries(this.layouts[structure].members)) {
            if (values[name] !== undefined) {
                this.setList(type, address + offset, count > 1 ? values[name].slice(0, count) : [values[name]]);
            }
        }
    }

    // Frees all that the new…() methods allocate while `work` runs.
    scoped(work) {
        const kept = this.scratch.length;
        try {
            return work();
        } finally {
            this.scratch.splice(kept).forEach(address => this.exports.free(address));
        }
    }

    newBlock(size) {
        const address = this.exports.malloc(size + 1);
        if (!address) {
            throw new OffstageError("memory", "out of memory");
        }
        this.scratch.push(address);
        this.bytes(address, size + 1).fill(0);
        return address;
    }

    // A zero follows the bytes.
    newBytes(bytes) {
        const address = this.newBlock(bytes.length);
        this.bytes(address, bytes.length).set(bytes);
        return address;
    }

    newString(text) {
        if (text !== null && (typeof text !== "string" || text.includes("\0"))) {
            throw new OffstageError("argument", `a name must be a text with no NUL in it, not ${JSON.stringify(text)}`);
        }
        return text === null ? 0 : this.newBytes(encoder.encode(text));
    }

    newList(type, values) {
        const address = this.newBlock(values.length * TYPES[type][1]);
        this.setList(type, address, values);
        return address;
    }

    newStructs(structure, items) {
        const { size } = this.layouts[structure];
        const address = this.newBlock(items.length * size);
        items.forEach((item, i) => this.write(structure, address + i * size, item));
        return address;
    }

    // `init` is the core's function that fills in the defaults.
    newDef(structure, init, values) {
        const address = this.newStructs(structure, [{}]);
        init(address, this.layouts[structure].size);
        this.write(structure, address, values);
        return address;
    }
}

async function readModule() {
    const url = new URL("offstage.wasm", import.meta.url);
    if (url.protocol === "file:") {
        const fileSystem = "node:fs/promises"; // In a variable, so that bundlers for browsers leave it alone.
        return (await import(/* webpackIgnore: true */ /* @vite-ignore */ fileSystem)).readFile(url);
    }
    const response = await fetch(url);
    if (!response.ok) {
        throw new OffstageError("file", `${url}: cannot read: status ${response.status}`);
    }
    return response.arrayBuffer();
}

export async function loadCore(source) {
    const module =
        source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source ?? (await readModule()));
    const core = new Core();
    const host = {
        call: (world, call, context) => core.worlds.get(world).callbacks.hearCall(call, context),
        hook: (world, node, hook) => core.worlds.get(world).callbacks.hearHook(node, hook),
        input: (world, tick) => core.worlds.get(world).callbacks.hearInput(Number(tick)),
    };
    // The C library refers to a few system calls, which the core never makes.
    const refuse = (_, name) => () => {
        throw new Error(`the core called ${name}`);
    };
    const instance = await WebAssembly.instantiate(module, {
        host,
        wasi_snapshot_preview1: new Proxy({}, { get: refuse }),
    });
    core.start(instance.exports);
    return core;
}
