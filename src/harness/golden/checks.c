// Reading "expect" and "tolerance". checker.c checks the expectations.
#include "golden/checks.h"

#include "golden/blame.h"
#include "scenario/loader.h"

#include <stdlib.h>

#define NOT_NEGATIVE ((range){0, FLT_MAX, false})

static uint64_t read_tick(loader *loader, const cJSON *item, uint64_t fallback) {
    if (!item) {
        return fallback;
    }
    if (!cJSON_IsString(item)) {
        return played_tick(loader, (uint64_t)ofs_json_number(loader->document, item, ANY_TICK, 0));
    }
    if (!ofs_is_word(item->valuestring, "end")) {
        ofs_json_mismatch(loader->document, item, "a whole number or \"end\"");
    }
    return loader->scenario->last_tick;
}

static bool read_subject(loader *loader, const cJSON *object, expectation *expectation) {
    const document *document = loader->document;
    const cJSON *node = ofs_json_need(document, object, "node");
    bool of_transition = same_name(ofs_json_text(document, node), TRANSITION_NAME);
    expectation->node = of_transition ? TRANSITION_NUMBER : ofs_read_node_number(loader, node);
    const cJSON *item = ofs_json_need(document, object, "field");
    size_t field = expectation->field = ofs_json_word(document, item, ofs_field_words());
    if (json_is_sound(document) && of_transition && !(FIELD_BIT(field) & TRANSITION_FIELDS)) {
        JSON_REFUSE(document, item, QUOTED " has no field \"%s\"", node->valuestring, ofs_field_name(field));
    }
    return json_is_sound(document);
}

static void need_number(loader *loader, const cJSON *item, size_t field) {
    if (!ofs_field_is_numeric(field)) {
        JSON_REFUSE(loader->document, item, "the field \"%s\" is not a number", ofs_field_name(field));
    }
}

static void read_value(loader *loader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"tick", "node", "field", "equals", "within", NULL};
    const document *document = loader->document;
    ofs_json_listed_keys(document, object, keys);
    expectation->first_tick = expectation->last_tick = read_tick(loader, ofs_json_need(document, object, "tick"), 0);
    bool known = read_subject(loader, object, expectation);
    const cJSON *equals = ofs_json_need(document, object, "equals");
    const cJSON *within = ofs_json_get(object, "within");
    if (known && equals) {
        if (within) {
            need_number(loader, within, expectation->field);
        }
        expectation->value.tolerance = ofs_json_number(document, within, NOT_NEGATIVE, 0);
        expectation->value.wanted = ofs_field_read_value(document, equals, expectation->field, within == NULL);
    }
}

// Rounded as the field's values are, so that a scale of 0.1 is not above a "max" of 0.1.
static double read_bound(loader *loader, const cJSON *item, size_t field, double fallback) {
    double bound = ofs_json_number(loader->document, item, ANY_FLOAT, fallback);
    return ofs_field_is_float(field) ? (float)bound : bound;
}

static void read_course(loader *loader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"node", "field", "min", "max", "only", "max_step", "from", "to", NULL};
    static const char *const directions[] = {"rises", "falls", NULL};
    const document *document = loader->document;
    if (!ofs_json_listed_keys(document, object, keys) || !read_subject(loader, object, expectation)) {
        return;
    }
    need_number(loader, ofs_json_get(object, "field"), expectation->field);
    const cJSON *to = ofs_json_get(object, "to");
    expectation->first_tick = read_tick(loader, ofs_json_get(object, "from"), 0);
    expectation->last_tick = read_tick(loader, to, expectation->last_tick);
    if (cJSON_IsNumber(to) && expectation->last_tick < expectation->first_tick) {
        JSON_REFUSE(document, to, "must not be before \"from\"");
    }
    expectation->course.least = read_bound(loader, ofs_json_get(object, "min"), expectation->field, -INFINITY);
    expectation->course.most = read_bound(loader, ofs_json_get(object, "max"), expectation->field, INFINITY);
    if (expectation->course.most < expectation->course.least) {
        JSON_REFUSE(document, ofs_json_get(object, "max"), "must not be less than \"min\"");
    }
    expectation->course.longest_step =
        ofs_json_number(document, ofs_json_get(object, "max_step"), NOT_NEGATIVE, INFINITY) *
        (loader->written_fps / loader->scenario->def.fps);
    size_t direction = ofs_json_word(document, ofs_json_get(object, "only"), ofs_word_list("direction", directions));
    expectation->course.direction = direction == NOT_FOUND ? 0 : direction == 0 ? 1 : -1;
}

