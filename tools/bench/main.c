// Takes one measurement, and prints it as a line of JSON. tools/bench/run puts them together.
#define _POSIX_C_SOURCE 200809L

#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

double cpu_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

void require(bool condition, const char *what) {
    if (!condition) {
        (void)fprintf(stderr, "offstage-bench: failed at %s\n", what);
        exit(1);
    }
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    require(memory, "allocating");
    return memory;
}

static figure play(job job, ofs_affine *transforms) {
    stage stage;
    build_stage(&stage, job.workload, job.profile, job.nodes);
    double start = cpu_nanoseconds();
    for (int tick = 0; tick < TICKS; tick++) {
        require(ofs_world_step(stage.counted.world) == OFS_OK, "a step");
        require(!transforms ||
                    ofs_nodes_world_transforms(stage.counted.world, stage.nodes, job.nodes, transforms) == OFS_OK,
                "reading transforms");
    }
    figure result = figure_of_ticks(&stage.counted, job, cpu_nanoseconds() - start);
    check_stage(&stage);
    for (size_t i = 0; transforms && i < job.nodes; i++) {
        ofs_node_state state;
        ofs_node_read(stage.counted.world, stage.nodes[i], &state, sizeof state);
        require(transforms[i].tx == state.x && fabsf(hypotf(transforms[i].a, transforms[i].b) - state.scale_x) < 1e-5F,
                "the transforms");
    }
    free_stage(&stage);
    return result;
}

static figure measure_ticks(job job) {
    return play(job, NULL);
}

static figure measure_transforms(job job) {
    ofs_affine *transforms = allocate(job.nodes, sizeof *transforms);
    figure result = play(job, transforms);
    free(transforms);
    return result;
}

enum {
    HOUR_SECONDS = 3600,
    HOUR_TICKS = HOUR_SECONDS * FPS,
};

// Plays an hour both ways, and times one.
static figure play_hour(job job, bool time_the_advance) {
    stage ticked;
    stage advanced;
    build_stage(&ticked, job.workload, job.profile, job.nodes);
    build_stage(&advanced, job.workload, job.profile, job.nodes);
    double start = cpu_nanoseconds();
    for (int tick = 0; tick < HOUR_TICKS; tick++) {
        require(ofs_world_step(ticked.counted.world) == OFS_OK, "a step");
    }
    double middle = cpu_nanoseconds();
    require(ofs_world_advance(advanced.counted.world, HOUR_SECONDS) == OFS_OK, "the advance");
    double spent = time_the_advance ? cpu_nanoseconds() - middle : middle - start;
    check_stage(&advanced);
    for (size_t i = 0; i < job.nodes; i++) {
        ofs_node_state a;
        ofs_node_state b;
        ofs_node_read(ticked.counted.world, ticked.nodes[i], &a, sizeof a);
        ofs_node_read(advanced.counted.world, advanced.nodes[i], &b, sizeof b);
        require(a.x == b.x && a.y == b.y && a.rotation == b.rotation && a.scale_x == b.scale_x,
                "the same bits both ways");
    }
    free_stage(&ticked);
    free_stage(&advanced);
    return (figure){.ns = spent / HOUR_TICKS / (double)job.nodes};
}

static figure measure_hour_advance(job job) {
    return play_hour(job, true);
}

static figure measure_hour_ticks(job job) {
    return play_hour(job, false);
}

// Saving and restoring after every tick, which leaves the ticks' result as it was.
static figure measure_rollback(job job) {
    stage stage;
    build_stage(&stage, job.workload, job.profile, job.nodes);
    double spent = 0;
    size_t size = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        require(ofs_world_step(stage.counted.world) == OFS_OK, "a step");
        const void *snapshot = NULL;
        double start = cpu_nanoseconds();
        require(ofs_world_save(stage.counted.world, NULL, 0, &snapshot, &size) == OFS_OK &&
                    ofs_world_restore(stage.counted.world, snapshot, size) == OFS_OK,
                "a rollback");
        spent += cpu_nanoseconds() - start;
    }
    check_stage(&stage);
    free_stage(&stage);
    return (figure){.ns = spent / TICKS / (double)job.nodes, .bytes = (double)size / (double)job.nodes};
}

