// Random action trees. They are drawn from the catalogue, so a new type joins the proof by itself.
#include "play.h"

#include <string.h>

enum {
    MOST_PARAMS = 8,
    MOST_ITEMS = 4,
};

typedef struct tree {
    play *play;
    uint64_t *dice;
    bool holds[MOST_TYPES];
} tree;

typedef struct arg_room {
    double numbers[2 * MOST_ITEMS];
    ofs_action actions[MOST_ITEMS];
    const char *names[MOST_ITEMS];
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

static double random_whole(uint64_t *dice, const ofs_param_info *param) {
    if (param->maximum > INT16_MAX) {
        return 1 + roll(dice, 4);
    }
    return param->minimum < 0 ? (int)roll(dice, 511) - 255 : (int)roll(dice, (uint32_t)param->maximum + 1);
}

static double random_number(uint64_t *dice, const ofs_action_info *type, const ofs_param_info *param, size_t index) {
    if (param->kind == OFS_PARAM_WHOLE || param->kind == OFS_PARAM_FLAG) {
        return random_whole(dice, param);
    }
    if (is_named(param, "duration") || is_named(param, "delay")) {
        return roll_seconds(dice);
    }
    if (is_named(param, "period") || is_named(param, "tension")) {
        return roll_real(dice, 0, 1);
    }
    if (is_named(param, "rate") || is_named(param, "speed") || strncmp(type->name, "Scale", 5) == 0) {
        return roll_real(dice, 0, 4);
    }
    if (strcmp(type->name, "EaseBezierAction") == 0) {
        return index == 0 || index == 3 ? index == 3 : roll_real(dice, -1, 2);
    }
    return is_named(param, "bounds") ? roll_real(dice, 0, 1000) : roll_real(dice, -400, 400);
}

static ofs_action random_action(tree *tree, int depth);

static ofs_arg random_arg(tree *tree, int depth, const ofs_action_info *type, const ofs_param_info *param,
                          arg_room *room) {
    if (param->optional && one_in(tree->dice, 2)) {
        return (ofs_arg){0};
    }
    uint32_t most = param->most < MOST_ITEMS ? param->most : MOST_ITEMS;
    ofs_arg arg = {.numbers = room->numbers, .actions = room->actions, .names = room->names};
    arg.count = param->least + roll(tree->dice, most - param->least + 1);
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
            room->names[i] = frame_names[roll(tree->dice, FRAME_COUNT)];
            break;
        case OFS_PARAM_CALLBACK:
            room->names[i] = "call";
            arg.argument = scramble(roll(tree->dice, 1000));
            break;
        default:
            room->numbers[i] = random_number(tree->dice, type, param, i);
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
        const char *favourite = one_in(tree->dice, 3) ? favourites[roll(tree->dice, COUNT_OF(favourites))] : NULL;
        size_t type = favourite ? 0 : roll(tree->dice, MOST_TYPES);
        while (favourite && strcmp(ofs_catalogue_action(type)->name, favourite) != 0) {
            type++;
        }
        if (ofs_catalogue_has_action(tree->play->profile, type) &&
            (depth > 0 || !holds_actions(ofs_catalogue_action(type)))) {
            return type;
        }
    }
}

static ofs_action uneven_animation(tree *tree) {
    ofs_animation_frame frames[FRAME_COUNT];
    for (int i = 0; i < FRAME_COUNT; i++) {
        frames[i].name = frame_names[i];
        frames[i].units = (float)roll_real(tree->dice, 0, 3);
        frames[i].notification = roll(tree->dice, 3);
    }
    uint32_t loops = 1 + roll(tree->dice, 3);
    double delay = roll_seconds(tree->dice) / 4;
    return ofs_animate_timed(tree->play->world, frames, FRAME_COUNT, delay, loops, loops == 2, "call");
}

static ofs_action random_action(tree *tree, int depth) {
    ofs_world *world = tree->play->world;
    if (one_in(tree->dice, 60)) {
        return uneven_animation(tree);
    }
    if (one_in(tree->dice, 40)) {
        uint8_t base = (uint8_t)(1 + roll(tree->dice, 30));
        return ofs_custom_action(world, "lean", roll_seconds(tree->dice), &base, sizeof base);
    }
    if (depth > 0 && one_in(tree->dice, 40)) {
        return ofs_ease_custom(world, "wobble", random_action(tree, depth - 1));
    }
    size_t type = random_type(tree, depth);
    const ofs_action_info *info = ofs_catalogue_action(type);
    ofs_arg args[MOST_PARAMS];
    arg_room rooms[MOST_PARAMS];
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
    tree tree = {.play = play, .dice = &play->host.dice};
    ofs_action action = random_action(&tree, (int)roll(tree.dice, 4));
    action = ofs_tagged(play->world, (int32_t)roll(tree.dice, 3), action);
    ofs_status status = ofs_node_run(play->world, node, action);
    digest(play, status);

    if (status == OFS_OK && is_running(play, node)) {
        for (size_t type = 0; type < MOST_TYPES; type++) {
            play->census->profiles[play->profile].actions[type] |= tree.holds[type];
        }
    }
    if (status == OFS_OK && one_in(tree.dice, 8)) {
        (void)ofs_action_release(play->world, play->host.kept);
        play->host.kept = ofs_action_keep(play->world, action);
    }
}
