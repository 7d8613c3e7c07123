// What each transition does, in terms of the public API. Both runners play these same actions, each in its own way.
#include "director/recipes.h"

#include "action/compose.h"
#include "director/transition.h"
#include "scene/tree.h"

#include <offstage/action.h>
#include <offstage/easing.h>

typedef struct transition_builder {
    ofs_world *world;
    const recipe *recipe;
    transition *transition;
    ofs_node in, out, transition_node;
    double whole, half, quarter; // Of the duration.
    ofs_action finish;
} transition_builder;

#define LIST(...) (const ofs_action[]){__VA_ARGS__}, sizeof((const ofs_action[]){__VA_ARGS__}) / sizeof(ofs_action)
#define SEQUENCE(...) ofs_sequence(world, LIST(__VA_ARGS__))
#define SPAWN(...) ofs_spawn(world, LIST(__VA_ARGS__))

static ofs_action call(const transition_builder *builder, uint32_t callback) {
    action_spec spec = {.type = ACTION_CALL, .subject = callback};
    spec.argument = builder->transition_node.id;
    return built(builder->world, ofs_make_action(builder->world, &spec, NULL));
}

// Under `standard` the actions are the transition node's, so that nothing done to a scene can stall them.
static void run(const transition_builder *builder, ofs_node target, ofs_action action) {
    ofs_world *world = builder->world;
    bool exact = world->rules->transitions_restore_scenes;
    if (ofs_node_run(world, exact ? builder->transition_node : target,
                     exact ? ofs_targeted(world, target, action) : action)) {
        ofs_halt_for_memory(world); // Nothing else can go wrong with a recipe.
    }
}

static ofs_action slowing(ofs_world *world, ofs_action action) {
    return ofs_ease_with(world, OFS_EASE_OUT, 2, action);
}

enum {
    CHANNEL_SCALE = CHANNEL(OFS_PROPERTY_SCALE),
    CHANNEL_ZOOM = CHANNEL_SCALE | CHANNEL(OFS_PROPERTY_ANCHOR),
};

static void writes(const transition_builder *builder, channel_mask of_in, channel_mask of_out) {
    builder->transition->in_pose.written |= of_in;
    builder->transition->out_pose.written |= of_out;
}

static void centre_anchors(const transition_builder *builder) {
    ofs_node_set_anchor(builder->world, builder->in, 0.5F, 0.5F);
    ofs_node_set_anchor(builder->world, builder->out, 0.5F, 0.5F);
}

static void roto_zoom(const transition_builder *builder) {
    ofs_world *world = builder->world;
    ofs_node_set_scale(world, builder->in, 0.001F);
    ofs_node_set_scale(world, builder->out, 1);
    centre_anchors(builder);
    writes(builder, CHANNEL_ZOOM | CHANNEL(OFS_PROPERTY_ROTATION), CHANNEL_ZOOM | CHANNEL(OFS_PROPERTY_ROTATION));
    ofs_action spin = SPAWN(ofs_scale_by(world, builder->half, 0.001F), ofs_rotate_by(world, builder->half, 720));
    ofs_action away = SEQUENCE(spin, ofs_delay_time(world, builder->half));
    run(builder, builder->out, away);
    run(builder, builder->in, SEQUENCE(ofs_reverse(world, away), builder->finish));
}

static void jump_zoom(const transition_builder *builder) {
    ofs_world *world = builder->world;
    float width = world->def.width;
    ofs_node_set_scale(world, builder->in, 0.5F);
    ofs_node_set_position(world, builder->in, width, 0);
    centre_anchors(builder);
    writes(builder, CHANNEL_ZOOM | CHANNEL_POSITION, CHANNEL_ZOOM | CHANNEL_POSITION);
    const action_spec jump_spec = {.type = ACTION_JUMP_BY,
                                   .flags = SPEC_SHARED,
                                   .number = builder->quarter,
                                   .count = 2,
                                   .value = {-width, 0, width / 4}};
    ofs_action jump = built(world, ofs_make_action(world, &jump_spec, NULL));
    run(builder, builder->out, SEQUENCE(ofs_scale_to(world, builder->quarter, 0.5F), jump));
    ofs_action arrive = SEQUENCE(jump, ofs_scale_to(world, builder->quarter, 1));
    run(builder, builder->in, SEQUENCE(ofs_delay_time(world, builder->half), arrive, builder->finish));
}

