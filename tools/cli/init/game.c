#include "init/game.h"

#include "init/lua_calls.h"
#include "init/writing.h"
#include "scripted/scripted.h"
#include "json/values.h"

#include <strings.h>

#define SCENARIO_NAME "start.scenario.json"
#define PRELUDE_NAME "stand-ins.lua"

enum {
    FIRST_TICKS = 300,
    MAX_CONFIG_BYTES = 1024 * 1024,
    MAX_ERRORS_SHOWN = 3,
};

typedef struct lua_game {
    char *root, *script;
    cc_size screen; // Zeros if it is not known.
} lua_game;

// The config.json of the engine's project template.
static void read_config(lua_game *game) {
    char *path = ofs_join_path(game->root, "config.json");
    file_bytes bytes = {0};
    fault ignored = {0};
    document config = {.name = "config.json", .fault = &ignored};
    if (path && path_is_file(path) && ofs_read_file(path, MAX_CONFIG_BYTES, &bytes) &&
        ofs_json_parse(&config, (span){bytes.start, bytes.size})) {
        const cJSON *settings = cJSON_GetObjectItem(config.root, "init_cfg");
        const char *entry = cJSON_GetStringValue(cJSON_GetObjectItem(settings, "entry"));
        double width = cJSON_GetNumberValue(cJSON_GetObjectItem(settings, "width"));
        double height = cJSON_GetNumberValue(cJSON_GetObjectItem(settings, "height"));
        bool turned = (bool)cJSON_IsFalse(cJSON_GetObjectItem(settings, "isLandscape")) == (width > height);
        if (width >= 1 && height >= 1 && width + height < 1e6) {
            game->screen = turned ? (cc_size){(float)height, (float)width} : (cc_size){(float)width, (float)height};
        }
        game->script = entry ? ofs_join_path(game->root, entry) : NULL;
    }
    cJSON_Delete(config.root);
    free(bytes.start);
    free(path);
}

// The root is the script's folder, or its parent if that folder is called "src".
static char *root_of_script(const char *script) {
    size_t size = (size_t)(path_file_name(script) - script);
    bool in_src = size >= 4 && strncasecmp(script + size - 4, "src/", 4) == 0 && (size == 4 || script[size - 5] == '/');
    size -= in_src ? 4 : 0;
    return size ? strndup(script, size) : strdup(".");
}

static lua_game find_game(const char *path) {
    static const char *const usual[] = {"src/main.lua", "main.lua",      "src/Main.lua",
                                        "Main.lua",     "src/main.luac", "main.luac"};
    const char *ending = strrchr(path, '.');
    bool is_script = ending && strcasecmp(ending, ".lua") == 0 && path_is_file(path);
    lua_game game = {.root = is_script ? root_of_script(path) : strdup(path)};
    if (game.root) {
        read_config(&game);
    }
    if (is_script) {
        free(game.script);
        game.script = strdup(path);
    }
    for (size_t i = 0; game.root && i <= LENGTH_OF(usual) && !(game.script && path_is_file(game.script)); i++) {
        free(game.script);
        game.script = i < LENGTH_OF(usual) ? ofs_join_path(game.root, usual[i]) : NULL;
    }
    return game;
}

static void lua_game_free(lua_game *game) {
    free(game->root);
    free(game->script);
}

bool is_lua_game(const char *path) {
    lua_game game = find_game(path);
    bool found = game.script != NULL;
    lua_game_free(&game);
    return found;
}

// A screen of the size that the game is designed for suits it best. Only running its script tells that size.
static cc_size design_size(const lua_game *found) {
    cc_size size = {960, 640};
    ofs_world_def def;
    ofs_world_def_init(&def, sizeof def);
    def.profile = OFS_PROFILE_COCOS2DX_3_17;
    def.lenient = true;
    def.width = size.width;
    def.height = size.height;
    ofs_world *world = NULL;
    fault ignored = {0};
    if (ofs_world_create(&def, &world) == OFS_OK) {
        game_def settings = {.world = world, .language = script_language(), .script = found->script};
        game *game = ofs_game_create(&settings, &ignored);
        if (game && ofs_game_run_script(game, &ignored) && game->view->policy != POLICY_UNKNOWN) {
            size = game->view->wanted_design;
        }
        ofs_game_destroy(game);
    }
    ofs_world_destroy(world);
    return size;
}

