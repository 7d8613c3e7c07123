#include "game/actions/action.h"

#include "game/actions/calls.h"

#include <math.h>
#include <stdio.h>

static void destroy_action(cc_ref *object) {
    cc_action *action = (cc_action *)object;
    if (!object->game->closing) {
        ofs_silence_call(action->call);
    }
    if (!object->game->closing && action->object.id) {
        ofs_action_release(object->game->world, action->object);
    }
    for (size_t i = 0; i < action->held.count; i++) {
        ofs_ref_release(action->held.items[i]);
    }
    VECTOR_FREE(action->held);
    action->object = (ofs_action){0};
    action->inner = NULL;
    action->call = NULL;
}

// clang-format off
#define DEFINE_ACTION_CLASS(class_name, base_name) \
    [ACTION_CLASS_##class_name] = {.name = "cc." #class_name, .base = ACTION_CLASS(base_name)},
const cc_class ofs_action_classes[ACTION_CLASS_COUNT] = {
    [ACTION_CLASS_Action] = {.name = "cc.Action", .base = &ofs_ref_class, .destroy = destroy_action},
    EACH_ACTION_CLASS(DEFINE_ACTION_CLASS)
};
// clang-format on

void *ofs_cc_action_create(game *game, const cc_class *kind, size_t size, const action_functions *functions) {
    cc_action *action = ofs_ref_create(game, kind, size);
    if (action) {
        action->tag = NO_TAG;
        action->functions = functions;
    }
    return action;
}

// Null, with a crash noted, if the builder failed.
static ofs_action object_of(game *game, ofs_action built) {
    ofs_action object = ofs_action_object(game->world, built);
    if (!object.id && ofs_game_allocated(game, ofs_world_error_status(game->world) != OFS_ERROR_MEMORY)) {
        ofs_game_crash(game, "%s", ofs_world_error(game->world));
    }
    return object;
}

// It takes over `object`.
static cc_action *wrap(game *game, const cc_class *kind, ofs_action object) {
    cc_action *action = object.id ? ofs_cc_action_create(game, kind, sizeof *action, NULL) : NULL;
    if (action) {
        action->object = object;
    }
    return action;
}

static void label(cc_action *leaf, const cc_class *wrapper) {
    const game_def *def = &leaf->ref.game->def;
    if (leaf->place.file) {
        uint32_t number = def->label_action(ofs_class_short_name(leaf->ref.kind),
                                            wrapper ? ofs_class_short_name(wrapper) : NULL, leaf->place, def->context);
        ofs_action_set_label(def->world, leaf->object, number);
    }
}

cc_action *ofs_cc_leaf_action(game *game, const cc_class *kind, ofs_action built) {
    cc_action *action = wrap(game, kind, object_of(game, built));
    if (action && game->def.label_action) {
        action->place = ofs_game_place(game);
        label(action, NULL);
    }
    return action;
}

void ofs_cc_action_hold(cc_action *action, void *object) {
    if (action && object && ofs_game_allocated(action->ref.game, VECTOR_ADD(action->held, object))) {
        ofs_ref_retain(object);
    }
}

void ofs_cc_action_note_use(cc_action *action) {
    if (action->is_used) {
        action->reused_at = ofs_game_place(action->ref.game);
    }
    action->is_used = true;
}

void ofs_report_action_crash(game *game, ofs_node node, const char *cause) {
    ofs_world_add_work(game->world, game->pool.size / 8);
    for (cc_ref *object = game->pool.living; object && node.id; object = object->next) {
        cc_action *action = cast_to(object, ACTION_CLASS(Action));
        if (action && action->reused_at.file && ofs_cc_action_state(action).original_target.id == node.id) {
            if (action->has_crashed) {
                return;
            }
            action->has_crashed = true;
            char text[OFS_MESSAGE_SIZE];
            (void)snprintf(text, sizeof text, "%s:%d: %s; this %s is in use twice, so clone() it",
                           action->reused_at.file, action->reused_at.line, cause, object->kind->name);
            ofs_game_report(
                game, (game_report){.kind = REPORT_ERROR, .text = text, .traceback = text, .place = action->reused_at});
            return;
        }
    }
    ofs_game_report(game, (game_report){.kind = REPORT_ERROR, .text = cause, .traceback = cause});
}

cc_action *ofs_cc_composite_action(game *game, const cc_class *kind, ofs_action built, cc_action *const *parts,
                                   size_t count) {
    cc_action *action = wrap(game, kind, object_of(game, built));
    for (size_t i = 0; action && i < count; i++) {
        ofs_cc_action_hold(action, parts[i]);
        ofs_cc_action_note_use(parts[i]);
        label(parts[i], kind);
    }
    if (action && count == 1) {
        action->inner = parts[0];
    }
    return action;
}

void ofs_cc_action_rebuild(cc_action *action, ofs_action built, cc_action *inner, cc_node *named) {
    game *game = action->ref.game;
    ofs_action object = object_of(game, built);
    if (!object.id) {
        return;
    }
    ofs_action_release(game->world, action->object);
    action->object = object;
    action->inner = inner;
    for (size_t i = 0; i < action->held.count; i++) {
        ofs_ref_autorelease(action->held.items[i]);
    }
    action->held.count = 0;
    ofs_cc_action_hold(action, inner);
    ofs_cc_action_hold(action, named);
    label(inner ? inner : action, inner ? action->ref.kind : NULL);
}

static ofs_action_state read_object(const game *game, ofs_action object) {
    ofs_action_state state;
    return ofs_action_read(game->world, object, &state, sizeof state) == OFS_OK ? state
                                                                                : (ofs_action_state){.type = ""};
}

ofs_action_state ofs_cc_action_state(const cc_action *action) {
    if (action->functions) {
        bool done = action->functions->is_done && action->functions->is_done(action);
        return (ofs_action_state){
            .type = "", .done = done, .target = action->target, .original_target = action->target};
    }
    return read_object(action->ref.game, action->object);
}

// For an action that the core has made, as a part or a reverse.
static const cc_class *class_of_object(const game *game, ofs_action object) {
    ofs_action_state state = read_object(game, object);
    if (strcmp(state.type, "CallFunc") == 0) {
        return ofs_class_of_call(state.argument);
    }
    for (size_t i = 0; i < ACTION_CLASS_COUNT; i++) {
        if (strcmp(ofs_class_short_name(&ofs_action_classes[i]), state.type) == 0) {
            return &ofs_action_classes[i];
        }
    }
    return ACTION_CLASS(ActionInterval);
}

// The parts of a copy have no cc_action, so the whole holds the nodes that they name.
static void hold_named_nodes(cc_action *whole, ofs_action object) {
    game *game = whole->ref.game;
    ofs_action_state state = read_object(game, object);
    ofs_cc_action_hold(whole, state.node.id ? ofs_cc_node_of(game, state.node) : NULL);
    for (size_t i = 0; i < state.part_count; i++) {
        ofs_action part = ofs_action_part(game->world, object, i);
        if (ofs_game_allocated(game, part.id != 0)) {
            hold_named_nodes(whole, part);
            ofs_action_release(game->world, part);
        }
    }
}

static cc_action *wrap_copy(const cc_action *original, const cc_class *kind, ofs_action object) {
    cc_action *copy = wrap(original->ref.game, kind, object);
    if (copy) {
        copy->place = original->place;
    }
    if (copy && (original->held.count || original->inner)) {
        hold_named_nodes(copy, object);
    }
    return copy;
}

cc_action *ofs_cc_action_clone(const cc_action *action) {
    game *game = action->ref.game;
    if (action->functions) {
        return action->functions->clone(action);
    }
    return wrap_copy(action, action->ref.kind, object_of(game, ofs_action_clone(game->world, action->object)));
}

cc_action *ofs_cc_action_reverse(const cc_action *action) {
    game *game = action->ref.game;
    if (action->functions) {
        return NULL;
    }
    ofs_action object = ofs_action_object(game->world, ofs_reverse(game->world, action->object));
    if (!object.id) {
        ofs_game_warn(game, "%s, so reverse() gives nil", ofs_world_error(game->world));
        return NULL;
    }
    const cc_class *kind = ofs_is_a(action, ACTION_CLASS(GridAction))     ? ACTION_CLASS(GridAction)
                           : ofs_is_a(action, ACTION_CLASS(ActionCamera)) ? ACTION_CLASS(ActionCamera)
                                                                          : class_of_object(game, object);
    return wrap_copy(action, kind, object);
}

cc_action *ofs_cc_action_inner(cc_action *action) {
    game *game = action->ref.game;
    if (!action->inner) {
        ofs_action part = ofs_action_part(game->world, action->object, 0);
        action->inner =
            ofs_game_allocated(game, part.id != 0) ? wrap_copy(action, class_of_object(game, part), part) : NULL;
        ofs_cc_action_hold(action, action->inner);
    }
    return action->inner;
}

static void check_change(game *game, ofs_status status) {
    if (status == OFS_ERROR_STATE || status == OFS_ERROR_UNSUPPORTED) {
        ofs_game_warn(game, "%s", ofs_world_error(game->world));
    } else {
        ofs_game_check(game, status);
    }
}

void ofs_cc_action_set_duration(cc_action *action, double duration) {
    game *game = action->ref.game;
    check_change(game, ofs_action_set_duration(game->world, action->object, ofs_action_seconds(game, duration)));
}

void ofs_cc_action_set_parameters(cc_action *action, const float *values, size_t count) {
    game *game = action->ref.game;
    check_change(game, ofs_action_set_parameters(game->world, action->object, values, count));
}

double ofs_action_seconds(const game *game, double duration) {
    ofs_world_def def;
    if (duration >= 0 && duration <= OFS_MAX_SECONDS) {
        return duration;
    }
    ofs_world_read_def(game->world, &def, sizeof def);
    return def.profile == OFS_PROFILE_STANDARD ? fmin(fmax(duration, 0), OFS_MAX_SECONDS) : duration;
}
