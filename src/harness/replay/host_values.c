// The values that pass between a scenario and a host's rules: arguments, the hash and the outcome.
#include "replay/settings.h"
#include "support/blob.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    HASHED_BYTES_PER_UNIT_OF_WORK = 64,
};

struct ofs_state_hash {
    text bytes;
};

struct ofs_outcome {
    ofs_scenario *scenario;
    text *members;
};

static cJSON_bool is_point(const cJSON *item) {
    return cJSON_IsArray(item) && cJSON_GetArraySize(item) == 2 && cJSON_IsNumber(item->child) &&
           cJSON_IsNumber(item->child->next);
}

static const cJSON *find(const ofs_arguments *arguments, const char *name, cJSON_bool (*fits)(const cJSON *),
                         const char *type) {
    const cJSON *item = arguments && arguments->values && name ? ofs_json_get(arguments->values, name) : NULL;
    if (item && fits(item)) {
        return item;
    }
    if (arguments) {
        ofs_scenario_refuse(arguments->scenario, arguments->source, OFS_ERROR_NAME,
                            "the rules need the argument " QUOTED " as %s", or_empty(name), type);
    }
    return NULL;
}

double ofs_argument_number(const ofs_arguments *arguments, const char *name) {
    const cJSON *item = find(arguments, name, cJSON_IsNumber, "a number");
    return item ? item->valuedouble : 0;
}

static float as_float(const cJSON *item) {
    return (float)fmin(fmax(item->valuedouble, -FLT_MAX), FLT_MAX);
}

ofs_point ofs_argument_point(const ofs_arguments *arguments, const char *name) {
    const cJSON *item = find(arguments, name, is_point, "a point");
    return item ? (ofs_point){as_float(item->child), as_float(item->child->next)} : (ofs_point){0};
}

bool ofs_argument_flag(const ofs_arguments *arguments, const char *name) {
    return cJSON_IsTrue(find(arguments, name, cJSON_IsBool, "a flag"));
}

const char *ofs_argument_text(const ofs_arguments *arguments, const char *name) {
    const cJSON *item = find(arguments, name, cJSON_IsString, "a text");
    return item ? item->valuestring : "";
}

void ofs_state_hash_bytes(ofs_state_hash *hash, const void *bytes, size_t size) {
    if (hash && bytes) {
        text_add_bytes(&hash->bytes, bytes, size);
    }
}

// Machines differ in the bits of a NaN.
void ofs_state_hash_number(ofs_state_hash *hash, double number) {
    uint64_t bits = UINT64_MAX;
    if (!isnan(number)) {
        memcpy(&bits, &(double){number + 0.0}, sizeof bits);
    }
    if (hash) {
        blob_put(&hash->bytes, bits);
    }
}

void ofs_host_hash(ofs_scenario *scenario, uint64_t *hash) {
    const host *host = host_of(scenario);
    if (!host->rules.hash) {
        return;
    }
    ofs_state_hash state = {0};
    blob_put(&state.bytes, *hash);
    host->rules.hash(host->state, &state);
    *hash = XXH3_64bits(state.bytes.items, state.bytes.count);
    (void)ofs_world_add_work(scenario->world, state.bytes.count / HASHED_BYTES_PER_UNIT_OF_WORK);
    free(state.bytes.items);
    if (state.bytes.failed) {
        ofs_fault_of_memory(&scenario->fault);
    }
}

static bool begin_member(const ofs_outcome *outcome, const char *name, const char *value) {
    if (!outcome) {
        return false;
    }
    if (!name || !ofs_is_utf8(name) || !ofs_is_utf8(or_empty(value))) {
        ofs_scenario_refuse(outcome->scenario, NULL, OFS_ERROR_ARGUMENT, "the rules' outcome must have UTF-8 text");
        return false;
    }
    ofs_begin_member(outcome->members, name);
    return true;
}

void ofs_outcome_number(ofs_outcome *outcome, const char *name, double number) {
    if (begin_member(outcome, name, NULL)) {
        ofs_write_number(outcome->members, number);
    }
}

void ofs_outcome_flag(ofs_outcome *outcome, const char *name, bool flag) {
    if (begin_member(outcome, name, NULL)) {
        text_add(outcome->members, flag ? "true" : "false");
    }
}

void ofs_outcome_text(ofs_outcome *outcome, const char *name, const char *text) {
    if (begin_member(outcome, name, text)) {
        ofs_text_add_quoted(outcome->members, text);
    }
}

void ofs_host_write_outcome(ofs_scenario *scenario, text *members) {
    const host *host = host_of(scenario);
    if (host->rules.outcome) {
        host->rules.outcome(scenario, host->state, &(ofs_outcome){scenario, members});
    }
}
