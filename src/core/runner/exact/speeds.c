#include "runner/exact/speeds.h"

#include "runner/exact/instance.h"
#include "runner/playbacks.h"

// The Speeds that run inside one node's actions and have one tag. `header.references` counts them.
typedef struct nested_speeds {
    interned header;
    uint64_t key;
    pool_ref forks; // All of them, combined by exclusive or. Nearly always there is only one.
} nested_speeds;

static uint64_t key_for(node_id id, int32_t tag) {
    return (uint64_t)id << 32 | (uint32_t)tag;
}

static pool_ref find_group(const ofs_world *world, uint64_t key) {
    return intern_find(&world->exact->nested_speeds, &world->pool, intern_key_of(&key, sizeof key));
}

// 0 unless the instance is of a Speed that has a tag.
static uint64_t key_of(const ofs_world *world, pool_ref ref) {
    const instance *self = instance_at(world, ref);
    const program *action = program_at(world, self->action);
    const action_shape *shape = shape_of(world, action);
    return shape->kind == KIND_SPEED && shape->tag_at ? key_for(self->owner, tag_of(shape, action)) : 0;
}

void ofs_note_fork_started(ofs_world *world, pool_ref fork) {
    const uint64_t key = key_of(world, fork);
    if (!key) {
        return;
    }
    pool_ref ref = find_group(world, key);
    if (!ref) {
        ref = ofs_intern_add(&world->exact->nested_speeds, &world->pool, intern_key_of(&key, sizeof key),
                             sizeof(nested_speeds));
    }
    if (reserved_or_halt(world, ref)) {
        nested_speeds *group = pool_at(&world->pool, ref);
        group->forks = group->header.references++ ? group->forks ^ fork : fork;
    }
}

void ofs_note_fork_ended(ofs_world *world, pool_ref fork) {
    const uint64_t key = key_of(world, fork);
    pool_ref ref = key ? find_group(world, key) : 0;
    if (!ref) {
        return;
    }
    nested_speeds *group = pool_at(&world->pool, ref);
    group->forks ^= fork;
    if (--group->header.references == 0) {
        ofs_intern_remove(&world->exact->nested_speeds, &world->pool, ref, sizeof *group);
    }
}

// The forks of the instances from `first` on. Those of one instance come before their own forks.
static pool_ref search_forks(ofs_world *world, pool_ref first, uint64_t key) {
    pool_ref found = 0;
    for (pool_ref ref = first; ref && !found; ref = instance_at(world, ref)->siblings.next) {
        const pool_ref forks = instance_at(world, ref)->forks;
        count_turns(world, 2);
        found = forks;
        while (found && key_of(world, found) != key) {
            found = instance_at(world, found)->siblings.next;
        }
        found = found ? found : search_forks(world, forks, key);
    }
    return found;
}

// Whole actions come before their parts.
static pool_ref find_speed(ofs_world *world, node_id id, int32_t tag) {
    const uint64_t key = key_for(id, tag);
    const tag_group *whole = ofs_find_tag_group(world, id, tag);
    for (const run_record *record = whole ? run_record_at(world, whole->first) : NULL; record;
         record = run_record_at(world, record->same_tag.next)) {
        count_turns(world, 1);
        if (key_of(world, record->run) == key) {
            return record->run;
        }
    }
    pool_ref ref = find_group(world, key);
    if (!ref) {
        return 0;
    }
    const nested_speeds *group = pool_at(&world->pool, ref);
    return group->header.references == 1 ? group->forks : search_forks(world, exact_node_at(world, id)->actions, key);
}

void ofs_exact_set_tagged_speed(ofs_world *world, node_id id, int32_t tag, double speed) {
    pool_ref ref = find_speed(world, id, tag);
    if (ref) {
        ofs_exact_set_run_speed(world, ref, speed);
    }
}
