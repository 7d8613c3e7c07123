#include "action/sharing.h"

static void add_to_bucket(ofs_world *world, pool_ref ref) {
    program *action = program_at(world, ref);
    pool_ref *bucket = bucket_for(world->actions, action->hash);
    action->next_in_bucket = *bucket;
    *bucket = ref;
}

bool ofs_reserve_sharing(ofs_world *world) {
    action_store *store = world->actions;
    if (store->shared_count < store->bucket_count / 2) {
        return true;
    }
    pool_ref *old = store->buckets;
    uint32_t old_count = store->bucket_count;
    uint32_t count = old_count ? 2 * old_count : 64;
    pool_ref *buckets = ofs_allocate(&world->def.allocator, count * sizeof *buckets);
    if (!buckets) {
        return false;
    }
    store->buckets = memset(buckets, 0, count * sizeof *buckets);
    store->bucket_count = count;
    for (uint32_t i = 0; i < old_count; i++) {
        while (old[i]) {
            pool_ref ref = old[i];
            old[i] = program_at(world, ref)->next_in_bucket;
            add_to_bucket(world, ref);
        }
    }
    ofs_release(&world->def.allocator, old, old_count * sizeof *old);
    return true;
}

void ofs_share_action(ofs_world *world, pool_ref ref) {
    program_at(world, ref)->hash = hash_spec(&program_at(world, ref)->spec);
    add_to_bucket(world, ref);
    world->actions->shared_count++;
}

void ofs_unshare_action(ofs_world *world, pool_ref ref) {
    pool_ref *link = bucket_for(world->actions, program_at(world, ref)->hash);
    while (*link != ref) {
        link = &program_at(world, *link)->next_in_bucket;
    }
    *link = program_at(world, ref)->next_in_bucket;
    world->actions->shared_count--;
}
