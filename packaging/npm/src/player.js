// Keyframe animations with clips, as Cocos Studio makes them.
import { INT32, refuse, toFlag, toIndex, toList, toNumber, toNumbers, toObject } from "./arguments.js";

// The numbers of ofs_track_kind, ofs_tween and ofs_easing, which never change.
const TRACKS = {
    position: { kind: 0, width: 2 },
    rotation: { kind: 1, width: 2 },
    scale: { kind: 2, width: 2 },
    skew: { kind: 3, width: 2 },
    anchor: { kind: 4, width: 2 },
    opacity: { kind: 5, width: 1 },
    color: { kind: 6, width: 3 },
    value: { kind: 7, width: 1 },
    visible: { kind: 8 },
    z_order: { kind: 9 },
    frame: { kind: 10 },
    event: { kind: 13 },
};
const TWEEN = { linear: 0, none: 1, eased: 2, bezier: 3 };
const EASING_FAMILIES = ["", "Sine", "Exponential", "Elastic", "Bounce", "Back"].concat(
    ["Quadratic", "Cubic", "Quartic", "Quintic", "Circle"].map(family => `${family}Action`),
);
const EASINGS = EASING_FAMILIES.flatMap(family => ["In", "Out", "InOut"].map(side => `Ease${family}${side}`));
const USUAL_PERIOD = 0.3;

function tweenOf(place, { ease = "linear", period = USUAL_PERIOD }) {
    if (Array.isArray(ease)) {
        return { tween: TWEEN.bezier, curve: [0, 0, ...toNumbers(place, ease, 4, 4), 1, 1] };
    }
    return ease === "linear" || ease === "none"
        ? { tween: TWEEN[ease] }
        : { tween: TWEEN.eased, easing: toIndex(place, ease, EASINGS, "easing"), curve: [toNumber(place, period)] };
}

function keyOf(place, object, property) {
    const { width } = TRACKS[property];
    const key = toObject(place, object, ["frame", "value", ...(width ? ["ease", "period"] : [])]);
    const frame = toNumber(`${place}.frame`, key.frame, INT32);
    const at = `${place}.value`;
    if (width) {
        const isForBothAxes = (property === "rotation" || property === "scale") && !Array.isArray(key.value);
        const value = toNumbers(at, isForBothAxes ? [key.value, key.value] : key.value, width, width);
        return { frame, value, ...tweenOf(`${place}.ease`, key) };
    }
    if (property === "visible" || property === "z_order") {
        return { frame, number: property === "visible" ? toFlag(at, key.value) : toNumber(at, key.value, INT32) };
    }
    return { frame, text: typeof key.value === "string" ? key.value : refuse(at, "must be a text") };
}

function trackOf(world, place, object, owner) {
    const track = toObject(place, object, ["node", "property", "keys"]);
    const properties = Object.keys(TRACKS);
    const property = properties[toIndex(place, track.property, properties, "property")];
    const keys = toList(`${place}.keys`, track.keys).map((key, i) => keyOf(`${place}.keys[${i}]`, key, property));
    return { kind: TRACKS[property].kind, node: world.handleOf(`${place}.node`, track.node ?? owner), keys };
}

// Call it inside core.scoped(). Each track is its own target.
function newKeyframesDef(core, tracks, clips, duration) {
    const ranges = Object.entries(clips).map(([name, range]) => {
        const [start, end] = toNumbers(`clips.${name}`, range, 2, 2, INT32);
        return { name, start, end };
    });
    const rows = tracks.map(({ kind, keys }, target) => ({
        kind,
        target,
        keys: core.newStructs("ofs_key", keys),
        key_count: keys.length,
    }));
    const lastFrame = tracks.reduce((last, { keys }) => Math.max(last, keys.at(-1)?.frame ?? 0), 0);
    return core.newDef("ofs_keyframes_def", core.exports.ofs_keyframes_def_init, {
        tracks: core.newStructs("ofs_track", rows),
        track_count: rows.length,
        clips: core.newStructs("ofs_frame_range", ranges),
        clip_count: ranges.length,
        duration: toNumber("duration", duration ?? lastFrame, INT32),
    });
}

export class Player {
    constructor(world, name, handle) {
        this.world = world;
        this.name = name;
        this.handle = handle;
    }

    // The player's events go to the callback that has its name.
    static create(world, name, owner, animation) {
        const { core } = world;
        const ownerHandle = world.handleOf("node", owner);
        const given = toObject("animation", animation, ["tracks", "clips", "duration"]);
        const tracks = toList("tracks", given.tracks).map((track, i) => trackOf(world, `tracks[${i}]`, track, owner));
        const callback = world.callbacks.register(name);
        const keyframes = core.scoped(() =>
            world.make(
                "animation",
                core.exports.ofs_keyframes_create,
                newKeyframesDef(core, tracks, given.clips ?? {}, given.duration),
            ),
        );
        const player = new Player(world, name, world.make("animation", core.exports.ofs_player_create, keyframes));
        world.call(core.exports.ofs_keyframes_release, keyframes);
        tracks.forEach(({ node }, target) => player.call("ofs_player_bind", target, node));
        player.call("ofs_player_set_callback", callback, 0n);
        world.call(
            core.exports.ofs_node_run,
            ownerHandle,
            world.make("animation", core.exports.ofs_player_action, player.handle),
        );
        return player;
    }

    call(name, ...values) {
        this.world.call(this.world.core.exports[name], this.handle, ...values);
        return this;
    }

    get state() {
        return this.world.read("ofs_player_state", this.world.core.exports.ofs_player_read, this.handle);
    }

    play(clip, { loop = false } = {}) {
        return this.call("ofs_player_play_clip", clip === undefined ? 0 : String(clip), toFlag("loop", loop));
    }

    pause() {
        return this.call("ofs_player_set_playing", 0);
    }

    resume() {
        return this.call("ofs_player_set_playing", 1);
    }

    pauseAt(frame) {
        return this.call("ofs_player_pause_at", toNumber("frame", frame, INT32));
    }

    setSpeed(speed) {
        return this.call("ofs_player_set_speed", toNumber("speed", speed));
    }

    destroy() {
        this.call("ofs_player_destroy");
        this.world.players.delete(this.name);
    }
}
