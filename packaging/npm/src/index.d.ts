import type { Action, Profile, Transition } from "./catalogue.js";

export type { Action, Profile, Transition };

/**
 * Starts the WebAssembly module. It finds its own file in Node.js and in browsers. Where that cannot work, pass the
 * bytes of "offstage/offstage.wasm", or a WebAssembly.Module of them.
 */
export function load(source?: ArrayBuffer | ArrayBufferView | object): Promise<Offstage>;

export interface Offstage {
    readonly version: string;
    /** These give the same bits everywhere, which those of `Math` do not. Angles are radians. */
    readonly math: {
        sin(x: number): number;
        cos(x: number): number;
        tan(x: number): number;
        atan2(y: number, x: number): number;
        pow(x: number, y: number): number;
    };
    createWorld(options?: WorldOptions): World;
    createTrace(options?: TraceOptions): TraceWriter;
}

/** What every refused call throws. */
export class OffstageError extends Error {
    readonly code:
        | "argument"
        | "handle"
        | "name"
        | "state"
        | "unsupported"
        | "limit"
        | "memory"
        | "overflow"
        | "engine_fault"
        | "file"
        | "format";
}

export type Pair = readonly [number, number];
export type Triple = readonly [number, number, number];

export interface WorldOptions {
    /** Default: "standard". */
    profile?: Profile;
    /** Steps in a second. Default: 60. */
    fps?: number;
    /** The window. Default: 480 by 320. */
    size?: Pair;
    /** Of `random()`. Default: 0. */
    seed?: number | bigint;
    /** Stops callbacks that set each other off for ever. */
    work_limit?: number;
}

/** As in a scenario. Angles are degrees clockwise. */
export interface Properties {
    position?: Pair | Triple;
    rotation?: number | Pair | Triple;
    scale?: number | Pair;
    skew?: Pair;
    anchor?: Pair;
    size?: Pair;
    ignore_anchor?: boolean;
    opacity?: number;
    color?: Triple;
    cascade_opacity?: boolean;
    cascade_color?: boolean;
    visible?: boolean;
    z_order?: number;
    value?: number;
    /** A name that was given to `addFrame()`. */
    frame?: string;
}

export interface NodeDescription extends Properties {
    /** Only nodes with a name are in traces. */
    name?: string;
    run?: readonly Action[];
    children?: readonly NodeDescription[];
}

/** The fields of a trace. */
export interface NodeState {
    x: number;
    y: number;
    z: number;
    rotation: number;
    rotation_skew: number;
    rotation_x: number;
    rotation_y: number;
    scale_x: number;
    scale_y: number;
    skew_x: number;
    skew_y: number;
    anchor_x: number;
    anchor_y: number;
    width: number;
    height: number;
    value: number;
    percent: number;
    opacity: number;
    displayed_opacity: number;
    color: Triple;
    displayed_color: Triple;
    visible: boolean;
    z_order: number;
    parent: Node | null;
    frame: string | null;
    flip_x: boolean;
    flip_y: boolean;
    running: boolean;
    paused: boolean;
    /** How many actions the node holds. */
    actions: number;
    /** From the node's space to the world's, in the order that a canvas's `setTransform()` takes. */
    world: readonly [number, number, number, number, number, number];
}

export interface Node {
    readonly name: string | null;
    readonly parent: Node | null;
    readonly children: Node[];
    /** A copy of all its fields as they are now. */
    readonly state: NodeState;
    set(properties: Properties): this;
    /** Builds a child, and returns it. */
    add(description: NodeDescription): Node;
    attach(parent: Node | string): this;
    /** Takes it from its parent. Unless `cleanup` is false, it and its children lose their actions and timers. */
    remove(options?: { cleanup?: boolean }): this;
    /** Frees it and its children. */
    destroy(): void;
    run(action: Action): this;
    /** Stops its oldest action with that tag. */
    stop(tag: number): this;
    stopAll(): this;
    /** Changes the running Speed action with that tag. */
    setSpeed(tag: number, speed: number): this;
    pause(): this;
    resume(): this;
    /** Calls the handler of that name `repeat` + 1 times, or for ever. With no `interval`, once in every tick. */
    schedule(name: string, options?: { interval?: number; delay?: number; repeat?: number }): this;
    unschedule(name: string): this;
}

export interface WorldEvent {
    event:
        | "call"
        | "timer"
        | "frame_event"
        | "last_frame"
        | "enter"
        | "enter_transition_did_finish"
        | "exit_transition_did_start"
        | "exit"
        | "cleanup";
    node: Node | null;
    /** Of a CallFunc, a timer or an event key. */
    name?: string;
    /** Of a timer, in seconds. */
    dt?: number;
    /** Of a player. */
    frame?: number;
}

export interface World {
    readonly tick: number;
    readonly settings: { profile: Profile; fps: number; size: Pair };
    /** The running scene. Null during a transition. */
    readonly scene: Node | null;
    readonly transition: { opacity: number; percent: number } | null;
    /** Those that have a name. */
    readonly nodes: Node[];

