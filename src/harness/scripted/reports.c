// What a game reports becomes an event of the scenario.
#include "scripted/scripted.h"

#include <stdlib.h>

enum {
    MAX_WARNINGS = 200,
    MAX_EVENTS_IN_A_TICK = 1000000,
};

static const struct {
    const char *event, *key;
    bool is_extra; // The engine's own run would not show it.
} kinds[] = {
    [REPORT_PRINT] = {"print", "text", false},
    [REPORT_ERROR] = {"error", "text", false},
    [REPORT_CAUGHT_ERROR] = {"error", "text", true},
    [REPORT_WARNING] = {"warning", "text", true},
    [REPORT_FRAME_EVENT] = {"frame_event", "name", false},
    [REPORT_LAST_FRAME] = {"last_frame", NULL, false},
    [REPORT_CLICK] = {"click", .is_extra = true},
};

const char *ofs_as_utf8(const char *string, text *scratch) {
    if (!string || ofs_is_utf8(string)) {
        return string;
    }
    scratch->count = 0;
    for (size_t left = strlen(string); left;) {
        size_t size = (unsigned char)*string < 0x80 ? 1 : ofs_wide_character_size(string, left);
        if (size) {
            text_add_bytes(scratch, string, size);
        } else {
            ofs_text_format(scratch, "\\x%02X", (unsigned char)*string);
        }
        string += size ? size : 1;
        left -= size ? size : 1;
    }
    return ofs_text_string(scratch);
}

// A warning in an update function would otherwise come in every tick.
static bool is_new_warning(ofs_scenario *scenario, const game_report *report) {
    shared_names *given = &scripted_of(scenario)->warnings;
    size_t count = given->set.names.count;
    char key[OFS_MESSAGE_SIZE];
    (void)snprintf(key, sizeof key, "%d %s", report->place.line, report->text);
    return count < MAX_WARNINGS && ofs_share_name(given, key, &scenario->fault) == count;
}

void ofs_note_game_report(const game_report *report, void *context) {
    ofs_scenario *scenario = context;
    if (report->kind == REPORT_WARNING && !is_new_warning(scenario, report)) {
        return;
    }
    if (scenario->events.count == MAX_EVENTS_IN_A_TICK) {
        ofs_game_halt(game_of(scenario), OFS_ERROR_LIMIT, "a game can give at most %d events in one tick",
                      MAX_EVENTS_IN_A_TICK);
        return;
    }
    text scratch = {0};
    text place = {0};
    if (report->place.file) {
        ofs_text_format(&place, "%s:%d", report->place.file, report->place.line);
    }
    const char *key = kinds[report->kind].key;
    const datum detail = datum_text(key, ofs_as_utf8(or_empty(report->text), &scratch));
    // With no script, a click has no other effect that a trace could show.
    bool is_extra = kinds[report->kind].is_extra && (report->kind != REPORT_CLICK || scenario->has_script);
    const event_source source = {place.count ? ofs_text_string(&place) : NULL, report->traceback, is_extra};
    const char *node = report->node && !same_name(key, "text") ? node_name(scenario, report->node->handle) : NULL;
    if (scratch.failed || place.failed ||
        !ofs_event_add_from(&scenario->events, kinds[report->kind].event, node, &detail, key != NULL, source)) {
        ofs_fault_of_memory(&scenario->fault);
    } else if (same_name(kinds[report->kind].event, "error") && !scenario->first_error.count) {
        ofs_text_format(&scenario->first_error, "earlier, in tick %llu, there was a ",
                        (unsigned long long)ofs_world_tick(scenario->world));
        ofs_describe_game_event(&scenario->first_error, &scenario->events.items[scenario->events.count - 1]);
    }
    free(scratch.items);
    free(place.items);
}
