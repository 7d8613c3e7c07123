// The traces that a host writes.
#include "trace_kit.h"

#include <offstage/offstage.h>

#include <locale.h>
#include <stdlib.h>

#define HEADER "{'offstage_trace':1,'host':'host','fps':60"
#define SAMPLE                                                                                                         \
    HEADER "}\n"                                                                                                       \
           "{'tick':0,'scene':'level','nodes':{'hero':{'color':[255,0,9],'score':9007199254740991,'armed':false,"      \
           "'mood':'calm'},'coin':{}}}\n"                                                                              \
           "{'tick':1,'hash':'0000000000000abc','nodes':{'hero':{'x':0.1,'armed':true},'coin':null},'events':["        \
           "{'event':'pickup','node':'hero','name':'coin','worth':2.5,'rare':false},{'event':'jingle'}]}\n"            \
           "{'tick':2,'nodes':{'hero':{'mood':null}}}\n{'end':2}\n"

static void close_well(ofs_writer *writer) {
    char message[OFS_MESSAGE_SIZE];
    ofs_status status = ofs_writer_close(writer, message, sizeof message);
    assert_string_equal(message, "");
    assert_int_equal(status, OFS_OK);
}

static note sample(const char *record) {
    note trace = {""};
    ofs_writer *writer = open_writer(&trace, record);
    write_sample(writer);
    close_well(writer);
    return trace;
}

static void only_what_changed_is_written(void **state) {
    (void)state;
    const note trace = sample(NULL);
    assert_quoted_equal(trace.text, SAMPLE);
}

static void a_decimal_comma_changes_nothing(void **state) {
    (void)state;
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) {
        skip();
    }
    const note trace = sample(NULL);
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_quoted_equal(trace.text, SAMPLE);
}

static void a_selection_holds_for_own_fields_and_the_last_tick(void **state) {
    (void)state;
    const note trace = sample("{'nodes':['hero'],'fields':['armed','X'],'every':5,'events':false}");
    assert_quoted_equal(trace.text,
                        HEADER ",'nodes':['hero'],'fields':['x','armed'],'record':true,'every':5,'events':false}\n"
                               "{'tick':0,'scene':'level','nodes':{'hero':{'armed':false}}}\n"
                               "{'tick':1,'hash':'0000000000000abc'}\n"
                               "{'tick':2,'nodes':{'hero':{'x':0.1,'armed':true}}}\n{'end':2}\n");
}

static void a_tick_keeps_only_its_outcome(void **state) {
    (void)state;
    note trace = {""};
    ofs_writer *writer = open_writer(&trace, NULL);
    ofs_writer_set_number(writer, "a", "x", 1);
    ofs_writer_set_number(writer, "a", "own", NAN);
    ofs_writer_end_tick(writer);
    ofs_writer_set_number(writer, "a", "x", 2);
    ofs_writer_set_number(writer, "a", "x", 1);
    ofs_writer_set_number(writer, "a", "own", NAN);
    ofs_writer_set_number(writer, "brief", "x", 1);
    ofs_writer_remove(writer, "brief");
    ofs_writer_end_tick(writer);
    ofs_writer_remove(writer, "a");
    ofs_writer_set_number(writer, "a", "y", 1e300);
    close_well(writer);
    assert_quoted_equal(trace.text, HEADER "}\n{'tick':0,'nodes':{'a':{'x':1,'own':'NaN'}}}\n"
                                           "{'tick':2,'nodes':{'a':{'x':0,'y':'Infinity','own':null}}}\n{'end':2}\n");
}

static void names_stay_text(void **state) {
    (void)state;
    static const char name[] = "\"\\\n\033é</script>";
    note trace = {""};
    ofs_writer *writer = open_writer(&trace, NULL);
    ofs_writer_set_text(writer, name, name, name);
    ofs_writer_event(writer, name, name);
    ofs_writer_event_text(writer, name, name);
    close_well(writer);
#define SPELLED "'\\'\\\\\\u000a\\u001bé</script>'"
    assert_contains(trace.text, "{" SPELLED ":{" SPELLED ":" SPELLED "}}");
    assert_contains(trace.text, "{'event':" SPELLED ",'node':" SPELLED "," SPELLED ":" SPELLED "}");
    const note difference = first_difference(trace.text, trace.text);
    assert_string_equal(difference.text, "");
}

static ofs_writer *writer_at_tick_1(note *trace) {
    *trace = (note){""};
    ofs_writer *writer = open_writer(trace, NULL);
    ofs_writer_end_tick(writer);
    return writer;
}

