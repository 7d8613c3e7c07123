// Building actions and transitions from the form that they have in a scenario.
import { BYTE, INT32, refuse, toFlag, toIndex, toList, toNumber, toNumbers, toObject } from "./arguments.js";

const MAX_DEPTH = 1000;
const ORIENTATIONS = ["left", "right", "up", "down"];

function typeOf(place, object, infos, noun) {
    const type = Object.entries(object ?? {}).find(([key]) => key.toLowerCase() === "type")?.[1];
    const names = infos.map(({ name }) => name);
    return type === undefined ? refuse(place, 'must be an object with a "type"') : toIndex(place, type, names, noun);
}

// One for each action that is run, inside core.scoped().
export class ActionBuilder {
    built = new Map(); // Named actions are built once. One that is being built is null.
    depth = 0;

    constructor(world) {
        this.world = world;
        this.core = world.core;
    }

    build(place, action) {
        if (++this.depth > MAX_DEPTH) {
            refuse("action", `actions can be nested at most ${MAX_DEPTH} deep`);
        }
        const handle = typeof action === "string" ? this.buildNamed(place, action) : this.buildObject(place, action);
        this.depth--;
        return handle;
    }

    buildNamed(place, name) {
        if (!this.world.namedActions.has(name)) {
            refuse(place, `unknown named action ${JSON.stringify(name)}`);
        }
        if (!this.built.has(name)) {
            this.built.set(name, null);
            this.built.set(name, this.build(name, this.world.namedActions.get(name)));
        }
        return this.built.get(name) ?? refuse(place, `the action ${JSON.stringify(name)} contains itself`);
    }

    buildObject(place, object) {
        const { world, core } = this;
        const type = typeOf(place, object, world.catalogue.actions, "action type");
        const { params } = world.catalogue.actions[type];
        const action = toObject(place, object, ["type", "tag", ...params.map(({ name }) => name)]);
        const args = params.map(param => {
            if (action[param.name] !== undefined) {
                return this.argumentOf(`${place}.${param.name}`, action[param.name], param);
            }
            return param.optional ? {} : refuse(place, `${action.type} needs "${param.name}"`);
        });
        const handle = world.make(
            place,
            core.exports.ofs_catalogue_build,
            type,
            core.newStructs("ofs_arg", args),
            args.length,
        );
        return action.tag === undefined
            ? handle
            : world.make(place, core.exports.ofs_tagged, toNumber(`${place}.tag`, action.tag, INT32), handle);
    }

    argumentOf(place, value, { kind, least, most }) {
        const listed = (member, type, items) => ({ count: items.length, [member]: this.core.newList(type, items) });
        const each = convert => toList(place, value).map((item, i) => convert(`${place}[${i}]`, item));
        switch (kind) {
            case "flag":
                return listed("numbers", "d", [toFlag(place, value)]);
            case "points":
                return listed("numbers", "d", each((at, point) => toNumbers(at, point, 2, 2)).flat());
            case "action":
                return listed("actions", "L", [this.build(place, value)]);
            case "actions":
                return listed(
                    "actions",
                    "L",
                    each((at, action) => this.build(at, action)),
                );
            case "node":
                return { count: 1, node: this.world.handleOf(place, value) };
            case "frames":
                return listed("names", "s", toList(place, value));
            case "callback":
                return listed("names", "s", [this.world.callbacks.register(value)]);
            default:
                return listed("numbers", "d", toNumbers(place, value, least, most));
        }
    }
}

// The address of its def, or 0 for no transition. Call it inside core.scoped().
export function newTransition({ core, catalogue }, transition) {
    if (transition === undefined) {
        return 0;
    }
    const type = typeOf("transition", transition, catalogue.transitions, "transition");
    const extras = ["orientation", "color", "backwards"].filter(key => catalogue.transitions[type][`takes_${key}`]);
    const { duration, orientation, color, backwards } = toObject("transition", transition, [
        "type",
        "duration",
        ...extras,
    ]);
    return core.newDef("ofs_transition_def", core.exports.ofs_transition_def_init, {
        type,
        duration: toNumber("transition.duration", duration),
        orientation: orientation && 1 + toIndex("transition", orientation, ORIENTATIONS, "orientation"),
        color: color && toNumbers("transition.color", color, 3, 3, BYTE),
        backwards: toFlag("transition.backwards", backwards ?? false),
    });
}
