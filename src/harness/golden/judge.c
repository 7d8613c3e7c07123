#include "golden/judge.h"

#include <stdlib.h>

// What the run showed for one expectation.
struct finding {
    const expectation *expectation;
    size_t index;   // In the file.
    record record;  // For a value.
    bool present;   // The transition may not be there.
    uint64_t count; // For events.
};

static int by_index(const void *first, const void *second) {
    const finding *a = first;
    const finding *b = second;
    return (a->index > b->index) - (a->index < b->index);
}

static int by_kind_and_tick(const void *first, const void *second) {
    const expectation *a = ((const finding *)first)->expectation;
    const expectation *b = ((const finding *)second)->expectation;
    if (a->kind != b->kind) {
        return a->kind < b->kind ? -1 : 1;
    }
    return (a->tick > b->tick) - (a->tick < b->tick);
}

bool ofs_judge_init(judge *judge, const recorder *recorder) {
    ofs_scenario *scenario = recorder->scenario;
    size_t count = scenario->expectations.count;
    *judge = (struct judge){.recorder = recorder, .findings = calloc(count + 1, sizeof(finding)), .count = count};
    if (!judge->findings) {
        return ofs_fault_of_memory(&scenario->fault);
    }
    for (size_t i = 0; i < count; i++) {
        const expectation *expectation = &scenario->expectations.items[i];
        if (expectation->tick > scenario->last_tick) {
            return JSON_REFUSE(&scenario->document, ofs_json_get(expectation->source, "tick"),
                               "tick %llu is never reached: the last tick is %llu",
                               (unsigned long long)expectation->tick, (unsigned long long)scenario->last_tick);
        }
        judge->findings[i] = (finding){.expectation = expectation, .index = i};
        judge->first_of_events += expectation->kind == EXPECT_VALUE;
    }
    qsort(judge->findings, count, sizeof(finding), by_kind_and_tick);
    return true;
}

void ofs_judge_free(judge *judge) {
    free(judge->findings);
}

void ofs_judge_tick(judge *judge, uint64_t tick) {
    const recorder *recorder = judge->recorder;
    while (judge->next_value < judge->first_of_events && judge->findings[judge->next_value].expectation->tick == tick) {
        finding *finding = &judge->findings[judge->next_value++];
        size_t node = finding->expectation->value.node;
        finding->record = recorder->records[node];
        finding->present = node < recorder->scenario->nodes.count || recorder->in_transition;
    }
    const event_list *events = &recorder->scenario->events;
    for (size_t i = judge->first_of_events; i < judge->count && events->count; i++) {
        const expectation *expectation = judge->findings[i].expectation;
        bool applies = expectation->kind == EXPECT_EVENTS && (!expectation->has_tick || expectation->tick == tick);
        for (size_t k = 0; applies && k < events->count; k++) {
            judge->findings[i].count += ofs_event_matches(&events->items[k], &expectation->events.pattern);
        }
    }
}

static bool holds(const judge *judge, const finding *finding) {
    const expectation *expectation = finding->expectation;
    switch (expectation->kind) {
    case EXPECT_VALUE:
        return finding->present && ofs_field_is_within(expectation->value.field, &finding->record,
                                                       &expectation->value.wanted, expectation->value.tolerance);
    case EXPECT_EVENTS:
        return finding->count == expectation->events.count;
    default:
        return judge->recorder->oddity.found != expectation->finite;
    }
}

// The wanted value as it was written, for it may be one that the field cannot hold.
static void describe_written(text *text, const cJSON *item) {
    if (cJSON_IsArray(item)) {
        FOR_EACH_CHILD(part, item->child) {
            text_add(text, part == item->child ? "[" : ",");
            describe_written(text, part);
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

static void describe_value(text *text, const judge *judge, const finding *finding) {
    const expectation *expectation = finding->expectation;
    if (!finding->present) {
        ofs_text_format(text, "tick %llu: no transition is running", (unsigned long long)expectation->tick);
        return;
    }
    ofs_describe_field(text, expectation->tick, numbered_name(judge->recorder->scenario, expectation->value.node),
                       expectation->value.field, &finding->record);
    text_add(text, ", expected ");
    describe_written(text, ofs_json_get(expectation->source, "equals"));
    if (expectation->value.tolerance > 0) {
        ofs_text_format(text, " within %s", ofs_double_text(expectation->value.tolerance).digits);
    }
}

// Adds nothing if the scenario has a call or a timer of that name.
static void describe_unknown_name(text *text, const ofs_scenario *scenario, const event *pattern) {
    const char *nearest = NULL;
    for (size_t i = 0; i < scenario->reactions.count; i++) {
        const reaction *reaction = &scenario->reactions.items[i];
        if (reaction->kind != pattern->kind) {
            continue;
        }
        if (same_name(reaction->name, pattern->name)) {
            return;
        }
        nearest = ofs_suggest_name(pattern->name, (const char *[]){nearest, reaction->name}, 2);
    }
    ofs_text_format(text, "; no %s has that name", pattern->kind == EVENT_CALL ? "CallFunc" : "\"schedule\"");
    if (nearest) {
        ofs_text_format(text, "; did you mean " QUOTED "?", nearest);
    }
}

static void describe_events(text *text, const judge *judge, const finding *finding) {
    const expectation *expectation = finding->expectation;
    if (expectation->has_tick) {
        ofs_text_format(text, "tick %llu: ", (unsigned long long)expectation->tick);
    }
    text_add(text, "the count of ");
    ofs_event_write(text, &expectation->events.pattern);
    ofs_text_format(text, " is %llu, expected %llu", (unsigned long long)finding->count,
                    (unsigned long long)expectation->events.count);
    if (expectation->events.pattern.name) {
        describe_unknown_name(text, judge->recorder->scenario, &expectation->events.pattern);
    }
}

static void describe_finiteness(text *text, const judge *judge) {
    if (judge->recorder->oddity.found) {
        ofs_describe_oddity(text, judge->recorder);
        text_add(text, ", expected every value to be finite");
    } else {
        text_add(text, "every value is finite, expected one that is not");
    }
}

void ofs_judge_conclude(judge *judge, text *failures) {
    qsort(judge->findings, judge->count, sizeof(finding), by_index);
    bool finiteness_stated = false;
    for (size_t i = 0; i < judge->count; i++) {
        const finding *finding = &judge->findings[i];
        finiteness_stated |= finding->expectation->kind == EXPECT_FINITE;
        if (holds(judge, finding)) {
            continue;
        }
        ofs_text_format(failures, "expect[%zu]: ", i);
        if (finding->expectation->kind == EXPECT_VALUE) {
            describe_value(failures, judge, finding);
        } else if (finding->expectation->kind == EXPECT_EVENTS) {
            describe_events(failures, judge, finding);
        } else {
            describe_finiteness(failures, judge);
        }
        text_add_bytes(failures, "", 1);
    }
    if (!finiteness_stated && judge->recorder->oddity.found) {
        describe_finiteness(failures, judge);
        text_add_bytes(failures, "", 1);
    }
}
