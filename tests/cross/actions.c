// Random action trees. They are drawn from the types that release 0.1.0 had.
#include "play.h"

#include <string.h>

enum {
    MAX_PARAMS = 8,
    MAX_ITEMS = 4,
};

typedef struct tree {
    play *play;
    uint64_t *rng;
    bool holds[MAX_TYPES];
} tree;

typedef struct arg_room {
    double numbers[2 * MAX_ITEMS];
    ofs_action actions[MAX_ITEMS];
    const char *names[MAX_ITEMS];
} arg_room;

// These leave all arithmetic to the library, which alone is built with the flags that make it portable.
static double custom_easing(double time, void *context) {
    (void)context;
    return ofs_tan(ofs_sin(time));
}

static void custom_leaf(double progress, const double *start, const void *state, double *values, void *context) {
    (void)context;
    values[0] = ofs_atan2(progress, start[1]);
    values[1] = ofs_pow(*(const uint8_t *)state, ofs_cos(progress));
}

void register_customs(play *play) {
    require(play, ofs_world_register_easing(play->world, "wobble", custom_easing, NULL));
    require(play, ofs_world_register_leaf(play->world, "lean", OFS_PROPERTY_SKEW, custom_leaf, NULL));
}

static bool is_named(const ofs_param_info *param, const char *name) {
    return strcmp(param->name, name) == 0;
}

static double random_whole(uint64_t *rng, const ofs_param_info *param) {
    if (param->maximum > INT16_MAX) {
        return 1 + roll(rng, 4);
    }
    return param->minimum < 0 ? (int)roll(rng, 511) - 255 : (int)roll(rng, (uint32_t)param->maximum + 1);
}

static double random_number(uint64_t *rng, const ofs_action_info *type, const ofs_param_info *param, size_t index) {
    if (param->kind == OFS_PARAM_WHOLE || param->kind == OFS_PARAM_FLAG) {
        return random_whole(rng, param);
    }
    if (is_named(param, "duration") || is_named(param, "delay")) {
        return roll_seconds(rng);
    }
    if (is_named(param, "period") || is_named(param, "tension")) {
        return roll_real(rng, 0, 1);
    }
    if (is_named(param, "rate") || is_named(param, "speed") || strncmp(type->name, "Scale", 5) == 0) {
        return roll_real(rng, 0, 4);
    }
    if (strcmp(type->name, "EaseBezierAction") == 0) {
        return index == 0 || index == 3 ? index == 3 : roll_real(rng, -1, 2);
    }
    return is_named(param, "bounds") ? roll_real(rng, 0, 1000) : roll_real(rng, -400, 400);
}

static ofs_action random_action(tree *tree, int depth);

static ofs_arg random_arg(tree *tree, int depth, const ofs_action_info *type, const ofs_param_info *param,
                          arg_room *room) {
    if (param->optional && one_in(tree->rng, 2)) {
        return (ofs_arg){0};
    }
    uint32_t most = param->most < MAX_ITEMS ? param->most : MAX_ITEMS;
    ofs_arg arg = {.numbers = room->numbers, .actions = room->actions, .names = room->names};
    arg.count = param->least + roll(tree->rng, most - param->least + 1);
    arg.count *= param->kind == OFS_PARAM_POINTS ? 2 : 1;
    for (size_t i = 0; i < arg.count; i++) {
        switch (param->kind) {
        case OFS_PARAM_ACTION:
        case OFS_PARAM_ACTIONS:
            room->actions[i] = random_action(tree, depth - 1);
            break;
        case OFS_PARAM_NODE:
            arg.node = pick_node(tree->play);
            break;
        case OFS_PARAM_FRAMES:
            room->names[i] = frame_names[roll(tree->rng, FRAME_COUNT)];
            break;
        case OFS_PARAM_CALLBACK:
            room->names[i] = "call";
            arg.argument = scramble(roll(tree->rng, 1000));
            break;
        default:
            room->numbers[i] = random_number(tree->rng, type, param, i);
        }
    }
    return arg;
}

