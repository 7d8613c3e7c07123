#include "golden/checker.h"

#include <stdlib.h>

enum {
    MAX_SUGGESTIONS = 20, // Each looks at every node.
};

static int by_first_tick(const void *first, const void *second) {
    uint64_t a = (*(check_result *const *)first)->expectation->first_tick;
    uint64_t b = (*(check_result *const *)second)->expectation->first_tick;
    return (a > b) - (a < b);
}

static bool is_reached(const document *document, const expectation *expectation, uint64_t last_tick) {
    bool starts_late = expectation->first_tick > last_tick;
    if (!starts_late && expectation->last_tick <= last_tick) {
        return true;
    }
    const char *key = expectation->kind == EXPECT_DONE            ? "done_by"
                      : ofs_json_get(expectation->source, "tick") ? "tick"
                      : starts_late                               ? "from"
                                                                  : "to";
    return JSON_REFUSE(document, ofs_json_get(expectation->source, key),
                       "tick %llu is never reached: the last tick is %llu",
                       (unsigned long long)(starts_late ? expectation->first_tick : expectation->last_tick),
                       (unsigned long long)last_tick);
}

bool ofs_checker_start(checker *checker, uint64_t last_tick) {
    const checks *checks = checker->checks;
    size_t count = checker->count = checks->expectations.count;
    checker->results = calloc(count + 1, sizeof(check_result));
    checker->schedule = calloc(count + 1, sizeof(check_result *));
    checker->node_numbers = calloc(checks->node_names.names.count + 1, sizeof(size_t));
    checker->has_appeared = calloc(checks->node_names.names.count + 1, sizeof(bool));
    if (!checker->has_appeared || !checker->results || !checker->schedule || !checker->node_numbers) {
        return ofs_fault_of_memory(checker->document->fault);
    }
    for (size_t i = 0; i < checks->node_names.names.count; i++) {
        bool is_transition = checker->recorder && same_name(checks->node_names.names.items[i], TRANSITION_NAME);
        checker->node_numbers[i] = is_transition ? TRANSITION_NUMBER : NOT_FOUND;
    }
    for (size_t i = 0; i < count; i++) {
        checker->results[i].expectation = &checks->expectations.items[i];
        checker->schedule[i] = &checker->results[i];
        if (!is_reached(checker->document, checker->results[i].expectation, last_tick)) {
            return false;
        }
    }
    qsort((void *)checker->schedule, count, sizeof(check_result *), by_first_tick);
    return true;
}

void ofs_checker_free(checker *checker) {
    free(checker->results);
    free((void *)checker->schedule);
    free(checker->node_numbers);
    free(checker->has_appeared);
    free(checker->busy.items);
    free(checker->scratch.items);
    ofs_event_index_free(&checker->events);
    ofs_shared_names_free(&checker->remarks);
}

static size_t node_count(const checker *checker) {
    return checker->recorder ? checker->recorder->nodes.count : checker->reader->nodes.count;
}

static const record *record_of(const checker *checker, size_t number) {
    return checker->recorder ? present_record(checker->recorder, number) : ofs_reader_record(checker->reader, number);
}

static const char *name_of(const checker *checker, size_t number) {
    return checker->recorder ? name_of_number(checker->recorder->table, number)
                             : checker->reader->names->set.names.items[number];
}

static size_t parent_of(const checker *checker, const record *record) {
    return checker->recorder ? record->parent_number
           : record->parent  ? ofs_name_set_find(&checker->reader->names->set, record->parent)
                             : NOT_FOUND;
}

// A game's node may give its number to another once it has gone.
static void follow_names(checker *checker) {
    const name_set *names = &checker->checks->node_names;
    const recorder *recorder = checker->recorder;
    size_t count = !names->names.count ? 0 : recorder ? recorder->visited.count : checker->reader->mentioned.count;
    for (size_t i = 0; i < count; i++) {
        size_t number = recorder ? recorder->visited.items[i] : checker->reader->mentioned.items[i];
        size_t place = recorder && recorder->nodes.items[number].presence == NODE_PRESENT
                           ? NOT_FOUND
                           : ofs_name_set_find(names, name_of(checker, number));
        if (place != NOT_FOUND) {
            checker->has_appeared[place] = true;
            checker->node_numbers[place] = record_of(checker, number) ? number : NOT_FOUND;
        }
    }
}

