// A host's rules in C, and the end of a match.
#include "game.h"

#include <stdlib.h>
#include <string.h>

// Each shot flies for three ticks and then scores. The match is over at 10 points.
#define RANGE(rest)                                                                                                    \
    "{'ticks':100,'scenes':[{'name':'s','children':[{'name':'a'}]}],'inputs':{"                                        \
    "'shoot':{'params':{'points':{'type':'whole','min':1,'max':5},'from':{'type':'point','min':[0,0],'max':[9,9]},"    \
    "                   'loud':{'type':'flag'},'gun':{'type':'choice','of':['bow','jammed']}}}}" rest "}"
#define SHOT(points, gun) "{'points':" #points ",'from':[1,2],'loud':true,'gun':'" gun "'}"
#define TIMER(name, rest) ",'timeline':[{'tick':1,'do':'schedule','node':'a','name':'" name "','interval':0.5" rest "}]"

typedef struct range {
    int score, updates;
    double seconds;
    char *memory; // A leak or a double free shows under a sanitizer.
} range;

static void land(ofs_world *world, const ofs_call *call, void *state) {
    ((range *)state)->score += (int)call->argument;
    assert_int_equal(ofs_node_destroy(world, call->node), OFS_OK);
}

static void count_update(ofs_world *world, const ofs_call *call, void *state) {
    (void)world;
    (void)call;
    ((range *)state)->updates++;
}

static ofs_status set_up(ofs_scenario *scenario, void *state, void *context) {
    ofs_world *world = ofs_scenario_world(scenario);
    ofs_node a = ofs_scenario_node(scenario, "a");
    assert_string_equal(context, "context");
    ((range *)state)->memory = malloc(1);
    ofs_world_register_callback(world, "land", land, state);
    ofs_world_register_callback(world, "update", count_update, state);
    if (!a.id) {
        return ofs_director_push(world, ofs_scene_create(world), NULL);
    }
    return ofs_node_schedule_update(world, a, "update", 0, 0);
}

static ofs_status shoot(ofs_scenario *scenario, void *state, const char *name, const ofs_arguments *arguments) {
    (void)state;
    assert_string_equal(name, "shoot");
    assert_true(ofs_argument_flag(arguments, "loud"));
    if (strcmp(ofs_argument_text(arguments, "gun"), "jammed") == 0) {
        return ofs_rules_fail(scenario, "that gun cannot shoot");
    }
    ofs_world *world = ofs_scenario_world(scenario);
    ofs_node shot = ofs_node_create(world);
    ofs_point from = ofs_argument_point(arguments, "from");
    ofs_rules_name_node(scenario, shot, "shot");
    ofs_node_set_position(world, shot, from.x, from.y);
    ofs_node_attach(world, shot, ofs_scenario_node(scenario, "s"));
    ofs_action hit = ofs_call_func(world, "land", (uint64_t)ofs_argument_number(arguments, "points"));
    return ofs_node_run(world, shot, ofs_sequence(world, (ofs_action[]){ofs_delay_time(world, 0.05), hit}, 2));
}

static ofs_status step(ofs_scenario *scenario, void *state, double seconds) {
    (void)scenario;
    ((range *)state)->seconds += seconds;
    return OFS_OK;
}

static void hash(const void *state, ofs_state_hash *hash) {
    ofs_state_hash_number(hash, ((const range *)state)->score);
    ofs_state_hash_bytes(hash, "range", 5);
}

static void outcome(const ofs_scenario *scenario, const void *state, ofs_outcome *outcome) {
    const range *range = state;
    assert_ptr_equal(ofs_rules_state(scenario), state);
    ofs_outcome_number(outcome, "score", range->score);
    ofs_outcome_number(outcome, "updates", range->updates);
    ofs_outcome_flag(outcome, "quick", range->seconds < 1);
    ofs_outcome_text(outcome, "rank", range->score >= 10 ? "\"ace\"" : "rookie");
}

static bool is_over(const ofs_scenario *scenario, const void *state) {
    (void)scenario;
    return ((const range *)state)->score >= 10;
}

static void tear_down(void *state) {
    free(((range *)state)->memory);
}