static void shrink_grow(const transition_builder *builder) {
    ofs_world *world = builder->world;
    ofs_node_set_scale(world, builder->in, 0.001F);
    ofs_node_set_scale(world, builder->out, 1);
    ofs_node_set_anchor(world, builder->in, 2 / 3.0F, 0.5F);
    ofs_node_set_anchor(world, builder->out, 1 / 3.0F, 0.5F);
    writes(builder, CHANNEL_ZOOM, CHANNEL_ZOOM);
    run(builder, builder->in, slowing(world, ofs_scale_to(world, builder->whole, 1)));
    run(builder, builder->out, SEQUENCE(slowing(world, ofs_scale_to(world, builder->whole, 0.01F)), builder->finish));
}

static void move_in(const transition_builder *builder) {
    ofs_world *world = builder->world;
    bool slides = builder->recipe->variant;
    float overlap = slides ? 0.5F : 0;
    float x = builder->recipe->x * (world->def.width - overlap);
    float y = builder->recipe->y * (world->def.height - overlap);
    ofs_node_set_position(world, builder->in, x, y);
    writes(builder, CHANNEL_POSITION, slides ? CHANNEL_POSITION : 0);
    if (slides) {
        ofs_action slide = slowing(world, ofs_move_by(world, builder->whole, -x, -y));
        run(builder, builder->in, slide);
        run(builder, builder->out, SEQUENCE(slide, builder->finish));
    } else {
        run(builder, builder->in, SEQUENCE(slowing(world, ofs_move_to(world, builder->whole, 0, 0)), builder->finish));
    }
}

static bool flips_forward(const transition_builder *builder) {
    ofs_orientation orientation = builder->transition->def.orientation;
    bool left_or_up = orientation == OFS_ORIENTATION_LEFT || orientation == OFS_ORIENTATION_UP;
    bool about_x = builder->recipe->x == 90;
    return orientation == OFS_ORIENTATION_DEFAULT || left_or_up == about_x;
}

static void flip(const transition_builder *builder) {
    ofs_world *world = builder->world;
    bool forward = flips_forward(builder);
    float turn = forward ? 90 : -90;
    ofs_action turn_in = ofs_orbit_camera(world, builder->half, 1, 0, forward ? 270 : 90, turn, builder->recipe->x, 0);
    ofs_action turn_out = ofs_orbit_camera(world, builder->half, 1, 0, 0, turn, builder->recipe->y, 0);
    ofs_action wait = ofs_delay_time(world, builder->half);
    ofs_action show = ofs_show(world);
    ofs_node_set_visible(world, builder->in, false);
    writes(builder, CHANNEL_ORBIT, CHANNEL_ORBIT);
    if (builder->recipe->variant) {
        writes(builder, CHANNEL_SCALE, CHANNEL_SCALE);
        ofs_node_set_scale(world, builder->in, 0.5F);
        turn_in = SPAWN(turn_in, ofs_scale_to(world, builder->half, 1), show);
        turn_out = SPAWN(turn_out, ofs_scale_to(world, builder->half, 0.5F));
        bool angular = builder->recipe->x != builder->recipe->y;
        run(builder, builder->in,
            angular ? SEQUENCE(wait, turn_in, show, builder->finish) : SEQUENCE(wait, turn_in, builder->finish));
    } else {
        run(builder, builder->in, SEQUENCE(wait, show, turn_in, builder->finish));
    }
    run(builder, builder->out, SEQUENCE(turn_out, ofs_hide(world), wait));
}

static void fade(const transition_builder *builder) {
    ofs_world *world = builder->world;
    ofs_node_set_visible(world, builder->in, false);
    ofs_node_set_opacity(world, builder->transition_node, 0);
    ofs_action swap = call(builder, world->registry.on_swap);
    run(builder, builder->transition_node,
        SEQUENCE(ofs_fade_in(world, builder->half), swap, ofs_fade_out(world, builder->half), builder->finish));
}

static void cross_fade(const transition_builder *builder) {
    ofs_world *world = builder->world;
    ofs_draw(world, builder->transition->in);
    ofs_draw(world, builder->transition->out);
    builder->transition->drawing = DRAWS_NEITHER;
    ofs_node_set_opacity(world, builder->transition_node, 255);
    run(builder, builder->transition_node,
        SEQUENCE(ofs_fade_to(world, builder->whole, 0), call(builder, world->registry.on_swap), builder->finish));
}

