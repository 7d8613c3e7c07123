// The replay's plugin of the scenario format, and the key `replay`.
#include "replay/match.h"

#include <stdlib.h>

#define ANY_DT ((range){0, 60, false})
#define ANY_RATE ((range){0, 1000000, true})
#define ANY_SIDE ((range){1, 100000, false})

const char *const ofs_rate_keys[RATE_COUNT] = {"touches_per_second", "keys_per_second", "moves_per_second"};

static void read_length(loader *loader, const cJSON *item) {
    const document *document = loader->document;
    replay_settings *settings = settings_of(loader->scenario);
    double written_ticks = cJSON_GetNumberValue(ofs_json_get(document->root, "ticks"));
    settings->min_ticks =
        item ? played_tick(loader, (uint64_t)ofs_json_number(document, item, (range){0, written_ticks, true}, 0))
        : can_end_early(settings) ? 0
                                  : loader->scenario->last_tick;
}

static void read_dt(const document *document, const cJSON *item, replay_settings *settings) {
    double bounds[2] = {0};
    if (ofs_json_numbers(document, item, ANY_DT, 2, 2, bounds) && (bounds[0] > bounds[1] || bounds[1] == 0)) {
        JSON_REFUSE(document, item, "must be the least and then the most seconds in a frame, such as [0.004, 0.1]");
    }
    settings->dt = (range){bounds[0], bounds[1], false};
}

static void read_sizes(const document *document, const cJSON *item, replay_settings *settings) {
    static const char *const keys[] = {"min", "max", NULL};
    double min[2] = {0};
    double max[2] = {0};
    if (ofs_json_listed_keys(document, item, keys)) {
        ofs_json_numbers(document, ofs_json_need(document, item, "min"), ANY_SIDE, 2, 2, min);
        ofs_json_numbers(document, ofs_json_need(document, item, "max"), ANY_SIDE, 2, 2, max);
    }
    for (size_t i = 0; i < 2; i++) {
        settings->size[i] = (range){min[i], max[i], false};
        if (min[i] > max[i]) {
            JSON_REFUSE(document, item, "\"min\" is above \"max\"");
        }
    }
}

static void read_game_keys(loader *loader, const cJSON *object) {
    static const double usual_rates[RATE_COUNT] = {[RATE_TOUCHES] = 30, [RATE_KEYS] = 60, [RATE_MOVES] = 1500};
    const document *document = loader->document;
    replay_settings *settings = settings_of(loader->scenario);
    for (size_t i = 0; i < RATE_COUNT; i++) {
        settings->rates[i] =
            ofs_json_number(document, ofs_json_get(object, ofs_rate_keys[i]), ANY_RATE, usual_rates[i]);
    }
    read_sizes(document, ofs_json_get(object, "size"), settings);
    settings->files = ofs_json_list(document, ofs_json_get(object, "files"));
    FOR_EACH_ITEM(item, settings->files) {
        ofs_json_text(document, item);
    }
}

static void read_replay_key(loader *loader, const cJSON *given) {
    static const char *const plain_keys[] = {"min_ticks", "dt", "over", NULL};
    const char *const game_keys[] = {"min_ticks",
                                     "dt",
                                     "over",
                                     "size",
                                     "files",
                                     ofs_rate_keys[RATE_TOUCHES],
                                     ofs_rate_keys[RATE_KEYS],
                                     ofs_rate_keys[RATE_MOVES],
                                     NULL};
    static const cJSON empty = {.type = cJSON_Object};
    const document *document = loader->document;
    replay_settings *settings = settings_of(loader->scenario);
    const cJSON *object =
        ofs_json_listed_keys(document, given, loader->scenario->has_game ? game_keys : plain_keys) ? given : &empty;
    ofs_read_ending(loader, ofs_json_get(object, "over"));
    read_length(loader, ofs_json_get(object, "min_ticks"));
    read_dt(document, ofs_json_get(object, "dt"), settings);
    read_game_keys(loader, object);
}

static void before_world(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    replay_settings *settings = settings_of(scenario);
    settings->seed = scenario->def.seed;
    settings->usual_size[0] = scenario->def.width;
    settings->usual_size[1] = scenario->def.height;
    if (scenario->match && scenario->match->log.size[0] > 0) {
        scenario->def.width = (float)scenario->match->log.size[0];
        scenario->def.height = (float)scenario->match->log.size[1];
    }
}

static void before_nodes(loader *loader) {
    ofs_host_adopt_rules(loader);
    ofs_declare_inputs(loader);
    ofs_declare_game_inputs(loader);
}

static void after_nodes(loader *loader) {
    ofs_check_inputs(loader);
    ofs_read_outcome(loader, ofs_json_get(loader->document->root, "outcome"));
    read_replay_key(loader, ofs_json_get(loader->document->root, "replay"));
}

// This comes before a game's script runs.
static void after_build(ofs_scenario *scenario) {
    ofs_host_check_handlers(scenario);
    if (scenario->match) {
        ofs_match_limit_world(scenario->match);
    }
    if (!scenario->fault.status) {
        ofs_host_set_up(scenario);
    }
}

static void on_input(ofs_scenario *scenario, uint64_t tick) {
    if (scenario->match) {
        ofs_match_give_inputs(scenario->match, tick);
    }
}

static void on_command(ofs_scenario *scenario, const command *command) {
    (void)command;
    (void)ofs_world_add_work(scenario->world, WORK_OF_COMMAND);
}

static void on_file(ofs_scenario *scenario, const char *path) {
    if (scenario->match) {
        ofs_match_check_file(scenario->match, path);
    }
}

static void destroy(ofs_scenario *scenario) {
    ofs_host_free(scenario);
    ofs_free_inputs(settings_of(scenario));
    free(settings_of(scenario)->outcome.items);
}

const scenario_plugin ofs_replay_plugin = {
    .keys = (const char *const[]){"inputs", "outcome", "replay", NULL},
    .commands = ofs_input_commands,
    .state_size = sizeof(replay_settings),
    .before_world = before_world,
    .before_nodes = before_nodes,
    .after_nodes = after_nodes,
    .after_build = after_build,
    .on_input = on_input,
    .on_command = on_command,
    .on_file = on_file,
    .after_tick = ofs_host_step,
    .after_hash = ofs_host_hash,
    .before_record = ofs_host_name_nodes,
    .destroy = destroy,
};
