// The package's entry. index.d.ts describes its API.
import { readCatalogue } from "./catalogue.js";
import { loadCore } from "./core.js";
import { readDefaults, TraceWriter } from "./trace.js";
import { World } from "./world.js";

export { OffstageError } from "./core.js";

export async function load(source) {
    const core = await loadCore(source);
    const catalogue = readCatalogue(core);
    const empty = new World(core, catalogue, {});
    const defaults = readDefaults(empty);
    empty.destroy();
    const { ofs_sin: sin, ofs_cos: cos, ofs_tan: tan, ofs_atan2: atan2, ofs_pow: pow } = core.exports;
    return {
        version: core.string(core.exports.ofs_version()),
        math: { sin, cos, tan, atan2, pow },
        createWorld: (options = {}) => new World(core, catalogue, options),
        createTrace: (options = {}) => new TraceWriter(defaults, options),
    };
}
