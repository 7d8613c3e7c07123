#include "explore/bot.h"

#include "game/event.h"
#include "game/ui/menu.h"
#include "game/ui/text_field.h"

enum {
    UNIFORM_PACE = 30,
    MAX_FINGERS = 3,
    KEY_ESCAPE = 6,
    KEY_LEFT = 26,
    KEY_ENTER = 35,
    KEY_SPACE = 59,
    KEY_0 = 76,
    KEY_A = 124,
    KEY_RETURN = 164,
};

uint64_t ofs_mix_bits(uint64_t value) {
    value += 0x9E3779B97F4A7C15U;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

uint64_t ofs_mix_text(uint64_t value, const char *string) {
    for (; string && *string; string++) {
        value = value * 131 + (unsigned char)*string;
    }
    return ofs_mix_bits(value);
}

// From 0 up to, but not including, 1.
static float draw(bot *bot) {
    return (float)(ofs_mix_bits(bot->random++) >> 40) / (float)(1 << 24);
}

static uint32_t draw_whole(bot *bot, uint32_t min, uint32_t max) {
    return min + (uint32_t)(ofs_mix_bits(bot->random++) % (max - min + 1));
}

bot ofs_bot_create(uint64_t seed, bool is_uniform) {
    static const uint32_t paces[] = {5, 10, 20, 40};
    static const float drag_shares[] = {0.05f, 0.25f, 0.6f};
    static const float weights[] = {0.15f, 0.6f, 2};
    bot bot = {.random = ofs_mix_bits(seed), .is_uniform = is_uniform};
    bot.pace = paces[draw_whole(&bot, 0, LENGTH_OF(paces) - 1)];
    bot.drag_share = drag_shares[draw_whole(&bot, 0, LENGTH_OF(drag_shares) - 1)];
    bot.button_weight = weights[draw_whole(&bot, 0, LENGTH_OF(weights) - 1)];
    bot.key_weight = weights[draw_whole(&bot, 0, LENGTH_OF(weights) - 1)];
    bot.careless_share = 0.3f * draw(&bot);
    return bot;
}

void ofs_bot_free(bot *bot) {
    VECTOR_FREE(bot->aims);
}

static aim_record *find_record(const bot *bot, uint64_t aim) {
    for (size_t i = 0; i < bot->aims.count; i++) {
        if (bot->aims.items[i].aim == aim) {
            return &bot->aims.items[i];
        }
    }
    return NULL;
}

// NULL when memory runs out.
static aim_record *record_of(bot *bot, uint64_t aim) {
    aim_record *record = find_record(bot, aim);
    return record || !VECTOR_ADD(bot->aims, ((aim_record){.aim = aim})) ? record : find_record(bot, aim);
}

void ofs_bot_reward(bot *bot, const bot_input *input) {
    aim_record *record = record_of(bot, input->aim);
    if (record) {
        record->promise = 3;
    }
}

void ofs_bot_avoid(bot *bot, const bot_input *input) {
    aim_record *record = record_of(bot, input->aim);
    if (record) {
        record->ends_game = true;
    }
}

typedef enum aim_kind {
    AIM_AREA,   // A listener that may care about any place.
    AIM_BUTTON, // A node that listens within its own size.
    AIM_KEY,
} aim_kind;

// Picks one of the aims that it is offered, each with a chance that follows its weight.
typedef struct choice {
    bot *bot;
    game *game;
    float total;
    aim_kind kind;
    cc_node *node;
    int key;
    uint64_t aim;
} choice;

static bool takes_turn(choice *choice, float weight) {
    choice->total += weight;
    return weight > 0 && draw(choice->bot) * choice->total <= weight;
}

static void offer(choice *choice, aim_kind kind, cc_node *node, int key, float weight) {
    uint64_t aim = ofs_mix_bits((uint64_t)kind + 4 * (uint64_t)key);
    if (node) {
        ofs_point place = kind == AIM_BUTTON && !node->name ? ofs_cc_node_position(node) : (ofs_point){0, 0};
        aim = ofs_mix_text(ofs_mix_text(aim, node->ref.kind->name), node->name);
        aim += isfinite(place.x + place.y)
                   ? (uint64_t)(fmodf(fabsf(place.x / 32), 1000)) * 1000 + (uint64_t)(fmodf(fabsf(place.y / 32), 1000))
                   : 0;
    }
    const aim_record *record = find_record(choice->bot, aim);
    if (record) {
        float boredom = kind == AIM_AREA ? 1 : 1 + (float)record->uses;
        weight = record->ends_game ? 0 : weight * (1 + record->promise) / (kind == AIM_KEY ? sqrtf(boredom) : boredom);
    }
    if (takes_turn(choice, weight)) {
        *choice = (struct choice){choice->bot, choice->game, choice->total, kind, node, key, aim};
    }
}

static ofs_point point_within(cc_node *node, float x, float y) {
    cc_size size = ofs_cc_node_size(node);
    return ofs_cc_node_to_world(node, (ofs_point){size.width * x, size.height * y});
}

static bool is_on_screen(cc_node *node) {
    return ofs_cc_node_is_shown(node) &&
           ofs_rect_contains(ofs_view_visible_rect(node->ref.game), point_within(node, 0.5f, 0.5f));
}

static bool is_small(const cc_node *node) {
    cc_size size = ofs_cc_node_size(node);
    cc_size window = node->ref.game->view->design;
    return size.width > 0 && size.height > 0 && size.width * size.height < window.width * window.height / 5;
}

static void offer_listener(choice *choice, const cc_listener *listener) {
    cc_node *node = listener->node;
    float weight = choice->bot->button_weight;
    if (ofs_is_a(node, &ofs_menu_class) && listener->target_at) {
        FOR_EACH_CHILD(item, node) {
            bool enabled = ofs_is_a(item, &ofs_menu_item_class) && ((cc_menu_item *)item)->enabled;
            offer(choice, AIM_BUTTON, item, 0,
                  enabled && ((cc_menu *)node)->enabled && is_on_screen(item) ? weight : 0);
        }
    } else if (node && is_small(node)) {
        offer(choice, AIM_BUTTON, node, 0, is_on_screen(node) ? weight : 0);
    } else if (!listener->target_at || ofs_cc_node_is_shown(node)) {
        offer(choice, AIM_AREA, node, 0, 1.5f);
    }
}

static void offer_keys(choice *choice) {
    float weight = choice->bot->key_weight;
    for (int key = KEY_LEFT; key < KEY_LEFT + 4; key++) {
        offer(choice, AIM_KEY, NULL, key, weight / 2);
    }
    for (int letter = 0; letter < 26; letter++) {
        offer(choice, AIM_KEY, NULL, KEY_A + letter, strchr("adsw", 'a' + letter) ? weight / 3 : weight / 12);
    }
    for (int digit = 0; digit < 10; digit++) {
        offer(choice, AIM_KEY, NULL, KEY_0 + digit, weight / 24);
    }
    static const int others[] = {KEY_SPACE, KEY_ENTER, KEY_RETURN, KEY_ESCAPE};
    for (size_t i = 0; i < LENGTH_OF(others); i++) {
        offer(choice, AIM_KEY, NULL, others[i], weight / 5);
    }
}

// Returns whether any of them listens for keys.
static bool offer_list(choice *choice, const listener_list *list) {
    bool hears_keys = false;
    for (size_t i = 0; i < list->count; i++) {
        const cc_listener *listener = list->items[i];
        if (listener->enabled && !listener->paused && listener->kind <= LISTENER_TOUCH_ALL_AT_ONCE) {
            offer_listener(choice, listener);
        }
        hears_keys |= listener->enabled && !listener->paused && listener->kind == LISTENER_KEYBOARD;
    }
    return hears_keys;
}

static choice choose_aim(bot *bot, game *game) {
    choice choice = {.bot = bot, .game = game};
    bool hears_keys = false;
    offer(&choice, AIM_AREA, NULL, 0, 0.1f);
    for (size_t i = 0; i < game->dispatcher->groups.count; i++) {
        hears_keys |= offer_list(&choice, &game->dispatcher->groups.items[i].fixed);
        hears_keys |= offer_list(&choice, &game->dispatcher->groups.items[i].of_nodes);
    }
    if (hears_keys) {
        offer_keys(&choice);
    }
    return choice;
}

static void offer_sized(cc_node *node, cc_node *parent, void *context) {
    (void)parent;
    choice *choice = context;
    if (is_small(node) && is_on_screen(node) && takes_turn(choice, 1)) {
        choice->node = node;
    }
}

// A listener for an area most often tests touches against the things that are shown in it.
static cc_node *any_thing(bot *bot, game *game) {
    choice choice = {.bot = bot, .game = game};
    ofs_game_walk(game, offer_sized, &choice);
    return choice.node;
}

static void set_point(int *place, const game *game, ofs_point point) {
    ofs_rect screen = ofs_view_visible_rect(game);
    place[0] = (int)roundf(fminf(fmaxf(point.x, screen.x), screen.x + screen.width));
    place[1] = (int)roundf(fminf(fmaxf(point.y, screen.y), screen.y + screen.height));
}

// Anywhere on the screen if there is no node.
static void aim_at(bot *bot, const game *game, cc_node *node, bool at_middle, int *place) {
    ofs_rect screen = ofs_view_visible_rect(game);
    float x = node && at_middle ? 0.5f : draw(bot);
    float y = node && at_middle ? 0.5f : draw(bot);
    set_point(place, game,
              node ? point_within(node, x, y) : (ofs_point){screen.x + x * screen.width, screen.y + y * screen.height});
}

static void make_drag(bot *bot, game *game, bot_input *input) {
    input->kind = INPUT_DRAG;
    bool outlasts_animations = draw(bot) < 0.25f;
    input->ticks = outlasts_animations ? draw_whole(bot, 20, 60) : draw_whole(bot, 2, 12);
    if (draw(bot) < 0.4f) {
        aim_at(bot, game, draw(bot) < 0.7f ? any_thing(bot, game) : NULL, true, input->to);
        return;
    }
    // A swipe along one axis.
    float length = game->view->design.height * (0.05f + 0.25f * draw(bot));
    length = draw(bot) < 0.5f ? length : -length;
    bool sideways = draw(bot) < 0.5f;
    set_point(
        input->to, game,
        (ofs_point){(float)input->from[0] + (sideways ? length : 0), (float)input->from[1] + (sideways ? 0 : length)});
}

static bot_input make_touch(bot *bot, const ofs_scenario *scenario, const choice *choice) {
    game *game = choice->game;
    bot_input input = {.kind = INPUT_TAP, .ticks = draw_whole(bot, 1, 3), .aim = choice->aim};
    cc_node *node = choice->node;
    if (choice->kind == AIM_AREA) {
        node = draw(bot) < 0.55f ? any_thing(bot, game) : NULL;
    }
    aim_at(bot, game, node, draw(bot) < 0.7f, input.from);
    const char *name = node ? node_name(scenario, node->handle) : NULL;
    if (name && strlen(name) < sizeof input.target) {
        memcpy(input.target, name, strlen(name) + 1);
    }
    // A menu item or a widget is mostly tapped. A script's own small node may be a piece to move.
    bool is_plain_button =
        choice->kind == AIM_BUTTON && (ofs_is_a(node, &ofs_menu_item_class) || ofs_is_a(node, &ofs_widget_class));
    if (draw(bot) < bot->drag_share * (is_plain_button ? 0.4f : 1)) {
        make_drag(bot, game, &input);
    } else if (draw(bot) < 0.05f) {
        input.ticks = draw_whole(bot, 20, 70);
    }
    return input;
}

static bool takes_text(const choice *choice, const bot_input *touch) {
    return ofs_is_a(choice->node, &ofs_text_field_class) && *touch->target;
}

static bool add_input(input_list *inputs, bot_input input, uint64_t tick) {
    input.tick = (uint32_t)tick;
    return VECTOR_ADD(*inputs, input);
}

static bool add_key(bot *bot, const choice *choice, uint64_t tick, input_list *inputs) {
    bot_input input = {.kind = INPUT_KEY, .key = choice->key, .aim = choice->aim};
    if (draw(bot) < 0.5f) {
        return add_input(inputs, input, tick);
    }
    input.kind = INPUT_KEY_DOWN;
    bool added = add_input(inputs, input, tick);
    input.kind = INPUT_KEY_UP;
    return added && add_input(inputs, input, tick + draw_whole(bot, 2, bot->pace));
}

// A double tap, or a second finger while the first is down.
static bool add_careless(bot *bot, const ofs_scenario *scenario, bot_input first, uint64_t tick, input_list *inputs) {
    if (draw(bot) < 0.5f) {
        return add_input(inputs, first, tick + first.ticks + draw_whole(bot, 0, 6));
    }
    choice other = choose_aim(bot, game_of(scenario));
    return other.kind == AIM_KEY ||
           add_input(inputs, make_touch(bot, scenario, &other), tick + draw_whole(bot, 0, first.ticks));
}

static bool add_choice(bot *bot, const ofs_scenario *scenario, uint64_t tick, input_list *inputs) {
    static const char *const texts[] = {
        "a", "Player 1", "0", "-1", "名字", "%s \"\\", "abcdefghijklmnopqrstuvwxyz0123456789"};
    choice choice = choose_aim(bot, game_of(scenario));
    aim_record *record = record_of(bot, choice.aim);
    if (!record) {
        return false;
    }
    record->uses++;
    record->promise *= 0.7f;
    if (choice.kind == AIM_KEY) {
        return add_key(bot, &choice, tick, inputs);
    }
    bot_input touch = make_touch(bot, scenario, &choice);
    if (takes_text(&choice, &touch)) {
        touch.kind = INPUT_TYPE;
        touch.typed = texts[draw_whole(bot, 0, LENGTH_OF(texts) - 1)];
    }
    return add_input(inputs, touch, tick) &&
           (draw(bot) >= bot->careless_share || add_careless(bot, scenario, touch, tick, inputs));
}

bool ofs_bot_choose(bot *bot, const ofs_scenario *scenario, uint64_t tick, input_list *inputs) {
    game *game = game_of(scenario);
    if (tick < bot->next_tick || scripted_of(scenario)->gestures.count >= MAX_FINGERS) {
        return true;
    }
    if (bot->is_uniform) {
        bot_input tap = {.kind = INPUT_TAP, .ticks = 1};
        aim_at(bot, game, NULL, false, tap.from);
        bot->next_tick = tick + UNIFORM_PACE;
        return add_input(inputs, tap, tick);
    }
    uint64_t work = game->work; // Looking at a game must not change it.
    bool added = add_choice(bot, scenario, tick, inputs);
    game->work = work;
    const bot_input *last = added ? &inputs->items[inputs->count - 1] : NULL;
    uint32_t rest = draw(bot) < 0.02f ? draw_whole(bot, 60, 240) : draw_whole(bot, 1, 2 * bot->pace);
    bot->next_tick = last ? last->tick + last->ticks + rest : tick;
    return added;
}