static void assert_refused(ofs_writer *writer, ofs_status status, const note *trace, const char *cause) {
    assert_int_not_equal(status, OFS_OK);
    assert_int_equal(ofs_writer_end_tick(writer), status);
    char message[OFS_MESSAGE_SIZE];
    assert_int_equal(ofs_writer_close(writer, message, sizeof message), status);
    assert_contains(message, "tick 1: ");
    assert_contains(message, cause);
    assert_lacks(trace->text, "'end'");
}

static ofs_status set_too_many(ofs_writer *writer) {
    ofs_status status = OFS_OK;
    for (int i = 0; i <= OFS_MAX_OWN_FIELDS; i++) {
        assert_int_equal(status, OFS_OK);
        status = ofs_writer_set_flag(writer, "a", (const char[]){'_', (char)('0' + i), '\0'}, true);
    }
    return status;
}

static ofs_status give_detail(ofs_writer *writer, const char *key) {
    ofs_writer_event(writer, "e", NULL);
    return ofs_writer_event_flag(writer, key, true);
}

#define REFUSES(call, cause) (w = writer_at_tick_1(&trace), assert_refused(w, call, &trace, cause))

static void the_first_misuse_is_kept_for_the_close(void **state) {
    (void)state;
    note trace;
    ofs_writer *w = NULL;
    const double pair[] = {1, 2};
    REFUSES(ofs_writer_set_number(w, NULL, "x", 0), "the name of an object is NULL");
    REFUSES(ofs_writer_set_number(w, "a", "", 0), "the name of a field is empty");
    REFUSES(ofs_writer_set_text(w, "a", "t", "caf\xE9"), "a text is not UTF-8");
    REFUSES(ofs_writer_set_number(w, "a", "state", 1), "a.state is a standard field, and takes text");
    REFUSES(ofs_writer_set_text(w, "a", "x", NULL), "a.x is a standard field, and takes a number");
    REFUSES(ofs_writer_set_number(w, "a", "visible", 1), "takes a flag");
    REFUSES(ofs_writer_set_number(w, "a", "color", 1), "takes a list of 3 numbers");
    REFUSES(ofs_writer_set_numbers(w, "a", "world", pair, 2), "takes a list of 6 numbers");
    REFUSES(ofs_writer_set_numbers(w, "a", "world", NULL, 6), "takes a list of 6 numbers");
    REFUSES(ofs_writer_set_numbers(w, "a", "mine", NULL, 2), "needs a list of at most 256 numbers");
    REFUSES(ofs_writer_set_number(w, "a", "opacity", 0.5), "a.opacity takes whole numbers from 0 to 255, not 0.5");
    REFUSES(ofs_writer_set_number(w, "a", "z_order", 3e9), "to 2147483647, not 3000000000");
    REFUSES(ofs_writer_set_number(w, "a", "actions", NAN), "takes whole numbers");
    REFUSES(set_too_many(w), "'a' can have at most 64");
    REFUSES(ofs_writer_event_flag(w, "k", true), "comes before any event");
    REFUSES(give_detail(w, "Event"), "are taken");
    REFUSES(give_detail(w, "NODE"), "are taken");
    REFUSES(give_detail(w, "name"), "'name' is text");
    REFUSES(ofs_writer_record_world(w, NULL), "the world is NULL");
    REFUSES(ofs_writer_name_node(w, NULL, (ofs_node){0}, "a"), "is not in the world");
}

static void bad_beginnings_and_empty_traces_are_refused(void **state) {
    (void)state;
    note trace = {""};
    char message[OFS_MESSAGE_SIZE];
    assert_int_equal(ofs_writer_close(open_writer(&trace, NULL), message, sizeof message), OFS_ERROR_STATE);
    assert_contains(message, "no tick");

    ofs_writer *writer = NULL;
    ofs_writer_def def;
    ofs_writer_def_init(&def, sizeof def);
    assert_int_equal(ofs_writer_open(&def, &writer, NULL, 0), OFS_ERROR_ARGUMENT);
    def.write = add_bytes;
    def.fps = NAN;
    assert_int_equal(ofs_writer_open(&def, &writer, NULL, 0), OFS_ERROR_ARGUMENT);
    def.fps = 0;
    def.record = "{\"evry\":2}";
    assert_int_equal(ofs_writer_open(&def, &writer, message, sizeof message), OFS_ERROR_FORMAT);
    assert_contains(message, "record: evry: unknown key 'evry'; did you mean 'every'?");
    assert_null(writer);
    assert_int_equal(ofs_writer_set_number(writer, "a", "x", 0), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_writer_close(writer, NULL, 0), OFS_ERROR_ARGUMENT);
    ofs_writer_discard(writer);
}

