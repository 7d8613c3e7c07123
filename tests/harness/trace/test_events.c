// Events with details, and the patterns that match them.
#include "trace_kit.h"

#include <stdlib.h>

static event_list with_hit(double damage) {
    event_list list = {0};
    char victim[] = "rat";
    const datum details[] = {datum_text("by", NULL), datum_number("damage", damage), datum_flag("critical", true)};
    assert_true(ofs_event_add(&list, "hit", victim, details, COUNT(details)));
    victim[0] = '\0';
    return list;
}

static void an_event_is_copied_and_written_in_order(void **state) {
    (void)state;
    event_list list = with_hit(127);
    text line = {0};
    ofs_event_write(&line, &list.items[0]);
    assert_quoted_equal(ofs_text_string(&line), "{'event':'hit','node':'rat','by':null,'damage':127,'critical':true}");
    free(line.items);
    ofs_event_list_free(&list);
}

static void a_pattern_asks_only_for_its_own_keys(void **state) {
    (void)state;
    static const char *const other_keys[] = {"count", NULL};
    static const char *const cases[][2] = {
        {"{'event':'HIT','count':1}", "yes"},
        {"{'event':'hit','node':'rat','Damage':127.0,'critical':true,'by':null}", "yes"},
        {"{'event':'hit','damage':128}", "no"},
        {"{'event':'hit','by':'knight'}", "no"},
        {"{'event':'died'}", "no"},
        {"{'event':'notification','any':1}", "no"},
        {"{'event':'hitt'}", "unknown event 'hitt'; did you mean 'hit'?"},
        {"{'event':'hit','damag':1}", "'hit' events have no 'damag'; did you mean 'damage'?"},
        {"{'event':'hit','cuont':1}", "did you mean 'count'?"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const note json = quoted(cases[i][0]);
        fault fault = {0};
        document document = {.name = "", .fault = &fault};
        assert_true(ofs_json_parse(&document, (span){json.text, strlen(json.text)}));
        event_list list = with_hit(127);
        const event pattern = ofs_event_read_pattern(&document, document.root, other_keys, false, &list);
        cJSON_Delete(document.root);
        const char *answer = ofs_event_matches(&list.items[0], &pattern) ? "yes" : "no";
        assert_contains(fault.status ? fault.text : answer, cases[i][1]);
        ofs_event_list_free(&list);
    }
}

static double half_for_damage(const void *context, const char *key, double a, double b) {
    (void)context, (void)a, (void)b;
    return same_name(key, "damage") ? 0.5 : 0;
}

static void a_tolerance_covers_finite_numbers(void **state) {
    (void)state;
    static const struct {
        double a, b;
        bool exactly, nearly;
    } cases[] = {{1, 1.5, false, true},  {1, 2, false, false},    {NAN, NAN, true, true},
                 {NAN, 1, false, false}, {0.1, 0.1f, true, true}, {INFINITY, -INFINITY, false, false}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        event_list a = with_hit(cases[i].a);
        event_list b = with_hit(cases[i].b);
        assert_int_equal(ofs_events_agree(a.items, b.items, NULL, NULL), cases[i].exactly);
        assert_int_equal(ofs_events_agree(a.items, b.items, half_for_damage, NULL), cases[i].nearly);
        ofs_event_list_free(&a);
        ofs_event_list_free(&b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_is_copied_and_written_in_order),
        cmocka_unit_test(a_pattern_asks_only_for_its_own_keys),
        cmocka_unit_test(a_tolerance_covers_finite_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
