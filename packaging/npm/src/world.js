// A world of the core, and the names that JavaScript gives to what is in it. index.d.ts describes the public methods.
import { newTransition } from "./actions.js";
import { refuse, toIndex, toList, toNumber, toNumbers, toObject, toOptionalNumber } from "./arguments.js";
import { Callbacks } from "./callbacks.js";
import { OffstageError } from "./core.js";
import { Node, PROPERTY_KEYS } from "./node.js";
import { Player } from "./player.js";
import { restoreWorld, saveWorld } from "./snapshot.js";

// In the order of ofs_status.
const CODES = "ok argument handle name state unsupported limit memory overflow engine_fault file format".split(" ");
const WHOLE = [0, Number.MAX_SAFE_INTEGER];

function toSeed(seed) {
    const isWide = typeof seed === "bigint" && seed === BigInt.asUintN(64, seed);
    return isWide ? seed : toOptionalNumber("seed", seed, WHOLE);
}

function createInCore(core, catalogue, options) {
    const given = toObject("options", options, ["profile", "fps", "size", "seed", "work_limit"]);
    const [width, height] = given.size ? toNumbers("size", given.size, 2, 2) : [];
    const def = core.newDef("ofs_world_def", core.exports.ofs_world_def_init, {
        profile: toIndex("options", given.profile ?? "standard", catalogue.profiles, "profile"),
        fps: toOptionalNumber("fps", given.fps),
        seed: toSeed(given.seed),
        work_limit: toOptionalNumber("work_limit", given.work_limit, WHOLE),
        width,
        height,
        handle_salt: 1, // So that the same calls give the same snapshot on every machine.
    });
    const result = core.newList("U", [0]);
    const status = core.exports.ofs_world_create(def, result);
    if (status) {
        throw new OffstageError(CODES[status], core.string(core.exports.ofs_world_def_problem(def)) ?? "out of memory");
    }
    return core.get("i", result);
}

export class World {
    names = new Map(); // Of nodes, by handle.
    handles = new Map(); // By name.
    nodeObjects = new Map(); // By handle, so that one node is always the same object.
    players = new Map();
    namedActions = new Map();
    callbacks = new Callbacks(this);
    #address;

