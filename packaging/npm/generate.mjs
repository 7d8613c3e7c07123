// Writes what the package takes from the core: its version, and the types of its actions and transitions.
// Usage: node generate.mjs PACKAGE_FOLDER
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const folder = resolve(process.argv[2]);
const { loadCore } = await import(pathToFileURL(join(folder, "src/core.js")).href);
const { readCatalogue } = await import(pathToFileURL(join(folder, "src/catalogue.js")).href);
const core = await loadCore();
const { actions, transitions, profiles } = readCatalogue(core);

const TYPES = {
    flag: "boolean",
    points: "readonly (readonly [number, number])[]",
    action: "Action",
    actions: "readonly Action[]",
    node: "Node | string",
    frames: "readonly string[]",
    callback: "string",
};

function numbersType({ least, most }) {
    const counts = Array.from({ length: most - least + 1 }, (_, i) => least + i);
    return counts
        .map(count => (count === 1 ? "number" : `readonly [${Array(count).fill("number").join(", ")}]`))
        .join(" | ");
}

function actionType({ name, summary, params }) {
    const members = params.map(
        param => `${param.name}${param.optional ? "?" : ""}: ${TYPES[param.kind] ?? numbersType(param)}`,
    );
    return `/** ${summary} */\nexport interface ${name} { type: "${name}"; ${[...members, "tag?: number"].join("; ")} }\n`;
}

function transitionType({ name, takes_orientation, takes_color, takes_backwards }) {
    const members = [
        takes_orientation && `orientation?: "left" | "right" | "up" | "down"`,
        takes_color && "color?: readonly [number, number, number]",
        takes_backwards && "backwards?: boolean",
    ];
    return `{ ${[`type: "${name}"`, "duration: number", ...members.filter(Boolean)].join("; ")} }`;
}

const union = items => items.map(item => `\n    | ${item}`).join("");
writeFileSync(
    join(folder, "src/catalogue.d.ts"),
    `// Generated from the core's catalogue.
import type { Node } from "./index.js";

export type Profile =${union(profiles.map(name => `"${name}"`))};

/** An action as a scenario has it, or a name that was given to \`defineActions()\`. */
export type Action =${union(["string", ...actions.map(({ name }) => name)])};

export type Transition =${union(transitions.map(transitionType))};

${actions.map(actionType).join("\n")}`,
);

const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
manifest.version = core.string(core.exports.ofs_version());
writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