static ofs_status award(ofs_scenario *scenario, void *state, const ofs_arguments *arguments) {
    (void)scenario;
    ((range *)state)->score += (int)ofs_argument_number(arguments, "points");
    return OFS_OK;
}

static const ofs_rules_function functions[] = {{"award", award}};
static const ofs_rules rules = {sizeof rules, "1",     sizeof(range), "context", set_up,    shoot,           step,
                                hash,         outcome, is_over,       tear_down, functions, COUNT(functions)};

static ofs_status try_to_load(const char *json, const ofs_rules *with, ofs_scenario **scenario, note *message) {
    const note text = quoted(json);
    ofs_scenario_def def = def_of(&text);
    def.rules = with;
    return ofs_scenario_load(&def, scenario, message->text, sizeof message->text);
}

static ofs_scenario *load_with_rules(const char *json, const ofs_rules *with) {
    ofs_scenario *scenario = NULL;
    note message;
    try_to_load(json, with, &scenario, &message);
    assert_string_equal(message.text, "");
    return scenario;
}

static note verdict_with(const char *json, const ofs_rules *with, const char *log) {
    ofs_scenario *scenario = load_with_rules(json, with);
    const ofs_replayer_def def = replayer_def(scenario);
    ofs_replayer *replayer = create_replayer(&def);
    const note first = verdict_on(replayer, log);
    assert_string_equal(verdict_on(replayer, log).text, first.text);
    ofs_replayer_destroy(replayer);
    ofs_scenario_destroy(scenario);
    return first;
}

// Shoots every tenth tick, until the match is over or has lasted `ticks`.
static note play(const char *json, const ofs_rules *with, const char *shot, int ticks) {
    ofs_scenario *scenario = load_with_rules(json, with);
    const ofs_recording_def def = recording_def();
    ofs_recording *recording = NULL;
    assert_int_equal(ofs_recording_start(scenario, &def, &recording, NULL, 0), OFS_OK);
    for (int tick = 1; tick <= ticks && !ofs_recording_is_over(recording); tick++) {
        if (shot && tick % 10 == 0) {
            assert_int_equal(ofs_recording_input(recording, "shoot", quoted(shot).text, NULL, 0), OFS_OK);
        }
        assert_int_equal(ofs_recording_step(recording, NULL, 0), OFS_OK);
    }
    const char *log = NULL;
    assert_int_equal(ofs_recording_log(recording, &log, NULL, 0), OFS_OK);
    note result = {""};
    add_bytes(log, strlen(log), &result);
    assert_int_equal(ofs_recording_step(recording, NULL, 0), ticks < 100 ? OFS_OK : OFS_ERROR_STATE);
    ofs_recording_destroy(recording);
    ofs_scenario_destroy(scenario);
    return result;
}

static void an_honest_match_is_judged_by_the_rules(void **state) {
    (void)state;
    const note verdict = verdict_with(RANGE(""), &rules, play(RANGE(""), &rules, SHOT(4, "bow"), 100).text);
    assert_contains(verdict.text, "'result':'ok','scenario':'game','seed':0,'ticks':33,");
    assert_contains(verdict.text, "'outcome':{'score':12,'updates':33,'quick':true,'rank':'\\'ace\\''}");
    const note idle = verdict_with(RANGE(""), &rules, play(RANGE(""), &rules, NULL, 100).text);
    assert_contains(idle.text, "'outcome':{'score':0,'updates':100,'quick':false,'rank':'rookie'}");
}