static void read_pattern(loader *loader, const cJSON *object, const char *const *other_keys) {
    checks *checks = checks_of(loader->scenario);
    if (!ofs_json_object(loader->document, object)) {
        return;
    }
    event pattern = ofs_event_read_pattern(loader->document, object, other_keys, &checks->pattern_keeper);
    if (pattern.node) {
        ofs_read_node_number(loader, ofs_json_get(object, "node"));
    }
    enough_memory(loader, VECTOR_ADD(checks->patterns, pattern));
}

static void read_count(loader *loader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"tick", "count", NULL};
    const document *document = loader->document;
    expectation->events.first = checks_of(loader->scenario)->patterns.count;
    expectation->events.end = expectation->events.first + 1;
    read_pattern(loader, object, keys);
    expectation->first_tick = read_tick(loader, ofs_json_get(object, "tick"), 0);
    expectation->last_tick = read_tick(loader, ofs_json_get(object, "tick"), expectation->last_tick);
    expectation->events.count =
        (uint64_t)ofs_json_number(document, ofs_json_need(document, object, "count"), ANY_COUNT, 0);
}

static void read_order(loader *loader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"order", NULL};
    const document *document = loader->document;
    const cJSON *list = ofs_json_get(object, "order");
    ofs_json_listed_keys(document, object, keys);
    expectation->events.first = checks_of(loader->scenario)->patterns.count;
    FOR_EACH_ITEM(item, ofs_json_list(document, list)) {
        read_pattern(loader, item, &keys[1]);
    }
    expectation->events.end = checks_of(loader->scenario)->patterns.count;
    if (expectation->events.end - expectation->events.first < 2) {
        ofs_json_mismatch(document, list, "a list of two or more events");
    }
}

static void read_done(loader *loader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"done_by", "node", NULL};
    ofs_json_listed_keys(loader->document, object, keys);
    expectation->first_tick = read_tick(loader, ofs_json_get(object, "done_by"), 0);
    const cJSON *node = ofs_json_get(object, "node");
    expectation->node = node ? ofs_read_node_number(loader, node) : NOT_FOUND;
}

static void read_finite(loader *loader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"finite", NULL};
    ofs_json_listed_keys(loader->document, object, keys);
    expectation->finite = ofs_json_flag(loader->document, ofs_json_get(object, "finite"), true);
}

// The first of these keys that an expectation has decides its form.
static const struct {
    const char *key;
    expectation_kind kind;
    void (*read)(loader *, const cJSON *, expectation *);
} forms[] = {
    {"event", EXPECT_COUNT, read_count}, {"finite", EXPECT_FINITE, read_finite},   {"order", EXPECT_ORDER, read_order},
    {"done_by", EXPECT_DONE, read_done}, {"equals", EXPECT_VALUE, read_value},     {"min", EXPECT_COURSE, read_course},
    {"max", EXPECT_COURSE, read_course}, {"max_step", EXPECT_COURSE, read_course}, {"only", EXPECT_COURSE, read_course},
};

