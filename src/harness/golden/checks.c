// Reading "expect" and "tolerance". checker.c checks the expectations.
#include "golden/checks.h"

#include "scenario/loader.h"

#include <stdlib.h>

#define NOT_NEGATIVE ((range){0, FLT_MAX, false})

typedef struct check_reader {
    checks *checks;
    const checked_run *run;
    const document *document;
} check_reader;

static bool allocated(const check_reader *reader, bool enough) {
    return enough || ofs_fault_of_memory(reader->document->fault);
}

static uint64_t read_tick(check_reader *reader, const cJSON *item, uint64_t fallback) {
    if (!item) {
        return fallback;
    }
    if (!cJSON_IsString(item)) {
        return nearest_tick(ofs_json_number(reader->document, item, ANY_TICK, 0), reader->run->written_fps,
                            reader->run->fps);
    }
    if (!ofs_is_word(item->valuestring, "end")) {
        ofs_json_mismatch(reader->document, item, "a whole number or \"end\"");
    }
    return reader->run->last_tick;
}

static size_t read_node(check_reader *reader, const cJSON *item) {
    const char *name = ofs_json_text(reader->document, item);
    if (reader->run->nodes && !same_name(name, TRANSITION_NAME)) {
        ofs_json_known_name(reader->document, item, reader->run->nodes, "node");
    }
    allocated(reader, ofs_name_set_include(&reader->checks->node_names, name));
    return ofs_name_set_find(&reader->checks->node_names, name);
}

static bool read_lua(check_reader *reader, const cJSON *object, expectation *expectation) {
    const cJSON *lua = ofs_json_get(object, "lua");
    expectation->lua = ofs_json_text(reader->document, lua);
    if (!reader->run->has_script) {
        return JSON_REFUSE(reader->document, lua, "only a scenario with a \"script\" has Lua to ask");
    }
    return (!ofs_json_get(object, "node") && !ofs_json_get(object, "field")) ||
           JSON_REFUSE(reader->document, object, "give either \"lua\", or \"node\" and \"field\"");
}

static bool read_subject(check_reader *reader, const cJSON *object, expectation *expectation) {
    const document *document = reader->document;
    const selection *host = reader->run->host;
    if (ofs_json_get(object, "lua")) {
        return read_lua(reader, object, expectation);
    }
    const cJSON *node = ofs_json_need(document, object, "node");
    expectation->node = read_node(reader, node);
    const cJSON *item = ofs_json_need(document, object, "field");
    size_t field = expectation->field = host ? ofs_standard_field(host, ofs_json_text(document, item))
                                             : ofs_json_word(document, item, ofs_field_words());
    if (!json_is_ok(document)) {
        return false;
    }
    expectation->own_field = field == NOT_FOUND ? item->valuestring : NULL;
    if (host &&
        !(field == NOT_FOUND ? selects_own_field(host, item->valuestring) : selected_fields(host) & FIELD_BIT(field))) {
        return JSON_REFUSE(document, item, "the trace's header says that it does not record this field");
    }
    return field == NOT_FOUND || host || !same_name(node->valuestring, TRANSITION_NAME) ||
           (FIELD_BIT(field) & TRANSITION_FIELDS) ||
           JSON_REFUSE(document, item, QUOTED " has no field \"%s\"", node->valuestring, ofs_field_name(field));
}

static void need_number(check_reader *reader, const cJSON *item, size_t field) {
    if (field != NOT_FOUND && !ofs_field_is_numeric(field)) {
        JSON_REFUSE(reader->document, item, "the field \"%s\" is not a number", ofs_field_name(field));
    }
}

