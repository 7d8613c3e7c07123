// The commands that play a game: touches, keys, gestures and lines of Lua.
#include "game/input.h"
#include "game/ui/widget.h"
#include "scripted/scripted.h"

#include <stdlib.h>

enum {
    MAX_FINGER = 1000000, // Gestures use the numbers above it.
    DEFAULT_DRAG_TICKS = 10,
};

typedef struct touch_operands {
    touch_phase phase;
    int finger;
    ofs_point at;
} touch_operands;

typedef struct key_operands {
    int code;
    const char *name; // In place of the code.
    bool presses, releases;
} key_operands;

typedef struct gesture_operands {
    touch_target from, to;
    bool is_relative; // `to` is a distance.
    uint64_t moves, ticks;
    const char *typed;
} gesture_operands;

static bool need_game(loader *loader, const cJSON *object) {
    return game_of(loader->scenario) ||
           JSON_REFUSE(loader->document, object, "this command needs a \"script\", or a node with \"studio\"");
}

static void read_touch(loader *loader, const cJSON *object, void *operands) {
    static const char *const phases[] = {"began", "moved", "ended", "cancelled", NULL};
    const document *document = loader->document;
    touch_operands *touch = operands;
    need_game(loader, object);
    size_t phase = ofs_json_word(document, ofs_json_need(document, object, "phase"), ofs_word_list("phase", phases));
    touch->phase = phase == NOT_FOUND ? TOUCH_BEGAN : (touch_phase)phase;
    touch->finger = (int)ofs_json_number(document, ofs_json_get(object, "id"), (range){0, MAX_FINGER, true}, 0);
    double at[2] = {0};
    ofs_json_numbers(document, ofs_json_need(document, object, "at"), ANY_FLOAT, 2, 2, at);
    touch->at = (ofs_point){(float)at[0], (float)at[1]};
}

static ofs_status give_touch(ofs_scenario *scenario, const command *command) {
    const touch_operands *touch = command->operands;
    ofs_game_touch(game_of(scenario), touch->phase, touch->finger, touch->at);
    return OFS_OK;
}

