// Playing a scenario by hand, nodes that are added, and labels.
#include "player.h"

#include <offstage/label.h>

#include <string.h>

static void steps_play_the_timeline(void **state) {
    (void)state;
    ofs_scenario *scenario =
        load_quoted(ONE_NODE(40, RUNNING(SLIDE), TIMELINE("{'tick':30,'do':'set','node':'a','opacity':7}")));
    assert_int_equal(state_of(scenario).next_tick, 0);
    assert_int_equal(state_of(scenario).last_tick, 40);
    assert_int_equal(ofs_scenario_node(scenario, "b").id, 0);
    play_to(scenario, 29);
    assert_int_equal(node_of(scenario, "a").opacity, 255);
    play_to(scenario, 30);
    assert_int_equal(node_of(scenario, "a").opacity, 7);
    assert_true(node_of(scenario, "a").x == 30);
    assert_int_equal(ofs_scenario_advance(scenario, -1, NULL, 0), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_scenario_advance(scenario, 0.25, NULL, 0), OFS_OK);
    assert_true(node_of(scenario, "a").x == 45);
    assert_int_equal(state_of(scenario).next_tick, 32);
    play_to(scenario, 100);
    assert_true(node_of(scenario, "a").x == 60);
    ofs_scenario_destroy(scenario);
}

static void a_failure_stays_until_a_reset(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(ONE_NODE(9, "", TIMELINE("{'tick':1,'do':'attach','node':'a','parent':'s'}")));
    play_to(scenario, 0);
    for (int i = 0; i < 2; i++) {
        char message[OFS_MESSAGE_SIZE];
        assert_int_equal(ofs_scenario_step(scenario, message, sizeof message), OFS_ERROR_STATE);
        assert_contains(message, "t.json: timeline[0]: tick 1: node 'a': ");
    }
    assert_int_equal(ofs_scenario_reset(scenario, 0, NULL, 0), OFS_OK);
    play_to(scenario, 0);
    ofs_scenario_destroy(scenario);
}

static void a_failure_within_a_trace_stays_too(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(ONE_NODE(9, "", TIMELINE("{'tick':1,'do':'attach','node':'a','parent':'s'}")));
    note trace = {""};
    const ofs_trace_def def = {.size = sizeof def, .write = add_bytes, .context = &trace};
    assert_int_equal(ofs_scenario_trace(scenario, &def, NULL, 0), OFS_ERROR_STATE);
    const void *snapshot = NULL;
    size_t size = 0;
    char message[OFS_MESSAGE_SIZE];
    assert_int_equal(ofs_scenario_save(scenario, &snapshot, &size, NULL, 0), OFS_ERROR_STATE);
    assert_int_equal(ofs_scenario_step(scenario, message, sizeof message), OFS_ERROR_STATE);
    assert_contains(message, "tick 1: node 'a': ");
    ofs_scenario_destroy(scenario);
}

static void nodes_of_the_host_are_left_alone(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(ONE_NODE(2, RUNNING(SLIDE), ""));
    ofs_world *world = ofs_scenario_world(scenario);
    for (int i = 0; i < 100; i++) {
        assert_int_equal(ofs_node_attach(world, ofs_node_create(world), ofs_scenario_node(scenario, "a")), OFS_OK);
    }
    note written = {""};
    ofs_trace_def trace;
    ofs_trace_def_init(&trace, sizeof trace);
    trace.write = add_bytes;
    trace.context = &written;
    assert_int_equal(ofs_scenario_trace(scenario, &trace, NULL, 0), OFS_OK);
    const note alone = trace_of(ONE_NODE(2, RUNNING(SLIDE), ""));
    assert_string_equal(written.text, alone.text);
    ofs_scenario_destroy(scenario);
}

static void the_def_replaces_the_seed_and_may_be_older(void **state) {
    (void)state;
    const note json = quoted(ONE_NODE(0, "", ",'seed':7"));
    ofs_scenario_def def = def_of(&json);
    def.seed = 42;
    def.has_seed = true;
    ofs_scenario *scenario = load_with(&def);
    assert_int_equal(ofs_world_random_bits(ofs_scenario_world(scenario)), 0xa15c02b7);
    ofs_scenario_destroy(scenario);

    def.size = offsetof(ofs_scenario_def, seed);
    scenario = load_with(&def);
    assert_int_equal(state_of(scenario).seed, 7);
    ofs_scenario_destroy(scenario);
}