// One tick, "all", or "from" and "to".
static void read_ticks(check_reader *reader, const cJSON *object, expectation *expectation, bool needs_any) {
    const document *document = reader->document;
    const cJSON *from = ofs_json_get(object, "from");
    const cJSON *to = ofs_json_get(object, "to");
    const cJSON *tick =
        needs_any && !from && !to ? ofs_json_need(document, object, "tick") : ofs_json_get(object, "tick");
    if (tick && (from || to)) {
        JSON_REFUSE(document, tick, "give either \"tick\", or \"from\" and \"to\"");
    }
    bool is_one = tick && !(cJSON_IsString(tick) && ofs_is_word(tick->valuestring, "all"));
    expectation->first_tick = read_tick(reader, is_one ? tick : from, 0);
    expectation->last_tick = read_tick(reader, is_one ? tick : to, reader->run->last_tick);
    if (cJSON_IsNumber(to) && expectation->last_tick < expectation->first_tick) {
        JSON_REFUSE(document, to, "must not be before \"from\"");
    }
}

static void read_value(check_reader *reader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"tick", "node", "field", "lua", "equals", "within", "from", "to", NULL};
    const document *document = reader->document;
    const cJSON *equals = ofs_json_get(object, "equals");
    const cJSON *within = ofs_json_get(object, "within");
    ofs_json_listed_keys(document, object, keys);
    read_ticks(reader, object, expectation, equals != NULL);
    if (!read_subject(reader, object, expectation)) {
        return;
    }
    if (within) {
        ofs_json_need(document, object, "equals");
        need_number(reader, within, expectation->field);
    }
    expectation->value.tolerance = ofs_json_number(document, within, NOT_NEGATIVE, 0);
    if (expectation->field != NOT_FOUND) {
        expectation->value.wanted = ofs_field_read_value(document, equals, expectation->field, within == NULL);
    }
}

// Rounded as the field's values are, so that a scale of 0.1 is not above a "max" of 0.1.
static double read_bound(check_reader *reader, const cJSON *item, size_t field, double fallback) {
    double bound = ofs_json_number(reader->document, item, ANY_FLOAT, fallback);
    return field != NOT_FOUND && ofs_field_is_float(field) ? (float)bound : bound;
}

static void read_course(check_reader *reader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"node",     "field", "lua",  "min", "max", "only",
                                       "max_step", "tick",  "from", "to",  NULL};
    static const char *const directions[] = {"rises", "falls", NULL};
    const document *document = reader->document;
    if (!ofs_json_listed_keys(document, object, keys) || !read_subject(reader, object, expectation)) {
        return;
    }
    need_number(reader, ofs_json_get(object, "field"), expectation->field);
    read_ticks(reader, object, expectation, false);
    if (ofs_json_get(object, "tick") && expectation->first_tick == expectation->last_tick &&
        (ofs_json_get(object, "only") || ofs_json_get(object, "max_step"))) {
        JSON_REFUSE(document, ofs_json_get(object, "tick"),
                    "a change needs more than one tick: use \"from\" and \"to\"");
    }
    expectation->course.min = read_bound(reader, ofs_json_get(object, "min"), expectation->field, -INFINITY);
    expectation->course.max = read_bound(reader, ofs_json_get(object, "max"), expectation->field, INFINITY);
    if (expectation->course.max < expectation->course.min) {
        JSON_REFUSE(document, ofs_json_get(object, "max"), "must not be less than \"min\"");
    }
    expectation->course.max_step = ofs_json_number(document, ofs_json_get(object, "max_step"), NOT_NEGATIVE, INFINITY) *
                                   (reader->run->written_fps / reader->run->fps);
    size_t direction = ofs_json_word(document, ofs_json_get(object, "only"), ofs_word_list("direction", directions));
    expectation->course.direction = direction == NOT_FOUND ? 0 : direction == 0 ? 1 : -1;
}

static void read_pattern(check_reader *reader, const cJSON *object, const char *const *other_keys, bool is_wanted) {
    const document *document = reader->document;
    checks *checks = reader->checks;
    if (!ofs_json_object(document, object)) {
        return;
    }
    const cJSON *contains = ofs_json_get(object, "contains");
    const event_pattern pattern = {
        ofs_event_read_pattern(document, object, other_keys, reader->run->host != NULL, &checks->pattern_keeper),
        contains ? ofs_json_text(document, contains) : NULL, is_wanted};
    if (pattern.event.node && reader->run->nodes) {
        ofs_json_known_name(document, ofs_json_get(object, "node"), reader->run->nodes, "node");
    } else if (pattern.event.node) {
        read_node(reader, ofs_json_get(object, "node"));
    }
    if (contains && !reader->run->host && json_is_ok(document) &&
        !ofs_event_has_key(ofs_event_word(&pattern.event), "text")) {
        JSON_REFUSE(document, contains, "\"%s\" events have no text", ofs_event_word(&pattern.event));
    }
    if (reader->run->host && reader->run->host->omits_events) {
        JSON_REFUSE(document, object, "the trace's header says that it records no events");
    }
    allocated(reader, VECTOR_ADD(checks->patterns, pattern));
}