static void refuse_form(const document *document, const cJSON *object) {
    static const char *const keys[] = {"tick",    "node",   "field", "equals",   "within", "min",   "max",
                                       "only",    "from",   "to",    "max_step", "event",  "count", "order",
                                       "done_by", "finite", "name",  "dt",       NULL};
    ofs_json_listed_keys(document, object, keys);
    if (ofs_json_get(object, "count") || ofs_json_get(object, "tick")) {
        ofs_json_need(document, object, ofs_json_get(object, "count") ? "event" : "equals");
    }
    JSON_REFUSE(document, object,
                "an expectation needs \"equals\", \"min\", \"max\", \"only\", \"max_step\", \"event\", \"order\", "
                "\"done_by\" or \"finite\"");
}

static void read_expectation(loader *loader, const cJSON *object) {
    if (!ofs_json_object(loader->document, object)) {
        return;
    }
    for (size_t i = 0; i < LENGTH_OF(forms); i++) {
        if (ofs_json_get(object, forms[i].key)) {
            expectation expectation = {object, forms[i].kind, .last_tick = loader->scenario->last_tick};
            forms[i].read(loader, object, &expectation);
            enough_memory(loader, VECTOR_ADD(checks_of(loader->scenario)->expectations, expectation));
            return;
        }
    }
    refuse_form(loader->document, object);
}

static void read_tolerance(loader *loader, const cJSON *item, const char *field) {
    static const char *const keys[] = {"fields", "absolute", "relative", NULL};
    const document *document = loader->document;
    bool bare = cJSON_IsNumber(item);
    if (!bare && !cJSON_IsObject(item)) {
        ofs_json_mismatch(document, item, "a number or an object");
    } else if (bare || ofs_json_listed_keys(document, item, field ? keys + 1 : keys)) {
        const ofs_tolerance tolerance = {
            field,
            ofs_json_number(document, bare ? item : ofs_json_get(item, "absolute"), NOT_NEGATIVE, OFS_TOLERANCE_KEPT),
            ofs_json_number(document, ofs_json_get(item, "relative"), NOT_NEGATIVE, OFS_TOLERANCE_KEPT)};
        enough_memory(loader, VECTOR_ADD(checks_of(loader->scenario)->tolerances, tolerance));
    }
}

static void read_field_tolerances(loader *loader, const cJSON *fields) {
    const document *document = loader->document;
    text problem = {0};
    for (const cJSON *item = fields && ofs_json_object(document, fields) ? fields->child : NULL;
         item && json_is_sound(document); item = item->next) {
        ofs_describe_intolerable(&problem, item->string);
        if (problem.count) {
            JSON_REFUSE(document, item, "%s", ofs_text_string(&problem));
        } else if (ofs_json_get(fields, item->string) != item) {
            JSON_REFUSE(document, item, "duplicate key " QUOTED, item->string);
        }
        read_tolerance(loader, item, item->string);
    }
    free(problem.items);
}

static void read_checks(loader *loader) {
    const cJSON *root = loader->document->root;
    FOR_EACH_ITEM(item, ofs_json_list(loader->document, ofs_json_get(root, "expect"))) {
        read_expectation(loader, item);
    }
    const cJSON *tolerance = ofs_json_get(root, "tolerance");
    if (tolerance) {
        read_tolerance(loader, tolerance, NULL);
        read_field_tolerances(loader, cJSON_IsObject(tolerance) ? ofs_json_get(tolerance, "fields") : NULL);
    }
}

static void destroy(ofs_scenario *scenario) {
    checks *checks = checks_of(scenario);
    free(checks->expectations.items);
    ofs_event_list_free(&checks->patterns);
    ofs_event_list_free(&checks->pattern_keeper);
    free(checks->tolerances.items);
}

const scenario_plugin ofs_golden_plugin = {
    .keys = (const char *const[]){"expect", "tolerance", NULL},
    .state_size = sizeof(checks),
    .after_nodes = read_checks,
    .on_command = ofs_blame_hears_command,
    .destroy = destroy,
};

const ofs_tolerance *ofs_scenario_tolerances(const ofs_scenario *scenario, size_t *count) {
    if (count) {
        *count = scenario ? checks_of(scenario)->tolerances.count : 0;
    }
    return scenario ? checks_of(scenario)->tolerances.items : NULL;
}
