// Putting into words the expectations that do not hold.
#include "golden/checker.h"

#include <stdlib.h>

static bool holds(const checker *checker, const finding *finding) {
    const expectation *expectation = finding->expectation;
    switch (expectation->kind) {
    case EXPECT_COUNT:
        return finding->count == expectation->events.count;
    case EXPECT_ORDER:
        return finding->count == expectation->events.end - expectation->events.first;
    case EXPECT_FINITE:
        return checker->recorder->non_finite.found != expectation->finite;
    default:
        return finding->state == FOUND_FINE;
    }
}

// A value as it was written, for it may be one that the field cannot hold.
static void describe_written(text *text, const char *lead, const cJSON *item) {
    if (!item) {
        return;
    }
    text_add(text, lead);
    if (cJSON_IsArray(item)) {
        FOR_EACH_ITEM(part, item->child) {
            describe_written(text, part == item->child ? "[" : ",", part);
        }
        text_add(text, "]");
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

static void describe_wish(text *text, const finding *finding) {
    const expectation *expectation = finding->expectation;
    const cJSON *least = ofs_json_get(expectation->source, "min");
    const cJSON *most = ofs_json_get(expectation->source, "max");
    if (finding->state == FOUND_TURN) {
        text_add(text, expectation->course.direction > 0 ? "it only to rise" : "it only to fall");
    } else if (finding->state == FOUND_JUMP) {
        text_add(text, "steps of at most ");
        text_add_float(text, (float)expectation->course.longest_step);
    } else if (expectation->kind == EXPECT_VALUE) {
        describe_written(text, "", ofs_json_get(expectation->source, "equals"));
        describe_written(text, " within ", ofs_json_get(expectation->source, "within"));
    } else {
        describe_written(text, most ? "" : "at least ", least);
        describe_written(text, least ? " to " : "at most ", most);
        text_add(text, least || most ? "" : "a number");
    }
}

static void describe_field(text *text, const ofs_scenario *scenario, const finding *finding) {
    const expectation *expectation = finding->expectation;
    const char *name = name_of_number(&scenario->nodes, expectation->node);
    if (finding->state == FOUND_NOTHING) {
        ofs_describe_ticks(text, expectation->first_tick, expectation->last_tick);
        if (expectation->node == TRANSITION_NUMBER) {
            text_add(text, ": no transition is running");
        } else {
            ofs_text_format(text, ": the node " QUOTED " is not there", name);
        }
        return;
    }
    describe_tick(text, finding->tick);
    ofs_text_format(text, "%.200s.%s ", name, ofs_field_name(expectation->field));
    if (finding->state != FOUND_WRONG) {
        text_add(text, finding->state == FOUND_JUMP        ? "jumps from "
                       : expectation->course.direction > 0 ? "falls from "
                                                           : "rises from ");
        ofs_value_describe(text, &finding->before);
    }
    text_add(text, finding->state == FOUND_WRONG ? "is " : " to ");
    ofs_value_describe(text, &finding->now);
    text_add(text, ", expected ");
    describe_wish(text, finding);
}

// Adds nothing unless the pattern is of a call or a timer whose name the scenario does not have.
static void describe_unknown_name(text *text, const ofs_scenario *scenario, const event *pattern) {
    if (!pattern->name || (pattern->kind != EVENT_CALL && pattern->kind != EVENT_TIMER)) {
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

static void describe_count(text *text, const ofs_scenario *scenario, const finding *finding) {
    const expectation *expectation = finding->expectation;
    const event *pattern = &checks_of(scenario)->patterns.items[expectation->events.first];
    if (ofs_json_get(expectation->source, "tick")) {
        describe_tick(text, expectation->first_tick);
    }
    text_add(text, "the count of ");
    ofs_event_write(text, pattern);
    ofs_text_format(text, " is %llu, expected %llu", (unsigned long long)finding->count,
                    (unsigned long long)expectation->events.count);
    describe_unknown_name(text, scenario, pattern);
}

static void describe_order(text *text, const ofs_scenario *scenario, const finding *finding) {
    const event *patterns = &checks_of(scenario)->patterns.items[finding->expectation->events.first];
    const event *awaited = &patterns[finding->count];
    if (finding->state == FOUND_WRONG) {
        describe_tick(text, finding->tick);
        ofs_event_write(text, &patterns[finding->early]);
        text_add(text, " comes too early, expected it after ");
        ofs_event_write(text, awaited);
    } else {
        ofs_event_write(text, awaited);
        text_add(text, finding->count ? " never comes after " : " never comes");
        if (finding->count) {
            ofs_event_write(text, awaited - 1);
        }
    }
    describe_unknown_name(text, scenario, awaited);
}

static void describe_lateness(text *text, const ofs_scenario *scenario, const finding *finding) {
    describe_tick(text, finding->expectation->first_tick);
    ofs_text_format(text, "%.200s", name_of_number(&scenario->nodes, finding->node));
    if (finding->count > 1) {
        ofs_text_format(text, " and %llu more", (unsigned long long)finding->count - 1);
    }
    ofs_text_format(text, " %s still busy, expected all actions to be done; they %s tick %llu",
                    finding->count > 1 ? "are" : "is", finding->finished ? "end at" : "outlast",
                    (unsigned long long)finding->tick);
}

static blame_query describe_finiteness(text *text, const recorder *recorder) {
    const non_finite *non_finite = &recorder->non_finite;
    if (!non_finite->found) {
        text_add(text, "every value is finite, expected one that is not");
        return NO_BLAME_QUERY;
    }
    ofs_describe_non_finite(text, non_finite);
    text_add(text, ", expected every value to be finite");
    return non_finite->timer.has_dt ? NO_BLAME_QUERY
                                    : (blame_query){non_finite->tick, non_finite->node, non_finite->field};
}

static blame_query describe(text *text, const checker *checker, const finding *finding) {
    const ofs_scenario *scenario = checker->scenario;
    const expectation *expectation = finding->expectation;
    switch (expectation->kind) {
    case EXPECT_FINITE:
        return describe_finiteness(text, checker->recorder);
    case EXPECT_COUNT:
        describe_count(text, scenario, finding);
        return NO_BLAME_QUERY;
    case EXPECT_ORDER:
        describe_order(text, scenario, finding);
        return NO_BLAME_QUERY;
    case EXPECT_DONE:
        describe_lateness(text, scenario, finding);
        return (blame_query){expectation->first_tick, name_of_number(&scenario->nodes, finding->node),
                             ofs_find_word(ofs_field_words(), "actions")};
    default:
        describe_field(text, scenario, finding);
        return finding->state == FOUND_NOTHING
                   ? NO_BLAME_QUERY
                   : (blame_query){finding->tick, name_of_number(&scenario->nodes, expectation->node),
                                   expectation->field};
    }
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

void ofs_checker_conclude(const checker *checker, failure_list *failures) {
    text *lines = &failures->lines;
    bool finiteness_stated = false;
    for (size_t i = 0; i < checker->count; i++) {
        const finding *finding = &checker->findings[i];
        finiteness_stated |= finding->expectation->kind == EXPECT_FINITE;
        if (!holds(checker, finding)) {
            size_t start = lines->count;
            ofs_text_format(lines, "expect[%zu]: ", i);
            ofs_add_failure(failures, start, describe(lines, checker, finding));
        }
    }
    if (!finiteness_stated && checker->recorder->non_finite.found) {
        size_t start = lines->count;
        ofs_add_failure(failures, start, describe_finiteness(lines, checker->recorder));
    }
}
