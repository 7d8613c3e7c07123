// The handles of actions: autoreleased ones, and kept ones.
#include "action/access.h"

#include <offstage/action.h>

// Set in the place of a kept action's handle.
#define KEPT_BIT 0x80000000U

enum {
    RECENT_BITS = 12,
    RECENT_COUNT = 1 << RECENT_BITS,
    ENTRIES_FOR_HASH = 8,
    PLACE_IN_RECENT = 0xFFFFFF, // The bits above it are more of the hash.
    PROGRAMS_BEFORE_SHARING = 64,
    RELEASES_AHEAD = 16,
    SPARE_ROOM = 1 << 14, // In the autorelease pool, so that a steady game does not allocate.
};

void ofs_action_store_destroy(ofs_world *world) {
    ofs_release(&world->def.allocator, world->actions->recent, RECENT_COUNT * sizeof(uint32_t));
    ofs_shrink_autorelease_pool(&world->actions->autoreleased, &world->def.allocator, 0);
    ARRAY_FREE(&world->def.allocator, world->actions->kept);
    ARRAY_FREE(&world->def.allocator, world->actions->shapes.buckets);
}

void ofs_drain_autorelease_pool(ofs_world *world) {
    action_store *store = world->actions;
    autorelease_pool *pool = &store->autoreleased;
    const size_t room = 2 * (size_t)pool->count + SPARE_ROOM;
    while (pool->count) {
        if (pool->count > RELEASES_AHEAD) {
            prefetch(program_at(world, *autoreleased_at(pool, pool->count - RELEASES_AHEAD)));
        }
        action_release(world, *autoreleased_at(pool, --pool->count));
    }
    ofs_shrink_autorelease_pool(pool, &world->def.allocator, room);
    store->epoch++;
    store->first_failure.status = OFS_OK;
}