// Stands for the engines' StopGrid, which changes nothing here but does count in a Sequence's timing.
static ofs_action stop_grid(ofs_world *world) {
    return built(world, ofs_make_action(world, &(action_spec){.type = ACTION_IDLE_INSTANT}, NULL));
}

// A grid effect changes only pixels, so here it is a delay.
static void grid_effect(const transition_builder *builder) {
    ofs_world *world = builder->world;
    bool on_scenes = world->rules->effects_run_on_scenes;
    ofs_action effect = ofs_delay_time(world, builder->whole);
    if (!builder->recipe->info.takes_backwards || !builder->transition->def.backwards) {
        run(builder, on_scenes ? builder->out : builder->transition_node,
            SEQUENCE(effect, builder->finish, stop_grid(world)));
        return;
    }
    ofs_node page = on_scenes ? builder->in : builder->transition_node;
    builder->transition->drawing = DRAWS_IN_ONCE_SHOWN;
    ofs_node_set_visible(world, page, false);
    run(builder, page, SEQUENCE(ofs_show(world), effect, builder->finish, stop_grid(world)));
}

static void split(const transition_builder *builder) {
    ofs_world *world = builder->world;
    bool on_scenes = world->rules->effects_run_on_scenes;
    if (on_scenes) {
        ofs_node_set_visible(world, builder->in, false);
    } else {
        builder->transition->drawing = DRAWS_OUT;
    }
    ofs_action effect = ofs_delay_time(world, builder->half);
    ofs_action halves =
        SEQUENCE(effect, call(builder, on_scenes ? world->registry.on_swap : world->registry.on_switch), effect);
    // Under `standard` the switch cannot be seen, so it is not worth sampling each tick.
    ofs_action eased =
        world->rules->transitions_restore_scenes ? halves : ofs_ease_with(world, OFS_EASE_IN_OUT, 3, halves);
    run(builder, builder->transition_node, SEQUENCE(eased, builder->finish, stop_grid(world)));
}

static void progress(const transition_builder *builder) {
    ofs_world *world = builder->world;
    bool counts_up = builder->recipe->variant;
    ofs_draw(world, counts_up ? builder->transition->in : builder->transition->out);
    if (!counts_up) {
        ofs_node_set_visible(world, builder->in, true);
        ofs_node_set_visible(world, builder->out, false);
    }
    ofs_node_set_position(world, builder->transition_node, counts_up ? 0 : 100, 0);
    run(builder, builder->transition_node,
        SEQUENCE(ofs_move_by(world, builder->whole, counts_up ? 100 : -100, 0), builder->finish));
}

#define FLIP(name, in_angle, out_angle, zooms)                                                                         \
    { {name, .takes_orientation = true}, flip, in_angle, out_angle, .variant = (zooms) }