bool ofs_pattern_matches(const event_pattern *pattern, const event *event) {
    const char *text = pattern->contains ? ofs_data_find(event->details, "text").text : NULL;
    return ofs_event_matches(event, &pattern->event) &&
           (!pattern->contains || (text && strstr(text, pattern->contains)));
}

void ofs_pattern_write(text *text, const event_pattern *pattern) {
    ofs_event_write(text, &pattern->event);
    if (pattern->contains && !text->failed) {
        text->count--; // The closing brace.
        text_add(text, ",\"contains\":");
        ofs_text_add_quoted(text, pattern->contains);
        text_add(text, "}");
    }
}

static void read_count(check_reader *reader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"tick", "count", "contains", NULL};
    const document *document = reader->document;
    expectation->events.first = reader->checks->patterns.count;
    expectation->events.end = expectation->events.first + 1;
    read_pattern(reader, object, keys, cJSON_GetNumberValue(ofs_json_get(object, "count")) > 0);
    expectation->first_tick = read_tick(reader, ofs_json_get(object, "tick"), 0);
    expectation->last_tick = read_tick(reader, ofs_json_get(object, "tick"), expectation->last_tick);
    expectation->events.count =
        (uint64_t)ofs_json_number(document, ofs_json_need(document, object, "count"), ANY_COUNT, 0);
}

static void read_order(check_reader *reader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"order", NULL};
    const document *document = reader->document;
    const cJSON *list = ofs_json_get(object, "order");
    ofs_json_listed_keys(document, object, keys);
    expectation->events.first = reader->checks->patterns.count;
    FOR_EACH_ITEM(item, ofs_json_list(document, list)) {
        read_pattern(reader, item, (const char *const[]){"contains", NULL}, true);
    }
    expectation->events.end = reader->checks->patterns.count;
    if (expectation->events.end - expectation->events.first < 2) {
        ofs_json_mismatch(document, list, "a list of two or more events");
    }
}

static void read_done(check_reader *reader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"done_by", "node", NULL};
    ofs_json_listed_keys(reader->document, object, keys);
    expectation->first_tick = read_tick(reader, ofs_json_get(object, "done_by"), 0);
    const cJSON *node = ofs_json_get(object, "node");
    expectation->node = node ? read_node(reader, node) : NOT_FOUND;
    if (same_name(cJSON_GetStringValue(node), TRANSITION_NAME)) {
        JSON_REFUSE(reader->document, node, "a transition is no node; leave the key out to wait for everything");
    }
}

static void read_finite(check_reader *reader, const cJSON *object, expectation *expectation) {
    static const char *const keys[] = {"finite", NULL};
    ofs_json_listed_keys(reader->document, object, keys);
    expectation->finite = ofs_json_flag(reader->document, ofs_json_get(object, "finite"), true);
}

// The first of these keys that an expectation has decides its form.
static const struct {
    const char *key;
    expectation_kind kind;
    void (*read)(check_reader *, const cJSON *, expectation *);
} forms[] = {
    {"event", EXPECT_COUNT, read_count}, {"finite", EXPECT_FINITE, read_finite},   {"order", EXPECT_ORDER, read_order},
    {"done_by", EXPECT_DONE, read_done}, {"equals", EXPECT_VALUE, read_value},     {"min", EXPECT_COURSE, read_course},
    {"max", EXPECT_COURSE, read_course}, {"max_step", EXPECT_COURSE, read_course}, {"only", EXPECT_COURSE, read_course},
    {"lua", EXPECT_VALUE, read_value},
};

