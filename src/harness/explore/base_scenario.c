#include "explore/base_scenario.h"

#include "platform/files.h"

enum {
    TICKS_AFTER_TIMELINE = 30, // For its last gesture to end.
};

static void add_json(text *json, const cJSON *item) {
    char *printed = cJSON_PrintUnformatted(item);
    json->failed |= !printed;
    text_add(json, or_empty(printed));
    cJSON_free(printed);
}

static const cJSON *first_of(const base_scenario *base, const char *list) {
    return cJSON_GetArrayItem(ofs_json_get(base->root, list), 0);
}

static bool is_one_of(const char *key, const char *const *keys) {
    return ofs_find_word(ofs_word_list("key", keys), key) != NOT_FOUND;
}

// An expectation with no tick is about the whole run. Of those on events, only "never" stays true in any play.
static bool is_rule(const cJSON *expectation) {
    const cJSON *tick = ofs_json_get(expectation, "tick");
    bool in_all_ticks =
        tick ? cJSON_IsString(tick) && ofs_is_word(tick->valuestring, "all") : !ofs_json_get(expectation, "to");
    if (ofs_json_get(expectation, "event")) {
        return !tick && cJSON_GetNumberValue(ofs_json_get(expectation, "count")) == 0;
    }
    return in_all_ticks && !ofs_json_get(expectation, "order") && !ofs_json_get(expectation, "done_by");
}

static void add_key(text *json, const char *key) {
    text_add(json, "  ");
    ofs_text_add_quoted(json, key);
    text_add(json, ": ");
}

static bool prefix_path(cJSON *item, const char *way_back) {
    const char *old = cJSON_GetStringValue(item);
    if (!old || old[0] == '/') {
        return true;
    }
    char *path = ofs_join_path(way_back, old);
    bool replaced = path && cJSON_SetValuestring(item, path);
    free(path);
    return replaced;
}

// Adds a key of the user's scenario, with its paths made relative to the new file.
static void add_setting(text *json, const cJSON *setting, const char *way_back) {
    cJSON *copy = cJSON_Duplicate(setting, true);
    bool has_paths = is_one_of(setting->string, (const char *const[]){"script", "prelude", "paths", NULL});
    bool has_files = is_one_of(setting->string, (const char *const[]){"saved_files", "user_defaults", "http", NULL});
    json->failed |= !copy || (has_paths && !prefix_path(copy, way_back));
    for (cJSON *item = copy ? copy->child : NULL; item; item = item->next) {
        const cJSON *content = cJSON_IsArray(copy) && cJSON_IsObject(item) ? ofs_json_get(item, "body") : item;
        cJSON *file = has_files && cJSON_IsObject(content) ? (cJSON *)ofs_json_get(content, "file") : NULL;
        json->failed |= !prefix_path(has_paths ? item : file, way_back);
    }
    add_key(json, setting->string);
    add_json(json, copy);
    text_add(json, ",\n");
    cJSON_Delete(copy);
}

static void add_timeline(text *json, const base_scenario *base, const scenario_recipe *recipe) {
    const char *separator = "\n    ";
    text_add(json, "  \"timeline\": [");
    FOR_EACH_ITEM(entry, first_of(base, "timeline")) {
        if (!(cJSON_GetNumberValue(ofs_json_get(entry, "tick")) > (double)recipe->last_tick)) {
            text_add(json, separator);
            add_json(json, entry);
            separator = ",\n    ";
        }
    }
    for (size_t i = 0; i < recipe->inputs->count; i++) {
        text_add(json, separator);
        ofs_write_input(json, &recipe->inputs->items[i], true);
        separator = ",\n    ";
    }
    text_add(json, *separator == ',' ? "\n  ],\n" : "],\n");
}

void ofs_base_scenario_write(const base_scenario *base, const scenario_recipe *recipe, text *json) {
    static const char *const replaced[] = {"description", "$schema", "ticks",  "seed",    "timeline", "expect",
                                           "tolerance",   "record",  "inputs", "outcome", NULL};
    text_add(json, "{\n");
    add_key(json, "description");
    ofs_text_add_quoted(json, recipe->description);
    text_add(json, ",\n");
    FOR_EACH_ITEM(setting, base->root->child) {
        if (!is_one_of(setting->string, replaced) &&
            !(base->def.has_profile && ofs_is_word(setting->string, "profile"))) {
            add_setting(json, setting, recipe->way_back);
        }
    }
    if (base->def.has_profile) {
        ofs_text_format(json, "  \"profile\": \"%s\",\n", ofs_profile_name(base->def.profile));
    }
    const cJSON *seed = ofs_json_get(base->root, "seed");
    add_key(json, "seed");
    if (seed && recipe->seed == base->seed) {
        add_json(json, seed);
    } else {
        ofs_text_format(json, "%llu", (unsigned long long)recipe->seed);
    }
    ofs_text_format(json, ",\n  \"ticks\": %llu,\n", (unsigned long long)recipe->last_tick);
    add_timeline(json, base, recipe);
    ofs_text_format(json, "  \"expect\": [%s]\n}\n", recipe->expectation);
}

static void take_settings(base_scenario *base, const ofs_scenario *scenario, double seconds) {
    size_t entries = scenario->timeline.count;
    base->root = cJSON_Duplicate(scenario->document.root, true);
    base->fps = scenario->def.fps;
    base->seed = scenario->def.seed;
    base->has_timeline = entries > 0;
    base->first_tick = entries ? scenario->timeline.items[entries - 1].tick + TICKS_AFTER_TIMELINE : 1;
    base->last_tick = base->first_tick + (uint64_t)fmin(ceil(seconds * base->fps), OFS_MAX_TICKS);
    base->instruction_limit = game_of(scenario)->def.instruction_limit;
}

bool ofs_base_scenario_open(base_scenario *base, const ofs_scenario_def *def, double seconds, fault *fault) {
    *base = (base_scenario){.def = *def};
    ofs_scenario *scenario = ofs_scenario_open_unbuilt(def, fault);
    if (scenario && !scenario->has_script) {
        ofs_fault(fault, OFS_ERROR_UNSUPPORTED, "%s: only a scenario with a \"script\" can be explored", def->path);
    } else if (scenario) {
        take_settings(base, scenario, seconds);
    }
    ofs_scenario_destroy(scenario);
    if (fault->status || !base->root) {
        return ofs_fault_of_memory(fault);
    }
    text rules = {0};
    FOR_EACH_ITEM(expectation, first_of(base, "expect")) {
        if (is_rule(expectation)) {
            text_add(&rules, rules.count ? "," : "");
            add_json(&rules, expectation);
        }
    }
    const scenario_recipe recipe = {"", "", &(input_list){0}, base->seed, base->last_tick, ofs_text_string(&rules)};
    ofs_base_scenario_write(base, &recipe, &base->json);
    base->def.text = base->json.items;
    base->def.text_size = base->json.count;
    free(rules.items);
    return !(rules.failed || base->json.failed) || ofs_fault_of_memory(fault);
}

void ofs_base_scenario_free(base_scenario *base) {
    cJSON_Delete(base->root);
    free(base->json.items);
}
