// How much a world holds.
#include "scene/store.h"
#include "scene/updates.h"

size_t ofs_world_node_slots(const ofs_world *world) {
    return world ? world->nodes->count : 0;
}

size_t ofs_world_update_count(const ofs_world *world) {
    size_t count = 0;
    for (uint32_t i = 0; world && i < world->updates->entries.count; i++) {
        count += world->updates->entries.items[i].node != 0;
    }
    return count;
}