static void a_smaller_def_gets_the_defaults(void **state) {
    (void)state;
    note trace = {""};
    ofs_writer_def def;
    memset(&def, 0xFF, sizeof def);
    ofs_writer_def_init(&def, offsetof(ofs_writer_def, host));
    def.write = add_bytes;
    def.context = &trace;
    ofs_writer *writer = NULL;
    assert_int_equal(ofs_writer_open(&def, &writer, NULL, 0), OFS_OK);
    write_sample(writer);
    close_well(writer);
    assert_quoted_equal(trace.text, SAMPLE);
    const size_t wrong_sizes[] = {0, def.size + 1, sizeof def + sizeof(size_t)};
    for (size_t i = 0; i < COUNT(wrong_sizes); i++) {
        def.size = wrong_sizes[i];
        assert_int_equal(ofs_writer_open(&def, &writer, NULL, 0), OFS_ERROR_ARGUMENT);
    }
}

static void compare_world_with_scenario(const char *json) {
    static const char *const names[] = {"s", "a", "b", "t"};
    ofs_scenario *scenario = load_quoted(json);
    ofs_world *world = ofs_scenario_world(scenario);
    note trace = {""};
    ofs_writer *writer = open_writer(&trace, "{'events':false}");
    for (size_t i = 0; i < COUNT(names) && ofs_scenario_node(scenario, names[i]).id; i++) {
        ofs_writer_name_node(writer, world, ofs_scenario_node(scenario, names[i]), names[i]);
    }
    for (int tick = 0; tick <= 12; tick++) {
        assert_int_equal(ofs_scenario_step(scenario, NULL, 0), OFS_OK);
        ofs_writer_record_world(writer, world);
    }
    ofs_scenario_destroy(scenario);
    close_well(writer);
    char *expected = trace_and_destroy(load_quoted(json), false, false);
    assert_string_equal(strstr(trace.text, "\"profile\""), strstr(expected, "\"profile\""));
    free(expected);
}

static void a_world_is_recorded_as_its_scenario_is(void **state) {
    (void)state;
    compare_world_with_scenario(
        "{'ticks':12,'fps':4,'record':{'events':false},'scenes':[{'name':'s','children':[{'name':'a','run':[" SLIDE
        "],'children':[{'name':'b'}]}]},{'name':'t'}],'timeline':["
        "{'tick':2,'do':'push_scene','scene':'t','transition':{'type':'Fade','duration':1}}]}");
    compare_world_with_scenario(DUEL(",'record':{'events':false}"));
}

static void a_destroyed_node_goes_and_frees_its_name(void **state) {
    (void)state;
    ofs_world *world = NULL;
    assert_int_equal(ofs_world_create(NULL, &world), OFS_OK);
    note trace = {""};
    ofs_writer *writer = open_writer(&trace, "{'fields':['x','hp','ammo','parent']}");
    ofs_node node = ofs_node_create(world);
    ofs_node_attach(world, node, ofs_node_create(world));
    ofs_writer_name_node(writer, world, node, "a");
    ofs_writer_set_number(writer, "a", "hp", 7);
    ofs_writer_set_number(writer, "a", "ammo", 3);
    ofs_writer_record_world(writer, world);
    ofs_node_destroy(world, node);
    ofs_writer_record_world(writer, world);
    node = ofs_node_create(world);
    ofs_node_set_position(world, node, 5, 0);
    assert_int_equal(ofs_writer_name_node(writer, world, node, "a"), OFS_OK);
    assert_int_equal(ofs_writer_name_node(writer, world, node, "a"), OFS_OK);
    ofs_writer_record_world(writer, world);
    assert_int_equal(ofs_writer_name_node(writer, world, ofs_node_create(world), "a"), OFS_ERROR_NAME);
    assert_int_equal(ofs_writer_close(writer, NULL, 0), OFS_ERROR_NAME);
    assert_contains(trace.text, "{'tick':0,'nodes':{'a':{'hp':7,'ammo':3}}}\n{'tick':1,'nodes':{'a':null}}\n"
                                "{'tick':2,'nodes':{'a':{'x':5}}}\n");
    ofs_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_changed_is_written),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(a_selection_holds_for_own_fields_and_the_last_tick),
        cmocka_unit_test(a_tick_keeps_only_its_outcome),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(the_first_misuse_is_kept_for_the_close),
        cmocka_unit_test(bad_beginnings_and_empty_traces_are_refused),
        cmocka_unit_test(a_smaller_def_gets_the_defaults),
        cmocka_unit_test(a_world_is_recorded_as_its_scenario_is),
        cmocka_unit_test(a_destroyed_node_goes_and_frees_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
