// The core has no list of the settings that a profile lacks, so commands are tried at load on a spare world.
#include "scenario/loader.h"

static void do_nothing(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    (void)call;
    (void)context;
}

static bool make_spare_world(dry_run *dry_run, const ofs_world_def *def) {
    if (ofs_world_create(def, &dry_run->world)) {
        return false;
    }
    ofs_world *world = dry_run->world;
    ofs_node scene = ofs_scene_create(world);
    dry_run->node = ofs_node_create(world);
    return dry_run->node.id && !ofs_world_register_callback(world, HANDLER_CALLBACK, do_nothing, NULL) &&
           !ofs_director_push(world, scene, NULL) && !ofs_world_settle(world);
}

void ofs_run_dry(loader *loader, const cJSON *item, dry_run_fn *attempt, const void *operands) {
    const ofs_scenario *scenario = loader->scenario;
    dry_run *dry_run = &loader->dry_run;
    // What cannot be postponed is about to be performed anyway.
    if (!loader->may_postpone || loader->form_only || !json_is_ok(loader->document) ||
        !enough_memory(loader, dry_run->world || make_spare_world(dry_run, &scenario->def))) {
        return;
    }
    ofs_status status = attempt(dry_run->world, dry_run->node, operands);
    if (status == OFS_ERROR_UNSUPPORTED || status == OFS_ERROR_ARGUMENT || status == OFS_ERROR_MEMORY) {
        ofs_json_fault(loader->document, item, status, "%s", ofs_world_error(dry_run->world));
    }
}
