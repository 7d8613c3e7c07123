#include "fixture.h"

#include "game/input.h"
#include "game/ui/widget.h"
#include "platform/files.h"

#include <offstage/lua.h>
#include <unistd.h>

// What does not fit is dropped.
static void keep_line(const char *line, note *note) {
    if (strlen(note->text) + strlen(line) + 2 < sizeof note->text) {
        add_line(line, note);
    }
}

static void keep_report(const game_report *report, void *context) {
    played *result = context;
    if (getenv("OFFSTAGE_NARRATE")) {
        (void)fprintf(stderr, "%s\n", or_empty(report->text));
    }
    if (report->kind == REPORT_PRINT && strncmp(report->text, "input\t", strlen("input\t")) == 0) {
        (void)snprintf(result->input, sizeof result->input, "%s", report->text + strlen("input\t"));
    } else if (report->kind == REPORT_PRINT) {
        keep_line(report->text, &result->prints);
    } else if (report->kind == REPORT_WARNING) {
        keep_line(report->text, &result->warnings);
    } else if (report->traceback) {
        keep_line(report->traceback, &result->errors);
    }
}

// It is "type TEXT", or a touch's phase as a number, then x and y, and then the finger.
static void give_input(ofs_world *world, uint64_t tick, void *context) {
    (void)world;
    (void)tick;
    played *result = context;
    char *rest = result->input;
    if (strncmp(rest, "type\t", strlen("type\t")) == 0) {
        ofs_type_text((cc_node *)ofs_keyboard_owner(result->game), rest + strlen("type\t"));
    } else if (*rest) {
        touch_phase phase = (touch_phase)strtol(rest, &rest, 10);
        float x = strtof(rest, &rest);
        float y = strtof(rest, &rest);
        ofs_game_touch(result->game, phase, (int)strtol(rest, NULL, 10), (ofs_point){x, y});
    }
    *result->input = '\0';
}

static bool has_finished(game *game) {
    text json = {0};
    bool finished =
        ofs_game_evaluate(game, "rawget(_G, 'finished')", &json) && strcmp(ofs_text_string(&json), "true") == 0;
    free(json.items);
    return finished;
}

played play(game_def def, uint64_t ticks) {
    played result = {0};
    ofs_world_def world;
    ofs_world_def_init(&world, sizeof world);
    world.profile = OFS_PROFILE_COCOS2DX_3_17;
    world.lenient = true;
    assert_int_equal(ofs_world_create(&world, &def.world), OFS_OK);
    def.language = ofs_lua();
    def.on_report = keep_report;
    def.context = &result;
    game *game = ofs_game_create(&def, &result.halt);
    result.game = game;
    assert_int_equal(ofs_world_on_input(def.world, give_input, &result), OFS_OK);
    bool going_on = game && ofs_game_run_script(game, &result.halt);
    for (uint64_t tick = 0; going_on && tick <= ticks; tick++) {
        ofs_status status = tick ? ofs_world_step(def.world) : ofs_world_settle(def.world);
        if (status != OFS_OK) {
            ofs_game_halt(game, status, "%s", ofs_world_error(def.world));
        }
        going_on = ofs_game_end_tick(game, &result.halt) && !has_finished(game);
    }
    result.work = game ? game->work : 0;
    ofs_game_destroy(game);
    ofs_world_destroy(def.world);
    return result;
}

played play_source(game_def def, const char *source, uint64_t ticks) {
    char folder[] = "/tmp/offstage-lua-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char *path = ofs_join_path(folder, "main.lua");
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(source, file) >= 0);
    assert_int_equal(fclose(file), 0);
    def.script = path;
    played result = play(def, ticks);
    assert_true(ofs_remove_file(path));
    assert_int_equal(rmdir(folder), 0);
    free(path);
    return result;
}