static void cheats_are_caught(void **state) {
    (void)state;
    const note log = play(RANGE(""), &rules, SHOT(4, "bow"), 100);
    assert_contains(verdict_with(RANGE(""), &rules, replaced(log.text, "'score':12", "'score':99").text).text,
                    "'last_good':30,'first_bad':33,'value':'score','claimed':99,'actual':12}");
    assert_contains(verdict_with(RANGE(""), &rules, replaced(log.text, "'bow'", "'jammed'").text).text,
                    "'reason':'unplayable','cause':'t.json: tick 10: that gun cannot shoot'");
    assert_contains(verdict_with(RANGE(""), &rules, play(RANGE(""), &rules, SHOT(4, "bow"), 30).text).text,
                    "'reason':'unfinished','cause':'the log stops at tick 30, and the match is not over'");

    ofs_rules changed = rules;
    changed.is_over = NULL;
    assert_contains(verdict_with(RANGE(""), &rules, play(RANGE(""), &changed, SHOT(4, "bow"), 100).text).text,
                    "the match is over at tick 33, and the log has inputs after that");
    changed.version = "2";
    assert_contains(verdict_with(RANGE(""), &changed, log.text).text, "'reason':'other_version'");

    changed = rules;
    changed.outcome = NULL; // Only the hash of the state is left to show it.
    const note bare = play(RANGE(""), &changed, SHOT(4, "bow"), 100);
    assert_contains(verdict_with(RANGE(""), &changed, replaced(bare.text, "'points':4", "'points':3").text).text,
                    "'last_good':10,'first_bad':20,'claimed':'");
}

static note trace_of_log(const char *json, const char *log) {
    ofs_scenario *scenario = load_with_rules(json, &rules);
    const ofs_replayer_def def = replayer_def(scenario);
    ofs_replayer *replayer = create_replayer(&def);
    note trace = {""};
    ofs_trace_def trace_def;
    ofs_trace_def_init(&trace_def, sizeof trace_def);
    trace_def.write = add_bytes;
    trace_def.context = &trace;
    assert_non_null(ofs_replayer_begin(replayer, log, strlen(log)));
    assert_int_equal(ofs_replayer_trace(replayer, &trace_def, NULL, 0), OFS_OK);
    assert_int_equal(ofs_replayer_finish(replayer, NULL, 0), OFS_REPLAY_OK);
    assert_int_equal(ofs_scenario_save(scenario, &(const void *){NULL}, &(size_t){0}, NULL, 0), OFS_ERROR_UNSUPPORTED);
    ofs_replayer_destroy(replayer);
    ofs_scenario_destroy(scenario);
    return trace;
}

static void the_nodes_of_the_rules_are_in_the_trace(void **state) {
    (void)state;
    const note trace = trace_of_log(RANGE(""), play(RANGE(""), &rules, SHOT(5, "bow"), 100).text);
    assert_contains(trace.text, "{'tick':10,'nodes':{'shot':{'x':1,'y':2,'parent':'s',");
    assert_contains(trace.text, "{'tick':13,'nodes':{'shot':null}");
    assert_contains(trace.text, "{'tick':20,'nodes':{'shot#2':{'x':1,");
    assert_contains(trace_of_log("{'ticks':100}", play("{'ticks':100}", &rules, NULL, 100).text).text,
                    "'scene':'Node'");
}

static void a_timer_calls_a_function_of_the_rules(void **state) {
    (void)state;
    const char *json = RANGE(TIMER("award", ",'commands':[{'do':'call','function':'award','with':{'points':5}}]"));
    assert_contains(verdict_with(json, &rules, play(json, &rules, NULL, 100).text).text, "'outcome':{'score':10,");
}

static void a_call_that_would_not_happen_is_an_error(void **state) {
    (void)state;
    const struct {
        const char *json;
        const ofs_rules *rules;
        const char *cause;
    } cases[] = {
        {RANGE(TIMER("award", "")), &rules, "the timer 'award' has the name of a function of the rules, but would not"},
        {ONE_NODE(1, RUNNING("{'type':'CallFunc','name':'award'}"), ""), &rules, "the CallFunc 'award' has the name"},
        {RANGE(TIMER("t", ",'commands':[{'do':'call','function':'awrad'}]")), &rules, "did you mean 'award'?"},
        {ONE_NODE(1, "", ",'timeline':[{'tick':1,'do':'call','function':'award'}]"), NULL, "has no rules in C"},
        {RANGE(""), NULL, "'commands'"},
        {RANGE(""), &(const ofs_rules){.size = sizeof rules}, "a `version`"},
    };
    ofs_scenario *scenario = NULL;
    note message;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_not_equal(try_to_load(cases[i].json, cases[i].rules, &scenario, &message), OFS_OK);
        assert_contains(message.text, cases[i].cause);
    }
    scenario = load_with_rules(RANGE(",'timeline':[{'tick':1,'do':'call','function':'award'}]"), &rules);
    ofs_scenario_step(scenario, NULL, 0);
    ofs_scenario_step(scenario, message.text, sizeof message.text);
    assert_contains(message.text, "tick 1: the rules need the argument 'points' as a number");
    ofs_scenario_destroy(scenario);
}

