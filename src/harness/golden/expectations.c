// Reading expectations. golden/judge.c checks them.
#include "scenario/loader.h"

static void read_tick(loader *loader, const cJSON *item, expectation *expectation) {
    expectation->has_tick = item != NULL;
    if (!item || !cJSON_IsString(item)) {
        expectation->tick = played_tick(loader, (uint64_t)ofs_json_number(loader->document, item, ANY_TICK, 0));
    } else if (ofs_is_word(item->valuestring, "end")) {
        expectation->tick = loader->scenario->last_tick;
    } else {
        ofs_json_mismatch(loader->document, item, "a whole number or \"end\"");
    }
}

static void read_value(loader *loader, const cJSON *object, expectation *expectation) {
    const document *document = loader->document;
    read_tick(loader, ofs_json_need(document, object, "tick"), expectation);
    const cJSON *node = ofs_json_need(document, object, "node");
    bool of_transition = same_name(ofs_json_text(document, node), TRANSITION_NAME);
    expectation->value.node = of_transition ? loader->scenario->nodes.count : ofs_read_node_number(loader, node);

    const cJSON *field_item = ofs_json_need(document, object, "field");
    size_t field = ofs_json_word(document, field_item, ofs_field_words());
    const cJSON *equals = ofs_json_need(document, object, "equals");
    const cJSON *within = ofs_json_get(object, "within");
    if (!json_is_sound(document)) {
        return;
    }
    if (!(FIELD_BIT(field) & (of_transition ? TRANSITION_FIELDS : NODE_FIELDS))) {
        JSON_REFUSE(document, field_item, QUOTED " has no field \"%s\"", node->valuestring, ofs_field_name(field));
    }
    if (within && !ofs_field_is_numeric(field)) {
        JSON_REFUSE(document, within, "the field \"%s\" is not a number", ofs_field_name(field));
    }
    expectation->value.field = field;
    expectation->value.tolerance = ofs_json_number(document, within, (range){0, FLT_MAX, false}, 0);
    expectation->value.wanted = ofs_field_read_value(document, equals, field, within == NULL);
}

static void read_events(loader *loader, const cJSON *object, expectation *expectation) {
    const document *document = loader->document;
    read_tick(loader, ofs_json_get(object, "tick"), expectation);
    expectation->events.pattern = ofs_event_read(document, object);
    if (expectation->events.pattern.node) {
        ofs_read_node_number(loader, ofs_json_get(object, "node"));
    }
    expectation->events.count =
        (uint64_t)ofs_json_number(document, ofs_json_need(document, object, "count"), ANY_COUNT, 0);
}

static void read_expectation(loader *loader, const cJSON *object, expectation *expectation) {
    static const char *const any_keys[] = {"tick", "node", "field", "equals", "within", "event",
                                           "name", "dt",   "count", "finite", NULL};
    static const char *const value_keys[] = {"tick", "node", "field", "equals", "within", NULL};
    static const char *const event_keys[] = {"event", "node", "name", "dt", "tick", "count", NULL};
    static const char *const finite_keys[] = {"finite", NULL};
    const document *document = loader->document;
    if (!ofs_json_listed_keys(document, object, any_keys)) {
        return;
    }
    if (ofs_json_get(object, "finite")) {
        ofs_json_listed_keys(document, object, finite_keys);
        expectation->kind = EXPECT_FINITE;
        expectation->finite = ofs_json_flag(document, ofs_json_get(object, "finite"), true);
    } else if (ofs_json_get(object, "event") || ofs_json_get(object, "count")) {
        ofs_json_listed_keys(document, object, event_keys);
        expectation->kind = EXPECT_EVENTS;
        read_events(loader, object, expectation);
    } else {
        ofs_json_listed_keys(document, object, value_keys);
        expectation->kind = EXPECT_VALUE;
        read_value(loader, object, expectation);
    }
}

void ofs_read_expectations(loader *loader, const cJSON *list) {
    FOR_EACH_CHILD(item, ofs_json_list(loader->document, list)) {
        expectation expectation = {.source = item};
        read_expectation(loader, item, &expectation);
        enough_memory(loader, VECTOR_ADD(loader->scenario->expectations, expectation));
    }
}
