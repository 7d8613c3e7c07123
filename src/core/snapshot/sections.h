// The parts of a snapshot, in the order in which they come. Each is saved and loaded by one function.
//
// Only what cannot be derived is stored. Loading builds the rest as the running world would, and checks all that memory
// safety rests on, for a forged snapshot has a right checksum too. Any change to these bytes is a new format version.
#ifndef OFS_SNAPSHOT_SECTIONS_H
#define OFS_SNAPSHOT_SECTIONS_H

#include "action/access.h"
#include "scene/store.h"
#include "snapshot/archive.h"
#include "snapshot/tables.h"

void ofs_archive_user_functions(archive *archive);
void ofs_archive_frames(archive *archive);
void ofs_archive_nodes(archive *archive);
void ofs_archive_updates(archive *archive);
void ofs_archive_director(archive *archive);
void ofs_archive_action_handles(archive *archive);
void ofs_archive_exact(archive *archive);
void ofs_archive_engine(archive *archive);

// Version 2 ends with what version 1 has no place for. A world that has none of it is saved as version 1.
bool ofs_needs_additions(const ofs_world *world);
void ofs_archive_additions(archive *archive);

// Why the world cannot be saved, or NULL.
const char *ofs_unsavable_part(const ofs_world *world);

// The birth of a free slot, while loading.
#define UNBORN UINT64_MAX

// What those share.

// A registered function of that kind, or 0.
void ofs_archive_user_function(archive *archive, uint32_t *number, user_function_kind kind);

// NULL after a failure, which a second timer of that name on the node is.
const char *ofs_archive_timer_name(archive *archive, node_id id, const char *name);

// When a wakeup of the exact runner is set for, if it is set. It must have its order.
void ofs_archive_wakeup(archive *archive, pool_ref ref);

// What a running leaf of the exact runner captured. It must have its op.
void ofs_archive_captured(archive *archive, pool_ref leaf_ref);
void ofs_archive_running_leaf(archive *archive, pool_ref leaf_ref);
void ofs_archive_rewind_player(archive *archive, pool_ref instance_ref);

// A scene or a transition node that the director holds, or 0.
void ofs_archive_staged(archive *archive, node_id *id);
void ofs_archive_transition_def(archive *archive, ofs_transition_def *def);

// For what a node's `frame` can be.
static inline void archive_frame(archive *archive, uint32_t *frame) {
    archive_u32(archive, frame);
    if (!archive_check(archive, *frame <= archive->world->frames.frames.count, "a frame") && archive->loading) {
        *frame = 0;
    }
}

// Under `standard` no value is ever infinite or NaN.
static inline void archive_values(archive *archive, float *values, size_t count) {
    archive_floats(archive, values, count);
    if (archive->loading && archive->world->rules->exact) {
        bool finite = true;
        for (size_t i = 0; i < count; i++) {
            finite &= fabsf(values[i]) <= FLT_MAX;
        }
        archive_check(archive, finite, "a value");
    }
}

static inline void archive_value_pair(archive *archive, float_pair *pair) {
    archive_values(archive, &pair->x, 1);
    archive_values(archive, &pair->y, 1);
}

static inline void archive_orbit(archive *archive, bool *has_orbit, orbit_view *orbit) {
    archive_bool(archive, has_orbit);
    for (size_t row = 0; row < COUNT_OF(orbit->rows) && *has_orbit; row++) {
        archive_floats(archive, orbit->rows[row], COUNT_OF(orbit->rows[row]));
    }
    if (*has_orbit) {
        archive_pair(archive, &orbit->pivot);
    }
}

#endif