static void refuse_form(const document *document, const cJSON *object) {
    static const char *const keys[] = {"tick",    "node",   "field", "equals",   "within", "min",   "max",
                                       "only",    "from",   "to",    "max_step", "event",  "count", "order",
                                       "done_by", "finite", "name",  "dt",       "lua",    NULL};
    ofs_json_listed_keys(document, object, keys);
    if (ofs_json_get(object, "count") || ofs_json_get(object, "tick")) {
        ofs_json_need(document, object, ofs_json_get(object, "count") ? "event" : "equals");
    }
    JSON_REFUSE(document, object,
                "an expectation needs \"equals\", \"min\", \"max\", \"only\", \"max_step\", \"event\", \"order\", "
                "\"done_by\" or \"finite\"");
}

static void read_expectation(check_reader *reader, const cJSON *object) {
    if (!ofs_json_object(reader->document, object)) {
        return;
    }
    for (size_t i = 0; i < LENGTH_OF(forms); i++) {
        if (ofs_json_get(object, forms[i].key)) {
            expectation expectation = {object, forms[i].kind, .last_tick = reader->run->last_tick, .node = NOT_FOUND,
                                       .field = NOT_FOUND};
            forms[i].read(reader, object, &expectation);
            allocated(reader, VECTOR_ADD(reader->checks->expectations, expectation));
            return;
        }
    }
    refuse_form(reader->document, object);
}

static void read_tolerance(check_reader *reader, const cJSON *item, const char *field) {
    static const char *const keys[] = {"fields", "absolute", "relative", NULL};
    const document *document = reader->document;
    bool bare = cJSON_IsNumber(item);
    if (!bare && !cJSON_IsObject(item)) {
        ofs_json_mismatch(document, item, "a number or an object");
    } else if (bare || ofs_json_listed_keys(document, item, field ? keys + 1 : keys)) {
        const ofs_tolerance tolerance = {
            field,
            ofs_json_number(document, bare ? item : ofs_json_get(item, "absolute"), NOT_NEGATIVE, OFS_TOLERANCE_KEPT),
            ofs_json_number(document, ofs_json_get(item, "relative"), NOT_NEGATIVE, OFS_TOLERANCE_KEPT)};
        allocated(reader, VECTOR_ADD(reader->checks->tolerances, tolerance));
    }
}

static void read_field_tolerances(check_reader *reader, const cJSON *fields) {
    const document *document = reader->document;
    text problem = {0};
    for (const cJSON *item = fields && ofs_json_object(document, fields) ? fields->child : NULL;
         item && json_is_ok(document); item = item->next) {
        if (!reader->run->host) {
            ofs_describe_bad_tolerance_name(&problem, item->string);
        }
        if (problem.count) {
            JSON_REFUSE(document, item, "%s", ofs_text_string(&problem));
        } else if (ofs_json_get(fields, item->string) != item) {
            JSON_REFUSE(document, item, "duplicate key " QUOTED, item->string);
        }
        read_tolerance(reader, item, item->string);
    }
    free(problem.items);
}

void ofs_checks_read(checks *checks, const checked_run *run) {
    check_reader *reader = &(check_reader){checks, run, run->document};
    checks->has_known_nodes = run->nodes != NULL;
    const cJSON *root = reader->document->root;
    FOR_EACH_ITEM(item, ofs_json_list(reader->document, ofs_json_get(root, "expect"))) {
        read_expectation(reader, item);
    }
    const cJSON *tolerance = ofs_json_get(root, "tolerance");
    if (tolerance) {
        read_tolerance(reader, tolerance, NULL);
        read_field_tolerances(reader, cJSON_IsObject(tolerance) ? ofs_json_get(tolerance, "fields") : NULL);
    }
}

void ofs_checks_free(checks *checks) {
    free(checks->expectations.items);
    free(checks->patterns.items);
    free(checks->tolerances.items);
    ofs_name_set_free(&checks->node_names);
    ofs_event_list_free(&checks->pattern_keeper);
}
