// In a snapshot: the stack of scenes, and the transitions.
#include "director/saving.h"
#include "director/recipes.h"
#include "director/stack.h"
#include "director/transition.h"

void ofs_archive_scene(archive *archive, node_id *id) {
    ofs_archive_node(archive, id);
    const node *node = node_at(archive->world, *id);
    if (archive->loading && *id &&
        archive_check(archive, (node->scene || node->internal || archive->world->def.lenient) && !node->parent,
                      "a scene")) {
        ofs_extras_to_write(archive->world, *id)->director_refs++;
    }
}

void ofs_archive_transition_def(archive *archive, ofs_transition_def *def) {
    if (def->scene.id) {
        ofs_archive_unsavable(archive, "a transition has a scene of its own");
    }
    def->size = sizeof *def;
    archive_double(archive, &def->duration);
    def->type = (ofs_transition_type)archive_choice(archive, def->type, UINT8_MAX, "a transition");
    def->orientation =
        (ofs_orientation)archive_choice(archive, def->orientation, OFS_ORIENTATION_DOWN + 1, "a transition");
    archive_u8(archive, &def->color.r);
    archive_u8(archive, &def->color.g);
    archive_u8(archive, &def->color.b);
    archive_bool(archive, &def->backwards);
    archive_check(archive, ofs_recipe(def->type) && def->duration >= 0 && def->duration <= OFS_MAX_SECONDS,
                  "a transition");
}

static void archive_pose(archive *archive, pose *pose) {
    for (int i = 0; i < POSE_SIZE; i++) {
        archive_values(archive, pose->values[i].part, 3);
    }
    pose->written = (channel_mask)archive_bits(archive, pose->written, 2);
    archive_bool(archive, &pose->visible);
}

static void archive_transition(archive *archive, transition *self) {
    ofs_archive_transition_def(archive, &self->def);
    ofs_archive_scene(archive, &self->in);
    ofs_archive_scene(archive, &self->out);
    archive_u32(archive, &self->nesting);
    archive_bool(archive, &self->cleans_out);
    self->drawing = (drawing)archive_choice(archive, self->drawing, DRAWS_IN_ONCE_SHOWN + 1, "a transition");
    archive_pose(archive, &self->in_pose);
    archive_pose(archive, &self->out_pose);
}

static bool is_transition_node(const ofs_world *world, node_id id) {
    return node_at(world, id)->alive && transition_of(world, id);
}

static void load_transition(archive *archive, node_id id) {
    ofs_world *world = archive->world;
    const node *node = node_at(world, id);
    bool ok = node->internal && !node->parent && !transition_of(world, id);
    pool_ref ref = archive_check(archive, ok, "a transition") ? take_or_halt(world, sizeof(transition)) : 0;
    if (ref) {
        ofs_extras_to_write(world, id)->transition = ref;
        archive_transition(archive, memset(pool_at(&world->pool, ref), 0, sizeof(transition)));
    }
}

// Each is nested one deeper than the one that it interrupts, so they cannot form a cycle.
static bool is_valid_transition(const ofs_world *world, const transition *self) {
    const transition *inner = transition_of(world, self->out);
    return self->in && self->out && !node_at(world, self->in)->internal && self->nesting <= MAX_NESTED_TRANSITIONS &&
           self->nesting == (inner ? (uint64_t)inner->nesting + 1 : 0);
}

static void archive_transitions(archive *archive) {
    ofs_world *world = archive->world;
    for (node_id id = 1; id < world->nodes->count && !archive->loading; id++) {
        if (is_transition_node(world, id)) {
            ofs_archive_node(archive, &id);
            archive_transition(archive, transition_of(world, id));
        }
    }
    node_id transition_node = 0;
    bool any = false;
    for (; ofs_archive_node(archive, &transition_node), transition_node; any = true) {
        load_transition(archive, transition_node);
    }
    for (node_id id = 1; id < world->nodes->count && any; id++) {
        archive_check(archive, !is_transition_node(world, id) || is_valid_transition(world, transition_of(world, id)),
                      "a transition");
    }
}

void ofs_archive_director(archive *archive) {
    ofs_world *world = archive->world;
    index_array *stack = &world->director->stack;
    archive_transitions(archive);
    ofs_archive_scene(archive, &world->director->running);
    for (uint32_t i = 0; archive_more(archive, i < stack->count); i++) {
        node_id id = archive->loading ? 0 : stack->items[i];
        ofs_archive_scene(archive, &id);
        if (archive->loading && archive_check(archive, id, "a scene") &&
            ofs_archive_allocated(archive, ARRAY_PUSH(&world->def.allocator, *stack, id))) {
            ofs_extras_to_write(world, id)->stack_refs++;
        }
    }
}