static void remark(checker *checker, check_result *result, const char *text) {
    result->remark = ofs_lasting_name(&checker->remarks, text, checker->document->fault);
}

static void suggest_node(checker *checker, check_result *result) {
    const char *typed = checker->checks->node_names.names.items[result->expectation->node];
    const char *nearest = NULL;
    for (size_t number = 0; checker->suggestions < MAX_SUGGESTIONS && number < node_count(checker); number++) {
        if (record_of(checker, number)) {
            nearest = ofs_suggest_name(typed, (const char *[]){nearest, name_of(checker, number)}, 2);
        }
    }
    checker->suggestions++;
    remark(checker, result, nearest);
}

// Two nodes of a game may have one name of their own, and only the first has it in the trace.
static void find_twin(checker *checker, check_result *result) {
    const char *name = checker->checks->node_names.names.items[result->expectation->node];
    size_t size = strlen(name);
    bool may_look = !checker->checks->has_known_nodes && checker->suggestions++ < MAX_SUGGESTIONS;
    for (size_t number = 0; may_look && !result->twin && number < node_count(checker); number++) {
        const char *other = record_of(checker, number) ? name_of(checker, number) : "";
        if (strncmp(other, name, size) == 0 && other[size] == '#') {
            result->twin = ofs_lasting_name(&checker->remarks, other, checker->document->fault);
        }
    }
}

// A float that went through Lua has more digits than anyone would write.
static bool numbers_agree(double found, double wanted, double tolerance) {
    return fabs(found - wanted) <= tolerance || (!is_exact_whole(found) && (float)found == (float)wanted);
}

// An empty Lua table is both a list and an object. JSON's null also stands for nil.
static bool json_agrees(const cJSON *found, const cJSON *wanted, double tolerance) {
    if (cJSON_IsNumber(found) && cJSON_IsNumber(wanted)) {
        return numbers_agree(found->valuedouble, wanted->valuedouble, tolerance);
    }
    if (!found || !(cJSON_IsArray(wanted) || cJSON_IsObject(wanted))) {
        return found && found->type == wanted->type && same_name(found->valuestring, wanted->valuestring);
    }
    bool agrees = (wanted->child ? found->type == wanted->type : cJSON_IsArray(found) || cJSON_IsObject(found)) &&
                  cJSON_GetArraySize(found) == cJSON_GetArraySize(wanted);
    const cJSON *next = found->child;
    for (const cJSON *item = wanted->child; item && agrees; item = item->next, next = next->next) {
        agrees =
            json_agrees(item->string ? cJSON_GetObjectItemCaseSensitive(found, item->string) : next, item, tolerance);
    }
    return agrees;
}

static value value_of_json(const cJSON *json) {
    value value = {.kind = VALUE_FLOATS};
    bool is_list = json && cJSON_IsArray(json);
    for (const cJSON *item = is_list ? json->child : json; item; item = is_list ? item->next : NULL) {
        if (!cJSON_IsNumber(item) || value.width == LENGTH_OF(value.content.numbers)) {
            return (struct value){.kind = VALUE_ABSENT};
        }
        value.content.numbers[value.width++] = item->valuedouble;
    }
    return value;
}

static bool is_in_range(const expectation *expectation, double number) {
    const double min = expectation->course.min;
    const double max = expectation->course.max;
    return (number >= min || numbers_agree(number, min, 0)) && (number <= max || numbers_agree(number, max, 0));
}

