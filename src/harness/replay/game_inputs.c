// The inputs that every scenario with a game has: touches and keys.
#include "game/input.h"
#include "replay/settings.h"
#include "scripted/scripted.h"

enum {
    PHASE, // The first parameter of both.
    TOUCH_AT,
    TOUCH_ID,
    KEY_CODE = 1,
    PHASE_PRESS = 0, // "began" and "pressed".
    MAX_KEY_CODE = 1000,
    MAX_COORDINATE = 1000000,
};

static void declare(loader *loader, input_kind kind, const char *name, const char *const *phases,
                    const parameter *others, size_t count) {
    replay_settings *settings = settings_of(loader->scenario);
    if (ofs_name_set_find(&settings->input_names, name) != NOT_FOUND ||
        !enough_memory(loader, VECTOR_ROOM(settings->inputs, 1) && ofs_name_set_add(&settings->input_names, name))) {
        return;
    }
    declared_input *input = &settings->inputs.items[settings->inputs.count++];
    *input = (declared_input){.name = name, .kind = kind, .limit = UINT64_MAX};
    bool enough = VECTOR_ADD(input->parameters, ((parameter){.name = "phase", .kind = PARAMETER_CHOICE}));
    for (; enough && *phases; phases++) {
        enough = ofs_name_set_add(&input->parameters.items[PHASE].choices, *phases);
    }
    for (size_t i = 0; enough && i < count; i++) {
        enough = VECTOR_ADD(input->parameters, others[i]);
    }
    enough_memory(loader, enough);
}

void ofs_declare_game_inputs(loader *loader) {
    static const char *const touch_phases[] = {[TOUCH_BEGAN] = "began",
                                               [TOUCH_MOVED] = "moved",
                                               [TOUCH_ENDED] = "ended",
                                               [TOUCH_CANCELLED] = "cancelled",
                                               NULL};
    static const char *const key_phases[] = {"pressed", "released", NULL};
    const range anywhere = {-MAX_COORDINATE, MAX_COORDINATE, false};
    const parameter touch[] = {
        {.name = "at", .kind = PARAMETER_POINT, .bounds = {anywhere, anywhere}},
        {.name = "id", .kind = PARAMETER_WHOLE, .bounds = {{0, MAX_TOUCHES - 1, true}}, .is_optional = true},
    };
    const parameter key = {.name = "code", .kind = PARAMETER_WHOLE, .bounds = {{0, MAX_KEY_CODE, true}}};
    if (loader->scenario->has_game) {
        declare(loader, INPUT_TOUCH, "touch", touch_phases, touch, LENGTH_OF(touch));
        declare(loader, INPUT_KEY, "key", key_phases, &key, 1);
    }
}

input_rate ofs_rate_of_input(const declared_input *input, const argument *arguments) {
    _Static_assert((int)TOUCH_BEGAN == (int)PHASE_PRESS, "a touch and a key number their phases alike");
    if (input->kind == INPUT_DECLARED) {
        return RATE_COUNT;
    }
    if (arguments[PHASE].numbers[0] != PHASE_PRESS) {
        return RATE_MOVES;
    }
    return input->kind == INPUT_TOUCH ? RATE_TOUCHES : RATE_KEYS;
}

// Games park buttons off the screen. A point of slack allows for the rounding of the engine's projection.
static bool is_on_screen(const game_view *view, ofs_point at) {
    float x = at.x * view->scale.x + view->viewport.x;
    float y = at.y * view->scale.y + view->viewport.y;
    return x >= -view->scale.x && x <= view->frame.width + view->scale.x && y >= -view->scale.y &&
           y <= view->frame.height + view->scale.y;
}

void ofs_give_game_input(ofs_scenario *scenario, input_kind kind, const argument *arguments) {
    game *game = game_of(scenario);
    int phase = (int)arguments[PHASE].numbers[0];
    if (kind == INPUT_KEY) {
        ofs_game_key(game, (int)arguments[KEY_CODE].numbers[0], phase == PHASE_PRESS);
        return;
    }
    const ofs_point at = {(float)arguments[TOUCH_AT].numbers[0], (float)arguments[TOUCH_AT].numbers[1]};
    if (phase == PHASE_PRESS && !is_on_screen(game->view, at)) {
        ofs_scenario_refuse(scenario, NULL, OFS_ERROR_ARGUMENT, "a touch begins at [%s, %s], which is off the screen",
                            ofs_double_text(at.x).digits, ofs_double_text(at.y).digits);
    } else {
        ofs_game_touch(game, (touch_phase)phase, (int)arguments[TOUCH_ID].numbers[0], at);
    }
}
