#include "game/actions/calls.h"

#include "game/actions/argument.h"

// An action shares it with its clones.
typedef struct call_state {
    game_argument argument;
    const cc_class *kind;
    call_func_fn *function;
    script_handler handler, data;
    bool cleanup;
} call_state;

void ofs_silence_call(struct call_state *call) {
    if (call) {
        ofs_handler_drop(call->argument.game, &call->handler);
        ofs_handler_drop(call->argument.game, &call->data);
    }
}

static void clear_call(game_argument *argument) {
    ofs_silence_call((call_state *)argument);
}

const cc_class *ofs_class_of_call(uint64_t argument) {
    return ((const call_state *)argument_at(argument))->kind;
}

static void call_script(call_state *call, cc_node *target) {
    game *game = call->argument.game;
    script_handler data = call->data;
    call->data = (script_handler){0};
    if (call->handler.id) {
        call->function(game, call->handler, target, data);
    }
    ofs_handler_drop(game, &data);
}

static void perform(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    call_state *state = argument_at(call->argument);
    cc_node *target = ofs_cc_node_of(context, call->node);
    if (state->kind != ACTION_CLASS(RemoveSelf)) {
        const game_def *def = &state->argument.game->def;
        if (def->on_callfunc) {
            def->on_callfunc(target, def->context);
        }
        call_script(state, target);
    } else if (target) {
        ofs_cc_node_remove_from_parent(target, state->cleanup);
    }
}

void ofs_call_func_execute(const cc_action *action) {
    ofs_action_state state = ofs_cc_action_state(action);
    call_script(argument_at(state.argument), ofs_cc_node_of(action->ref.game, state.target));
}

static cc_action *create(game *game, call_state draft) {
    static const char name[] = "game call";
    call_state *call = ofs_argument_create(game, sizeof *call, clear_call);
    if (!call) {
        return NULL;
    }
    draft.argument = call->argument;
    *call = draft;
    ofs_action built = ofs_call_func(game->world, ofs_argument_callback(game, name, perform), argument_number(call));
    if (!built.id) {
        ofs_argument_release(argument_number(call), NULL);
    }
    cc_action *action = ofs_cc_leaf_action(game, draft.kind, built);
    if (action) {
        action->call = call;
    }
    return action;
}

cc_action *ofs_call_func_create(game *game, call_func_fn *function, script_handler handler, script_handler data) {
    return create(game,
                  (call_state){.kind = ACTION_CLASS(CallFunc), .function = function, .handler = handler, .data = data});
}

cc_action *ofs_remove_self_create(game *game, bool cleanup) {
    return create(game, (call_state){.kind = ACTION_CLASS(RemoveSelf), .cleanup = cleanup});
}

cc_action *ofs_idle_instant_create(game *game, const cc_class *kind) {
    return create(game, (call_state){.kind = kind});
}
