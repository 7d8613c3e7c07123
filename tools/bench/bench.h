// The benchmark's parts. Each measurement checks its own result, and ends the program if that is wrong.
#ifndef OFS_BENCH_BENCH_H
#define OFS_BENCH_BENCH_H

#include <offstage/offstage.h>

#define PI 3.14159265358979323846

enum {
    FPS = 60,
    TICKS = 180, // Three seconds: about a lap and a third of `mixed`.
};

typedef enum workload {
    WORKLOAD_IDLE,
    WORKLOAD_MOVE,
    WORKLOAD_MIXED,
    WORKLOAD_VARIED, // `mixed` with no two nodes alike, so that nothing is shared or comes due together.
    WORKLOAD_CHURN,
    WORKLOAD_LOOPS,
    WORKLOAD_PATHS,
    WORKLOAD_POPUPS,
    WORKLOAD_EASED,
} workload;

typedef struct counted_world {
    ofs_world *world;
    size_t bytes, peak_bytes; // What it has from its allocator.
} counted_world;

// What a node should show.
typedef struct expected {
    double x, y, rotation, scale, opacity, red;
} expected;

// The numbers of one node in `mixed`, `varied` or `loops`.
typedef struct loop {
    double leg_seconds, x, y, turn, scale;
} loop;

typedef struct stage {
    counted_world counted;
    ofs_profile profile;
    workload workload;
    ofs_node *nodes;
    size_t count;
} stage;

typedef struct job {
    workload workload;
    ofs_profile profile;
    size_t nodes;
} job;

typedef struct figure {
    double ns;     // For a node in a tick.
    double bytes;  // For a node: of memory at the peak, or of trace in a tick.
    uint64_t hash; // Of the world at the end.
} figure;

figure measure_lifelike(job job);
figure measure_battle(job job);

// In studio.c.
figure measure_keys(job job);
figure measure_lone_keys(job job);
figure measure_csb_loading(job job);
figure measure_csd_loading(job job);

// In traces.c: playing a scenario and writing its trace, and cJSON printing the same records.
figure measure_trace(job job);
figure measure_trace_peer(job job);

// Every node builds its own action, as a game's would. The world has played tick 0.
void build_stage(stage *stage, workload workload, ofs_profile profile, size_t count);
// Compares every node with the closed form for the time that the world has reached.
void check_stage(const stage *stage);
void free_stage(stage *stage);

ofs_world *create_counted_world(counted_world *counted, ofs_profile profile);
figure figure_of_ticks(const counted_world *counted, job job, double nanoseconds);
// When the clock starts for an action that is run before tick 0.
int64_t first_step_flicks(ofs_profile profile);
expected loop_at(loop loop, double seconds);
void check_node(ofs_world *world, ofs_node node, expected wanted);

// The length of node `index`'s legs in `mixed`.
double leg_seconds(size_t index);

double cpu_nanoseconds(void);
void require(bool condition, const char *what);
void *allocate(size_t count, size_t size);

#endif
