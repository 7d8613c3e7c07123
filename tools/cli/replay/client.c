// `offstage client`: the Lua client, with a scenario's terms written into it.
#include "cli.h"
#include "replay/match.h"

#include <stdlib.h>

#define PLACEHOLDER "nil -- @TERMS@"

extern const unsigned char lua_client_source[]; // Made from clients/offstage_client.lua.

typedef struct request {
    const char *name;
    ofs_scenario *scenario;
    scenario_version version;
} request;

// Lua 5.1 has only decimal escapes.
static void write_string(FILE *file, const char *key, const char *string) {
    (void)fprintf(file, "%s = \"", key);
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        if (*at < ' ' || *at == '"' || *at == '\\') {
            (void)fprintf(file, "\\%03d", *at);
        } else {
            (void)putc(*at, file);
        }
    }
    (void)fputs("\", ", file);
}

static void write_value(FILE *file, const outcome_value *value) {
    write_string(file, "name", value->name);
    if (value->lua) {
        write_string(file, "lua", value->lua);
    } else {
        write_string(file, "node", value->node_name);
        write_string(file, "field", ofs_field_name(value->field));
    }
}

static void write_bound(FILE *file, const char *key, double bound) {
    if (isfinite(bound)) {
        (void)fprintf(file, "%s = %s, ", key, ofs_double_text(bound).digits);
    }
}

static bool write_ending(FILE *file, const match_ending *ending) {
    text is = {0};
    (void)fputs("    over = {", file);
    write_value(file, &ending->value);
    if (ending->is) {
        ofs_write_json(&is, ending->is);
        write_string(file, "is", ofs_text_string(&is));
    } else if (!ending->value.lua) {
        write_bound(file, "min", ending->min);
        write_bound(file, "max", ending->max);
    }
    (void)fputs("},\n", file);
    free(is.items);
    return !is.failed;
}

static exit_status write_client(FILE *file, void *context) {
    const request *request = context;
    const ofs_scenario *scenario = request->scenario;
    const replay_settings *settings = settings_of(scenario);
    const char *source = (const char *)lua_client_source;
    const char *place = strstr(source, PLACEHOLDER);
    (void)fprintf(file, "%.*s{\n    ", (int)(place - source), source);
    write_string(file, "scenario", request->name);
    (void)fprintf(file, "hash = \"%016llx\", ticks = %llu, fps = %s,\n    outcome = {\n",
                  (unsigned long long)request->version.hash, (unsigned long long)scenario->last_tick,
                  ofs_double_text(scenario->def.fps).digits);
    for (size_t i = 0; i < settings->outcome.count; i++) {
        (void)fputs("        {", file);
        write_value(file, &settings->outcome.items[i]);
        (void)fputs("},\n", file);
    }
    (void)fputs("    },\n", file);
    if (settings->ending.is_declared && !write_ending(file, &settings->ending)) {
        return complain("%s", ofs_status_text(OFS_ERROR_MEMORY));
    }
    (void)fprintf(file, "}%s", place + strlen(PLACEHOLDER));
    return EXIT_FINE;
}

static exit_status check_value(const char *path, const outcome_value *value) {
    static const char *const readable[] = {"x",        "y",
                                           "z",        "rotation",
                                           "scale_x",  "scale_y",
                                           "skew_x",   "skew_y",
                                           "anchor_x", "anchor_y",
                                           "opacity",  "displayed_opacity",
                                           "color",    "displayed_color",
                                           "visible",  "z_order",
                                           "running",  "actions",
                                           "text",     NULL};
    if (value->lua || ofs_find_word(ofs_word_list("field", readable), ofs_field_name(value->field)) != NOT_FOUND) {
        return EXIT_FINE;
    }
    return complain("%s: " QUOTED ": a client cannot read a node's \"%s\"; use a Lua expression", path, value->name,
                    ofs_field_name(value->field));
}

static exit_status check_scenario(const char *path, const ofs_scenario *scenario) {
    const replay_settings *settings = settings_of(scenario);
    if (!scenario->has_script) {
        return complain("%s: the client is for a scenario with a \"script\"", path);
    }
    if (scenario->timeline.count) {
        return complain("%s: a scenario for players cannot have a \"timeline\", which only the server would play",
                        path);
    }
    if (settings->dt.minimum != 0 || settings->dt.maximum == 0) {
        return complain(
            "%s: a real engine's frames vary, and some have no length: give \"replay\" a \"dt\" such as [0, 10]", path);
    }
    if (!settings->outcome.count) {
        return complain("%s: the scenario needs an \"outcome\", whose values are the client's checkpoints", path);
    }
    exit_status status = settings->ending.is_declared ? check_value(path, &settings->ending.value) : EXIT_FINE;
    for (size_t i = 0; i < settings->outcome.count && !status; i++) {
        status = check_value(path, &settings->outcome.items[i]);
    }
    return status;
}

static exit_status make_client(request *request, const char *path, const char *output) {
    fault fault = {0};
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    def.path = path;
    def.language = script_language();
    request->scenario = ofs_scenario_open_unbuilt(&def, &fault);
    if (!request->scenario) {
        return complain("%s", fault.text);
    }
    if (check_scenario(path, request->scenario)) {
        return EXIT_BAD;
    }
    if (!ofs_hash_scenario(request->scenario, &request->version, &fault)) {
        return complain("%s", fault.text);
    }
    return write_file(output, FILE_CLIENT, write_client, request);
}

static exit_status client(int argc, char **argv) {
    request request = {0};
    const char *output = "-";
    const cli_option options[] = {
        {"name", take_text, .place = &request.name},
        {"output", take_text, &output, .letter = 'o'},
        {0},
    };
    command_line line;
    if (!parse_command_line(&client_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    char file_name[OFS_MAX_LOG_NAME_BYTES + 1];
    ofs_name_after_file(file_name, line.operands[0]);
    request.name = request.name ? request.name : file_name;
    if (ofs_scenario_name_problem(request.name)) {
        return complain("the scenario's name %s; give one with --name", ofs_scenario_name_problem(request.name));
    }
    if (strcmp(output, "-") != 0 && strcmp(path_file_name(output), CLIENT_FILE_NAME) != 0) {
        return complain("%s: the file must be called " CLIENT_FILE_NAME ", which the scenario's hash leaves out",
                        output);
    }
    exit_status status = make_client(&request, line.operands[0], output);
    ofs_shared_names_free(&request.version.game_files);
    ofs_scenario_destroy(request.scenario);
    return status;
}

const subcommand client_subcommand = {
    .name = "client",
    .synopsis = "client SCENARIO",
    .summary = "write the Lua file that records a shipped game's matches",
    .min_operands = 1,
    .max_operands = 1,
    .operands = "one scenario",
    .help = "Usage: offstage client SCENARIO [--name NAME] [-o FILE]\n"
            "\n"
            "Writes offstage_client.lua for a Lua game. When the game requires that file first, it records a replay "
            "log on\n"
            "the real engine. The file holds the hash of the game's files, so write it again after any change.\n"
            "\n"
            "  --name NAME        the scenario's name on the server; by default, that of its file\n"
            "  -o, --output FILE  write to FILE, such as src/offstage_client.lua\n",
    .perform = client,
};