static uint64_t content_hash(const char *json) {
    ofs_scenario *scenario = load_quoted(json);
    uint64_t hash = state_of(scenario).content_hash;
    ofs_scenario_destroy(scenario);
    return hash;
}

static void a_def_that_is_too_large_is_refused_by_its_size(void **state) {
    (void)state;
    ofs_scenario_def defs[8];
    ofs_scenario_def_init(defs, 512);
    defs->path = "t.json";
    char message[OFS_MESSAGE_SIZE];
    ofs_scenario *scenario = NULL;
    assert_int_equal(ofs_scenario_load(defs, &scenario, message, sizeof message), OFS_ERROR_ARGUMENT);
    assert_contains(message, "size is 512, and this release knows sizes up to ");
}

static void the_content_hash_ignores_only_layout(void **state) {
    (void)state;
    uint64_t plain = content_hash("{'ticks':0,'scenes':[{'name':'\\\\'},{'name':'\\' b'}]}");
    assert_true(plain ==
                content_hash("\xEF\xBB\xBF{\r\n\t'ticks': 0,\r\n 'scenes':[{'name':'\\\\' },{'name':'\\' b'}]}\r\n"));
    assert_true(plain != content_hash("{'ticks':0,'scenes':[{'name':'\\\\'},{'name':'\\'b'}]}"));
}

static void an_added_node_is_in_the_trace_from_its_tick(void **state) {
    (void)state;
    const note trace = trace_of(ONE_NODE(
        3, "", TIMELINE(ADD(2, "a", "{'name':'b','position':[5,0],'run':[" SLIDE "],'children':[{'name':'c'}]}"))));
    const char *added = strstr(trace.text, "{\"tick\":2,");
    assert_non_null(added);
    assert_true(strstr(trace.text, "\"b\"") > added);
    assert_true(strstr(trace.text, "\"c\"") > added);
    assert_contains(added, "'b':{'x':5,'parent':'a','running':true,'actions':1,");
    assert_contains(added, "'c':{'parent':'b','running':true,");
    assert_contains(added, "{'event':'enter','node':'c'}");
    assert_contains(added, "{'tick':3,'nodes':{'b':{'x':6,");
}

static void an_add_can_be_in_a_callback_and_be_named_before_it(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(
        ONE_NODE(9, "",
                 TIMELINE("{'tick':5,'do':'set','node':'b','opacity':9},{'tick':2,'do':'run','node':'a','action':'"
                          "grow'}") ",'actions':{'grow':{'type':'CallFunc','name':'c','commands':[{'DO':'Add','"
                                    "parent':'s','node':{'name':'b'}}]}}"));
    play_to(scenario, 1);
    assert_int_equal(ofs_scenario_node(scenario, "b").id, 0);
    play_to(scenario, 5);
    assert_int_equal(node_of(scenario, "b").opacity, 9);
    assert_true(node_of(scenario, "b").running);
    ofs_scenario_destroy(scenario);
}