static void check_course(check_result *result) {
    const expectation *expectation = result->expectation;
    for (size_t i = 0; i < result->now.width && result->state <= FOUND_FINE; i++) {
        double now = result->now.content.numbers[i];
        double before = i < result->before.width ? result->before.content.numbers[i] : now;
        // Steps that are even on paper are not quite so between floats.
        double rounding = result->now.kind == VALUE_FLOATS ? FLT_EPSILON * fmax(fabs(now), fabs(before)) : 0;
        result->state = !is_in_range(expectation, now)                                 ? FOUND_WRONG
                        : (now - before) * expectation->course.direction < 0           ? FOUND_TURN
                        : fabs(now - before) > expectation->course.max_step + rounding ? FOUND_JUMP
                                                                                       : FOUND_FINE;
    }
}

// With no "equals", a Lua expression must be true in Lua's sense.
static void check_json(checker *checker, check_result *result, text *json) {
    const expectation *expectation = result->expectation;
    fault fault;
    fault.status = OFS_OK;
    document found = {.name = "", .fault = &fault};
    bool is_json = ofs_json_parse(&found, (span){json->items, json->count});
    if (expectation->kind == EXPECT_COURSE) {
        result->now = value_of_json(is_json ? found.root : NULL);
        result->state = result->now.width ? result->state : FOUND_WRONG;
        check_course(result);
    } else {
        const cJSON *wanted = ofs_json_get(expectation->source, "equals");
        bool holds = wanted ? is_json && json_agrees(found.root, wanted, expectation->value.tolerance)
                            : !cJSON_IsFalse(found.root) && !cJSON_IsNull(found.root);
        result->state = holds ? FOUND_FINE : FOUND_WRONG;
    }
    if (result->state == FOUND_WRONG) {
        remark(checker, result, ofs_text_string(json));
    }
    if (json->failed || fault.status == OFS_ERROR_MEMORY) {
        ofs_fault_of_memory(checker->document->fault);
    }
    cJSON_Delete(found.root);
}

static void check_field(checker *checker, check_result *result, const record *record) {
    const expectation *expectation = result->expectation;
    result->now = ofs_value_of_field(expectation->field, record);
    if (expectation->kind == EXPECT_COURSE) {
        check_course(result);
    } else if (ofs_field_is_within(expectation->field, record, &expectation->value.wanted,
                                   expectation->value.tolerance)) {
        result->state = FOUND_FINE;
    } else {
        result->state = FOUND_WRONG;
        result->now.content.name =
            ofs_lasting_name(&checker->remarks, result->now.content.name, checker->document->fault);
    }
}

// This and the next look at one tick, and return whether later ones still matter.
static bool watch_value(checker *checker, check_result *result) {
    const expectation *expectation = result->expectation;
    text *json = &checker->scratch;
    text_clear(json);
    result->before = result->now;
    result->now = (value){.kind = VALUE_ABSENT};
    size_t number = expectation->lua ? NOT_FOUND : checker->node_numbers[expectation->node];
    const record *record = record_of(checker, number);
    if (expectation->lua && checker->evaluate(checker->evaluate_context, expectation->lua, json)) {
        check_json(checker, result, json);
    } else if (expectation->lua) {
        result->state = FOUND_ERROR;
        remark(checker, result, ofs_text_string(json));
    } else if (record && expectation->own_field) {
        const datum own = ofs_data_find(ofs_reader_own(checker->reader, number), expectation->own_field);
        ofs_datum_write_value(json, &own);
        check_json(checker, result, json);
    } else if (record) {
        check_field(checker, result, record);
        if (result->state > FOUND_FINE) {
            find_twin(checker, result);
        }
    } else if (result->state == FOUND_NOTHING && result->tick == expectation->last_tick) {
        suggest_node(checker, result);
    }
    return result->state <= FOUND_FINE;
}

static void add_busy_node(busy_nodes *busy, size_t number) {
    busy->first = busy->count++ ? busy->first : number;
}

