// The core's lists of actions, transitions, profiles and hooks.

// In the order of ofs_param_kind.
const PARAM_KINDS = ["numbers", "whole", "flag", "points", "action", "actions", "node", "frames", "callback"];

// `find(0)`, `find(1)` and so on give addresses, and then 0.
function listOf(find, read) {
    const items = [];
    for (let address = find(0); address; address = find(items.length)) {
        items.push(read(address));
    }
    return items;
}

export function readCatalogue(core) {
    const readParam = address => {
        const param = core.read("ofs_param_info", address);
        return { ...param, kind: PARAM_KINDS[param.kind] };
    };
    const readAction = address => {
        const { name, summary, params, param_count: count } = core.read("ofs_action_info", address);
        return { name, summary, params: core.getList("U", params, count).map(readParam) };
    };
    return {
        actions: listOf(core.exports.ofs_catalogue_action, readAction),
        transitions: listOf(core.exports.ofs_catalogue_transition, address =>
            core.read("ofs_transition_info", address),
        ),
        profiles: listOf(core.exports.ofs_profile_name, address => core.string(address)),
        hooks: listOf(core.exports.ofs_hook_name, address => core.string(address)),
    };
}
