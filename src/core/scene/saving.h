// Saving and loading the nodes, their frames and their updates.
#ifndef OFS_SCENE_SAVING_H
#define OFS_SCENE_SAVING_H

#include "runtime/tables.h"
#include "scene/store.h"

// Sections of a snapshot.
void ofs_archive_frames(archive *archive);
void ofs_archive_nodes(archive *archive);
void ofs_archive_updates(archive *archive);

// The birth of a free slot, while loading.
#define UNBORN UINT64_MAX

// A node that is alive, or 0. In a hash it is the node's place in the order of creation.
void ofs_archive_node(archive *archive, node_id *id);

// For what a node's `frame` can be.
static inline void archive_frame(archive *archive, uint32_t *frame) {
    archive_u32(archive, frame);
    if (!archive_check(archive, *frame <= archive->world->frames->frames.count, "a frame") && archive->loading) {
        *frame = 0;
    }
}

// Under `standard` no value is ever infinite or NaN.
static inline void archive_values(archive *archive, float *values, size_t count) {
    archive_floats(archive, values, count);
    if (archive->loading && archive->world->rules->finite_values) {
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
