// An expectation that cannot fail checks nothing, and is nearly always a typing mistake.
#include "golden/lint_expectations.h"

#include "actors/archetypes.h"
#include "assets/plugin.h"
#include "golden/checks.h"
#include "replay/settings.h"

#include <stdlib.h>

// The texts that the scenario can give under one key of one event.
typedef struct possible_names {
    const ofs_scenario *scenario;
    name_set names;
    bool failed; // Memory ran out.
} possible_names;

static void offer(possible_names *possible_names, const char *name) {
    possible_names->failed |= name && !ofs_name_set_include(&possible_names->names, name);
}

static void offer_all(possible_names *possible_names, const name_set *names) {
    for (size_t i = 0; i < names->names.count; i++) {
        offer(possible_names, names->names.items[i]);
    }
}

static void offer_handlers(possible_names *possible_names, size_t kind) {
    const ofs_scenario *scenario = possible_names->scenario;
    for (size_t i = 0; i < scenario->handlers.count; i++) {
        offer(possible_names, scenario->handlers.items[i].kind == kind ? scenario->handlers.items[i].name : NULL);
    }
}

static void list_calls(possible_names *possible_names) {
    offer_handlers(possible_names, EVENT_CALL);
}

static void list_timers(possible_names *possible_names) {
    offer_handlers(possible_names, EVENT_TIMER);
}

static void list_inputs(possible_names *possible_names) {
    offer_all(possible_names, &settings_of(possible_names->scenario)->input_names);
}

static void list_animations(possible_names *possible_names) {
    offer_all(possible_names, &assets_of(possible_names->scenario)->animation_names);
}

static void list_pictures(possible_names *possible_names) {
    const assets *assets = assets_of(possible_names->scenario);
    offer_all(possible_names, &assets->texture_paths);
    for (size_t i = 0; i < assets->atlases.count; i++) {
        offer(possible_names, assets->atlases.items[i].texture.text);
    }
    for (size_t i = 0; i < assets->animation_files.count; i++) {
        const ofs_animations *animations = assets->animation_files.items[i].animations;
        for (size_t k = 0; k < animations->sheets.count; k++) {
            offer(possible_names, animations->sheets.items[k].texture.text);
        }
    }
}

static void list_states(possible_names *possible_names) {
    for (size_t i = 0; ofs_actor_state_name((ofs_actor_state)i); i++) {
        offer(possible_names, ofs_actor_state_name((ofs_actor_state)i));
    }
}

static void list_attacks(possible_names *possible_names) {
    offer(possible_names, "normal");
    offer(possible_names, "special");
}

static void list_effects(possible_names *possible_names) {
    const archetype_table *archetype_table = possible_names->scenario->plugins[PLUGIN_ACTORS];
    for (size_t i = 0; i < archetype_table->entries.count; i++) {
        const archetype_entry *archetype_entry = &archetype_table->entries.items[i];
        offer(possible_names, archetype_entry->def.hurt_effect);
        offer(possible_names, archetype_entry->normal.effect);
        offer(possible_names, archetype_entry->special.effect);
    }
}

// From the document, for a node that a late command adds has no command before it is performed.
static void offer_actors_within(possible_names *possible_names, const cJSON *item) {
    if (cJSON_IsObject(item) && cJSON_IsObject(ofs_json_get(item, "actor"))) {
        offer(possible_names, cJSON_GetStringValue(ofs_json_get(item, "name")));
    }
    FOR_EACH_ITEM(child, item->child) {
        offer_actors_within(possible_names, child);
    }
}

static void list_actors(possible_names *possible_names) {
    offer_actors_within(possible_names, possible_names->scenario->document.root);
}

static const struct {
    const char *event, *key, *noun;
    void (*list)(possible_names *);
} name_kinds[] = {
    {NULL, NULL, "actor", list_actors},
    {"call", "name", "CallFunc", list_calls},
    {"timer", "name", "timer", list_timers},
    {"input", "name", "input", list_inputs},
    {"notification", "name", "animation", list_animations},
    {"loaded", "name", "picture", list_pictures},
    {"load_failed", "name", "picture", list_pictures},
    {"state", "state", "state", list_states},
    {"swing", "attack", "attack", list_attacks},
    {"strike", "attack", "attack", list_attacks},
    {"effect", "name", "effect", list_effects},
};

enum {
    ACTORS = 0, // Among the name_kinds.
};

typedef struct linter {
    const ofs_scenario *scenario;
    text *warnings;
    possible_names lists[LENGTH_OF(name_kinds)]; // Each is listed when it is first needed.
} linter;

// Scenarios with these passed in earlier versions, and must go on passing.
static bool only_warns(size_t name_kind) {
    return name_kinds[name_kind].list == list_calls || name_kinds[name_kind].list == list_timers;
}