static const recipe recipes[] = {
    [OFS_TRANSITION_FADE] = {{"Fade", .takes_color = true}, .play = fade},
    [OFS_TRANSITION_CROSS_FADE] = {{.name = "CrossFade"}, .play = cross_fade},
    [OFS_TRANSITION_ROTO_ZOOM] = {{.name = "RotoZoom"}, .play = roto_zoom},
    [OFS_TRANSITION_JUMP_ZOOM] = {{.name = "JumpZoom"}, .play = jump_zoom},
    [OFS_TRANSITION_SHRINK_GROW] = {{.name = "ShrinkGrow"}, .play = shrink_grow},
    [OFS_TRANSITION_MOVE_IN_L] = {{.name = "MoveInL"}, move_in, .x = -1},
    [OFS_TRANSITION_MOVE_IN_R] = {{.name = "MoveInR"}, move_in, .x = 1},
    [OFS_TRANSITION_MOVE_IN_T] = {{.name = "MoveInT"}, move_in, .y = 1},
    [OFS_TRANSITION_MOVE_IN_B] = {{.name = "MoveInB"}, move_in, .y = -1},
    [OFS_TRANSITION_SLIDE_IN_L] = {{.name = "SlideInL"}, move_in, .x = -1, .variant = true},
    [OFS_TRANSITION_SLIDE_IN_R] = {{.name = "SlideInR"}, move_in, .x = 1, .variant = true},
    [OFS_TRANSITION_SLIDE_IN_T] = {{.name = "SlideInT"}, move_in, .y = 1, .variant = true},
    [OFS_TRANSITION_SLIDE_IN_B] = {{.name = "SlideInB"}, move_in, .y = -1, .variant = true},
    [OFS_TRANSITION_FLIP_X] = FLIP("FlipX", 0, 0, false),
    [OFS_TRANSITION_FLIP_Y] = FLIP("FlipY", 90, 90, false),
    [OFS_TRANSITION_FLIP_ANGULAR] = FLIP("FlipAngular", -45, 45, false),
    [OFS_TRANSITION_ZOOM_FLIP_X] = FLIP("ZoomFlipX", 0, 0, true),
    [OFS_TRANSITION_ZOOM_FLIP_Y] = FLIP("ZoomFlipY", 90, 90, true),
    [OFS_TRANSITION_ZOOM_FLIP_ANGULAR] = FLIP("ZoomFlipAngular", -45, 45, true),
    [OFS_TRANSITION_TURN_OFF_TILES] = {{.name = "TurnOffTiles"}, .play = grid_effect},
    [OFS_TRANSITION_SPLIT_COLS] = {{.name = "SplitCols"}, .play = split},
    [OFS_TRANSITION_SPLIT_ROWS] = {{.name = "SplitRows"}, .play = split},
    [OFS_TRANSITION_FADE_TR] = {{.name = "FadeTR"}, .play = grid_effect},
    [OFS_TRANSITION_FADE_BL] = {{.name = "FadeBL"}, .play = grid_effect},
    [OFS_TRANSITION_FADE_UP] = {{.name = "FadeUp"}, .play = grid_effect},
    [OFS_TRANSITION_FADE_DOWN] = {{.name = "FadeDown"}, .play = grid_effect},
    [OFS_TRANSITION_PAGE_TURN] = {{"PageTurn", .takes_backwards = true}, .play = grid_effect},
    [OFS_TRANSITION_PROGRESS_RADIAL_CW] = {{.name = "ProgressRadialCW"}, .play = progress},
    [OFS_TRANSITION_PROGRESS_RADIAL_CCW] = {{.name = "ProgressRadialCCW"}, .play = progress},
    [OFS_TRANSITION_PROGRESS_HORIZONTAL] = {{.name = "ProgressHorizontal"},
                                            progress,
                                            .feature = FEATURE_BAR_TRANSITIONS},
    [OFS_TRANSITION_PROGRESS_VERTICAL] = {{.name = "ProgressVertical"}, progress, .feature = FEATURE_BAR_TRANSITIONS},
    [OFS_TRANSITION_PROGRESS_IN_OUT] = {{.name = "ProgressInOut"},
                                        progress,
                                        .variant = true,
                                        .feature = FEATURE_BAR_TRANSITIONS},
    [OFS_TRANSITION_PROGRESS_OUT_IN] = {{.name = "ProgressOutIn"}, progress, .feature = FEATURE_BAR_TRANSITIONS},
};

const recipe *ofs_recipe(ofs_transition_type type) {
    return (size_t)type < COUNT_OF(recipes) ? &recipes[type] : NULL;
}

bool ofs_recipe_outlasts_exit(ofs_transition_type type) {
    return recipes[type].play == grid_effect || recipes[type].play == split;
}

void ofs_play_recipe(ofs_world *world, node_id transition_node) {
    transition *transition = transition_of(world, transition_node);
    double duration = transition->def.duration;
    transition_builder builder = {
        .world = world,
        .recipe = &recipes[transition->def.type],
        .transition = transition,
        .in = node_handle(world, transition->in),
        .out = node_handle(world, transition->out),
        .transition_node = node_handle(world, transition_node),
        .whole = duration,
        .half = duration / 2,
        .quarter = duration / 4,
    };
    ofs_action finish = call(&builder, world->registry.on_finish);
    // Halves and quarters can each round, so under `standard` the end is timed by itself.
    builder.finish = world->rules->transitions_restore_scenes ? ofs_delay_time(world, 0) : finish;
    builder.recipe->play(&builder);
    if (world->rules->transitions_restore_scenes) {
        run(&builder, builder.transition_node, SEQUENCE(ofs_delay_time(world, duration), finish));
    }
}
