// Plays a scenario through the package's API. Compiling it checks the package's types.
import type { Action, NodeDescription, Offstage, Profile, Properties, Transition, World } from "offstage";

type Command = { tick: number; node: string } & (
    | { do: "run"; action: Action }
    | { do: "stop"; tag: number }
    | { do: "set_speed"; tag: number; speed: number }
    | { do: "remove"; cleanup?: boolean }
    | { do: "attach"; parent: string }
    | { do: "time_scale"; scale: number }
    | { do: "push_scene" | "replace_scene"; scene: string; transition?: Transition }
    | { do: "schedule"; name: string; interval: number; delay?: number; repeat?: number }
    | { do: "unschedule"; name: string }
    | { do: "stop_all" | "pause" | "resume" | "pop_scene" | "pop_to_root_scene" | "pause_director" | "resume_director" }
    | ({ do: "set" } & Properties)
);

export interface Scenario {
    ticks: number;
    fps?: number;
    size?: [number, number];
    actions?: Record<string, Action>;
    scenes: NodeDescription[];
    timeline?: Command[];
}

// @ts-expect-error: MoveBy needs "by".
export const incomplete: Action = { type: "MoveBy", duration: 1 };
// @ts-expect-error: only the flips have an orientation.
export const misplaced: Transition = { type: "Fade", duration: 1, orientation: "up" };

function perform(world: World, command: Command): unknown {
    switch (command.do) {
        case "run":
            return world.node(command.node).run(command.action);
        case "stop":
            return world.node(command.node).stop(command.tag);
        case "stop_all":
            return world.node(command.node).stopAll();
        case "set_speed":
            return world.node(command.node).setSpeed(command.tag, command.speed);
        case "pause":
        case "resume":
            return world.node(command.node)[command.do]();
        case "remove":
            return world.node(command.node).remove({ cleanup: command.cleanup });
        case "attach":
            return world.node(command.node).attach(command.parent);
        case "schedule": {
            const { interval, delay, repeat } = command;
            return world.node(command.node).schedule(command.name, { interval, delay, repeat });
        }
        case "unschedule":
            return world.node(command.node).unschedule(command.name);
        case "set": {
            const { tick: _tick, do: _do, node, ...properties } = command;
            return world.node(node).set(properties);
        }
        case "time_scale":
            return world.setTimeScale(command.scale);
        case "push_scene":
            return world.pushScene(command.scene, command.transition);
        case "replace_scene":
            return world.replaceScene(command.scene, command.transition);
        case "pop_scene":
            return world.popScene();
        case "pop_to_root_scene":
            return world.popToRootScene();
        case "pause_director":
            return world.pause();
        case "resume_director":
            return world.resume();
    }
}

// Gives the trace, with hashes.
export function play(offstage: Offstage, scenario: Scenario, profile: Profile): string {
    const world = offstage.createWorld({ profile, fps: scenario.fps, size: scenario.size });
    world.defineActions(scenario.actions ?? {});
    world.onInput(tick => {
        if (tick === 0) {
            world.pushScene(scenario.scenes.map(scene => world.createScene(scene))[0]);
        }
        scenario.timeline?.filter(command => command.tick === tick).forEach(command => perform(world, command));
    });
    const trace = offstage.createTrace({ world, hashes: true });
    for (world.settle(), trace.endTick(); world.tick < scenario.ticks; trace.endTick()) {
        world.step();
    }
    const text = trace.finish();
    world.destroy();
    return text;
}