static uint64_t hash_spec(const action_spec *spec) {
    uint64_t values = float_bits(&spec->value[0]) | (uint64_t)float_bits(&spec->value[1]) << 32;
    uint64_t others = (spec->child[0] | (uint64_t)spec->child[1] << 32) + ((uint64_t)spec->type << 24);
    uint64_t hash = lanes_to_bits(spec->number) + values * 0xC2B2AE3D27D4EB4FU + others * 0xD6E8FEB86659FD93U;
    return (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
}

// A game often gives many nodes equal actions in one step. Those that this finds become one program. A hash has several
// entries, newest first, because a leaf that is missed makes every action around it a new one too.
static pool_ref find_or_make(ofs_world *world, const action_spec *spec) {
    const action_store *store = world->actions;
    const uint32_t count = store->autoreleased.count;
    uint64_t hash = hash_spec(spec);
    uint32_t *entries = &store->recent[(hash >> (64 - RECENT_BITS)) / ENTRIES_FOR_HASH * ENTRIES_FOR_HASH];
    uint32_t check = (uint32_t)(hash >> 16) & ~(uint32_t)PLACE_IN_RECENT;
    for (int i = 0; i < ENTRIES_FOR_HASH; i++) {
        uint32_t place = entries[i] ^ check;
        pool_ref found = place < count ? *autoreleased_at(&store->autoreleased, place) : 0;
        if (found && ofs_program_matches(world, program_at(world, found), spec)) {
            action_retain(world, found);
            return found;
        }
    }
    uint32_t kept[ENTRIES_FOR_HASH - 1];
    memcpy(kept, entries, sizeof kept);
    memcpy(entries + 1, kept, sizeof kept);
    entries[0] = check | (count & PLACE_IN_RECENT);
    return ofs_new_program(world, spec, NULL, 0);
}

_Static_assert(AUTORELEASED_PER_PAGE % PROGRAMS_BEFORE_SHARING == 0, "a full page must be noticed");

// Makes room for PROGRAMS_BEFORE_SHARING more autoreleased programs.
OUT_OF_LINE static bool make_room(ofs_world *world) {
    action_store *store = world->actions;
    if (!store->recent && store->autoreleased.count >= PROGRAMS_BEFORE_SHARING) {
        if (!(store->recent = ofs_allocate(&world->def.allocator, RECENT_COUNT * sizeof(uint32_t)))) {
            return false;
        }
        memset(store->recent, 0, RECENT_COUNT * sizeof(uint32_t));
    }
    return ofs_reserve_autorelease_pool(&store->autoreleased, &world->def.allocator);
}

pool_ref ofs_make_action(ofs_world *world, const action_spec *spec, const void *list) {
    if (UNLIKELY(world_status(world))) {
        return 0;
    }
    autorelease_pool *autoreleased = &world->actions->autoreleased;
    if (autoreleased->count % PROGRAMS_BEFORE_SHARING == 0 && !make_room(world)) {
        ofs_refuse_for_memory(world);
        return 0;
    }
    count_turns(world, 4);
    // Even a program that was found takes a new place, so that handles do not depend on what is shared.
    pool_ref ref = world->actions->recent && !list ? find_or_make(world, spec) : ofs_new_program(world, spec, list, 0);
    *autoreleased_at(autoreleased, autoreleased->count) = ref;
    autoreleased->count += ref != 0;
    return ref;
}

void ofs_note_failed_builder(ofs_world *world) {
    if (world && !world->actions->first_failure.status) {
        world->actions->first_failure = world->error;
    }
}

static kept_action *find_kept(const ofs_world *world, ofs_action handle) {
    uint32_t place = ((uint32_t)handle.id ^ KEPT_BIT) - 1;
    kept_action *kept = place < world->actions->kept.count ? &world->actions->kept.items[place] : NULL;
    return kept && kept->action && action_handle(world, kept->generation, place | KEPT_BIT).id == handle.id ? kept
                                                                                                            : NULL;
}

pool_ref ofs_open_kept_action(ofs_world *world, ofs_action handle) {
    const action_store *store = world->actions;
    const kept_action *kept = find_kept(world, handle);
    if (kept) {
        return kept->action;
    }
    if (handle.id) {
        ofs_refuse(world, OFS_ERROR_HANDLE,
                   "the action is stale or of another world: a handle lasts until the next step ends, unless it is "
                   "from ofs_action_keep()");
    } else if (store->first_failure.status) {
        world->error = store->first_failure;
    } else {
        ofs_refuse(world, OFS_ERROR_HANDLE, "the action is null");
    }
    return 0;
}

ofs_action ofs_keep_program(ofs_world *world, pool_ref ref) {
    if (!ref) {
        return built(world, 0);
    }
    action_store *store = world->actions;
    if (!store->first_vacant) {
        if (!ARRAY_PUSH(&world->def.allocator, store->kept, (kept_action){0})) {
            ofs_refuse_for_memory(world);
            return built(world, 0);
        }
        store->first_vacant = store->kept.count;
    }
    uint32_t place = store->first_vacant - 1;
    kept_action *kept = &store->kept.items[place];
    store->first_vacant = kept->next_vacant;
    *kept = (kept_action){ref, kept->generation + 1, 0};
    action_retain(world, ref);
    return action_handle(world, kept->generation, place | KEPT_BIT);
}

ofs_action ofs_action_keep(ofs_world *world, ofs_action handle) {
    return ofs_keep_program(world, open_action(world, handle));
}

ofs_status ofs_action_release(ofs_world *world, ofs_action handle) {
    kept_action *kept = world ? find_kept(world, handle) : NULL;
    if (!kept) {
        return ofs_refuse(world, OFS_ERROR_HANDLE,
                          "only a handle from ofs_action_keep() can be released, and only once");
    }
    action_release(world, kept->action);
    kept->action = 0;
    kept->next_vacant = world->actions->first_vacant;
    world->actions->first_vacant = (uint32_t)(kept - world->actions->kept.items) + 1;
    return OFS_OK;
}