static void rules_that_a_match_would_lose_are_refused(void **state) {
    (void)state;
    const ofs_recording_def def = recording_def();
    ofs_recording *recording = NULL;
    note message;
    ofs_scenario *scenario = load_quoted(ONE_NODE(9, RUNNING("{'type':'CallFunc','name':'land'}"), ""));
    ofs_world *world = ofs_scenario_world(scenario);
    ofs_world_register_callback(world, "update", count_update, &(range){0});
    ofs_node_schedule_update(world, ofs_scenario_node(scenario, "a"), "update", 0, 0);
    assert_int_equal(ofs_recording_start(scenario, &def, &recording, message.text, sizeof message), OFS_ERROR_STATE);
    assert_contains(message.text, "has a scheduled update");
    ofs_node_unschedule_update(world, ofs_scenario_node(scenario, "a"));
    ofs_world_register_callback(world, "land", land, NULL);
    const ofs_replayer_def server = replayer_def(scenario);
    assert_int_equal(ofs_replayer_create(&server, &(ofs_replayer *){NULL}, message.text, sizeof message),
                     OFS_ERROR_STATE);
    assert_contains(message.text, "CallFunc 'land' would not call");
    ofs_scenario_destroy(scenario);
}

static void the_verdict_names_the_scenario_that_was_played(void **state) {
    (void)state;
    const note json = quoted(GAME(""));
    ofs_scenario_def scenario_def = def_of(&json);
    scenario_def.path = "games/levels/easy.scenario.json";
    ofs_scenario *scenario = load_with(&scenario_def);
    ofs_replayer_def def = replayer_def(scenario);
    ofs_replayer *replayer = create_replayer(&def);
    const note log = log_of_draft(replayer, "{'scenario':'levels/easy'}");
    const note boast = replaced(log.text, "easy", "hard");
    assert_contains(verdict_on(replayer, log.text).text, "'ok','scenario':'levels/easy'");
    assert_contains(verdict_on(replayer, boast.text).text, "'ok','scenario':'easy'");
    ofs_replayer_destroy(replayer);
    def.name = "levels/easy";
    replayer = create_replayer(&def);
    assert_contains(verdict_on(replayer, log.text).text, "'ok','scenario':'levels/easy'");
    assert_contains(verdict_on(replayer, boast.text).text, "'scenario':'levels/easy','reason':'unknown_scenario'");
    ofs_replayer_destroy(replayer);
    ofs_scenario_destroy(scenario);
}

static void a_field_can_end_a_plain_match(void **state) {
    (void)state;
    const char *const endings[] = {
        ONE_NODE(100, RUNNING(SLIDE), ",'replay':{'over':{'node':'a','field':'x','min':14.5}}"),
        ONE_NODE(100, RUNNING(SLIDE), ",'replay':{'over':{'node':'a','field':'x','is':15}}"),
    };
    for (size_t i = 0; i < COUNT(endings); i++) {
        assert_contains(verdict_with(endings[i], NULL, play(endings[i], NULL, NULL, 100).text).text,
                        "'ok','scenario':'game','seed':0,'ticks':15,");
        assert_contains(verdict_with(endings[i], NULL, play(endings[i], NULL, NULL, 10).text).text, "'unfinished'");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_honest_match_is_judged_by_the_rules),
        cmocka_unit_test(cheats_are_caught),
        cmocka_unit_test(the_nodes_of_the_rules_are_in_the_trace),
        cmocka_unit_test(a_timer_calls_a_function_of_the_rules),
        cmocka_unit_test(a_call_that_would_not_happen_is_an_error),
        cmocka_unit_test(rules_that_a_match_would_lose_are_refused),
        cmocka_unit_test(the_verdict_names_the_scenario_that_was_played),
        cmocka_unit_test(a_field_can_end_a_plain_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
