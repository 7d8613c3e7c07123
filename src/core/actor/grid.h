// The living actors by their positions, for one separation: a hashed grid that is kept up to date as they are pushed.
// Actors whose radii differ by more than a factor of two have cells of different sizes.
#ifndef OFS_ACTOR_GRID_H
#define OFS_ACTOR_GRID_H

#include "actor/system.h"

// What a search needs of a living actor. Bodies are numbered from 1, by team and then in order of joining.
typedef struct body {
    float_pair position;
    float radius;
    uint32_t next; // In its bucket.
} body;

// The rest, apart so that many bodies fit the cache.
typedef struct body_details {
    uint32_t previous;
    float mass;
    node_id node;
    uint8_t size_class;
    bool moved;
} body_details;

typedef struct size_class {
    double widest;
    double scale; // Cells in a unit of length.
    bool used;
} size_class;

typedef struct separation_grid {
    body *bodies;
    body_details *details;
    uint32_t *buckets;
    uint32_t end; // The number after the last body's.
    uint32_t bucket_mask;
    uint32_t class_count;
    size_class classes[SIZE_CLASS_COUNT];
    uint32_t scan_to;   // See ofs_next_overlap().
    uint64_t distances; // Not yet paid for.
} separation_grid;

// Also closes the gaps in the teams' member lists. False if memory has run out.
bool ofs_build_grid(ofs_world *world, separation_grid *grid);

void ofs_move_body(separation_grid *grid, uint32_t number, float_pair position);

// The first other body, from `from` on, that overlaps this one; or the grid's `end`. Begin each body's round at 1.
uint32_t ofs_next_overlap(separation_grid *grid, uint32_t number, uint32_t from);

#endif
