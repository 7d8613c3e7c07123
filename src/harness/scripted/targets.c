// Finding the node that `tap`, `drag` or `type` means, and checking that a player could touch it.
#include "game/input.h"
#include "scripted/scripted.h"

#include <stdlib.h>

enum {
    MAX_LISTED = 4,
};

static ofs_point read_point(const document *document, const cJSON *item) {
    double point[2] = {0};
    ofs_json_numbers(document, item, ANY_FLOAT, 2, 2, point);
    return (ofs_point){(float)point[0], (float)point[1]};
}

touch_target ofs_read_target(loader *loader, const cJSON *item, bool may_have_text) {
    const document *document = loader->document;
    touch_target target = {.source = item};
    if (cJSON_IsArray(item)) {
        target.point = read_point(document, item);
        return target;
    }
    if (!ofs_json_object(document, item)) {
        return target;
    }
    const cJSON *node = ofs_json_get(item, "node");
    const cJSON *path = ofs_json_get(item, "path");
    const cJSON *text = may_have_text ? ofs_json_get(item, "text") : NULL;
    const cJSON *at = ofs_json_get(item, "at");
    if ((node != NULL) + (path != NULL) + (text != NULL) + (at != NULL) != 1) {
        JSON_REFUSE(document, item, "this needs exactly one of \"node\", \"path\", \"%s\" and \"at\"",
                    may_have_text ? "text" : "into");
    }
    target.name = node || path ? ofs_json_text(document, node ? node : path) : NULL;
    target.text = text ? ofs_json_text(document, text) : NULL;
    target.point = read_point(document, at);
    return target;
}

static const char *name_of(const ofs_scenario *scenario, const cc_node *node) {
    const char *name = node_name(scenario, node->handle);
    return name ? name : node->name && *node->name ? node->name : ofs_class_short_name(node->ref.kind);
}

static bool is_spelled(const char *name, span word) {
    return name && strncmp(name, word.bytes, word.size) == 0 && !name[word.size];
}

// By its name in the trace, or by its own.
static bool is_called(const ofs_scenario *scenario, const cc_node *node, span word) {
    return is_spelled(node_name(scenario, node->handle), word) || is_spelled(node->name, word);
}

// The last name of a path is the node's. Each earlier one is that of an ancestor, which need not be the parent.
static bool is_at_path(const ofs_scenario *scenario, const cc_node *node, const char *path) {
    size_t end = strlen(path);
    if (is_called(scenario, node, (span){path, end})) {
        return true;
    }
    for (bool is_last = true; node; node = node->parent, is_last = false) {
        size_t start = end;
        while (start && path[start - 1] != '/') {
            start--;
        }
        if (is_called(scenario, node, (span){path + start, end - start})) {
            if (start <= 1) {
                return true;
            }
            end = start - 1;
        } else if (is_last) {
            return false;
        }
    }
    return false;
}

typedef struct search {
    ofs_scenario *scenario;
    const touch_target *target;
    cc_node *shown[MAX_LISTED];
    size_t shown_count;
    cc_node *hidden;     // The first that fits, but is not shown.
    const char *nearest; // Of the names or texts that do not fit.
    const char *texts[MAX_LISTED];
    size_t text_count;
} search;

static void consider(cc_node *node, cc_node *parent, void *context) {
    (void)parent;
    search *search = context;
    const touch_target *target = search->target;
    const char *word = target->text ? or_empty(ofs_cc_node_text(node)) : name_of(search->scenario, node);
    if (!(target->text ? same_name(word, target->text) : is_at_path(search->scenario, node, target->name))) {
        const char *slash = target->name ? strrchr(target->name, '/') : NULL;
        const char *typed = slash ? slash + 1 : target->name ? target->name : target->text;
        search->nearest = *word ? ofs_suggest_name(typed, (const char *[]){search->nearest, word}, 2) : search->nearest;
        if (target->text && *word && search->text_count < MAX_LISTED && ofs_cc_node_is_shown(node)) {
            search->texts[search->text_count++] = word;
        }
    } else if (!ofs_cc_node_is_shown(node)) {
        search->hidden = search->hidden ? search->hidden : node;
    } else if (search->shown_count++ < MAX_LISTED) {
        search->shown[search->shown_count - 1] = node;
    }
}

static void describe_missing(text *cause, const search *search) {
    const touch_target *target = search->target;
    ofs_text_format(cause, target->text ? "no node in the scene has the text " QUOTED : "the scene has no node " QUOTED,
                    target->text ? target->text : target->name);
    if (!ofs_world_tick(search->scenario->world)) {
        text_add(cause, "; the first scene enters at the end of tick 0, so use a later tick");
    } else if (search->nearest) {
        ofs_text_format(cause, "; did you mean " QUOTED "?", search->nearest);
    }
    for (size_t i = 0; i < search->text_count && !search->nearest; i++) {
        ofs_text_format(cause, "%s\"%.60s\"", i ? ", " : "; it shows ", search->texts[i]);
    }
}

static void describe_hidden(text *cause, const search *search) {
    const cc_node *invisible = search->hidden;
    while (invisible->parent && ofs_cc_node_state(invisible).visible) {
        invisible = invisible->parent;
    }
    ofs_text_format(cause, QUOTED " is hidden", name_of(search->scenario, search->hidden));
    if (invisible != search->hidden) {
        ofs_text_format(cause, ", because its ancestor " QUOTED " is not visible",
                        name_of(search->scenario, invisible));
    }
}

