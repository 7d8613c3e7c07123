// Actors in scenarios: what archetypes inherit, and what is refused.
#include "kit.h"

#include <stdio.h>
#include <string.h>

#define CLIPS "'clips':{'attack1':{'frames':[0,15]},'attack2':{'frames':[0,15]},'knocked':{'frames':[0,6]}}"
#define BASE "'base':{'team':'red'," CLIPS "}"

// The actor "a" is of the archetype "it". `rest` is more keys of the scenario, each with a comma before it.
static note play(const char *archetypes, const char *rest) {
    note json;
    (void)snprintf(json.text, sizeof json.text,
                   "{'ticks':70,'arena':{'teams':['red','blue']},'archetypes':{%s},'scenes':[{'name':'s','children':"
                   "[{'name':'a','actor':{'archetype':'it','ai':false}},{'name':'plain'}]}]%s}",
                   archetypes, rest);
    return trace_of(json.text);
}

#define AT_ONCE(command) ",'timeline':[{'tick':0," command "}]"
#define START_ATTACKING AT_ONCE("'do':'set_actor','node':'a','state':'attacking'")

static void objects_merge_at_every_depth_and_other_values_replace(void **state) {
    (void)state;
    note trace = play("'it':{'extends':'middle','clips':{'lunge':{'speed':2}},'attacks':{'special':{'damage':1}}},"
                      "'middle':{'extends':'base','hp':7,'attack_period':0.01,'special_chance':1,"
                      "'clips':{'lunge':{'frames':[30,60]}},'attacks':{'special':{'clips':['lunge','attack2']}}}," BASE,
                      START_ATTACKING);
    assert_contains(trace.text, "'hp':7");
    assert_contains(trace.text, "{'tick':1,'nodes':{'a':{'clip':'lunge'}},'events':[{'event':'swing','node':'a',"
                                "'attack':'special'}]}");
    assert_contains(trace.text, "{'tick':31,'events':[{'event':'strike','node':'a','attack':'special'}");
}

static void null_takes_away_what_is_inherited(void **state) {
    (void)state;
    const char *archetypes = BASE ",'showy':{'extends':'base','hurt_effect':'ouch','attacks':{'special':{}}},"
                                  "'it':{'extends':'showy','hurt_effect':null,'attacks':{'special':null}}";
    note trace = play(archetypes, AT_ONCE("'do':'hurt','node':'a','attack':{'damage':0},'from':[1,1]"));
    assert_contains(trace.text, "{'event':'hit','node':'a','by':null,'damage':1,'critical':false}");
    assert_lacks(trace.text, "ouch");
    assert_contains(play(archetypes, AT_ONCE("'do':'attack','node':'a','attack':'special'")).text,
                    "the archetype 'it' has no special attack");
}

static void a_base_may_be_incomplete_until_it_is_used(void **state) {
    (void)state;
    const char *archetypes =
        "'tough':{'hp':9},'unused':{'team':'blue'},'it':{'extends':'tough','team':'red'," CLIPS "}";
    assert_contains(play(archetypes, "").text, "'hp':9");
    assert_contains(play(archetypes, AT_ONCE("'do':'spawn','archetype':'tough','position':[0,0]")).text,
                    "archetypes.tough: an archetype needs a team");
}

static void a_command_for_a_node_that_is_no_actor_only_warns(void **state) {
    (void)state;
    const char *archetypes = BASE ",'it':{'extends':'base'}";
    const note warned = play(archetypes, AT_ONCE("'do':'move_to','node':'plain','to':[9,9]"));
    assert_contains(warned.text, "the node 'plain' is not an actor\n");
    assert_string_equal(strchr(warned.text, '\n') + 1, play(archetypes, "").text);
}

static void an_actor_can_be_added_later(void **state) {
    (void)state;
    note trace = play(BASE ",'it':{'extends':'base'},'foe':{'extends':'it','team':'blue'}",
                      AT_ONCE("'do':'add','parent':'s','node':{'name':'b','position':[900,0],"
                              "'actor':{'archetype':'foe','facing':180}}"));
    assert_contains(trace.text, "'target':'a'");
}

