// The workloads, and their closed forms.
#include "bench.h"

#include <math.h>
#include <stdlib.h>

static const double move_seconds = 100;
static const double churn_seconds = 0.1;
static const double rest_seconds = 0.25;

static void *counted_allocate(size_t size, void *context) {
    counted_world *counted = context;
    counted->bytes += size;
    counted->peak_bytes = counted->bytes > counted->peak_bytes ? counted->bytes : counted->peak_bytes;
    return malloc(size);
}

static void counted_release(void *memory, size_t size, void *context) {
    ((counted_world *)context)->bytes -= size;
    free(memory);
}

ofs_world *create_counted_world(counted_world *counted, ofs_profile profile) {
    ofs_world_def def;
    ofs_world_def_init(&def, sizeof def);
    def.profile = profile;
    def.fps = FPS;
    def.allocator = (ofs_allocator){counted_allocate, counted_release, counted};
    require(ofs_world_create(&def, &counted->world) == OFS_OK, "making a world");
    return counted->world;
}

figure figure_of_ticks(const counted_world *counted, job job, double nanoseconds) {
    figure result = {.ns = nanoseconds / TICKS / (double)job.nodes,
                     .bytes = (double)counted->peak_bytes / (double)job.nodes};
    require(ofs_world_hash(counted->world, &result.hash) == OFS_OK, "hashing");
    return result;
}

// In the engines an action's first step only starts its clock.
int64_t first_step_flicks(ofs_profile profile) {
    return profile == OFS_PROFILE_STANDARD ? 0 : OFS_FLICKS_PER_SECOND / FPS;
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
    ofs_world *world = create_counted_world(&stage->counted, profile);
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

expected loop_at(loop loop, double seconds) {
    double leg = loop.leg_seconds;
    double laps = floor(seconds / (2 * leg + rest_seconds));
    double within = seconds - laps * (2 * leg + rest_seconds);
    double t = fmin(within / leg, 1);
    double moved = (1 - cos(PI * t)) / 2;
    double grown = t < 0.5 ? pow(2 * t, 2.5) / 2 : 1 - pow(2 - 2 * t, 2.5) / 2;
    if (within >= leg) {
        double u = fmin(within / leg - 2, 0);
        moved = -u * u * (2.70158 * u + 1.70158);
        grown = 1 - fmax(within - 2 * leg, 0) / rest_seconds;
    }
    return (expected){loop.x * moved, loop.y * moved, loop.turn * (laps + t), 1 + (loop.scale - 1) * grown, 255, 255};
}

static expected mixed_at(double seconds, double leg) {
    return loop_at((loop){leg, 100, 50, 90, 2}, seconds);
}

static expected expected_at(workload workload, double seconds, size_t index) {
    switch (workload) {
    case WORKLOAD_MOVE: {
        double t = seconds / (move_seconds * leg_seconds(index));
        return (expected){1000 * t, 500 * t, 0, 1, 255, 255};
    }
    case WORKLOAD_MIXED:
        return mixed_at(seconds, leg_seconds(index));
    case WORKLOAD_VARIED:
        return mixed_at(seconds, varied_leg_seconds(index));
    case WORKLOAD_CHURN:
        return (expected){seconds / churn_seconds, 2 * seconds / churn_seconds, 0, 1, 255, 255};
    default:
        return (expected){0, 0, 0, 1, 255, 255};
    }
}

static bool near(double value, double wanted) {
    return fabs(value - wanted) <= 0.01 + 1e-6 * fabs(wanted);
}

// The engines cut opacity and colour down to a whole number, and a fade can start from one that was cut.
static bool near_level(uint8_t level, double wanted) {
    return fabs(level - wanted) <= 2;
}

void check_node(ofs_world *world, ofs_node node, expected wanted) {
    ofs_node_state state;
    require(ofs_node_read(world, node, &state, sizeof state) == OFS_OK && near(state.x, wanted.x) &&
                near(state.y, wanted.y) && near(state.rotation, wanted.rotation) && near(state.scale_x, wanted.scale) &&
                near_level(state.opacity, wanted.opacity) && near_level(state.color.r, wanted.red),
            "the closed form");
}

void check_stage(const stage *stage) {
    ofs_world *world = stage->counted.world;
    double seconds = (double)(ofs_world_flicks(world) - first_step_flicks(stage->profile)) / OFS_FLICKS_PER_SECOND;
    for (size_t i = 0; i < stage->count; i++) {
        check_node(world, stage->nodes[i], expected_at(stage->workload, seconds, i));
    }
}

void free_stage(stage *stage) {
    ofs_world_destroy(stage->counted.world);
    free(stage->nodes);
}
