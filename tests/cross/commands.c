// The scenes of a play, and the commands that it gives between ticks and in callbacks.
#include "play.h"

const char *const frame_names[FRAME_COUNT] = {"stand", "walk", "lie"};

ofs_node pick_node(play *play) {
    return play->host.nodes[SCENE_COUNT + roll(&play->host.rng, PLAIN_NODE_COUNT)];
}

static ofs_status set_property(play *play, ofs_node node) {
    ofs_world *world = play->world;
    uint64_t *rng = &play->host.rng;
    ofs_point large = roll_point(rng, -300, 300);
    ofs_point small = roll_point(rng, 0, 2);
    uint8_t byte = (uint8_t)roll(rng, 256);
    switch (roll(rng, 14)) {
    case 0:
        return ofs_node_set_position(world, node, large.x, large.y);
    case 1:
        return ofs_node_set_rotation(world, node, large.x);
    case 2:
        return ofs_node_set_rotation_skew(world, node, large.x, large.y);
    case 3:
        return ofs_node_set_rotation_3d(world, node, large.x, large.y, small.x);
    case 4:
        return ofs_node_set_scale_xy(world, node, small.x, small.y);
    case 5:
        return ofs_node_set_skew(world, node, large.x, small.y);
    case 6:
        return ofs_node_set_anchor(world, node, small.x, small.y);
    case 7:
        return ofs_node_set_size(world, node, byte, small.y);
    case 8:
        return ofs_node_set_opacity(world, node, byte);
    case 9:
        return ofs_node_set_color(world, node, (ofs_color){byte, 128, (uint8_t)~byte});
    case 10:
        return ofs_node_set_cascade_opacity(world, node, byte > 50);
    case 11:
        return ofs_node_set_cascade_color(world, node, byte > 50);
    case 12:
        return ofs_node_set_z_order(world, node, byte % 5 - 2);
    default:
        return ofs_node_set_ignore_anchor(world, node, byte > 128);
    }
}

// A node's parent comes before it, and is most often a scene.
static ofs_status attach(play *play, uint32_t index) {
    uint32_t parent = roll(&play->host.rng, one_in(&play->host.rng, 2) ? SCENE_COUNT : index);
    return ofs_node_attach(play->world, play->host.nodes[index], play->host.nodes[parent]);
}

static void create_node(play *play, uint32_t index) {
    ofs_node node = ofs_node_create(play->world);
    play->host.nodes[index] = node;
    digest(play, ofs_node_set_frame(play->world, node, frame_names[index % FRAME_COUNT]));
    digest(play, attach(play, index));
    for (int i = 0; i < 3; i++) {
        digest(play, set_property(play, node));
    }
}

static void add_crowd(play *play) {
    ofs_world *world = play->world;
    uint64_t *rng = &play->host.rng;
    ofs_easing easing = (ofs_easing)roll(rng, OFS_EASE_BACK_IN_OUT + 1);
    for (int i = 0; i < CROWD_SIZE; i++) {
        ofs_node node = ofs_node_create(world);
        require(play, ofs_node_attach(world, node, play->host.nodes[0]));
        ofs_point by = roll_point(rng, -300, 300);
        require(play, ofs_node_set_rotation(world, node, by.x));
        require(play, ofs_node_set_size(world, node, 10, 30));
        require(play, ofs_node_set_anchor(world, node, 0.5f, 0.25f));
        ofs_action move = ofs_move_by(world, roll_real(rng, 0, 2), by.x, by.y);
        move = easing <= OFS_EASE_IN_OUT ? ofs_ease_with(world, easing, (float)roll_real(rng, 0, 4), move)
                                         : ofs_ease(world, easing, move);
        require(play, ofs_node_run(world, node, ofs_repeat_forever(world, move)));
    }
}

void build_scenes(play *play) {
    for (int i = 0; i < FRAME_COUNT; i++) {
        ofs_frame_def frame;
        ofs_frame_def_init(&frame, sizeof frame);
        frame.name = frame_names[i];
        frame.width = (float)roll_real(&play->host.rng, 1, 100);
        frame.height = (float)roll_real(&play->host.rng, 1, 100);
        require(play, ofs_world_add_frame(play->world, &frame));
    }
    for (uint32_t i = 0; i < SCENE_COUNT; i++) {
        play->host.nodes[i] = ofs_scene_create(play->world);
    }
    for (uint32_t i = SCENE_COUNT; i < SCENE_COUNT + PLAIN_NODE_COUNT; i++) {
        create_node(play, i);
    }
    if (one_in(&play->host.rng, 8)) {
        add_crowd(play);
    }
    require(play, ofs_director_push(play->world, play->host.nodes[0], NULL));
}

static ofs_status schedule(play *play, ofs_node node) {
    uint64_t *rng = &play->host.rng;
    ofs_timer_def timer;
    ofs_timer_def_init(&timer, sizeof timer);
    timer.name = one_in(rng, 2) ? "tick" : "tock";
    timer.callback = "call";
    timer.interval = roll_seconds(rng);
    if (one_in(rng, 2)) {
        timer.delay = roll_seconds(rng);
        timer.repeat = roll(rng, 4);
    }
    return ofs_node_schedule(play->world, node, &timer);
}

static ofs_status change_tree(play *play) {
    uint64_t *rng = &play->host.rng;
    uint32_t index = SCENE_COUNT + roll(rng, PLAIN_NODE_COUNT);
    ofs_node node = play->host.nodes[index];
    if (!ofs_node_is_valid(play->world, node)) {
        create_node(play, index);
        return OFS_OK;
    }
    if (one_in(rng, 6)) {
        return ofs_node_destroy(play->world, node);
    }
    return one_in(rng, 4) ? ofs_node_remove(play->world, node, one_in(rng, 2)) : attach(play, index);
}

static ofs_status change_clock(play *play) {
    uint64_t *rng = &play->host.rng;
    if (one_in(rng, 2)) {
        return ofs_world_set_time_scale(play->world, roll_real(rng, 1, 5) / 2);
    }
    return one_in(rng, 6) ? ofs_director_pause(play->world) : ofs_director_resume(play->world);
}

static ofs_status change_node(play *play, ofs_node node) {
    ofs_world *world = play->world;
    uint64_t *rng = &play->host.rng;
    int32_t tag = (int32_t)roll(rng, 3);
    switch (roll(rng, 12)) {
    case 0:
        return ofs_node_stop_by_tag(world, node, tag);
    case 1:
        return ofs_node_stop_all(world, node);
    case 2:
        return ofs_node_set_speed(world, node, tag, roll_real(rng, 0, 3));
    case 3:
        return one_in(rng, 3) ? ofs_node_pause(world, node) : ofs_node_resume(world, node);
    case 4:
    case 5:
        return schedule(play, node);
    case 6:
        return ofs_node_unschedule(world, node, "tick");
    case 7:
        return one_in(rng, 2) ? ofs_node_schedule_update(world, node, "call", 0, tag)
                              : ofs_node_unschedule_update(world, node);
    case 8:
        return ofs_node_run(world, node, play->host.kept);
    case 9:
        return ofs_node_set_value(world, node, (float)ofs_world_random(world));
    default:
        return set_property(play, node);
    }
}

void give_command(play *play) {
    uint32_t kind = roll(&play->host.rng, 16);
    if (kind < 8) {
        run_random_action(play);
    } else if (kind < 12) {
        digest(play, change_node(play, pick_node(play)));
    } else if (kind < 14) {
        digest(play, is_battle(play) ? command_actor(play) : change_tree(play));
    } else {
        digest(play, kind == 14 ? change_tree(play) : change_clock(play));
    }
}
