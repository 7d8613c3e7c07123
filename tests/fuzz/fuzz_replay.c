// Replay logs, all through one replayer. Each gets the same verdict twice, and one that serves as a draft gives a log
// that is accepted.
#include "scratch.h"

static const char scenario_text[] =
    "{\"ticks\": 40, \"replay\": {\"min_ticks\": 2, \"dt\": [0.001, 0.5]},"
    "\"scenes\": [{\"name\": \"s\", \"children\": [{\"name\": \"a\"}, {\"name\": \"b\"}]}],"
    "\"outcome\": {\"x\": {\"node\": \"a\", \"field\": \"x\"}},"
    "\"inputs\": {\"halt\": {\"limit\": 2, \"commands\": [{\"do\": \"stop_all\", \"node\": \"a\"}]},"
    "\"move\": {\"cooldown\": 2, \"params\": {\"who\": {\"type\": \"choice\", \"of\": [\"a\", \"b\"]},"
    "\"to\": {\"type\": \"point\", \"min\": [0, 0], \"max\": [480, 320]}, \"t\": {\"type\": \"number\", \"min\": 0, "
    "\"max\": 2},"
    "\"n\": {\"type\": \"whole\", \"min\": 0, \"max\": 3}, \"shown\": {\"type\": \"flag\"}},"
    "\"commands\": [{\"do\": \"set\", \"node\": \"$who\", \"visible\": \"$shown\"}, {\"do\": \"run\", \"node\": "
    "\"$who\","
    "\"action\": {\"type\": \"JumpTo\", \"duration\": \"$t\", \"to\": \"$to\", \"height\": 9, \"jumps\": \"$n\"}}]}}}";

static ofs_replayer *the_replayer(void) {
    static ofs_replayer *replayer;
    if (!replayer) {
        ofs_scenario_def source;
        ofs_scenario_def_init(&source, sizeof source);
        source.text = scenario_text;
        source.text_size = sizeof scenario_text - 1;
        ofs_replayer_def def;
        ofs_replayer_def_init(&def, sizeof def);
        INSIST(!ofs_scenario_load(&source, &def.scenario, NULL, 0) && !ofs_replayer_create(&def, &replayer, NULL, 0));
    }
    return replayer;
}

// To be freed.
static char *judge(const char *log, size_t size, ofs_replay_result *result) {
    ofs_replay_verdict verdict;
    ofs_replayer_begin(the_replayer(), log, size);
    *result = ofs_replayer_finish(the_replayer(), &verdict, sizeof verdict);
    INSIST(strchr(verdict.json, '\n') == verdict.json + strlen(verdict.json) - 1);
    char *copy = strdup(verdict.json);
    INSIST(copy);
    return copy;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ofs_replay_result result = OFS_REPLAY_OK;
    char *first = judge((const char *)data, size, &result);
    const char *log = NULL;
    if (!ofs_replayer_record(the_replayer(), (const char *)data, size, 7, &log, NULL, 0)) {
        char *copy = strdup(log);
        INSIST(copy);
        char *verdict = judge(copy, strlen(copy), &result);
        INSIST(result == OFS_REPLAY_OK || !puts(verdict));
        free(verdict);
        free(copy);
    }
    char *second = judge((const char *)data, size, &result);
    INSIST(strcmp(first, second) == 0);
    free(first);
    free(second);
    return 0;
}
