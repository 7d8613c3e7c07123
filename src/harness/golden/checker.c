#include "golden/checker.h"

#include <stdlib.h>

static int by_first_tick(const void *first, const void *second) {
    uint64_t a = (*(finding *const *)first)->expectation->first_tick;
    uint64_t b = (*(finding *const *)second)->expectation->first_tick;
    return (a > b) - (a < b);
}

static bool is_reached(const ofs_scenario *scenario, const expectation *expectation) {
    bool starts_late = expectation->first_tick > scenario->last_tick;
    if (!starts_late && expectation->last_tick <= scenario->last_tick) {
        return true;
    }
    const char *key = expectation->kind == EXPECT_DONE     ? "done_by"
                      : expectation->kind != EXPECT_COURSE ? "tick"
                      : starts_late                        ? "from"
                                                           : "to";
    return JSON_REFUSE(&scenario->document, ofs_json_get(expectation->source, key),
                       "tick %llu is never reached: the last tick is %llu",
                       (unsigned long long)(starts_late ? expectation->first_tick : expectation->last_tick),
                       (unsigned long long)scenario->last_tick);
}

bool ofs_checker_init(checker *checker, ofs_scenario *scenario, const recorder *recorder) {
    size_t count = checks_of(scenario)->expectations.count;
    *checker = (struct checker){scenario, recorder, calloc(count + 1, sizeof(finding)),
                                calloc(count + 1, sizeof(finding *)), .count = count};
    if (!checker->findings || !checker->schedule) {
        return ofs_fault_of_memory(&scenario->fault);
    }
    for (size_t i = 0; i < count; i++) {
        checker->findings[i].expectation = &checks_of(scenario)->expectations.items[i];
        checker->schedule[i] = &checker->findings[i];
        if (!is_reached(scenario, checker->findings[i].expectation)) {
            return false;
        }
    }
    qsort((void *)checker->schedule, count, sizeof(finding *), by_first_tick);
    return true;
}

void ofs_checker_free(checker *checker) {
    free(checker->findings);
    free((void *)checker->schedule);
}

// Each of these looks at one tick, and returns whether later ones still matter.

static bool watch_value(const recorder *recorder, finding *finding) {
    const expectation *expectation = finding->expectation;
    const record *record = present_record(recorder, expectation->node);
    if (record) {
        finding->now = ofs_value_of_field(expectation->field, record);
        finding->state =
            ofs_field_is_within(expectation->field, record, &expectation->value.wanted, expectation->value.tolerance)
                ? FOUND_FINE
                : FOUND_WRONG;
    }
    return false;
}

static bool watch_course(const recorder *recorder, finding *finding) {
    const expectation *expectation = finding->expectation;
    finding->before = finding->now;
    finding->now = ofs_value_of_field(expectation->field, present_record(recorder, expectation->node));
    for (size_t i = 0; i < finding->now.width && finding->state <= FOUND_FINE; i++) {
        double now = finding->now.content.numbers[i];
        double before = finding->before.width ? finding->before.content.numbers[i] : now;
        // Steps that are even on paper are not quite so between floats.
        double rounding = finding->now.kind == VALUE_FLOATS ? FLT_EPSILON * fmax(fabs(now), fabs(before)) : 0;
        finding->state = !(now >= expectation->course.least && now <= expectation->course.most) ? FOUND_WRONG
                         : (now - before) * expectation->course.direction < 0                   ? FOUND_TURN
                         : fabs(now - before) > expectation->course.longest_step + rounding     ? FOUND_JUMP
                                                                                                : FOUND_FINE;
    }
    return finding->state <= FOUND_FINE;
}

static bool watch_count(const ofs_scenario *scenario, finding *finding) {
    const event *pattern = &checks_of(scenario)->patterns.items[finding->expectation->events.first];
    for (size_t i = 0; i < scenario->events.count; i++) {
        finding->count += ofs_event_matches(&scenario->events.items[i], pattern);
    }
    return true;
}

// An event that has had its turn may come again.
static bool watch_order(const ofs_scenario *scenario, finding *finding) {
    const event *patterns = &checks_of(scenario)->patterns.items[finding->expectation->events.first];
    size_t count = finding->expectation->events.end - finding->expectation->events.first;
    for (size_t i = 0; i < scenario->events.count && finding->count < count; i++) {
        const event *event = &scenario->events.items[i];
        if (ofs_event_matches(event, &patterns[finding->count])) {
            finding->count++;
            continue;
        }
        size_t match = 0;
        while (match < count && !ofs_event_matches(event, &patterns[match])) {
            match++;
        }
        if (match > finding->count && match < count) {
            finding->state = FOUND_WRONG;
            finding->early = match;
            return false;
        }
    }
    return finding->count < count;
}

static bool is_within(const recorder *recorder, size_t node, size_t root) {
    while (node != root && present_record(recorder, node)) {
        node = present_record(recorder, node)->parent_number;
    }
    return node == root;
}

// What is late is watched on, to say when it ends.
static bool watch_done(const recorder *recorder, finding *finding) {
    size_t root = finding->expectation->node;
    size_t first_busy = NOT_FOUND;
    uint64_t busy = 0;
    for (size_t i = 0; i <= recorder->nodes.count; i++) {
        size_t node = i < recorder->nodes.count ? i : TRANSITION_NUMBER;
        const record *record = present_record(recorder, node);
        if (record && (record->state.actions || node == TRANSITION_NUMBER) &&
            (root == NOT_FOUND || is_within(recorder, node, root))) {
            first_busy = busy++ ? first_busy : node;
        }
    }
    if (finding->state == FOUND_NOTHING) {
        finding->state = busy ? FOUND_WRONG : FOUND_FINE;
        finding->node = first_busy;
        finding->count = busy;
    }
    finding->finished = !busy;
    return busy > 0;
}

static bool watch(const checker *checker, finding *finding) {
    const recorder *recorder = checker->recorder;
    switch (finding->expectation->kind) {
    case EXPECT_VALUE:
        return watch_value(recorder, finding);
    case EXPECT_COURSE:
        return watch_course(recorder, finding);
    case EXPECT_COUNT:
        return watch_count(checker->scenario, finding);
    case EXPECT_ORDER:
        return watch_order(checker->scenario, finding);
    case EXPECT_DONE:
        return watch_done(recorder, finding);
    default:
        return false;
    }
}

void ofs_checker_tick(checker *checker, uint64_t tick) {
    while (checker->begun < checker->count && checker->schedule[checker->begun]->expectation->first_tick <= tick) {
        checker->schedule[checker->watched++] = checker->schedule[checker->begun++];
    }
    size_t kept = 0;
    for (size_t i = 0; i < checker->watched; i++) {
        finding *finding = checker->schedule[i];
        finding->tick = tick;
        if (watch(checker, finding) && tick < finding->expectation->last_tick) {
            checker->schedule[kept++] = finding;
        }
    }
    checker->watched = kept;
}