    createScene(description?: NodeDescription): Node;
    /** It has no parent, and its actions wait until it is in a running scene. */
    createNode(description?: NodeDescription): Node;
    /** Throws if no node has that name. */
    node(name: string): Node;
    /** Gives names to actions, as a scenario's "actions" does. */
    defineActions(actions: Record<string, Action>): void;
    /** A sprite frame, for `frame` and for Animate. */
    addFrame(name: string, options: { size: Pair; anchor?: Pair }): void;
    /** Runs a keyframe animation on the node. It waits at frame 0 until it is played. */
    createPlayer(name: string, node: Node | string, animation: Animation): Player;
    player(name: string): Player;

    pushScene(scene: Node | string, transition?: Transition): void;
    replaceScene(scene: Node | string, transition?: Transition): void;
    popScene(): void;
    popToRootScene(): void;

    /** Completes the present tick with no time passing. The first call plays tick 0, in which the first scene enters. */
    settle(): void;
    /** Plays one tick, or `count` ticks. */
    step(count?: number): void;
    /** Plays one tick of any length. */
    advance(seconds: number): void;
    pause(): void;
    resume(): void;
    setTimeScale(scale: number): void;
    /** From 0 up to 1. The generator is part of the hash and of snapshots. */
    random(): number;

    /** Sets the one handler of the CallFuncs, timers and player with that name. What it throws comes out of `step()`. */
    on(name: string, handler: ((event: WorldEvent) => void) | null): void;
    /** Sets the one function that is called in every tick, where a game would handle input. */
    onInput(handler: ((tick: number) => void) | null): void;
    /** Hears every event. Returns a function that stops that. */
    listen(listener: (event: WorldEvent) => void): () => void;

    /** 16 hexadecimal digits: the same as the C library's hash of the same world. */
    hash(): string;
    /** Saves the world with the names of its nodes and players, and with `data` of your own as JSON. */
    save(data?: unknown): Uint8Array;
    /** Returns that `data`. Handlers and named actions stay as they are. */
    restore(snapshot: Uint8Array): unknown;
    /** Frees its memory, which the garbage collector cannot. */
    destroy(): void;
}

type Side = "In" | "Out" | "InOut";
type Power = "Quadratic" | "Cubic" | "Quartic" | "Quintic" | "Circle";

export interface TweenedKey<Value> {
    frame: number;
    value: Value;
    /** The way to the next key. Four numbers are a Bézier curve's x1, y1, x2 and y2. Default: "linear". */
    ease?:
        | "linear"
        | "none"
        | `Ease${"Sine" | "Exponential" | "Elastic" | "Bounce" | "Back" | `${Power}Action`}${Side}`
        | readonly [number, number, number, number];
    /** Of an elastic easing. Default: 0.3. */
    period?: number;
}

/** With no `node`, a track changes the node that the animation runs on. */
export type Track = { node?: Node | string } & (
    | { property: "position" | "skew" | "anchor"; keys: readonly TweenedKey<Pair>[] }
    | { property: "rotation" | "scale"; keys: readonly TweenedKey<number | Pair>[] }
    | { property: "opacity" | "value"; keys: readonly TweenedKey<number>[] }
    | { property: "color"; keys: readonly TweenedKey<Triple>[] }
    | { property: "visible"; keys: readonly { frame: number; value: boolean }[] }
    | { property: "z_order"; keys: readonly { frame: number; value: number }[] }
    | { property: "frame" | "event"; keys: readonly { frame: number; value: string }[] }
);

/** There are 60 frames in a second. */
export interface Animation {
    tracks: readonly Track[];
    /** Named ranges: the first and the last frame of each. */
    clips?: Record<string, Pair>;
    /** The last frame. Default: that of the last key. */
    duration?: number;
}

export interface Player {
    readonly name: string;
    readonly state: {
        frame: number;
        start: number;
        end: number;
        duration: number;
        speed: number;
        playing: boolean;
        loop: boolean;
    };
    /** Plays a clip from its start, or all frames. */
    play(clip?: string, options?: { loop?: boolean }): this;
    pause(): this;
    resume(): this;
    pauseAt(frame: number): this;
    setSpeed(speed: number): this;
    destroy(): void;
}

export interface TraceOptions {
    /** Records its named nodes, its scene and its events. */
    world?: World;
    /** Gives every tick the world's hash. */
    hashes?: boolean;
    /** The name of your program. */
    host?: string;
    fps?: number;
    /** Standard names that you use for fields of your own, such as an "opacity" from 0 to 1. */
    own_fields?: readonly string[];
    /** Takes each line as it is made, so that a long trace need not stay in memory. */
    write?: (line: string) => void;
}

export type TraceValue = number | readonly number[] | string | boolean | null;

export interface TraceWriter {
    /** Sets standard fields or fields of your own. Only what has changed is written. */
    set(node: string, fields: Record<string, TraceValue>): void;
    remove(node: string): void;
    setScene(name: string | null): void;
    event(event: string, details?: Record<string, TraceValue>): void;
    /** Call it after `settle()` and after each step. With no world, the first call ends tick 0. */
    endTick(): void;
    /** Returns the whole trace, or "" if it has gone to `write`. */
    finish(): string;
}
