// The director's stack, and its references to scenes. A scene that it retains cannot be destroyed. A node that the
// director made lasts as long as it is retained. All of these take 0 for no scene.
#ifndef OFS_DIRECTOR_STACK_H
#define OFS_DIRECTOR_STACK_H

#include "director/state.h"
#include "scene/store.h"

void ofs_retain_scene(ofs_world *world, node_id id);
void ofs_release_scene(ofs_world *world, node_id id);
void ofs_assign_scene(ofs_world *world, node_id *place, node_id id);

void ofs_stack_push(ofs_world *world, node_id id);
void ofs_stack_pop(ofs_world *world);

static inline node_id stack_top(const ofs_world *world) {
    const index_array *stack = &world->director->stack;
    return stack->count ? stack->items[stack->count - 1] : 0;
}

#endif
