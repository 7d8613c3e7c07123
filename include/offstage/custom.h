// Your own easings and leaf actions.
//
// They must be pure: the result follows from the arguments alone, and they do not call the world. They are called any
// number of times, in any order. Use maths.h, not libm, to get the same bits on every machine.
#ifndef OFFSTAGE_CUSTOM_H
#define OFFSTAGE_CUSTOM_H

#include <offstage/base.h>
#include <offstage/node.h>

OFS_BEGIN_DECLS

/// Maps time to progress. Under `standard` it is not called for 0 and 1, which map to themselves.
typedef double ofs_easing_fn(double time, void *context);

/// Names a function for ofs_ease_custom(). Each name can be registered once.
OFS_API ofs_status ofs_world_register_easing(ofs_world *world, const char *name, ofs_easing_fn *function,
                                             void *context);

/// Its reverse is its mirror image, 1 - f(1 - t), around the reversed action.
OFS_API ofs_action ofs_ease_custom(ofs_world *world, const char *name, ofs_action action);

/// Sets `values` to what the property is at `progress`, which an easing may take outside 0..1. `start` is what it was
/// when the action began, and `values` holds the same on entry. Both have ofs_property_width() numbers. `state` is the
/// world's copy of the bytes given to ofs_custom_action(), aligned for a double.
typedef void ofs_leaf_fn(double progress, const double *start, const void *state, double *values, void *context);

/// Registers a leaf action that writes one property. One that writes the position adds up with moves.
OFS_API ofs_status ofs_world_register_leaf(ofs_world *world, const char *name, ofs_property property,
                                           ofs_leaf_fn *function, void *context);

/// It has no reverse, but ofs_reverse_time() plays it backwards.
OFS_API ofs_action ofs_custom_action(ofs_world *world, const char *name, double duration, const void *state,
                                     size_t state_size);

OFS_END_DECLS

#endif
