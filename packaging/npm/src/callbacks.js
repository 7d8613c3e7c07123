// Passes what happens in a world on to JavaScript functions.

const KEY_EVENTS = ["frame_event", "frame_event", "last_frame"]; // In the order of ofs_key_call_kind.

export class Callbacks {
    names = []; // The index is a callback's context in the core.
    handlers = new Map(); // By name.
    listeners = new Set();
    input = null;
    depth = 0; // Of handlers that are running.
    thrown = null; // An exception must not unwind the core, so it waits here until the core returns.

    constructor(world) {
        this.world = world;
    }

    register(name) {
        if (!this.handlers.has(name)) {
            const { world } = this;
            world.call(world.core.exports.js_register_callback, name, this.names.length);
            this.names.push(name);
            this.handlers.set(name, null);
        }
        return name;
    }

    guarded(work) {
        this.depth++;
        try {
            work();
        } catch (error) {
            this.thrown ??= { error };
        }
        this.depth--;
    }

    rethrow() {
        const { thrown } = this;
        if (thrown && !this.depth) {
            this.thrown = null;
            throw thrown.error;
        }
    }

    announce(event) {
        this.listeners.forEach(listener => this.guarded(() => listener(event)));
    }

    hearCall(address, context) {
        const { core } = this.world;
        const name = this.names[context];
        const call = core.read("ofs_call", address);
        const key = call.key && core.read("ofs_key_call", call.key);
        const node = this.world.nodeOf(call.node);
        let event = { event: "call", name, node };
        if (key) {
            event = { event: KEY_EVENTS[key.kind], name: key.text, node, frame: key.frame };
        } else if (call.timer !== null) {
            event = { event: "timer", name, node, dt: call.dt };
        }
        this.announce(event);
        this.guarded(() => this.handlers.get(name)?.(event));
    }

    hearHook(handle, hook) {
        if (this.listeners.size) {
            this.announce({ event: this.world.catalogue.hooks[hook], node: this.world.nodeOf(handle) });
        }
    }

    hearInput(tick) {
        this.guarded(() => this.input?.(tick));
    }
}