// Once in a tick, however many expectations ask.
static bool count_busy_nodes(checker *checker, uint64_t tick) {
    size_t count = node_count(checker);
    if (checker->busy_tick == tick + 1) {
        return true;
    }
    checker->busy.count = 0;
    if (!VECTOR_ROOM(checker->busy, count + 1)) {
        return ofs_fault_of_memory(checker->document->fault);
    }
    busy_nodes *busy = memset(checker->busy.items, 0, (count + 1) * sizeof(busy_nodes));
    checker->busy_tick = tick + 1;
    for (size_t number = 0; number < count; number++) {
        const record *record = record_of(checker, number);
        if (!record || !record->state.actions) {
            continue;
        }
        add_busy_node(&busy[count], number);
        // A host's parents may form a circle.
        for (size_t at = number, depth = 0; record && depth < count; depth++) {
            add_busy_node(&busy[at], number);
            at = parent_of(checker, record);
            record = record_of(checker, at);
        }
    }
    if (record_of(checker, TRANSITION_NUMBER)) {
        add_busy_node(&busy[count], TRANSITION_NUMBER);
    }
    return true;
}

// What is late is watched on, to say when it ends.
static bool watch_done(checker *checker, check_result *result) {
    size_t node = result->expectation->node;
    size_t number = node == NOT_FOUND ? node_count(checker) : checker->node_numbers[node];
    if (!count_busy_nodes(checker, result->tick)) {
        return false;
    }
    const busy_nodes busy = number <= node_count(checker) ? checker->busy.items[number] : (busy_nodes){0};
    if (result->state == FOUND_NOTHING) {
        bool is_unknown = node != NOT_FOUND && !checker->has_appeared[node] && !checker->checks->has_known_nodes;
        if (is_unknown) {
            suggest_node(checker, result);
            return false;
        }
        result->state = busy.count ? FOUND_WRONG : FOUND_FINE;
        result->count = busy.count;
        remark(checker, result, busy.count ? name_of(checker, busy.first) : NULL);
    }
    result->finished = !busy.count;
    return busy.count > 0;
}

static void begin_watching(checker *checker, uint64_t tick) {
    while (checker->begun < checker->count && checker->schedule[checker->begun]->expectation->first_tick <= tick) {
        check_result *result = checker->schedule[checker->begun++];
        expectation_kind kind = result->expectation->kind;
        if (kind == EXPECT_COUNT || kind == EXPECT_ORDER) {
            ofs_await_events(checker, result);
        } else if (kind != EXPECT_FINITE) {
            checker->schedule[checker->watched++] = result;
        }
    }
}

void ofs_checker_tick(checker *checker, uint64_t tick) {
    follow_names(checker);
    begin_watching(checker, tick);
    ofs_check_events(checker, checker->recorder ? checker->recorder->events : &checker->reader->events, tick);
    size_t kept = 0;
    for (size_t i = 0; i < checker->watched; i++) {
        check_result *result = checker->schedule[i];
        result->tick = tick;
        bool matters = (result->expectation->kind == EXPECT_DONE ? watch_done : watch_value)(checker, result);
        if (matters && tick < result->expectation->last_tick) {
            checker->schedule[kept++] = result;
        }
    }
    checker->watched = kept;
}

uint64_t ofs_checker_next_tick(const checker *checker) {
    uint64_t next =
        checker->begun < checker->count ? checker->schedule[checker->begun]->expectation->first_tick : UINT64_MAX;
    for (size_t i = 0; i < checker->watched; i++) {
        uint64_t last = checker->schedule[i]->expectation->last_tick;
        next = last < next ? last : next;
    }
    return next;
}

void ofs_warn_of_unknown_nodes(const checker *checker, text *warnings) {
    const checks *checks = checker->checks;
    for (size_t i = 0; i < checker->count && !checks->has_known_nodes; i++) {
        const expectation *expectation = &checks->expectations.items[i];
        bool is_absence = expectation->kind == EXPECT_COUNT && !expectation->events.count;
        const char *node = is_absence ? checks->patterns.items[expectation->events.first].event.node : NULL;
        if (node && !checker->has_appeared[ofs_name_set_find(&checks->node_names, node)]) {
            ofs_text_format(warnings, "warning: expect[%zu] could not have failed: the run never has a node " QUOTED, i,
                            node);
            text_add_bytes(warnings, "", 1);
        }
    }
}
