#include "game/game.h"

#include "game/event.h"
#include "game/files.h"
#include "game/scene.h"
#include "game/view.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// The start of a function whose last named parameter is `format`.
#define FORMAT_INTO(buffer)                                                                                            \
    char buffer[OFS_MESSAGE_SIZE];                                                                                     \
    va_list arguments;                                                                                                 \
    va_start(arguments, format);                                                                                       \
    (void)vsnprintf(buffer, sizeof(buffer), format, arguments);                                                        \
    va_end(arguments)

source_place ofs_game_place(game *game) {
    return game->script ? game->def.language->place(game->script) : (source_place){0};
}

void ofs_game_report(game *game, game_report report) {
    if (game->def.on_report && !game->closing) {
        report.place = report.place.file ? report.place : ofs_game_place(game);
        game->def.on_report(&report, game->def.context);
    }
}

void ofs_game_warn(game *game, const char *format, ...) {
    FORMAT_INTO(message);
    ofs_game_report(game, (game_report){.kind = REPORT_WARNING, .text = message});
}

void ofs_game_crash(game *game, const char *format, ...) {
    FORMAT_INTO(message);
    ofs_fault(&game->crash, OFS_ERROR_ENGINE_FAULT, "%s", message);
}

void ofs_game_halt(game *game, ofs_status status, const char *format, ...) {
    FORMAT_INTO(message);
    ofs_fault(&game->halt, status, "%s", message);
}

bool ofs_game_check(game *game, ofs_status status) {
    // A stale handle is a node that a handler has freed in the middle of a call. There is nothing left to do to it.
    if (status != OFS_OK && status != OFS_ERROR_HANDLE && ofs_game_allocated(game, status != OFS_ERROR_MEMORY)) {
        ofs_game_crash(game, "%s", ofs_world_error(game->world));
    }
    return status == OFS_OK;
}

void ofs_game_pass_on_work(game *game) {
    ofs_status status = ofs_world_add_work(game->world, game->work - game->work_passed_on);
    game->work_passed_on = game->work;
    if (status != OFS_OK) {
        ofs_game_halt(game, status, "%s", ofs_world_error(game->world));
    }
}

static void hear_hook(ofs_world *world, ofs_node node, ofs_hook hook, void *context) {
    (void)world;
    ofs_cc_node_begin_hook(ofs_cc_node_of(context, node), hook);
}

static void hear_hook_after_children(ofs_world *world, ofs_node node, ofs_hook hook, void *context) {
    (void)world;
    ofs_cc_node_end_hook(ofs_cc_node_of(context, node), hook);
}

static void hear_draw(ofs_world *world, void *context) {
    (void)world;
    ofs_game_draw(context);
}

static void hear_scene_held(ofs_world *world, ofs_node scene, bool held, void *context) {
    (void)world;
    if (held) {
        ofs_ref_retain(ofs_cc_node_of(context, scene));
    } else {
        ofs_ref_release(ofs_cc_node_of(context, scene));
    }
}

static void hear_warning(ofs_world *world, const char *warning, void *context) {
    (void)world;
    ofs_game_warn(context, "%s", warning);
}

static bool listen_to_world(game *game) {
    ofs_listener_def listener;
    ofs_listener_def_init(&listener, sizeof listener);
    listener.context = game;
    listener.hook = hear_hook;
    listener.hook_after_children = hear_hook_after_children;
    listener.draw = hear_draw;
    listener.scene_held = hear_scene_held;
    listener.warning = hear_warning;
    return ofs_game_allocated(game, ofs_world_add_listener(game->world, &listener) == OFS_OK);
}

static bool is_going_on(const game *game, fault *fault) {
    return !ofs_game_has_halted(game) || ofs_fault(fault, game->halt.status, "%s", game->halt.text);
}

game *ofs_game_create(const game_def *def, fault *fault) {
    if (def->script && !def->language) {
        ofs_fault(fault, OFS_ERROR_UNSUPPORTED, "a script needs liboffstage-lua, and this program does not use it");
        return NULL;
    }
    if (def->script && def->language->ref_class != &ofs_ref_class) {
        ofs_fault(fault, OFS_ERROR_UNSUPPORTED,
                  "liboffstage-lua has the harness in it: link with it in place of liboffstage-harness, or before it");
        return NULL;
    }
    game *game = calloc(1, sizeof *game);
    if (!game) {
        ofs_fault_of_memory(fault);
        return NULL;
    }
    game->def = *def;
    game->def.instruction_limit = def->instruction_limit ? def->instruction_limit : DEFAULT_INSTRUCTION_LIMIT;
    game->def.memory_limit = def->memory_limit ? def->memory_limit : DEFAULT_SCRIPT_MEMORY_LIMIT;
    game->world = def->world;
    game->view = ofs_view_create(game);
    game->dispatcher = ofs_dispatcher_create(game);
    game->files = ofs_files_create(game);
    if (listen_to_world(game) && !ofs_game_has_halted(game) && def->script) {
        game->script = def->language->create(game);
    }
    if (!is_going_on(game, fault)) {
        ofs_game_destroy(game);
        return NULL;
    }
    return game;
}

void ofs_game_destroy(game *game) {
    if (!game) {
        return;
    }
    game->closing = true;
    ofs_world_remove_listener(game->world, game);
    if (game->script) {
        game->def.language->destroy(game->script);
        game->script = NULL;
    }
    ofs_ref_pool_free(game);
    free((void *)game->nodes.items);
    free(game);
}

// A crash that no call of the script was there to fail with, such as one in a touch that a widget handled.
static void report_crash(game *game) {
    if (game->crash.status != OFS_OK) {
        const char *message = game->crash.text;
        ofs_game_report(game, (game_report){.kind = REPORT_ERROR, .text = message, .traceback = message});
        game->crash.status = OFS_OK;
    }
}

static void run_file(game *game, const char *path) {
    text source = {0};
    if (!ofs_game_has_halted(game) && ofs_files_read_script(game, path, &source)) {
        game->def.language->run(game->script, path, source.items, source.count);
    }
    free(source.items);
}

bool ofs_game_run_script(game *game, fault *fault) {
    if (game->script) {
        if (game->def.line_reached) {
            game->def.line_reached(game->def.script, 0, game->def.line_context);
        }
        for (size_t i = 0; i < game->def.prelude_count; i++) {
            run_file(game, game->def.preludes[i]);
        }
        run_file(game, game->def.script);
    }
    return is_going_on(game, fault);
}

bool ofs_game_end_tick(game *game, fault *fault) {
    report_crash(game);
    ofs_ref_pool_drain(game);
    if (game->script && !ofs_game_has_halted(game)) {
        game->def.language->end_tick(game->script);
    }
    ofs_game_pass_on_work(game);
    return is_going_on(game, fault);
}

bool ofs_game_evaluate(game *game, const char *code, text *json) {
    if (!game->script || ofs_game_has_halted(game)) {
        text_add(json, game->script ? game->halt.text : "the scenario has no script");
        return false;
    }
    return game->def.language->evaluate(game->script, code, json);
}
