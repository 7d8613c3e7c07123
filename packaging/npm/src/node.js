// A node of a world. It is only a handle: all its state is in the core.
import { ActionBuilder } from "./actions.js";
import { BYTE, INT32, toFlag, toNumber, toNumbers, toObject, toOptionalNumber } from "./arguments.js";

// `setters` has the core's function for each count of numbers that the property can have.
function numbers(setters, range) {
    const counts = Object.keys(setters).map(Number);
    return (node, key, value) => {
        const list = toNumbers(key, value, counts[0], counts.at(-1), range);
        node.call(setters[list.length], ...list);
    };
}

function flag(setter) {
    return (node, key, value) => node.call(setter, toFlag(key, value));
}

// In the order in which a scenario applies them.
const PROPERTIES = {
    position: numbers({ 2: "ofs_node_set_position", 3: "ofs_node_set_position_3d" }),
    rotation: numbers({ 1: "ofs_node_set_rotation", 2: "ofs_node_set_rotation_skew", 3: "ofs_node_set_rotation_3d" }),
    scale: numbers({ 1: "ofs_node_set_scale", 2: "ofs_node_set_scale_xy" }),
    skew: numbers({ 2: "ofs_node_set_skew" }),
    anchor: numbers({ 2: "ofs_node_set_anchor" }),
    size: numbers({ 2: "ofs_node_set_size" }),
    ignore_anchor: flag("ofs_node_set_ignore_anchor"),
    opacity: numbers({ 1: "ofs_node_set_opacity" }, BYTE),
    color: (node, key, value) => node.call("ofs_node_set_color", Uint8Array.from(toNumbers(key, value, 3, 3, BYTE))),
    cascade_opacity: flag("ofs_node_set_cascade_opacity"),
    cascade_color: flag("ofs_node_set_cascade_color"),
    visible: flag("ofs_node_set_visible"),
    z_order: numbers({ 1: "ofs_node_set_z_order" }, INT32),
    value: numbers({ 1: "ofs_node_set_value" }),
    frame: (node, _key, value) => node.call("ofs_node_set_frame", String(value)),
};

export const PROPERTY_KEYS = Object.keys(PROPERTIES);

export class Node {
    constructor(world, handle) {
        this.world = world;
        this.handle = handle;
    }

    call(name, ...values) {
        this.world.call(this.world.core.exports[name], this.handle, ...values);
        return this;
    }

    ask(name) {
        return this.world.core.exports[name](this.world.address, this.handle);
    }

    get name() {
        return this.world.names.get(this.handle) ?? null;
    }

    get parent() {
        return this.world.nodeOf(this.ask("ofs_node_parent"));
    }

    get children() {
        const children = [];
        for (let child = this.world.nodeOf(this.ask("ofs_node_first_child")); child;) {
            children.push(child);
            child = this.world.nodeOf(child.ask("ofs_node_next_sibling"));
        }
        return children;
    }

    get state() {
        const { world, handle } = this;
        const { exports } = world.core;
        const state = world.read("ofs_node_state", exports.ofs_node_read, handle);
        state.parent = world.nodeOf(state.parent);
        state.world = Object.values(world.read("ofs_affine", exports.ofs_node_world_transform, handle));
        return state;
    }

    set(properties) {
        const given = toObject("properties", properties, PROPERTY_KEYS);
        PROPERTY_KEYS.filter(key => given[key] !== undefined).forEach(key => PROPERTIES[key](this, key, given[key]));
        return this;
    }

    add(description) {
        return this.world.build(description, this, false);
    }

    attach(parent) {
        return this.call("ofs_node_attach", this.world.handleOf("parent", parent));
    }

    remove({ cleanup = true } = {}) {
        return this.call("ofs_node_remove", toFlag("cleanup", cleanup));
    }

    destroy() {
        const subtree = [this];
        for (const node of subtree) {
            node.children.forEach(child => subtree.push(child));
        }
        this.call("ofs_node_destroy");
        subtree.forEach(node => this.world.forget(node));
    }

    run(action) {
        const { world } = this;
        return world.core.scoped(() => this.call("ofs_node_run", new ActionBuilder(world).build("action", action)));
    }

    stop(tag) {
        return this.call("ofs_node_stop_by_tag", toNumber("tag", tag, INT32));
    }

    stopAll() {
        return this.call("ofs_node_stop_all");
    }

    setSpeed(tag, speed) {
        return this.call("ofs_node_set_speed", toNumber("tag", tag, INT32), toNumber("speed", speed));
    }

    pause() {
        return this.call("ofs_node_pause");
    }

    resume() {
        return this.call("ofs_node_resume");
    }

    schedule(name, options = {}) {
        const { core, callbacks } = this.world;
        const { interval, delay, repeat } = toObject("timer", options, ["interval", "delay", "repeat"]);
        const def = {
            name,
            callback: callbacks.register(name),
            interval: toOptionalNumber("interval", interval),
            delay: toOptionalNumber("delay", delay),
            repeat: toOptionalNumber("repeat", repeat, [0, INT32[1]]),
        };
        return core.scoped(() =>
            this.call("ofs_node_schedule", core.newDef("ofs_timer_def", core.exports.ofs_timer_def_init, def)),
        );
    }

    unschedule(name) {
        return this.call("ofs_node_unschedule", String(name));
    }
}