static void add_stand_in(text *lua, const missing_call *call) {
    const char *colon = strchr(call->name, ':');
    int class_size = colon ? (int)(colon - call->name) : 0;
    if (call->kind == MISSING_MODULE) {
        ofs_text_format(lua, "package.preload[\"%s\"] = function() return {} end", call->name);
        return;
    }
    if (call->kind == MISSING_CLASS) {
        ofs_text_format(lua, "%.*s = %.*s or {}; ", class_size, call->name, class_size, call->name);
    }
    bool creates = colon && strncmp(colon, ":create", strlen(":create")) == 0;
    ofs_text_format(lua, "function %s(...) %send", call->name, creates ? "return cc.Node:create() " : "");
}

static const char *cause_of(const missing_call *call) {
    static const char *const causes[] = {
        [MISSING_METHOD] = "Offstage does not support it",
        [MISSING_CLASS] = "the class is not in the game's Lua, so it is likely written in C++",
        [MISSING_MODULE] = "this module is written in C",
    };
    return causes[call->kind];
}

static exit_status write_new(const char *path, file_kind kind, text *content) {
    if (ofs_path_info(path).type != PATH_MISSING) {
        print_line(stdout, "kept  ", path);
        return EXIT_FINE;
    }
    exit_status status = content->failed ? complain("out of memory") : write_file(path, kind, fill_with_text, content);
    if (!status) {
        print_line(stdout, "wrote ", path);
    }
    return status;
}

static exit_status write_prelude(const char *folder, const missing_calls *calls) {
    text lua = {0};
    text_add(&lua, "-- Stand-ins for the calls that Offstage cannot answer. This file runs before the game's script.\n"
                   "-- To use one, remove the dashes before it, and make it do as much as the game's logic needs.\n");
    for (size_t i = 0; i < calls->list.count; i++) {
        text_add(&lua, "\n-- ");
        add_stand_in(&lua, &calls->list.items[i]);
    }
    text_add(&lua, "\n");
    char *path = ofs_join_path(folder, PRELUDE_NAME);
    exit_status status = path ? write_new(path, FILE_UNKNOWN, &lua) : complain("out of memory");
    free(path);
    free(lua.items);
    return status;
}

static exit_status write_scenario(const char *path, const lua_game *game, const ofs_scenario_def *options,
                                  bool has_prelude) {
    cc_size screen =
        options->screen_width > 0 ? (cc_size){options->screen_width, options->screen_height} : game->screen;
    screen = screen.width > 0 ? screen : design_size(game);
    text way = {0};
    text json = {0};
    json.failed = !add_way(&way, path, game->script);
    text_add(&way, path_file_name(game->script));
    text_add(&json,
             "{\n  \"description\": \"The game starts, and plays for five seconds with no input.\",\n  \"script\": ");
    ofs_text_add_quoted(&json, ofs_text_string(&way));
    text_add(&json, has_prelude ? ",\n  \"prelude\": [\"" PRELUDE_NAME "\"]" : "");
    if (options->has_profile) {
        ofs_text_format(&json, ",\n  \"profile\": \"%s\"", ofs_profile_name(options->profile));
    }
    ofs_text_format(&json, ",\n  \"size\": [%.0f, %.0f],\n  \"ticks\": %d,\n  \"timeline\": []\n}\n", screen.width,
                    screen.height, FIRST_TICKS);
    exit_status status = write_new(path, FILE_SCENARIO, &json);
    free(way.items);
    free(json.items);
    return status;
}

static void print_calls(const missing_calls *calls) {
    if (!calls->list.count) {
        (void)puts("\nThe game's code makes no call that Offstage is known to lack.");
        return;
    }
    printf("\nThe game's code makes %zu %s that Offstage cannot answer:\n", calls->list.count,
           calls->list.count == 1 ? "call" : "calls");
    text line = {0};
    for (size_t i = 0; i < calls->list.count; i++) {
        const missing_call *call = &calls->list.items[i];
        text_clear(&line);
        ofs_text_format(&line, "%s, at %s", call->name, call->first_place);
        if (call->count > 1) {
            ofs_text_format(&line, " and %zu more", call->count - 1);
        }
        ofs_text_format(&line, ": %s.", cause_of(call));
        print_line(stdout, "  ", ofs_text_string(&line));
        text_clear(&line);
        add_stand_in(&line, call);
        print_line(stdout, "      ", ofs_text_string(&line));
    }
    (void)puts(
        "A call matters only if a scenario reaches it. If one does, it needs a stand-in. The line under each call\n"
        "is a first version of one, and " PRELUDE_NAME " has them all as comments.");
    free(line.items);
}

