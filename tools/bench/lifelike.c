// Workloads shaped like real games, in which no two nodes have the same numbers, and their closed forms.
#include "bench.h"

#include <math.h>
#include <stdlib.h>

enum {
    NODES_PER_LAYER = 100,
    DIM_OPACITY = 60,
    JUMP_HEIGHT = 20,
    JUMPS = 2,
};

static const double rest_seconds = 0.25;
static const ofs_color hurt_color = {200, 40, 40};

// One node's own numbers.
typedef struct sprite {
    ofs_node node; // Null once it has been replaced.
    ofs_node layer;
    int64_t started; // In flicks.
    float seconds, x, y, turn, scale;
} sprite;

typedef struct game {
    counted_world counted;
    job job;
    sprite *sprites; // By node index.
    size_t capacity;
    uint64_t random;
} game;

static float draw(game *game, float min, float max) {
    game->random = game->random * 6364136223846793005U + 1442695040888963407U;
    return min + (max - min) * (float)(game->random >> 40) / (1 << 24);
}

static ofs_action pair(ofs_world *world, ofs_action (*join)(ofs_world *, const ofs_action *, size_t), ofs_action first,
                       ofs_action second) {
    return join(world, (const ofs_action[]){first, second}, 2);
}

static ofs_action loops_action(ofs_world *world, const sprite *own) {
    const ofs_action outward[] = {
        ofs_ease(world, OFS_EASE_SINE_IN_OUT, ofs_move_by(world, own->seconds, own->x, own->y)),
        ofs_rotate_by(world, own->seconds, own->turn),
        ofs_ease_with(world, OFS_EASE_IN_OUT, 2.5F, ofs_scale_to(world, own->seconds, own->scale)),
    };
    const ofs_action lap[] = {
        ofs_spawn(world, outward, 3),
        ofs_ease(world, OFS_EASE_BACK_OUT, ofs_move_by(world, own->seconds, -own->x, -own->y)),
        ofs_scale_to(world, rest_seconds, 1),
    };
    return ofs_repeat_forever(world, ofs_sequence(world, lap, 3));
}

static ofs_action paths_action(ofs_world *world, const sprite *own) {
    const ofs_point curve[] = {{own->y, own->x}, {own->x, 0}, {own->x, own->y}};
    const ofs_action lap[] = {
        pair(world, ofs_spawn, ofs_bezier_by(world, own->seconds, curve[0], curve[1], curve[2]),
             ofs_fade_to(world, own->seconds, DIM_OPACITY)),
        pair(world, ofs_spawn, ofs_jump_by(world, own->seconds, -own->x, -own->y, JUMP_HEIGHT, JUMPS),
             ofs_tint_to(world, own->seconds, hurt_color)),
        ofs_fade_in(world, rest_seconds),
    };
    return ofs_repeat_forever(world, ofs_sequence(world, lap, 3));
}

static ofs_action popups_action(ofs_world *world, const sprite *own) {
    ofs_action rise = ofs_ease(world, OFS_EASE_SINE_OUT, ofs_move_to(world, own->seconds, own->x, own->y));
    return pair(world, ofs_sequence, pair(world, ofs_spawn, rise, ofs_fade_out(world, own->seconds)),
                ofs_call_func(world, "replace", 0));
}

static ofs_action eased_action(ofs_world *world, const sprite *own) {
    ofs_action there_and_back = pair(world, ofs_sequence, ofs_move_by(world, own->seconds, own->x, own->y),
                                     ofs_move_by(world, own->seconds, -own->x, -own->y));
    return ofs_repeat_forever(world, ofs_ease(world, OFS_EASE_SINE_IN_OUT, there_and_back));
}

static void add_sprite(game *game, ofs_node layer, int64_t started) {
    ofs_world *world = game->counted.world;
    ofs_node node = ofs_node_create(world);
    require(ofs_node_index(node) < game->capacity && ofs_node_attach(world, node, layer) == OFS_OK, "adding a node");
    sprite *own = &game->sprites[ofs_node_index(node)];
    *own = (sprite){.node = node, .layer = layer, .started = started, .seconds = draw(game, 0.5F, 1.5F)};
    own->x = draw(game, -99, 99);
    own->y = draw(game, -99, 99);
    if (game->job.workload == WORKLOAD_LOOPS) {
        own->turn = draw(game, 1, 90);
        own->scale = draw(game, 1, 2);
    }
    ofs_action action = game->job.workload == WORKLOAD_LOOPS   ? loops_action(world, own)
                        : game->job.workload == WORKLOAD_PATHS ? paths_action(world, own)
                        : game->job.workload == WORKLOAD_EASED ? eased_action(world, own)
                                                               : popups_action(world, own);
    require(ofs_node_run(world, node, action) == OFS_OK, "running an action");
}

