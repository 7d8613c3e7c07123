// The options that `replay`, `verify` and `worker` share.
#ifndef OFS_CLI_LOG_LIMITS_H
#define OFS_CLI_LOG_LIMITS_H

#include "cli.h"

// Those that ofs_server_main() was given, or NULL.
extern const ofs_rules *host_rules;

typedef struct log_limits {
    int64_t bytes, ticks, inputs, work; // 0 keeps the default.
} log_limits;

// clang-format off
#define LOG_LIMIT_OPTIONS(limits)                                                          \
    {"max-bytes", take_whole, &(limits).bytes, .min = 1, .max = OFS_MAX_JSON_BYTES},    \
    {"max-ticks", take_whole, &(limits).ticks, .min = 1, .max = OFS_MAX_TICKS},         \
    {"max-inputs", take_whole, &(limits).inputs, .min = 1, .max = INT32_MAX},           \
    {"max-work", take_whole, &(limits).work, .min = 1, .max = INT64_C(1000000000000000)}
// clang-format on

#define LOG_LIMIT_HELP                                                                                                 \
    "  --max-bytes N      the most bytes in a log; 33554432 by default\n"                                              \
    "  --max-ticks N      the most ticks; 1000000\n"                                                                   \
    "  --max-inputs N     the most inputs; 100000\n"                                                                   \
    "  --max-work N       the most work, in units of at most about 100 ns; 100000000\n"

static inline ofs_replayer_def replayer_def(const char *folder, const log_limits *limits) {
    ofs_replayer_def def;
    ofs_replayer_def_init(&def, sizeof def);
    def.folder = folder;
    def.language = script_language();
    def.rules = host_rules;
    def.max_bytes = limits->bytes ? (size_t)limits->bytes : def.max_bytes;
    def.max_ticks = limits->ticks ? (uint64_t)limits->ticks : def.max_ticks;
    def.max_inputs = limits->inputs ? (uint64_t)limits->inputs : def.max_inputs;
    def.max_work = limits->work ? (uint64_t)limits->work : def.max_work;
    return def;
}

// Enough of a log to tell that it is too long, for a BOM and a line end do not count.
static inline size_t bytes_worth_reading(const ofs_replayer_def *def) {
    return def->max_bytes + sizeof "\xEF\xBB\xBF\r\n";
}

#endif
