// Saving and restoring a world. The core has no names, so they travel in the bytes that a snapshot keeps for its host.
import { OffstageError } from "./core.js";
import { Player } from "./player.js";

const MARK = "offstage.js 1\n";

export function saveWorld(world, data) {
    const { core } = world;
    const names = {
        nodes: [...world.names].map(([handle, name]) => [name, String(handle)]),
        players: [...world.players].map(([name, { handle }]) => [name, String(handle)]),
        callbacks: world.callbacks.names,
        data,
    };
    const host = new TextEncoder().encode(MARK + JSON.stringify(names));
    return core.scoped(() => {
        const result = core.newList("U", [0, 0]);
        world.call(core.exports.ofs_world_save, host, host.length, result, result + 4);
        return core.bytes(...core.getList("U", result, 2)).slice();
    });
}

// A snapshot that a C program saved has no names.
function readNames(core, address, size) {
    const info = core.newStructs("ofs_snapshot_info", [{}]);
    const problem = core.exports.ofs_snapshot_read(address, size, info, core.layouts.ofs_snapshot_info.size);
    if (problem) {
        throw new OffstageError("format", core.string(problem));
    }
    const { host, host_size: hostSize } = core.read("ofs_snapshot_info", info);
    const text = new TextDecoder().decode(core.bytes(host, hostSize));
    return text.startsWith(MARK) ? JSON.parse(text.slice(MARK.length)) : { nodes: [], players: [], callbacks: [] };
}

export function restoreWorld(world, snapshot) {
    const { core } = world;
    if (!(snapshot instanceof Uint8Array)) {
        throw new OffstageError("argument", "a snapshot must be a Uint8Array");
    }
    const { nodes, players, data } = core.scoped(() => {
        const address = core.newBytes(snapshot);
        const names = readNames(core, address, snapshot.length);
        names.callbacks.forEach(name => world.callbacks.register(name));
        world.call(core.exports.ofs_world_restore, address, snapshot.length);
        return names;
    });
    world.names = new Map(nodes.map(([name, handle]) => [BigInt(handle), name]));
    world.handles = new Map(nodes.map(([name, handle]) => [name, BigInt(handle)]));
    world.players = new Map(players.map(([name, handle]) => [name, new Player(world, name, BigInt(handle))]));
    return data;
}
