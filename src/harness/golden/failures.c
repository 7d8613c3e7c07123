// Putting into words the expectations that do not hold.
#include "golden/checker.h"

#include <stdlib.h>

static bool holds(const check_result *result, bool is_finite) {
    const expectation *expectation = result->expectation;
    switch (expectation->kind) {
    case EXPECT_COUNT:
        return result->count == expectation->events.count;
    case EXPECT_ORDER:
        return result->count == expectation->events.end - expectation->events.first;
    case EXPECT_FINITE:
        return is_finite == expectation->finite;
    default:
        return result->state == FOUND_FINE;
    }
}

// A value as it was written, for it may be one that the field cannot hold.
static void describe_written(text *text, const char *lead, const cJSON *item) {
    if (!item) {
        return;
    }
    text_add(text, lead);
    if (cJSON_IsArray(item) || cJSON_IsObject(item)) {
        text_add(text, cJSON_IsArray(item) ? "[" : "{");
        FOR_EACH_ITEM(part, item->child) {
            text_add(text, part == item->child ? "" : ",");
            if (part->string) {
                ofs_text_add_quoted(text, part->string);
            }
            describe_written(text, part->string ? ":" : "", part);
        }
        text_add(text, cJSON_IsArray(item) ? "]" : "}");
    } else if (cJSON_IsNumber(item)) {
        text_add(text, ofs_double_text(item->valuedouble).digits);
    } else if (cJSON_IsBool(item)) {
        text_add(text, cJSON_IsTrue(item) ? "true" : "false");
    } else {
        ofs_text_add_quoted(text, item->valuestring);
    }
}

static void describe_tick(text *text, uint64_t tick) {
    ofs_text_format(text, "tick %llu: ", (unsigned long long)tick);
}

static void describe_wanted(text *text, const check_result *result) {
    const expectation *expectation = result->expectation;
    const cJSON *min = ofs_json_get(expectation->source, "min");
    const cJSON *max = ofs_json_get(expectation->source, "max");
    if (result->state == FOUND_TURN) {
        text_add(text, expectation->course.direction > 0 ? "it only to rise" : "it only to fall");
    } else if (result->state == FOUND_JUMP) {
        text_add(text, "steps of at most ");
        text_add_float(text, (float)expectation->course.max_step);
    } else if (expectation->kind == EXPECT_VALUE) {
        text_add(text, ofs_json_get(expectation->source, "equals") ? "" : "it to be true");
        describe_written(text, "", ofs_json_get(expectation->source, "equals"));
        describe_written(text, " within ", ofs_json_get(expectation->source, "within"));
    } else {
        describe_written(text, max ? "" : "at least ", min);
        describe_written(text, min ? " to " : "at most ", max);
        text_add(text, min || max ? "" : "a number");
    }
}

static const char *node_of(const checker *checker, const expectation *expectation) {
    return expectation->node == NOT_FOUND ? NULL : checker->checks->node_names.names.items[expectation->node];
}

static void describe_absence(text *text, const checker *checker, const check_result *result) {
    const expectation *expectation = result->expectation;
    ofs_describe_ticks(text, expectation->first_tick, expectation->kind == EXPECT_DONE ? 0 : expectation->last_tick);
    if (same_name(node_of(checker, expectation), TRANSITION_NAME)) {
        text_add(text, ": no transition is running");
        return;
    }
    ofs_text_format(text, ": the node " QUOTED " is not there", node_of(checker, expectation));
    if (result->remark && !checker->checks->has_known_nodes) {
        ofs_text_format(text, "; did you mean " QUOTED "?", result->remark);
    }
}

static void describe_value(text *text, const checker *checker, const check_result *result) {
    const expectation *expectation = result->expectation;
    describe_tick(text, result->tick);
    if (expectation->lua) {
        ofs_text_format(text, "`%.200s` ", expectation->lua);
    } else {
        ofs_text_format(text, "%.200s.%.200s ", node_of(checker, expectation),
                        expectation->own_field ? expectation->own_field : ofs_field_name(expectation->field));
    }
    if (result->state == FOUND_ERROR) {
        ofs_text_format(text, "fails: %.*s", (int)strcspn(result->remark, "\n"), result->remark);
        return;
    }
    if (result->state != FOUND_WRONG) {
        text_add(text, result->state == FOUND_JUMP         ? "jumps from "
                       : expectation->course.direction > 0 ? "falls from "
                                                           : "rises from ");
        ofs_value_describe(text, &result->before);
    }
    text_add(text, result->state == FOUND_WRONG ? "is " : " to ");
    if (result->remark) {
        ofs_text_format(text, "%.800s", result->remark);
    } else {
        ofs_value_describe(text, &result->now);
    }
    text_add(text, ", expected ");
    describe_wanted(text, result);
    if (result->twin) {
        ofs_text_format(text, "; there is also a node " QUOTED, result->twin);
    }
}

