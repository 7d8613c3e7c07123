// Finding or making the shape of a spec (shape.c), checking it (check.c) and measuring it (measure.c).
#ifndef OFS_ACTION_SHAPE_H
#define OFS_ACTION_SHAPE_H

#include "action/access.h"
#include "action/catalogue.h"

// Checks the spec, and returns its shape with a reference for the caller; or 0, with a refusal noted. `facts` is
// FACT_OBJECT or 0.
pool_ref ofs_shape_for(ofs_world *world, const action_spec *spec, const void *list, unsigned facts);
void ofs_free_shape(ofs_world *world, pool_ref ref);

// Checks the spec in full, and fills in the rest of a draft that has the fields of its key.
ofs_status ofs_complete_shape(ofs_world *world, action_shape *draft, const action_spec *spec, const void *list);
ofs_status ofs_check_param(ofs_world *world, const action_row *row, const param *param, double value);
// Checks that the spec's numbers are in the ranges of the catalogue.
ofs_status ofs_check_params(ofs_world *world, const action_spec *spec, const void *list);

void ofs_measure_shape(const ofs_world *world, action_shape *draft);
action_duration ofs_measure_duration(const ofs_world *world, const action_shape *shape, const action_spec *spec,
                                     const void *list);

// For a holder that has only the shape's address.
static inline pool_ref shape_ref_of(const ofs_world *world, const action_shape *shape) {
    const intern_key key = {shape->key, SHAPE_KEY_WORDS, shape->header.hash};
    return intern_find(&world->actions->shapes, &world->pool, key);
}

static inline void shape_retain(ofs_world *world, pool_ref ref) {
    ((interned *)pool_at(&world->pool, ref))->references++;
}

static inline void shape_release(ofs_world *world, pool_ref ref) {
    if (--((interned *)pool_at(&world->pool, ref))->references == 0) {
        ofs_free_shape(world, ref);
    }
}

#endif