static void read_key(loader *loader, const cJSON *object, void *operands) {
    static const char *const phases[] = {"pressed", "released", NULL};
    const document *document = loader->document;
    key_operands *key = operands;
    need_game(loader, object);
    size_t phase = ofs_json_word(document, ofs_json_get(object, "phase"), ofs_word_list("phase", phases));
    key->presses = phase != 1;
    key->releases = phase != 0;
    const cJSON *code = ofs_json_need(document, object, "code");
    key->name = cJSON_GetStringValue(code);
    key->code = key->name ? 0 : (int)ofs_json_number(document, code, (range){0, INT32_MAX, true}, 0);
    if (key->name && key->name[strspn(key->name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")]) {
        ofs_json_mismatch(document, code, "a number, or a name of cc.KeyCode such as \"KEY_SPACE\"");
    }
}

// The names are in the game's own copy of the Lua framework. Negative if it has no such name.
static int look_up_key(game *game, const char *name) {
    char code[160];
    (void)snprintf(code, sizeof code, "cc.KeyCode['%.100s']", name);
    text json = {0};
    char *end = NULL;
    bool ok = ofs_game_evaluate(game, code, &json);
    const char *digits = ofs_text_string(&json);
    long number = strtol(digits, &end, 10);
    ok = ok && end != digits && !*end && number <= INT32_MAX;
    free(json.items);
    return ok ? (int)number : -1;
}

static ofs_status give_key(ofs_scenario *scenario, const command *command) {
    const key_operands *key = command->operands;
    int code = key->name ? look_up_key(game_of(scenario), key->name) : key->code;
    if (code < 0) {
        return ofs_scenario_refuse(scenario, command->source, OFS_ERROR_NAME, "the game's cc.KeyCode has no " QUOTED,
                                   key->name);
    }
    if (key->presses) {
        ofs_game_key(game_of(scenario), code, true);
    }
    if (key->releases) {
        ofs_game_key(game_of(scenario), code, false);
    }
    return OFS_OK;
}

static void read_lua(loader *loader, const cJSON *object, void *code) {
    if (!loader->scenario->has_script) {
        JSON_REFUSE(loader->document, object, "this command needs a \"script\"");
    }
    *(const char **)code = ofs_json_text(loader->document, ofs_json_need(loader->document, object, "code"));
}

// An error in the line is an event, like any other Lua error.
static ofs_status run_lua(ofs_scenario *scenario, const command *command) {
    game *game = game_of(scenario);
    text result = {0};
    if (!ofs_game_evaluate(game, *(const char *const *)command->operands, &result) && !ofs_game_has_halted(game)) {
        const char *message = ofs_text_string(&result);
        char first_line[OFS_MESSAGE_SIZE];
        (void)snprintf(first_line, sizeof first_line, "%.*s", (int)strcspn(message, "\n"), message);
        ofs_game_report(game, (game_report){.kind = REPORT_ERROR, .text = first_line, .traceback = message});
    }
    free(result.items);
    return OFS_OK;
}

static uint64_t read_ticks(loader *loader, const cJSON *object, double fallback) {
    const range ticks = {1, OFS_MAX_TICKS, true};
    uint64_t played = played_tick(
        loader, (uint64_t)ofs_json_number(loader->document, ofs_json_get(object, "ticks"), ticks, fallback));
    return played ? played : 1;
}

static void read_tap(loader *loader, const cJSON *object, void *operands) {
    gesture_operands *tap = operands;
    need_game(loader, object);
    tap->from = ofs_read_target(loader, object, true);
    tap->is_relative = true;
    tap->ticks = read_ticks(loader, object, 1);
}

static touch_target read_inner_target(loader *loader, const cJSON *item) {
    static const char *const keys[] = {"node", "path", "text", "at", NULL};
    if (cJSON_IsString(item)) {
        return (touch_target){.source = item, .name = cJSON_GetStringValue(item)};
    }
    if (!cJSON_IsArray(item)) {
        ofs_json_listed_keys(loader->document, item, keys);
    }
    return ofs_read_target(loader, item, true);
}

static void read_drag(loader *loader, const cJSON *object, void *operands) {
    gesture_operands *drag = operands;
    const cJSON *from = ofs_json_get(object, "from");
    const cJSON *to = ofs_json_get(object, "to");
    const cJSON *by = ofs_json_get(object, "by");
    need_game(loader, object);
    if (!to == !by) {
        JSON_REFUSE(loader->document, object, "a drag needs either \"to\" or \"by\"");
    } else if (by && !cJSON_IsArray(by)) {
        ofs_json_mismatch(loader->document, by, "a list of 2 numbers");
    }
    drag->from = from ? read_inner_target(loader, from) : ofs_read_target(loader, object, true);
    drag->to = read_inner_target(loader, to ? to : by);
    drag->is_relative = !to;
    drag->moves = read_ticks(loader, object, DEFAULT_DRAG_TICKS);
    drag->ticks = drag->moves + 1;
}

void ofs_move_gestures(ofs_scenario *scenario, uint64_t tick) {
    scripted *scripted = scripted_of(scenario);
    size_t kept = 0;
    for (size_t i = 0; i < scripted->gestures.count; i++) {
        const gesture gesture = scripted->gestures.items[i];
        uint64_t moves = tick - gesture.first_tick;
        float share = moves < gesture.moves ? (float)moves / (float)gesture.moves : 1;
        const ofs_point between = {gesture.from.x + (gesture.to.x - gesture.from.x) * share,
                                   gesture.from.y + (gesture.to.y - gesture.from.y) * share};
        if (tick >= gesture.last_tick) {
            ofs_game_touch(scripted->game, TOUCH_ENDED, gesture.finger, gesture.to);
            continue;
        }
        if (moves <= gesture.moves) {
            ofs_game_touch(scripted->game, TOUCH_MOVED, gesture.finger, share < 1 ? between : gesture.to);
        }
        scripted->gestures.items[kept++] = gesture;
    }
    scripted->gestures.count = kept;
}

static int unused_finger(const scripted *scripted) {
    int finger = MAX_FINGER;
    for (size_t i = 0; i < scripted->gestures.count; i++) {
        finger = scripted->gestures.items[i].finger > finger ? scripted->gestures.items[i].finger : finger;
    }
    return finger + 1;
}

static ofs_status begin_gesture(ofs_scenario *scenario, const command *command) {
    scripted *scripted = scripted_of(scenario);
    gesture_operands given = *(const gesture_operands *)command->operands;
    uint64_t tick = ofs_world_tick(scenario->world);
    if (scripted->gestures.count == MAX_TOUCHES) {
        return ofs_scenario_refuse(scenario, command->source, OFS_ERROR_LIMIT, "at most %d fingers can be down at once",
                                   MAX_TOUCHES);
    }
    if (!ofs_find_target(scenario, &given.from) || !ofs_find_target(scenario, &given.to)) {
        return scenario->fault.status;
    }
    gesture gesture = {unused_finger(scripted), given.from.point, given.to.point, tick, given.moves,
                       tick + given.ticks};
    if (given.is_relative) {
        gesture.to = (ofs_point){gesture.from.x + gesture.to.x, gesture.from.y + gesture.to.y};
    }
    if (ofs_touch_target(scenario, &given.from, gesture.finger) && !VECTOR_ADD(scripted->gestures, gesture)) {
        ofs_fault_of_memory(&scenario->fault);
    }
    return scenario->fault.status;
}

static void read_typing(loader *loader, const cJSON *object, void *operands) {
    gesture_operands *typing = operands;
    const cJSON *into = ofs_json_get(object, "into");
    need_game(loader, object);
    typing->typed = ofs_json_text(loader->document, ofs_json_need(loader->document, object, "text"));
    typing->from = into ? read_inner_target(loader, into) : ofs_read_target(loader, object, false);
}

// A player taps the field first.
static ofs_status type_text(ofs_scenario *scenario, const command *command) {
    game *game = game_of(scenario);
    gesture_operands given = *(const gesture_operands *)command->operands;
    touch_target *target = &given.from;
    int finger = unused_finger(scripted_of(scenario));
    if (!ofs_find_target(scenario, target)) {
        return scenario->fault.status;
    }
    cc_node *field = target->node ? target->node : ofs_touch_target_at(game, target->point);
    if (!ofs_touch_target(scenario, target, finger)) {
        return scenario->fault.status;
    }
    ofs_game_touch(game, TOUCH_ENDED, finger, target->point);
    if (!field || field->ref.destroyed || !ofs_type_text(field, given.typed)) {
        return ofs_scenario_refuse(scenario, command->source, OFS_ERROR_STATE,
                                   "the target is not a text field or an edit box");
    }
    return OFS_OK;
}

const command_type ofs_game_commands[] = {
    {"touch", {"phase", "at", "id"}, sizeof(touch_operands), read_touch, .perform = give_touch},
    {"key", {"code", "phase"}, sizeof(key_operands), read_key, .perform = give_key},
    {"tap", {"text", "node", "path", "at", "ticks"}, sizeof(gesture_operands), read_tap, .perform = begin_gesture},
    {"drag",
     {"text", "node", "path", "at", "from", "to", "by", "ticks"},
     sizeof(gesture_operands),
     read_drag,
     .perform = begin_gesture},
    {"type", {"text", "node", "path", "at", "into"}, sizeof(gesture_operands), read_typing, .perform = type_text},
    {"lua", {"code"}, sizeof(const char *), read_lua, .perform = run_lua},
    {0},
};