// Adds nothing unless the pattern is of a call or a timer whose name the scenario does not have.
static void describe_unknown_name(text *text, const ofs_scenario *scenario, const event *pattern) {
    if (!scenario || !pattern->name || (pattern->kind != EVENT_CALL && pattern->kind != EVENT_TIMER)) {
        return;
    }
    const char *nearest = NULL;
    for (size_t i = 0; i < scenario->handlers.count; i++) {
        const handler *handler = &scenario->handlers.items[i];
        if (handler->kind != pattern->kind) {
            continue;
        }
        if (same_name(handler->name, pattern->name)) {
            return;
        }
        nearest = ofs_suggest_name(pattern->name, (const char *[]){nearest, handler->name}, 2);
    }
    ofs_text_format(text, "; no %s has that name", pattern->kind == EVENT_CALL ? "CallFunc" : "\"schedule\"");
    if (nearest) {
        ofs_text_format(text, "; did you mean " QUOTED "?", nearest);
    }
}

static void describe_count(text *text, const checks *checks, const ofs_scenario *scenario, const check_result *result) {
    const expectation *expectation = result->expectation;
    const event_pattern *pattern = &checks->patterns.items[expectation->events.first];
    if (ofs_json_get(expectation->source, "tick")) {
        describe_tick(text, expectation->first_tick);
    }
    text_add(text, "the count of ");
    ofs_pattern_write(text, pattern);
    ofs_text_format(text, " is %llu, expected %llu", (unsigned long long)result->count,
                    (unsigned long long)expectation->events.count);
    describe_unknown_name(text, scenario, &pattern->event);
}

static void describe_order(text *text, const checks *checks, const ofs_scenario *scenario, const check_result *result) {
    const event_pattern *patterns = &checks->patterns.items[result->expectation->events.first];
    const event_pattern *awaited = &patterns[result->count];
    if (result->state == FOUND_WRONG) {
        describe_tick(text, result->tick);
        ofs_pattern_write(text, &patterns[result->early]);
        text_add(text, " comes too early, expected it after ");
        ofs_pattern_write(text, awaited);
    } else {
        ofs_pattern_write(text, awaited);
        text_add(text, result->count ? " never comes after " : " never comes");
        if (result->count) {
            ofs_pattern_write(text, awaited - 1);
        }
    }
    describe_unknown_name(text, scenario, &awaited->event);
}

static void describe_lateness(text *text, const check_result *result) {
    describe_tick(text, result->expectation->first_tick);
    ofs_text_format(text, "%.200s", result->remark);
    if (result->count > 1) {
        ofs_text_format(text, " and %llu more", (unsigned long long)result->count - 1);
    }
    ofs_text_format(text, " %s still busy, expected all actions to be done; they %s tick %llu",
                    result->count > 1 ? "are" : "is", result->finished ? "end at" : "outlast",
                    (unsigned long long)result->tick);
}

static blame_query describe_finiteness(text *text, const checker *checker, const char *description) {
    ofs_text_format(text,
                    *description ? "%s, expected every value to be finite"
                                 : "%severy value is finite, expected one that is not",
                    description);
    const non_finite *first = checker->recorder ? &checker->recorder->non_finite : NULL;
    return first && first->found ? (blame_query){first->tick, first->node, .field = first->field} : NO_BLAME_QUERY;
}

static blame_query describe(text *text, const checker *checker, const ofs_scenario *scenario,
                            const check_result *result) {
    const expectation *expectation = result->expectation;
    if (expectation->kind == EXPECT_COUNT || expectation->kind == EXPECT_ORDER) {
        (expectation->kind == EXPECT_COUNT ? describe_count : describe_order)(text, checker->checks, scenario, result);
        return NO_BLAME_QUERY;
    }
    if (result->state == FOUND_NOTHING) {
        describe_absence(text, checker, result);
        return NO_BLAME_QUERY;
    }
    if (expectation->kind == EXPECT_DONE) {
        describe_lateness(text, result);
        return (blame_query){expectation->first_tick, result->remark, .field = FIELD_ACTIONS};
    }
    describe_value(text, checker, result);
    return (blame_query){result->tick, node_of(checker, expectation), .field = expectation->field};
}

void ofs_add_failure(failure_list *failures, size_t start, blame_query blame_query) {
    fault fault = {0};
    blame_query.node = ofs_lasting_name(&failures->names, blame_query.node, &fault);
    text_add_bytes(&failures->lines, "", 1);
    failures->lines.failed |= !VECTOR_ADD(*failures, ((failed_check){start, blame_query})) || fault.status;
}

void ofs_failures_free(failure_list *failures) {
    free(failures->items);
    free(failures->lines.items);
    ofs_shared_names_free(&failures->names);
}

void ofs_checker_conclude(const checker *checker, const ofs_scenario *scenario, const char *non_finite,
                          failure_list *failures) {
    text *lines = &failures->lines;
    bool finiteness_stated = false;
    for (size_t i = 0; i < checker->count; i++) {
        const check_result *result = &checker->results[i];
        bool is_of_finiteness = result->expectation->kind == EXPECT_FINITE;
        finiteness_stated |= is_of_finiteness;
        if (!holds(result, !*non_finite)) {
            size_t start = lines->count;
            ofs_text_format(lines, "expect[%zu]: ", i);
            ofs_add_failure(failures, start,
                            is_of_finiteness ? describe_finiteness(lines, checker, non_finite)
                                             : describe(lines, checker, scenario, result));
        }
    }
    if (!finiteness_stated && *non_finite) {
        size_t start = lines->count;
        ofs_add_failure(failures, start, describe_finiteness(lines, checker, non_finite));
    }
}