static void require_name(linter *linter, const cJSON *item, size_t name_kind, const char *consequence) {
    const document *document = &linter->scenario->document;
    const char *name = cJSON_GetStringValue(item);
    possible_names *possible_names = &linter->lists[name_kind];
    if (name && !possible_names->scenario) {
        possible_names->scenario = linter->scenario;
        name_kinds[name_kind].list(possible_names);
    }
    if (name && ofs_name_set_find(&possible_names->names, name) == NOT_FOUND) {
        text unknown = {0};
        ofs_describe_unknown(&unknown, ofs_name_set_words(&possible_names->names, name_kinds[name_kind].noun), name);
        const char *said = ofs_text_string(&unknown);
        if (unknown.failed || possible_names->failed) {
            ofs_fault_of_memory(document->fault);
        }
        if (only_warns(name_kind)) {
            text_add(linter->warnings, "warning: ");
            ofs_json_add_path(linter->warnings, document, item);
            ofs_text_format(linter->warnings, ": %s: %s", consequence, said);
            text_add_bytes(linter->warnings, "", 1);
        } else {
            JSON_REFUSE(document, item, "%s: %s", consequence, said);
        }
        free(unknown.items);
    }
}

// A notification's values are the user's, and may be of any kind.
static void check_kinds(const document *document, const cJSON *object, const event *pattern) {
    static const char *const numbers[] = {"damage", "width", "height", NULL};
    for (size_t i = 0; i < pattern->details.count && !same_name(ofs_event_word(pattern), "notification"); i++) {
        const datum *detail = &pattern->details.items[i];
        datum_kind kind = ofs_find_word(ofs_word_list("", numbers), detail->key) != NOT_FOUND ? DATUM_NUMBER
                          : same_name(detail->key, "critical")                                ? DATUM_FLAG
                                                                                              : DATUM_TEXT;
        if (detail->kind != kind && !(detail->kind == DATUM_NULL && same_name(detail->key, "by"))) {
            ofs_json_mismatch(document, ofs_json_get(object, detail->key),
                              kind == DATUM_NUMBER ? "a number"
                              : kind == DATUM_FLAG ? "true or false"
                                                   : "text");
        }
    }
}

static bool is_of_actors(const char *word) {
    bool found = false;
    for (size_t i = 0; ofs_actor_event_name((ofs_actor_event_type)i); i++) {
        found |= same_name(word, ofs_actor_event_name((ofs_actor_event_type)i));
    }
    return found;
}

static void check_absence(linter *linter, const cJSON *object, const event *pattern) {
    static const char consequence[] = "this expectation could never fail";
    const char *word = ofs_event_word(pattern);
    if (linter->scenario->has_script && (pattern->kind != EVENT_OTHER || is_of_actors(word))) {
        JSON_REFUSE(&linter->scenario->document, ofs_json_get(object, "event"), "%s: a game gives no \"%s\" events",
                    consequence, word);
    }
    check_kinds(&linter->scenario->document, object, pattern);
    if (is_of_actors(word)) {
        require_name(linter, ofs_json_get(object, "node"), ACTORS, consequence);
        require_name(linter, ofs_json_get(object, "by"), ACTORS, consequence);
    }
    for (size_t i = 0; i < LENGTH_OF(name_kinds); i++) {
        if (same_name(word, name_kinds[i].event)) {
            require_name(linter, ofs_json_get(object, name_kinds[i].key), i, consequence);
        }
    }
}

static void warn_of_late_commands(const ofs_scenario *scenario, text *warnings) {
    size_t count = scenario->timeline.count;
    uint64_t tick = count ? scenario->timeline.items[count - 1].tick : 0;
    if (scenario->has_game && tick > scenario->last_tick) {
        ofs_text_format(warnings,
                        "warning: the timeline has a command in tick %llu, which never runs: the last tick is %llu",
                        (unsigned long long)tick, (unsigned long long)scenario->last_tick);
        text_add_bytes(warnings, "", 1);
    }
}

bool ofs_lint_expectations(const ofs_scenario *scenario, text *warnings) {
    warn_of_late_commands(scenario, warnings);
    const checks *checks = checks_of(scenario);
    linter linter = {.scenario = scenario, .warnings = warnings};
    for (size_t i = 0; i < checks->expectations.count && json_is_ok(&scenario->document); i++) {
        const expectation *expectation = &checks->expectations.items[i];
        if (expectation->kind == EXPECT_COUNT && !expectation->events.count) {
            check_absence(&linter, expectation->source, &checks->patterns.items[expectation->events.first].event);
        } else if ((expectation->kind == EXPECT_VALUE || expectation->kind == EXPECT_COURSE) &&
                   expectation->field != NOT_FOUND && (FIELD_BIT(expectation->field) & ACTOR_FIELDS)) {
            require_name(&linter, ofs_json_get(expectation->source, "node"), ACTORS, "only an actor has this field");
        }
    }
    for (size_t i = 0; i < LENGTH_OF(name_kinds); i++) {
        ofs_name_set_free(&linter.lists[i].names);
    }
    return json_is_ok(&scenario->document);
}
