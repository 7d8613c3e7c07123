// The recorder visits only nodes that may have changed. Here every node is read in every tick, to see it miss nothing.
#include "trace_kit.h"

#include "scenario/scenario.h"

#include <glob.h>
#include <stdlib.h>

static void assert_records_are_fresh(ofs_scenario *scenario, const recorder *recorder, uint64_t tick) {
    struct recorder reader = ofs_simulation_recorder(&scenario->simulation);
    reader.may_have_actors = true;
    for (size_t i = 0; i < scenario->nodes.count; i++) {
        record fresh;
        assert_int_equal(present_record(recorder, i) != NULL, scenario_has_node(scenario, i));
        if (!ofs_recorder_peek(&reader, i, &fresh)) {
            assert_false(scenario_has_node(scenario, i));
            continue;
        }
        field_set stale = ofs_fields_that_differ(&fresh, present_record(recorder, i));
        if (stale) {
            fail_msg("%s under %s, tick %d: %s.%s is stale", scenario->document.name,
                     ofs_profile_name(scenario->def.profile), (int)tick, name_of_number(&scenario->nodes, i),
                     ofs_field_name(first_field(stale)));
        }
    }
    ofs_recorder_free(&reader);
    for (size_t i = 1; i < recorder->visited.count; i++) {
        assert_true(recorder->visited.items[i - 1] < recorder->visited.items[i]);
    }
}

// Returns how many visits the ticks after the first took, or NOT_FOUND if the scenario is refused on the way.
static size_t follow(const ofs_scenario_def *def) {
    ofs_scenario *scenario = NULL;
    if (ofs_scenario_load(def, &scenario, NULL, 0)) {
        return NOT_FOUND;
    }
    recorder recorder = ofs_simulation_recorder(&scenario->simulation);
    size_t visits = 0;
    for (uint64_t tick = 0; tick <= scenario->last_tick; tick++) {
        if (!ofs_scenario_play_tick(scenario, tick) || !ofs_recorder_update(&recorder)) {
            visits = NOT_FOUND;
            break;
        }
        assert_records_are_fresh(scenario, &recorder, tick);
        visits += tick ? recorder.visited.count : 0;
    }
    ofs_recorder_free(&recorder);
    ofs_scenario_destroy(scenario);
    return visits;
}

static size_t count_profiles_that_play(ofs_scenario_def def) {
    size_t count = 0;
    def.has_profile = true;
    for (def.profile = OFS_PROFILE_STANDARD; ofs_profile_name(def.profile); def.profile++) {
        count += follow(&def) != NOT_FOUND;
    }
    return count;
}

static void nothing_is_missed_in_the_fixtures(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(FIXTURES "/*/*.scenario.json", 0, NULL, &found), 0);
    size_t played = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        ofs_scenario_def def;
        ofs_scenario_def_init(&def, sizeof def);
        def.path = found.gl_pathv[i];
        played += count_profiles_that_play(def);
    }
    assert_true(played > found.gl_pathc);
    globfree(&found);
}

// Nodes only move under those with lower numbers, so the tree stays a tree.
static void add_random_command(text *json, uint64_t *seed, unsigned tick, unsigned node_count) {
    static const char *const changes[] = {
        "'set','cascade_opacity':true",
        "'set','cascade_opacity':false",
        "'set','cascade_color':true",
        "'set','cascade_color':false",
        "'set','opacity':100,'color':[9,200,90]",
        "'set','size':[10,20],'anchor':[1,1]",
        "'set','ignore_anchor':true",
        "'run','action':{'type':'FadeOut','duration':0.1}",
        "'run','action':{'type':'TintTo','duration':0.1,'to':[1,2,3]}",
        "'run','action':{'type':'RotateBy','duration':0.1,'by':30}",
        "'run','action':{'type':'Blink','duration':0.2,'times':2}",
        "'pause'",
        "'resume'",
        "'stop_all'",
        "'remove','cleanup':false",
    };
    unsigned node = 1 + pick(seed, node_count - 1);
    unsigned change = pick(seed, COUNT(changes));
    ofs_text_format(json, ",{'tick':%u,'node':'%u','do':%s}", tick, node, changes[change]);
    if (change == COUNT(changes) - 1) {
        ofs_text_format(json, ",{'tick':%u,'node':'%u','do':'attach','parent':'%u'}", tick, node, pick(seed, node));
    }
}

static void nothing_is_missed_in_random_trees(void **state) {
    (void)state;
    for (uint64_t run = 0; run < 200; run++) {
        uint64_t seed = run;
        text json = {0};
        text_add(&json, "{'ticks':40,'scenes':[{'name':'0','children':[{'name':'1','children':[{'name':'2','children':["
                        "{'name':'3','children':[{'name':'4'}]},{'name':'5'}]}]}]}],"
                        "'timeline':[{'tick':0,'do':'resume_director'}");
        for (unsigned i = 0; i < 60; i++) {
            add_random_command(&json, &seed, 1 + i / 2, 6);
        }
        text_add(&json, "]}");
        const note scenario = quoted(ofs_text_string(&json));
        free(json.items);
        assert_true(count_profiles_that_play(def_of(&scenario)) >= 3);
    }
}

static void idle_nodes_are_not_visited(void **state) {
    (void)state;
    text json = {0};
    text_add(&json, "{'ticks':100,'scenes':[{'name':'s','run':[{'type':'FadeOut','duration':1}],'children':[");
    for (int i = 0; i < 500; i++) {
        ofs_text_format(&json, "{'name':'%d'},", i);
    }
    text_add(&json, "{'name':'a','run':[" SLIDE "],'children':[{'name':'b'}]}]}]}");
    const note scenario = quoted(ofs_text_string(&json));
    free(json.items);
    const ofs_scenario_def def = def_of(&scenario);
    assert_int_equal(follow(&def), 3 * 60);
}

static void a_node_under_one_of_the_hosts_is_followed(void **state) {
    (void)state;
    ofs_scenario *scenario = load_quoted(ONE_NODE(2, "", ",'fps':2"));
    ofs_world *world = ofs_scenario_world(scenario);
    ofs_node own = ofs_node_create(world);
    ofs_node_attach(world, own, ofs_scenario_node(scenario, "s"));
    ofs_node_remove(world, ofs_scenario_node(scenario, "a"), false);
    ofs_node_attach(world, ofs_scenario_node(scenario, "a"), own);
    ofs_node_run(world, own, ofs_move_by(world, 1, 60, 0));
    char *trace = trace_and_destroy(scenario, false, false);
    assert_contains(trace, "{'tick':2,'nodes':{'a':{'world':[1,0,0,1,60,0]}}}");
    free(trace);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_missed_in_the_fixtures),
        cmocka_unit_test(nothing_is_missed_in_random_trees),
        cmocka_unit_test(idle_nodes_are_not_visited),
        cmocka_unit_test(a_node_under_one_of_the_hosts_is_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