    constructor(core, catalogue, options) {
        this.core = core;
        this.catalogue = catalogue;
        this.#address = core.scoped(() => createInCore(core, catalogue, options));
        core.worlds.set(this.#address, this);
        this.call(core.exports.js_listen);
    }

    get address() {
        if (!this.#address) {
            throw new OffstageError("state", "the world has been destroyed");
        }
        return this.#address;
    }

    failure(status, place) {
        const message = this.core.string(this.core.exports.ofs_world_error(this.address));
        return new OffstageError(CODES[status], place ? `${place}: ${message}` : message);
    }

    // Calls a function of the core that takes the world first and returns a status. Texts and bytes become addresses.
    call(coreFunction, ...values) {
        const { core } = this;
        const convert = value =>
            typeof value === "string"
                ? core.newString(value)
                : value instanceof Uint8Array
                  ? core.newBytes(value)
                  : value;
        const status = core.scoped(() => coreFunction(this.address, ...values.map(convert)));
        this.callbacks.rethrow();
        if (status) {
            throw this.failure(status);
        }
    }

    // The same for one that returns a handle.
    make(place, coreFunction, ...values) {
        const handle = coreFunction(this.address, ...values);
        if (!handle) {
            throw this.failure(this.core.exports.ofs_world_error_status(this.address), place);
        }
        return handle;
    }

    // The same for one that fills a struct.
    read(structure, coreFunction, ...values) {
        const { core } = this;
        return core.scoped(() => {
            const result = core.newStructs(structure, [{}]);
            this.call(coreFunction, ...values, result, core.layouts[structure].size);
            return core.read(structure, result);
        });
    }

    nodeOf(handle) {
        if (handle && !this.nodeObjects.has(handle)) {
            this.nodeObjects.set(handle, new Node(this, handle));
        }
        return this.nodeObjects.get(handle) ?? null;
    }

    handleOf(place, node) {
        if (typeof node === "string") {
            return this.handles.get(node) ?? refuse(place, `unknown node ${JSON.stringify(node)}`);
        }
        return node?.world === this ? node.handle : refuse(place, "must be a node of this world, or its name");
    }

    forget({ handle, name }) {
        this.handles.delete(name);
        this.names.delete(handle);
        this.nodeObjects.delete(handle);
    }

    // Makes the bare nodes of a description, parents first. Each entry has its `parent`.
    declare(description, parent, isScene, entries) {
        const { name, ...rest } = toObject("node", description, ["name", ...PROPERTY_KEYS, "run", "children"]);
        if (name !== undefined && (typeof name !== "string" || /^(@|$)/.test(name) || this.handles.has(name))) {
            refuse(
                "name",
                `${JSON.stringify(name)} must be a new name, which is not empty and does not start with "@"`,
            );
        }
        const { ofs_scene_create: createScene, ofs_node_create: createNode } = this.core.exports;
        const node = this.nodeOf(this.make("node", isScene ? createScene : createNode));
        if (name !== undefined) {
            this.names.set(node.handle, name);
            this.handles.set(name, node.handle);
        }
        entries.push({ node, parent, rest });
        toList("children", rest.children ?? []).forEach(child => this.declare(child, node, false, entries));
    }

    // It works in the order of a scenario, so an action may name a node that comes later.
    build(description, outerParent, isScene) {
        const entries = [];
        try {
            this.declare(description, outerParent, isScene, entries);
            for (const { node, parent, rest } of entries) {
                const { frame, run = [], children: _, ...properties } = rest;
                node.set({ frame }).set(properties);
                if (parent) {
                    node.attach(parent);
                }
                toList("run", run).forEach(action => node.run(action));
            }
        } catch (error) {
            for (const { node } of entries.reverse()) {
                this.core.exports.ofs_node_destroy(this.address, node.handle);
                this.forget(node);
            }
            throw error;
        }
        return entries[0].node;
    }

    createScene(description = {}) {
        return this.build(description, null, true);
    }

    createNode(description = {}) {
        return this.build(description, null, false);
    }

    node(name) {
        return this.nodeOf(this.handleOf("name", name));
    }

    get nodes() {
        return [...this.handles.values()].map(handle => this.nodeOf(handle));
    }

    defineActions(actions) {
        Object.entries(actions).forEach(([name, action]) => this.namedActions.set(name, action));
    }

    addFrame(name, options) {
        const { core } = this;
        const { size, anchor } = toObject("frame", options, ["size", "anchor"]);
        const [width, height] = toNumbers("size", size, 2, 2);
        const def = { name, width, height, rect: [0, 0, width, height], has_anchor: Boolean(anchor) };
        def.anchor = anchor && toNumbers("anchor", anchor, 2, 2);
        core.scoped(() =>
            this.call(
                core.exports.ofs_world_add_frame,
                core.newDef("ofs_frame_def", core.exports.ofs_frame_def_init, def),
            ),
        );
    }

    createPlayer(name, node, animation) {
        if (this.players.has(name)) {
            refuse("name", `there is a player ${JSON.stringify(name)} already`);
        }
        return this.players.set(name, Player.create(this, name, node, animation)).get(name);
    }

    player(name) {
        return this.players.get(name) ?? refuse("name", `unknown player ${JSON.stringify(name)}`);
    }

    on(name, handler) {
        this.callbacks.handlers.set(this.callbacks.register(name), handler);
    }

    onInput(handler) {
        this.callbacks.input = handler;
    }

    listen(listener) {
        this.callbacks.listeners.add(listener);
        return () => void this.callbacks.listeners.delete(listener);
    }

    changeScene(coreFunction, scene, transition) {
        this.core.scoped(() => this.call(coreFunction, this.handleOf("scene", scene), newTransition(this, transition)));
    }

    pushScene(scene, transition) {
        this.changeScene(this.core.exports.ofs_director_push, scene, transition);
    }

    replaceScene(scene, transition) {
        this.changeScene(this.core.exports.ofs_director_replace, scene, transition);
    }

    popScene() {
        this.call(this.core.exports.ofs_director_pop);
    }

    popToRootScene() {
        this.call(this.core.exports.ofs_director_pop_to_root);
    }

    get scene() {
        return this.nodeOf(this.read("ofs_director_state", this.core.exports.ofs_director_read).scene);
    }

    get transition() {
        const {
            in_transition: isRunning,
            opacity,
            percent,
        } = this.read("ofs_director_state", this.core.exports.ofs_director_read);
        return isRunning ? { opacity, percent } : null;
    }

    get settings() {
        const { profile, fps, width, height } = this.read("ofs_world_def", this.core.exports.ofs_world_read_def);
        return { profile: this.catalogue.profiles[profile], fps, size: [width, height] };
    }

    get tick() {
        return Number(this.core.exports.ofs_world_tick(this.address));
    }

    settle() {
        this.call(this.core.exports.ofs_world_settle);
    }

    step(count = 1) {
        for (let left = toNumber("count", count, WHOLE); left > 0; left--) {
            this.call(this.core.exports.ofs_world_step);
        }
    }

    advance(seconds) {
        this.call(this.core.exports.ofs_world_advance, toNumber("seconds", seconds));
    }

    pause() {
        this.call(this.core.exports.ofs_director_pause);
    }

    resume() {
        this.call(this.core.exports.ofs_director_resume);
    }

    setTimeScale(scale) {
        this.call(this.core.exports.ofs_world_set_time_scale, toNumber("scale", scale));
    }

    random() {
        return this.core.exports.ofs_world_random(this.address);
    }

    hash() {
        const { core } = this;
        return core.scoped(() => {
            const result = core.newList("L", [0]);
            this.call(core.exports.ofs_world_hash, result);
            return BigInt.asUintN(64, core.get("L", result)).toString(16).padStart(16, "0");
        });
    }

    save(data) {
        return saveWorld(this, data);
    }

    restore(snapshot) {
        return restoreWorld(this, snapshot);
    }

    destroy() {
        if (this.#address) {
            this.call(this.core.exports.ofs_world_destroy);
            this.core.worlds.delete(this.#address);
            this.#address = 0;
        }
    }
}
