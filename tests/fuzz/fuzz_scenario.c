// Scenarios. One that loads is played for a while, must write a trace that can be read, and must resume as it went on.
#include "scratch.h"

enum {
    TICKS = 12,
};

static bool hash_after(ofs_scenario *scenario, int ticks, uint64_t *hash) {
    while (ticks-- > 0) {
        if (ofs_scenario_step(scenario, NULL, 0)) {
            return false;
        }
    }
    return !ofs_world_hash(ofs_scenario_world(scenario), hash);
}

static void check_rollback(ofs_scenario *scenario) {
    const void *snapshot = NULL;
    size_t size = 0;
    uint64_t first = 0;
    uint64_t second = 0;
    if (!ofs_scenario_reset(scenario, 1, NULL, 0) && hash_after(scenario, 3, &first) &&
        !ofs_scenario_save(scenario, &snapshot, &size, NULL, 0) && hash_after(scenario, 4, &first)) {
        INSIST(!ofs_scenario_restore(scenario, snapshot, size, NULL, 0));
        INSIST(hash_after(scenario, 4, &second) && first == second);
    }
}

static void check_trace(ofs_scenario *scenario) {
    const scratch file = scratch_with("", 0);
    ofs_trace_def trace;
    ofs_trace_def_init(&trace, sizeof trace);
    trace.write = write_to;
    trace.context = fopen(file.path, "w");
    INSIST(trace.context);
    trace.warn = discard_note;
    char message[OFS_MESSAGE_SIZE];
    ofs_status status = ofs_scenario_trace(scenario, &trace, message, sizeof message);
    INSIST(!fclose(trace.context));
    if (!status) {
        INSIST(!ofs_trace_normalize(file.path, discard, NULL, message, sizeof message) || !puts(message));
    }
    INSIST(!unlink(file.path));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!has_no_paths(data, size)) {
        return 0;
    }
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    def.path = FIXTURES "/scenarios/fuzzed.scenario.json";
    def.text = (const char *)data;
    def.text_size = size;
    def.ticks = TICKS;
    def.work_limit = 5000;
    def.workers = 0;
    ofs_scenario *scenario = NULL;
    char message[OFS_MESSAGE_SIZE];
    if (ofs_scenario_load(&def, &scenario, message, sizeof message)) {
        INSIST(!scenario && *message);
        return 0;
    }
    check_trace(scenario);
    check_rollback(scenario);
    ofs_scenario_destroy(scenario);
    return 0;
}
