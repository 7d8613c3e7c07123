// Writing traces, beside cJSON printing the same records.
#define _POSIX_C_SOURCE 200809L

#include "bench.h"

#include <offstage/harness.h>

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    IDLE_TICKS = 1000000, // So many that tick 0, which has every node, hardly counts.
};

static int ticks_of(job job) {
    return job.workload == WORKLOAD_IDLE ? IDLE_TICKS : TICKS;
}

static void print_mixed(FILE *json, double leg) {
    (void)fprintf(
        json,
        ",\"run\":[{\"type\":\"RepeatForever\",\"action\":{\"type\":\"Sequence\",\"actions\":["
        "{\"type\":\"Spawn\",\"actions\":["
        "{\"type\":\"EaseSineInOut\",\"action\":{\"type\":\"MoveBy\",\"duration\":%.17g,\"by\":[100,50]}},"
        "{\"type\":\"RotateBy\",\"duration\":%.17g,\"by\":90},"
        "{\"type\":\"EaseInOut\",\"rate\":2.5,\"action\":{\"type\":\"ScaleTo\",\"duration\":%.17g,\"to\":2}}]},"
        "{\"type\":\"EaseBackOut\",\"action\":{\"type\":\"MoveBy\",\"duration\":%.17g,\"by\":[-100,-50]}},"
        "{\"type\":\"ScaleTo\",\"duration\":0.25,\"to\":1}]}}]",
        leg, leg, leg, leg);
}

static ofs_scenario *load_scenario(job job) {
    char *text = NULL;
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    FILE *json = open_memstream(&text, &def.text_size);
    require(json, "allocating");
    (void)fprintf(json, "{\"profile\":\"%s\",\"ticks\":%d,\"scenes\":[{\"name\":\"stage\",\"children\":[",
                  ofs_profile_name(job.profile), ticks_of(job));
    for (size_t i = 0; i < job.nodes; i++) {
        (void)fprintf(json, "%s{\"name\":\"n%zu\"", i ? "," : "", i);
        if (job.workload == WORKLOAD_MIXED) {
            print_mixed(json, leg_seconds(i));
        }
        (void)fputs("}", json);
    }
    (void)fputs("]}]}", json);
    require(fclose(json) == 0, "allocating");
    def.text = text;
    ofs_scenario *scenario;
    char message[OFS_MESSAGE_SIZE];
    require(ofs_scenario_load(&def, &scenario, message, sizeof message) == OFS_OK, message);
    free(text);
    return scenario;
}

// Returns the time that it took, without loading.
static double trace(job job, ofs_write_fn *write, void *context) {
    ofs_scenario *scenario = load_scenario(job);
    ofs_trace_def def;
    ofs_trace_def_init(&def, sizeof def);
    def.write = write;
    def.context = context;
    char message[OFS_MESSAGE_SIZE];
    double start = cpu_nanoseconds();
    require(ofs_scenario_trace(scenario, &def, message, sizeof message) == OFS_OK, message);
    double spent = cpu_nanoseconds() - start;
    ofs_scenario_destroy(scenario);
    return spent;
}

static figure per_node_tick(job job, double nanoseconds, size_t bytes) {
    double count = (double)job.nodes * ticks_of(job);
    return (figure){.ns = nanoseconds / count, .bytes = (double)bytes / count};
}

static bool count_bytes(const char *bytes, size_t size, void *total) {
    (void)bytes;
    *(size_t *)total += size;
    return true;
}

figure measure_trace(job job) {
    size_t bytes = 0;
    double spent = trace(job, count_bytes, &bytes);
    return per_node_tick(job, spent, bytes);
}

static bool write_to_stream(const char *bytes, size_t size, void *stream) {
    return fwrite(bytes, 1, size, stream) == size;
}

// A program that wrote its trace with cJSON would hand it the floats, not their short spellings.
static void round_to_floats(cJSON *item) {
    for (; item; item = item->next) {
        if (cJSON_IsNumber(item)) {
            cJSON_SetNumberValue(item, (float)item->valuedouble);
        }
        round_to_floats(item->child);
    }
}

// Only the printing is timed: not the playing, nor the building of cJSON's tree.
figure measure_trace_peer(job job) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    require(stream, "allocating");
    trace(job, write_to_stream, stream);
    require(fclose(stream) == 0, "allocating");
    double spent = 0;
    size_t bytes = 0;
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        cJSON *record = cJSON_ParseWithLength(line, (size_t)(strchr(line, '\n') - line));
        round_to_floats(record);
        double start = cpu_nanoseconds();
        char *printed = cJSON_PrintUnformatted(record);
        spent += cpu_nanoseconds() - start;
        require(printed, "printing with cJSON");
        bytes += strlen(printed);
        cJSON_free(printed);
        cJSON_Delete(record);
    }
    free(text);
    return per_node_tick(job, spent, bytes);
}