// out = start + delta · t over plain arrays: the least that any design could do for `move`.
static figure measure_floor(job job) {
    size_t count = 2 * job.nodes;
    float *start = allocate(3 * count, sizeof *start);
    float *delta = start + count;
    float *out = delta + count;
    for (size_t i = 0; i < count; i++) {
        delta[i] = (float)leg_seconds(i / 2);
    }
    double began = cpu_nanoseconds();
    for (int tick = 1; tick <= TICKS; tick++) {
        float t = (float)tick / TICKS;
        for (size_t i = 0; i < count; i++) {
            out[i] = start[i] + delta[i] * t;
        }
        __asm__ volatile("" : : "r"(out) : "memory"); // Every tick's values must reach memory.
    }
    figure result = {.ns = (cpu_nanoseconds() - began) / TICKS / (double)job.nodes};
    require(out[count - 1] == delta[count - 1], "the closed form");
    free(start);
    return result;
}

static const struct {
    const char *name;
    figure (*measure)(job job);
    workload workload;
} measurements[] = {
    {"loops", measure_lifelike, WORKLOAD_LOOPS},
    {"paths", measure_lifelike, WORKLOAD_PATHS},
    {"popups", measure_lifelike, WORKLOAD_POPUPS},
    {"eased", measure_lifelike, WORKLOAD_EASED},
    {"idle", measure_ticks, WORKLOAD_IDLE},
    {"move", measure_ticks, WORKLOAD_MOVE},
    {"mixed", measure_ticks, WORKLOAD_MIXED},
    {"varied", measure_ticks, WORKLOAD_VARIED},
    {"churn", measure_ticks, WORKLOAD_CHURN},
    {"mixed+world", measure_transforms, WORKLOAD_MIXED},
    {"hour-advance", measure_hour_advance, WORKLOAD_MIXED},
    {"hour-ticks", measure_hour_ticks, WORKLOAD_MIXED},
    {"rollback", measure_rollback, WORKLOAD_MIXED},
#ifndef CORE_ONLY // As it is when linked with an earlier release.
    {"keys", measure_keys, WORKLOAD_IDLE},
    {"lone-keys", measure_lone_keys, WORKLOAD_IDLE},
    {"load-csb", measure_csb_loading, WORKLOAD_IDLE},
    {"load-csd", measure_csd_loading, WORKLOAD_IDLE},
    {"trace", measure_trace, WORKLOAD_MIXED},
    {"trace-cjson", measure_trace_peer, WORKLOAD_MIXED},
    {"idle+trace", measure_trace, WORKLOAD_IDLE},
#endif
    {"floor", measure_floor, WORKLOAD_MOVE},
    {"battle", measure_battle, WORKLOAD_IDLE},
};

int main(int argc, char **argv) {
    require(argc == 5, "its arguments, which are WORKLOAD PROFILE NODES REPEATS");
    size_t which = 0;
    while (strcmp(measurements[which].name, argv[1]) != 0) {
        require(++which < sizeof measurements / sizeof *measurements, "finding the workload");
    }
    job job = {measurements[which].workload, OFS_PROFILE_STANDARD, strtoul(argv[3], NULL, 10)};
    while (strcmp(ofs_profile_name(job.profile), argv[2]) != 0) {
        require(ofs_profile_name(++job.profile), "finding the profile");
    }
    require(job.nodes > 0, "reading the number of nodes");
    figure best = measurements[which].measure(job);
    for (long repeats = strtol(argv[4], NULL, 10); repeats > 1; repeats--) {
        best.ns = fmin(best.ns, measurements[which].measure(job).ns);
    }
    printf("{\"ns\": %.5g, \"bytes\": %.5g, \"hash\": \"%016llx\"}\n", best.ns, best.bytes,
           (unsigned long long)best.hash);
    return 0;
}
