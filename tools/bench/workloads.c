// The workloads, and their closed forms.
#include "bench.h"

#include <math.h>
#include <stdlib.h>

#define PI 3.14159265358979323846

static const double move_seconds = 100;
static const double churn_seconds = 0.1;
static const double rest_seconds = 0.25;

static void *counted_allocate(size_t size, void *context) {
    stage *stage = context;
    stage->bytes += size;
    stage->most_bytes = stage->bytes > stage->most_bytes ? stage->bytes : stage->most_bytes;
    return malloc(size);
}

static void counted_release(void *memory, size_t size, void *context) {
    ((stage *)context)->bytes -= size;
    free(memory);
}

double leg_seconds(size_t index) {
    return 0.5 + (double)(index % 97) / 97;
}

static double varied_leg_seconds(size_t index) {
    const double golden_ratio = 0.6180339887498949;
    return 0.5 + fmod((double)index * golden_ratio, 1);
}

static ofs_action mixed_action(ofs_world *world, double leg) {
    const ofs_action outward[] = {
        ofs_ease(world, OFS_EASE_SINE_IN_OUT, ofs_move_by(world, leg, 100, 50)),
        ofs_rotate_by(world, leg, 90),
        ofs_ease_with(world, OFS_EASE_IN_OUT, 2.5F, ofs_scale_to(world, leg, 2)),
    };
    const ofs_action lap[] = {
        ofs_spawn(world, outward, 3),
        ofs_ease(world, OFS_EASE_BACK_OUT, ofs_move_by(world, leg, -100, -50)),
        ofs_scale_to(world, rest_seconds, 1),
    };
    return ofs_repeat_forever(world, ofs_sequence(world, lap, 3));
}

static ofs_action churn_action(ofs_world *world) {
    const ofs_action steps[] = {ofs_move_by(world, churn_seconds, 1, 2), ofs_call_func(world, "again", 0)};
    return ofs_sequence(world, steps, 2);
}

static void churn_again(ofs_world *world, const ofs_call *call, void *context) {
    (void)context;
    require(ofs_node_run(world, call->node, churn_action(world)) == OFS_OK, "running an action");
}

static ofs_action action_for(ofs_world *world, workload workload, size_t index) {
    if (workload == WORKLOAD_MOVE) {
        return ofs_move_by(world, move_seconds * leg_seconds(index), 1000, 500);
    }
    if (workload == WORKLOAD_CHURN) {
        return churn_action(world);
    }
    return mixed_action(world, workload == WORKLOAD_VARIED ? varied_leg_seconds(index) : leg_seconds(index));
}

void build_stage(stage *stage, workload workload, ofs_profile profile, size_t count) {
    *stage = (struct stage){.profile = profile, .workload = workload, .count = count};
    stage->nodes = allocate(count, sizeof *stage->nodes);
    ofs_world_def def;
    ofs_world_def_init(&def, sizeof def);
    def.profile = profile;
    def.fps = FPS;
    def.allocator = (ofs_allocator){counted_allocate, counted_release, stage};
    require(ofs_world_create(&def, &stage->world) == OFS_OK, "making a world");
    ofs_world *world = stage->world;
    ofs_node scene = ofs_scene_create(world);
    ofs_world_register_callback(world, "again", churn_again, NULL);
    for (size_t i = 0; i < count; i++) {
        ofs_node node = stage->nodes[i] = ofs_node_create(world);
        require(ofs_node_attach(world, node, scene) == OFS_OK, "adding a node");
        require(workload == WORKLOAD_IDLE || ofs_node_run(world, node, action_for(world, workload, i)) == OFS_OK,
                "running an action");
    }
    require(ofs_director_push(world, scene, NULL) == OFS_OK && ofs_world_settle(world) == OFS_OK, "starting the scene");
}

typedef struct expected {
    double x, y, rotation, scale;
} expected;

static expected mixed_at(double seconds, double leg) {
    double laps = floor(seconds / (2 * leg + rest_seconds));
    double within = seconds - laps * (2 * leg + rest_seconds);
    if (within < leg) {
        double t = within / leg;
        double moved = (1 - cos(PI * t)) / 2;
        double grown = t < 0.5 ? pow(2 * t, 2.5) / 2 : 1 - pow(2 - 2 * t, 2.5) / 2;
        return (expected){100 * moved, 50 * moved, 90 * (laps + t), 1 + grown};
    }
    double u = fmin(within / leg - 2, 0);
    double left = -u * u * (2.70158 * u + 1.70158);
    return (expected){100 * left, 50 * left, 90 * (laps + 1), 2 - fmax(within - 2 * leg, 0) / rest_seconds};
}

static expected expected_at(workload workload, double seconds, size_t index) {
    switch (workload) {
    case WORKLOAD_MOVE: {
        double t = seconds / (move_seconds * leg_seconds(index));
        return (expected){1000 * t, 500 * t, 0, 1};
    }
    case WORKLOAD_MIXED:
        return mixed_at(seconds, leg_seconds(index));
    case WORKLOAD_VARIED:
        return mixed_at(seconds, varied_leg_seconds(index));
    case WORKLOAD_CHURN:
        return (expected){seconds / churn_seconds, 2 * seconds / churn_seconds, 0, 1};
    default:
        return (expected){0, 0, 0, 1};
    }
}

static bool near(double value, double wanted) {
    return fabs(value - wanted) <= 0.01 + 1e-6 * fabs(wanted);
}

void check_stage(const stage *stage) {
    // An engine's first step starts its actions' clocks, so they are a tick behind.
    double lag = stage->profile == OFS_PROFILE_STANDARD ? 0 : 1.0 / FPS;
    double seconds = (double)ofs_world_flicks(stage->world) / OFS_FLICKS_PER_SECOND - lag;
    for (size_t i = 0; i < stage->count; i++) {
        ofs_node_state state;
        expected wanted = expected_at(stage->workload, seconds, i);
        require(ofs_node_read(stage->world, stage->nodes[i], &state, sizeof state) == OFS_OK &&
                    near(state.x, wanted.x) && near(state.y, wanted.y) && near(state.rotation, wanted.rotation) &&
                    near(state.scale_x, wanted.scale),
                "the closed form");
    }
}

void free_stage(stage *stage) {
    ofs_world_destroy(stage->world);
    free(stage->nodes);
}