static void what_is_wrong_is_named_with_its_place(void **state) {
    (void)state;
    static const struct {
        const char *it, *rest, *message;
    } cases[] = {
        {"'extends':'it'", "", "archetypes.it.extends: a cycle of 'extends': 'it' would extend itself"},
        {"'extends':'other'},'other':{'extends':'it'", "", "a cycle of 'extends'"},
        {"'extends':'bsae'", "", "archetypes.it.extends: unknown archetype 'bsae'"},
        {"'extends':'base','team':'green'", "", "archetypes.it.team: unknown team 'green'"},
        {"'team':'red'", "", "archetypes.it: the clip 'attack1' is missing, which the normal attack needs"},
        {"'extends':'base'},'unused':{'extends':'base','attacks':{'normal':{'clips':['x','y']}}", "", "'x' is missing"},
        {"'extends':'base','mass':0", "", "archetypes.it: mass must be finite and above 0, not 0"},
        {"'extends':'base','mass':1e-60", "", "mass must be"},
        {"'extends':'base','think_period':0", "", "think_period must be"},
        {"'extends':'base','clips':{'idle':{'frames':[0,1],'speed':0}}", "", "clips.idle.speed: must be above 0"},
        {"'extends':'base','clips':{'idle':{'frames':[5,1]}}", "", "cannot come before the first"},
        {"'extends':'base','clips':{'idle':{},'idle':{}}", "", "duplicate key 'idle'"},
        {"'extends':'base','attacks':{'normal':{'clips':['attack1']}}", "", "a list of 2 names"},
        {"'extends':'base','attacks':{'heavy':{}}", "", "unknown key 'heavy'"},
        {"'extends':'base','radios':1", "", "radius"},
        {"'extends':'base','cone':'round'", "", "unknown cone 'round'"},
        {"'extends':'base'},'it':{", "", "duplicate name 'it'"},
        {"'extends':'base'", ",'profile':'cocos2d-x-2.2'", "which do not exist in cocos2d-x-2.2"},
        {"'extends':'base'", AT_ONCE("'do':'set_actor','node':'a','state':'dying'"), "unknown state 'dying'"},
        {"'extends':'base'", AT_ONCE("'do':'turn_to','node':'a'"), "the key 'facing' is missing"},
        {"'extends':'base'", AT_ONCE("'do':'hurt','node':'plain','from':[0,0],'attack':{'critical_chance':2}"),
         "timeline[0].attack: the attack"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char archetypes[512];
        (void)snprintf(archetypes, sizeof archetypes, BASE ",'it':{%s}", cases[i].it);
        note result = play(archetypes, cases[i].rest);
        assert_contains(result.text, "error: ");
        assert_contains(result.text, cases[i].message);
    }
}

static void a_chain_of_extends_has_a_limit(void **state) {
    (void)state;
    for (int length = 64; length <= 65; length++) {
        char archetypes[4096];
        int used =
            snprintf(archetypes, sizeof archetypes, "'it':{'extends':'%d'},'2':{'extends':'base'}," BASE, length - 1);
        for (int i = 3; i < length; i++) {
            used += snprintf(archetypes + used, sizeof archetypes - (size_t)used, ",'%d':{'extends':'%d'}", i, i - 1);
        }
        assert_contains(play(archetypes, "").text, length == 64 ? "{'end':70}" : "at most 64 archetypes");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_merge_at_every_depth_and_other_values_replace),
        cmocka_unit_test(null_takes_away_what_is_inherited),
        cmocka_unit_test(a_base_may_be_incomplete_until_it_is_used),
        cmocka_unit_test(a_command_for_a_node_that_is_no_actor_only_warns),
        cmocka_unit_test(an_actor_can_be_added_later),
        cmocka_unit_test(what_is_wrong_is_named_with_its_place),
        cmocka_unit_test(a_chain_of_extends_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
