// The benchmark's parts. Each measurement checks its own result, and ends the program if that is wrong.
#ifndef OFS_BENCH_BENCH_H
#define OFS_BENCH_BENCH_H

#include <offstage/offstage.h>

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
} workload;

typedef struct stage {
    ofs_world *world;
    ofs_profile profile;
    workload workload;
    ofs_node *nodes;
    size_t count;
    size_t bytes, most_bytes; // What the world holds now, and has held at most.
} stage;

typedef struct job {
    workload workload;
    ofs_profile profile;
    size_t nodes;
} job;

typedef struct figure {
    double ns;     // For a node in a tick.
    double bytes;  // For a node: of memory at the peak, or of trace in a tick.
    uint64_t hash; // Of the world at the end of a battle.
} figure;

// In battle.c.
figure measure_battle(job job);

// In traces.c: playing a scenario and writing its trace, and cJSON printing the same records.
figure measure_trace(job job);
figure measure_trace_peer(job job);

// Every node builds its own action, as a game's would. The world has played tick 0.
void build_stage(stage *stage, workload workload, ofs_profile profile, size_t count);
// Compares every node with the closed form for the time that the world has reached.
void check_stage(const stage *stage);
void free_stage(stage *stage);

// The length of node `index`'s legs in `mixed`.
double leg_seconds(size_t index);

double cpu_nanoseconds(void);
void require(bool condition, const char *what);
void *allocate(size_t count, size_t size);

#endif