static void a_node_is_added_once_and_before_it_is_used(void **state) {
    (void)state;
#define LATER ADD(5, "s", "{'name':'b','children':[{'name':'c'}]}") ","
    static const char *const cases[][2] = {
        {ONE_NODE(9, "", TIMELINE(LATER "{'tick':1,'do':'pause','node':'c'}")),
         "timeline[1]: tick 1: node 'c' has not been added yet"},
        {ONE_NODE(9, "", TIMELINE(LATER "{'tick':1,'do':'attach','node':'a','parent':'b'}")),
         "timeline[1]: tick 1: node 'b' has not been added yet"},
        {ONE_NODE(9, "", TIMELINE(LATER ADD(1, "b", "{'name':'d'}"))),
         "timeline[1]: tick 1: node 'b' has not been added yet"},
        {ONE_NODE(9, "",
                  TIMELINE("{'tick':0,'do':'schedule','node':'a','name':'t','interval':0.05,"
                           "'commands':[{'do':'add','parent':'s','node':{'name':'b'}}]}")),
         "timeline[0].commands[0]: tick 6: node 'b' has been added already"},
        {ONE_NODE(9, "", TIMELINE(LATER ADD(1, "s", "{'name':'c'}"))), "timeline[1].node.name: duplicate name 'c'"},
        {ONE_NODE(9, "", TIMELINE(ADD(1, "s", "'a'"))), "timeline[0].node: must be an object, not the text 'a'"},
        {ONE_NODE(9, "", TIMELINE("{'tick':1,'do':'add','parent':'s','nod':{}}")), "did you mean 'node'?"},
        {ONE_NODE(9, "", TIMELINE("{'tick':1,'do':'add','parent':'s'}")), "the key 'node' is missing"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const note trace = trace_of(cases[i][0]);
        assert_contains(trace.text, cases[i][1]);
    }
}

static void note_label(ofs_node node, uint32_t label, uint32_t writes, void *context) {
    (void)node;
    (void)writes;
    *(uint32_t *)context = label;
}

static void a_label_leads_into_named_actions(void **state) {
    (void)state;
    const note json = quoted(ONE_NODE(99, RUNNING("{'type':'Sequence','actions':[" SLIDE ",'again']}"),
                                      ",'actions':{'again':{'type':'EaseSineIn','action':" SLIDE "}}"));
    ofs_scenario_def def = def_of(&json);
    def.labelled = true;
    ofs_scenario *scenario = load_with(&def);
    uint32_t label = 0;
    char path[64];
    assert_int_equal(ofs_scenario_label_path(scenario, label, path, sizeof path), OFS_ERROR_ARGUMENT);
    ofs_world_on_written(ofs_scenario_world(scenario), note_label, &label);
    play_to(scenario, 30);
    assert_int_equal(ofs_scenario_label_path(scenario, label, path, sizeof path), OFS_OK);
    assert_string_equal(path, "scenes[0].children[0].run[0].actions[0]");
    play_to(scenario, 90);
    assert_int_equal(ofs_scenario_label_path(scenario, label, path, sizeof path), OFS_OK);
    assert_string_equal(path, "actions.again.action");
    ofs_scenario_destroy(scenario);
}

static void null_is_refused(void **state) {
    (void)state;
    ofs_scenario_state unread;
    assert_null(ofs_scenario_world(NULL));
    assert_null(ofs_scenario_file(NULL, 0));
    assert_int_equal(ofs_scenario_node(NULL, "a").id, 0);
    assert_int_equal(ofs_scenario_read(NULL, &unread, sizeof unread), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_scenario_step(NULL, NULL, 0), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_scenario_save(NULL, NULL, NULL, NULL, 0), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_scenario_restore(NULL, "", 0, NULL, 0), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_scenario_reset(NULL, 0, NULL, 0), OFS_ERROR_ARGUMENT);
}

static void a_number_may_have_any_length(void **state) {
    (void)state;
#define ZEROS "00000000000000000000000000000000000000000000000000000000000000000000"
    const note trace =
        trace_of(ONE_NODE(0, ",'position':[1.5" ZEROS "1,-25" ZEROS "e-69],'children':[{'name':'1" ZEROS "'}]", ""));
    assert_contains(trace.text, "'a':{'x':1.5,'y':-2.5,");
    assert_contains(trace.text, "'1" ZEROS "':{");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_play_the_timeline),
        cmocka_unit_test(a_failure_stays_until_a_reset),
        cmocka_unit_test(a_failure_within_a_trace_stays_too),
        cmocka_unit_test(nodes_of_the_host_are_left_alone),
        cmocka_unit_test(the_def_replaces_the_seed_and_may_be_older),
        cmocka_unit_test(a_def_that_is_too_large_is_refused_by_its_size),
        cmocka_unit_test(the_content_hash_ignores_only_layout),
        cmocka_unit_test(an_added_node_is_in_the_trace_from_its_tick),
        cmocka_unit_test(an_add_can_be_in_a_callback_and_be_named_before_it),
        cmocka_unit_test(a_node_is_added_once_and_before_it_is_used),
        cmocka_unit_test(a_label_leads_into_named_actions),
        cmocka_unit_test(a_number_may_have_any_length),
        cmocka_unit_test(null_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
