// Tests of the installed package. `run` in this folder starts them.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load, OffstageError } from "offstage";
import { play } from "./play.mjs";

const { OFFSTAGE, SOURCE } = process.env;
const SCENARIOS = join(SOURCE, "fixtures/scenarios");
const NOT_IN_PACKAGE = /"(commands|atlases|animations|archetypes|add|load_texture|record|inputs|seed)"/;
const PROFILES = ["standard", "cocos2d-x-3.17", "cocos2d-x-1.0"];
const MOVE = { type: "MoveBy", duration: 1, by: [60, 0] };
const offstage = await load();

function command(...words) {
    return spawnSync(OFFSTAGE, words, { encoding: "utf8" });
}

function worldWith(...children) {
    const world = offstage.createWorld();
    world.pushScene(world.createScene({ name: "stage", children }));
    return world;
}

// Each profile takes its share of the scenarios.
for (const [turn, profile] of PROFILES.entries()) {
    test(`scenarios have the C library's hashes and traces under ${profile}`, () => {
        let compared = 0;
        const paths = readdirSync(SCENARIOS)
            .filter(name => name.endsWith(".json"))
            .map(name => join(SCENARIOS, name));
        for (const path of paths.filter((_, i) => i % PROFILES.length === turn)) {
            const text = readFileSync(path, "utf8");
            if (
                !NOT_IN_PACKAGE.test(text) &&
                !command("run", path, "--profile", profile, "--hashes", "-o", "c.jsonl").status
            ) {
                const trace = play(offstage, JSON.parse(text), profile);
                const hashesIn = lines => lines.match(/"hash":"\w+"/g);
                writeFileSync("js.jsonl", trace);
                const { status, stdout, stderr } = command("diff", "js.jsonl", "c.jsonl");
                assert.equal(status, 0, `${path}: ${stdout}${stderr}`);
                assert.deepEqual(hashesIn(trace), hashesIn(readFileSync("c.jsonl", "utf8")), path);
                compared++;
            }
        }
        assert.ok(compared >= 50, `only ${compared} scenarios were compared`);
    });
}

test("the README's examples print what they say", () => {
    const readme = readFileSync("node_modules/offstage/README.md", "utf8");
    const code = [...readme.matchAll(/```js\n(.*?)```/gs)].map(match => match[1]).join("");
    writeFileSync("readme.mjs", `${code}\n(await import("node:fs")).writeFileSync("run.jsonl", text);`);
    const promised = [...code.matchAll(/^(?:console|world\.step).* \/\/ (.*)/gm)].map(match => match[1]);
    assert.deepEqual(execFileSync(process.execPath, ["readme.mjs"], { encoding: "utf8" }).trim().split("\n"), promised);
    assert.equal(command("view", "run.jsonl", "-o", "run.html").status, 0);
    assert.equal(command("--version").stdout.includes(offstage.version), true);
});

test("a snapshot goes on in another module as the world does", async () => {
    const world = worldWith({
        name: "hero",
        run: [{ type: "Sequence", actions: [MOVE, { type: "CallFunc", name: "end" }] }],
    });
    const keys = [
        { frame: 0, value: 0, ease: [0.2, 0, 0.3, 1] },
        { frame: 50, value: 255 },
    ];
    world.createPlayer("fade", "hero", { tracks: [{ property: "opacity", keys }] }).play(undefined, { loop: true });
    world.step(20);
    const bytes = readFileSync("node_modules/offstage/src/offstage.wasm");
    const copy = (await load(bytes)).createWorld({ profile: "cocos2d-x-2.2" });
    assert.throws(() => copy.restore(world.save().subarray(0, 99)), { code: "format" });
    copy.restore(world.save());
    const ended = [];
    for (const each of [world, copy]) {
        each.on("end", () => ended.push([each.tick, each.random(), each.player("fade").state.frame]));
        each.step(50);
    }
    assert.deepEqual([ended.length, ended[0][0], ended[1]], [2, 60, ended[0]]);
    assert.deepEqual([copy.hash(), copy.node("hero").state.x], [world.hash(), 60]);
    assert.deepEqual(copy.save(), world.save());
});

test("a writer with no world gives a trace of any objects", () => {
    const trace = offstage.createTrace({ fps: 30, own_fields: ["opacity"] });
    for (const heat of [0.1, 0.1, NaN]) {
        trace.set("oven", { x: 0, heat, opacity: 0.5 });
        trace.endTick();
    }
    trace.event("ding", { node: "oven" });
    trace.remove("oven");
    trace.endTick();
    const text = trace.finish();
    assert.deepEqual(text.trimEnd().split("\n").slice(1), [
        '{"tick":0,"nodes":{"oven":{"heat":0.1,"opacity":0.5}}}',
        '{"tick":2,"nodes":{"oven":{"heat":"NaN"}}}',
        '{"tick":3,"nodes":{"oven":null},"events":[{"event":"ding","node":"oven"}]}',
        '{"end":3}',
    ]);
    writeFileSync("oven.jsonl", text);
    assert.equal(command("diff", "oven.jsonl", "oven.jsonl").status, 0);
});

test("refusals name the place and the cause, and leave nothing behind", () => {
    const world = worldWith({ name: "hero" });
    world.defineActions({ loop: { type: "Repeat", times: 2, action: "loop" } });
    const hero = world.node("hero");
    for (const [attempt, message] of [
        [
            () => hero.run({ type: "Sequence", actions: [MOVE, { type: "MoveBy", duration: 1 }] }),
            /actions\[1\]: MoveBy needs "by"/,
        ],
        [() => hero.run({ ...MOVE, by: ["1", 2] }), /action.by: must be a finite number/],
        [() => hero.run({ ...MOVE, duration: -1 }), /duration/],
        [() => hero.run({ ...MOVE, bye: 1 }), /unknown key "bye"/],
        [() => hero.run("loop"), /contains itself/],
        [() => hero.set({ opacity: 256 }), /from 0 to 255/],
        [() => hero.add({ name: "hat", children: [{ name: "hero" }] }), /must be a new name/],
        [() => hero.attach(offstage.createWorld().createNode()), /node of this world/],
        [() => offstage.createWorld({ fps: 0 }), /fps/],
    ]) {
        assert.throws(attempt, error => error instanceof OffstageError && message.test(error.message), String(message));
    }
    assert.deepEqual([world.nodes.map(({ name }) => name), hero.state.actions], [["stage", "hero"], 0]);
    hero.destroy();
    assert.throws(() => hero.state, { code: "handle" });
    world.destroy();
    assert.throws(() => world.step(), /destroyed/);
});

test("an exception in a handler comes out of the step, and the world goes on", () => {
    const world = worldWith({ name: "hero", run: [MOVE] });
    world.node("hero").schedule("boom", { interval: 0.5, repeat: 0 }).schedule("later", { interval: 0.5, repeat: 0 });
    let later = 0;
    world.on("boom", () => world.step());
    world.on("later", ({ node }) => (later = node.state.x));
    assert.throws(() => world.step(60), { code: "state" });
    assert.deepEqual([world.tick, later], [30, 30]);
    world.step(30);
    assert.equal(world.node("hero").state.x, 60);
});

test("a large world makes the memory grow", () => {
    const world = worldWith(...Array.from({ length: 30000 }, (_, i) => ({ position: [i, 0], run: [MOVE] })));
    world.step(60);
    assert.equal(world.scene.children.at(-1).state.x, 30059);
    world.destroy();
});