static void replace_popup(ofs_world *world, const ofs_call *call, void *context) {
    game *game = context;
    sprite *old = &game->sprites[ofs_node_index(call->node)];
    require(ofs_node_destroy(world, call->node) == OFS_OK, "destroying a node");
    old->node = (ofs_node){0};
    add_sprite(game, old->layer, ofs_world_flicks(world));
}

static void build_game(game *game, job job) {
    // In one tick every popup may be replaced before any slot is used again.
    *game = (struct game){.job = job, .capacity = 3 * job.nodes + 8, .random = 1};
    game->sprites = allocate(game->capacity, sizeof *game->sprites);
    ofs_world *world = create_counted_world(&game->counted, job.profile);
    ofs_world_register_callback(world, "replace", replace_popup, game);
    ofs_node scene = ofs_scene_create(world);
    ofs_node layer = {0};
    for (size_t i = 0; i < job.nodes; i++) {
        if (i % NODES_PER_LAYER == 0) {
            layer = ofs_node_create(world);
            require(ofs_node_attach(world, layer, scene) == OFS_OK, "adding a layer");
        }
        add_sprite(game, layer, first_step_flicks(job.profile));
    }
    require(ofs_director_push(world, scene, NULL) == OFS_OK && ofs_world_settle(world) == OFS_OK, "starting the scene");
}

static expected paths_at(const sprite *own, double seconds) {
    double lap = 2 * (double)own->seconds + rest_seconds;
    double within = fmod(seconds, lap);
    double t = within / own->seconds;
    double tinted = seconds >= lap ? 1 : fmin(fmax(t - 1, 0), 1);
    expected wanted = {.scale = 1, .opacity = DIM_OPACITY, .red = 255 + (hurt_color.r - 255) * tinted};
    if (t < 1) {
        double near = 3 * t * (1 - t) * (1 - t);
        wanted.x = near * own->y + (3 * t * t * (1 - t) + t * t * t) * own->x;
        wanted.y = near * own->x + t * t * t * own->y;
        wanted.opacity = 255 + (DIM_OPACITY - 255) * t;
    } else if (t < 2) {
        double hop = fmod(t * JUMPS, 1);
        wanted.x = own->x * (2 - t);
        wanted.y = own->y * (2 - t) + 4 * JUMP_HEIGHT * hop * (1 - hop);
    } else {
        wanted.opacity += (255 - DIM_OPACITY) * (within - 2 * (double)own->seconds) / rest_seconds;
    }
    return wanted;
}

static expected expected_of(workload workload, const sprite *own, double seconds) {
    if (workload == WORKLOAD_LOOPS) {
        return loop_at((loop){own->seconds, own->x, own->y, own->turn, own->scale}, seconds);
    }
    if (workload == WORKLOAD_PATHS) {
        return paths_at(own, seconds);
    }
    if (workload == WORKLOAD_EASED) {
        double away = 1 - fabs(cos(PI * fmod(seconds / (2 * (double)own->seconds), 1)));
        return (expected){.x = own->x * away, .y = own->y * away, .scale = 1, .opacity = 255, .red = 255};
    }
    double t = seconds / own->seconds;
    require(t < 1.0001, "replacing a popup in time");
    double risen = sin(t * PI / 2);
    return (expected){.x = own->x * risen, .y = own->y * risen, .scale = 1, .opacity = 255 * (1 - t), .red = 255};
}

static void check_game(const game *game) {
    ofs_world *world = game->counted.world;
    size_t living = 0;
    for (const sprite *own = game->sprites; own < game->sprites + game->capacity; own++) {
        if (own->node.id) {
            double seconds = (double)(ofs_world_flicks(world) - own->started) / OFS_FLICKS_PER_SECOND;
            check_node(world, own->node, expected_of(game->job.workload, own, seconds));
            living++;
        }
    }
    require(living == game->job.nodes, "counting the nodes");
}

figure measure_lifelike(job job) {
    game game;
    build_game(&game, job);
    double start = cpu_nanoseconds();
    for (int tick = 0; tick < TICKS; tick++) {
        require(ofs_world_step(game.counted.world) == OFS_OK, "a step");
    }
    figure result = figure_of_ticks(&game.counted, job, cpu_nanoseconds() - start);
    check_game(&game);
    ofs_world_destroy(game.counted.world);
    free(game.sprites);
    return result;
}