static size_t print_errors(const ofs_scenario *scenario, size_t count) {
    for (size_t i = 0; i < scenario->events.count; i++) {
        const event *event = &scenario->events.items[i];
        if (strcmp(ofs_event_word(event), "warning") == 0) {
            print_line(stdout, "warning: ", or_empty(ofs_data_find(event->details, "text").text));
        }
        const char *message = event->source.traceback;
        if (message && ++count <= MAX_ERRORS_SHOWN) {
            const char *stack = strstr(message, "stack traceback:");
            printf("Lua error in tick %llu:\n", (unsigned long long)ofs_world_tick(scenario->world));
            print_lua_message(stdout, "  ", message, stack ? (size_t)(stack - message) : strlen(message));
        }
    }
    return count;
}

// Quotes the path for a shell if it needs that.
static void print_command(const char *start, const char *path) {
    bool is_plain = !strpbrk(path, " \t\"'$&()*;<>?[]\\`{|}!#~");
    text quoted = {0};
    for (; *path; path++) {
        text_add(&quoted, *path == '\'' ? "'\\'" : "");
        text_add_bytes(&quoted, path, 1);
        text_add(&quoted, *path == '\'' ? "'" : "");
    }
    printf("%s%s", start, is_plain ? "" : "'");
    print_text(stdout, "", ofs_text_string(&quoted));
    (void)puts(is_plain ? "" : "'");
    free(quoted.items);
}

static exit_status try_scenario(const char *path) {
    ofs_scenario_def def;
    init_scenario_def(&def);
    def.path = path;
    char message[OFS_MESSAGE_SIZE];
    ofs_scenario *scenario = NULL;
    ofs_status status = ofs_scenario_load(&def, &scenario, message, sizeof message);
    size_t errors = 0;
    (void)putchar('\n');
    for (uint64_t tick = 0; status == OFS_OK && tick <= scenario->last_tick; tick++) {
        status = ofs_scenario_step(scenario, message, sizeof message);
        errors = print_errors(scenario, errors);
    }
    ofs_scenario_destroy(scenario);
    if (status != OFS_OK) {
        return complain("%s", message);
    }
    if (errors) {
        printf("The scenario runs, with %zu Lua %s. A test fails on an error, so fix that first.\n", errors,
               errors == 1 ? "error" : "errors");
    } else {
        (void)puts("The scenario runs with no error.");
    }
    print_command("To watch it:          offstage view -o start.html ", path);
    if (!errors) {
        print_command("To record its golden: offstage test --update ", path);
    }
    return EXIT_FINE;
}

// Writes `scenario` and the prelude into `folder`, and plays the scenario once.
static exit_status write_tests(const lua_game *game, const char *folder, const char *scenario, const char *sources,
                               const ofs_scenario_def *options) {
    missing_calls calls = {0};
    fault fault = {0};
    if (ofs_make_folders(folder)) {
        find_missing_calls(strcmp(or_empty(game->root), ".") == 0 ? "./" : game->root, sources, &calls, &fault);
    } else {
        ofs_fault_of_errno(&fault, folder, "create");
    }
    exit_status status =
        fault.status ? complain("%s", fault.text) : write_scenario(scenario, game, options, calls.list.count);
    if (!status && calls.list.count) {
        status = write_prelude(folder, &calls);
    }
    if (!status) {
        print_calls(&calls);
        status = try_scenario(scenario);
    }
    missing_calls_free(&calls);
    return status;
}

exit_status init_lua_game(const char *path, const char *output, const ofs_scenario_def *options) {
    if (!script_language()) {
        return complain("%s is a Lua game, and this offstage was built without LuaJIT", path);
    }
    lua_game game = find_game(path);
    if (game.script && game.script[strlen(game.script) - 1] == 'c') {
        complain("%s is compiled Lua, and Offstage needs the game's source files", game.script);
        lua_game_free(&game);
        return EXIT_BAD;
    }
    bool is_here = game.root && strcmp(game.root, ".") == 0;
    char *folder = output ? strdup(output) : ofs_join_path(is_here ? "" : or_empty(game.root), "tests");
    char *scenario = folder ? ofs_join_path(folder, SCENARIO_NAME) : NULL;
    char *sources = game.script ? strndup(game.script, (size_t)(path_file_name(game.script) - game.script)) : NULL;
    exit_status status = EXIT_BAD;
    if (scenario && sources) {
        status = write_tests(&game, folder, scenario, *sources ? sources : ".", options);
    } else {
        complain("out of memory");
    }
    lua_game_free(&game);
    free(sources);
    free(scenario);
    free(folder);
    return status;
}