static bool holds_actions(const ofs_action_info *type) {
    ofs_param_kind last = type->param_count ? type->params[type->param_count - 1]->kind : OFS_PARAM_FLAG;
    return last == OFS_PARAM_ACTION || last == OFS_PARAM_ACTIONS;
}

// Easings are half of the catalogue, so the plain composites and calls get a larger share than one type's.
static size_t random_type(tree *tree, int depth) {
    static const char *const favourites[] = {"Sequence", "Sequence", "Spawn", "Repeat", "RepeatForever", "CallFunc"};
    for (;;) {
        const char *favourite = one_in(tree->rng, 3) ? favourites[roll(tree->rng, COUNT_OF(favourites))] : NULL;
        size_t type = favourite ? 0 : roll(tree->rng, MAX_TYPES);
        while (favourite && strcmp(ofs_catalogue_action(type)->name, favourite) != 0) {
            type++;
        }
        if (type < RELEASED_ACTION_TYPES && ofs_catalogue_has_action(tree->play->profile, type) &&
            (depth > 0 || !holds_actions(ofs_catalogue_action(type)))) {
            return type;
        }
    }
}

static ofs_action uneven_animation(tree *tree) {
    ofs_animation_frame frames[FRAME_COUNT];
    for (int i = 0; i < FRAME_COUNT; i++) {
        frames[i].name = frame_names[i];
        frames[i].units = (float)roll_real(tree->rng, 0, 3);
        frames[i].notification = roll(tree->rng, 3);
    }
    uint32_t loops = 1 + roll(tree->rng, 3);
    double delay = roll_seconds(tree->rng) / 4;
    return ofs_animate_timed(tree->play->world, frames, FRAME_COUNT, delay, loops, loops == 2, "call");
}

static ofs_action random_action(tree *tree, int depth) {
    ofs_world *world = tree->play->world;
    if (one_in(tree->rng, 60)) {
        return uneven_animation(tree);
    }
    if (one_in(tree->rng, 40)) {
        uint8_t base = (uint8_t)(1 + roll(tree->rng, 30));
        return ofs_custom_action(world, "lean", roll_seconds(tree->rng), &base, sizeof base);
    }
    if (depth > 0 && one_in(tree->rng, 40)) {
        return ofs_ease_custom(world, "wobble", random_action(tree, depth - 1));
    }
    size_t type = random_type(tree, depth);
    const ofs_action_info *info = ofs_catalogue_action(type);
    ofs_arg args[MAX_PARAMS];
    arg_room rooms[MAX_PARAMS];
    for (size_t i = 0; i < info->param_count; i++) {
        args[i] = random_arg(tree, depth, info, info->params[i], &rooms[i]);
    }
    tree->holds[type] = true;
    return ofs_catalogue_build(world, type, args, info->param_count);
}

static bool is_running(play *play, ofs_node node) {
    ofs_node_state state;
    return ofs_node_read(play->world, node, &state, sizeof state) == OFS_OK && state.running;
}

// A profile refuses some trees. That, too, must be the same everywhere.
void run_random_action(play *play) {
    ofs_node node = pick_node(play);
    for (int tries = 0; tries < 6 && !is_running(play, node); tries++) {
        node = pick_node(play);
    }
    tree tree = {.play = play, .rng = &play->host.rng};
    ofs_action action = random_action(&tree, (int)roll(tree.rng, 4));
    action = ofs_tagged(play->world, (int32_t)roll(tree.rng, 3), action);
    ofs_status status = ofs_node_run(play->world, node, action);
    digest(play, status);

    if (status == OFS_OK && is_running(play, node)) {
        for (size_t type = 0; type < MAX_TYPES; type++) {
            play->reached_features->profiles[play->profile].actions[type] |= tree.holds[type];
        }
    }
    if (status == OFS_OK && one_in(tree.rng, 8)) {
        (void)ofs_action_release(play->world, play->host.kept);
        play->host.kept = ofs_action_keep(play->world, action);
    }
}