static void describe_ambiguous(text *cause, const search *search) {
    ofs_text_format(cause, "%zu nodes fit:", search->shown_count);
    for (size_t i = 0; i < MAX_LISTED && search->shown[i]; i++) {
        const cc_node *node = search->shown[i];
        ofs_text_format(cause, "%s \"%.100s%s%.100s\"", i ? "," : "",
                        node->parent ? name_of(search->scenario, node->parent) : "", node->parent ? "/" : "",
                        name_of(search->scenario, node));
    }
    text_add(cause, "; choose one with \"path\"");
}

// Of several with the same own name, the first has that name in the trace too.
static cc_node *choose(const search *search) {
    const char *name = search->target->name;
    const char *slash = name ? strrchr(name, '/') : NULL;
    for (size_t i = 0; name && i < search->shown_count && i < MAX_LISTED; i++) {
        if (same_name(node_name(search->scenario, search->shown[i]->handle), slash ? slash + 1 : name)) {
            return search->shown[i];
        }
    }
    return search->shown_count == 1 ? search->shown[0] : NULL;
}

static void aim_at_middle(ofs_scenario *scenario, touch_target *target, text *cause) {
    const cc_size size = ofs_cc_node_size(target->node);
    target->point = ofs_cc_node_to_world(target->node, (ofs_point){size.width / 2, size.height / 2});
    if (!ofs_rect_contains(ofs_view_visible_rect(game_of(scenario)), target->point)) {
        ofs_text_format(cause, QUOTED " is off the screen: its middle is at [", name_of(scenario, target->node));
        text_add_float(cause, target->point.x);
        text_add(cause, ", ");
        text_add_float(cause, target->point.y);
        text_add(cause, "]");
    }
}

bool ofs_find_target(ofs_scenario *scenario, touch_target *target) {
    if (!target->name && !target->text) {
        return true;
    }
    search search = {.scenario = scenario, .target = target};
    ofs_game_walk(game_of(scenario), consider, &search);
    target->node = choose(&search);
    text cause = {0};
    if (target->node) {
        aim_at_middle(scenario, target, &cause);
    } else {
        (search.shown_count ? describe_ambiguous : search.hidden ? describe_hidden : describe_missing)(&cause, &search);
    }
    if (cause.failed) {
        ofs_fault_of_memory(&scenario->fault);
    } else if (cause.count) {
        ofs_scenario_refuse(scenario, target->source, OFS_ERROR_STATE, "%s", ofs_text_string(&cause));
    }
    free(cause.items);
    return !scenario->fault.status;
}

static bool is_within(const cc_node *inner, const cc_node *outer) {
    while (inner && inner != outer) {
        inner = inner->parent;
    }
    return inner != NULL;
}

static bool listens_for_touches(const cc_node *node) {
    bool listens = false;
    for (size_t i = 0; i < node->listeners.count; i++) {
        listens |= node->listeners.items[i]->kind == LISTENER_TOUCH_ONE_BY_ONE;
    }
    return listens;
}

static const cc_listener *swallower_among(const listener_list *listeners, const cc_touch *touch) {
    for (size_t i = 0; i < listeners->count; i++) {
        const cc_listener *listener = listeners->items[i];
        if (listener->swallows && listener->claimed[touch->id] == touch->ref.serial) {
            return listener;
        }
    }
    return NULL;
}

// The script's own listener that has swallowed the finger's touch, or NULL.
static const cc_listener *find_swallower(game *game, int finger) {
    size_t group = ofs_dispatcher_group(game, LISTENER_TOUCH_ONE_BY_ONE, NULL);
    const cc_listener *found = NULL;
    for (size_t id = 0; id < MAX_TOUCHES && group != NOT_FOUND; id++) {
        const cc_touch *touch = game->dispatcher->touches[id];
        const listener_group *lists = &game->dispatcher->groups.items[group];
        if (touch && touch->finger == finger) {
            found = swallower_among(&lists->of_nodes, touch);
            found = found ? found : swallower_among(&lists->fixed, touch);
        }
    }
    return found && !found->function ? found : NULL;
}

// Menus and widgets can be asked beforehand. A script's listener shows what it does only when it gets the touch, and it
// covers only a target that would otherwise take the touch itself: a layer often handles touches for the nodes in it.
bool ofs_touch_target(ofs_scenario *scenario, const touch_target *target, int finger) {
    game *game = game_of(scenario);
    const cc_node *node = target->node;
    const cc_node *taker = node ? ofs_touch_target_at(game, target->point) : NULL;
    if (taker && !is_within(node, taker) && !is_within(taker, node)) {
        return !ofs_scenario_refuse(scenario, target->source, OFS_ERROR_STATE, QUOTED " is covered by " QUOTED,
                                    name_of(scenario, node), name_of(scenario, taker));
    }
    bool takes_touches = taker || (node && listens_for_touches(node));
    ofs_game_touch(game, TOUCH_BEGAN, finger, target->point);
    const cc_listener *swallower = takes_touches && !node->ref.destroyed ? find_swallower(game, finger) : NULL;
    if (swallower && !is_within(swallower->node, node)) {
        ofs_scenario_refuse(scenario, target->source, OFS_ERROR_STATE,
                            QUOTED " is covered: a listener %s%.200s%s swallows the touch", name_of(scenario, node),
                            swallower->node ? "of \"" : "with a fixed priority",
                            swallower->node ? name_of(scenario, swallower->node) : "", swallower->node ? "\"" : "");
    }
    return !scenario->fault.status;
}
