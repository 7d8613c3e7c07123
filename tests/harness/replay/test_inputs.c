// Declaring inputs, and giving them from a scenario's own commands.
#include "game.h"

#define INPUT(body) ONE_NODE(3, "", ",'inputs':{'i':{" body "}}")
#define PARAMETER(body, command) INPUT("'params':{'p':{" body "}},'commands':[" command "]")
#define SET_SCALE "{'do':'set','node':'a','scale':'$p'}"
#define UNIT "'type':'number','min':0,'max':1"
#define GIVING(command) GAME(",'timeline':[{'tick':1,'do':'input'," command "}]")

static void bad_declarations_are_refused_at_load(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {ONE_NODE(3, "", ",'inputs':[]"), "inputs: must be an object"},
        {ONE_NODE(3, "", ",'inputs':{'i':{'commands':[]},'i':{'commands':[]}}"), "duplicate key 'i'"},
        {INPUT(""), "inputs.i: the key 'commands' is missing"},
        {INPUT("'commands':[],'cooldwn':1"), "did you mean 'cooldown'?"},
        {INPUT("'commands':[3]"), "commands[0]: must be an object"},
        {INPUT("'commands':[{'do':'input','input':'i'}]"), "an input cannot give another"},
        {INPUT("'commands':[{'do':'pause','node':'z'}]"), "unknown node 'z'"},
        {INPUT("'params':{'$p':{'type':'flag'}},'commands':[]"), "gets its '$' only where it is used"},
        {INPUT("'params':{'p':{'type':'flag'},'p':{'type':'flag'}},'commands':[]"), "duplicate key 'p'"},
        {PARAMETER("'type':'numbr'", SET_SCALE), "did you mean 'number'?"},
        {PARAMETER("'type':'number','min':0", SET_SCALE), "the key 'max' is missing"},
        {PARAMETER("'type':'number','min':2,'max':1", SET_SCALE), "'min' is above 'max'"},
        {PARAMETER("'type':'whole','min':0.5,'max':1", SET_SCALE), "min: must be a whole number"},
        {PARAMETER("'type':'point','min':0,'max':[1,1]", SET_SCALE), "min: must be a list of 2 numbers"},
        {PARAMETER("'type':'choice','of':[]", SET_SCALE), "at least one name"},
        {PARAMETER("'type':'choice','of':['a','a']", SET_SCALE), "in the list twice"},
        {PARAMETER("'type':'choice','of':['a','s','z']", "{'do':'pause','node':'$p'}"), "unknown node 'z'"},
        {PARAMETER("'type':'whole','min':0,'max':256", "{'do':'set','node':'a','opacity':'$p'}"), "to 255, not 256"},
        {PARAMETER("'type':'whole','min':-1,'max':9", "{'do':'set','node':'a','opacity':'$p'}"), "to 255, not -1"},
        {PARAMETER("'type':'flag'", SET_SCALE), "inputs.i.commands[0].scale: must be"},
        {PARAMETER(UNIT, "{'do':'set','node':'a','scale':'$q'}"), "no command uses the parameter '$p'"},
        {PARAMETER("'type':'choice','of':['x']", "{'do':'unschedule','node':'a','name':'$p'}"), "cannot stand for"},
        {PARAMETER(UNIT, "{'do':'schedule','node':'a','name':'t','interval':1,'commands':[" SET_SCALE "]}"),
         "commands[0].commands[0].scale: a parameter cannot be used in commands that run later"},
        {ONE_NODE(3, "", ",'outcome':{'o':{'node':'z','field':'x'}}"), "outcome.o.node: unknown node 'z'"},
        {ONE_NODE(3, "", ",'outcome':{'o':{'node':'a','field':'x'},'o':{}}"), "duplicate key 'o'"},
        {ONE_NODE(3, "", ",'replay':{'min_ticks':4}"), "from 0 to 3, not 4"},
        {ONE_NODE(3, "", ",'replay':{'dt':[0.1,0.01]}"), "the least and then the most"},
        {ONE_NODE(3, "", ",'replay':{'dt':[-1,1]}"), "replay.dt[0]: must be from 0 to 60"},
        {GIVING("'input':'mov'"), "timeline[0].input: unknown input 'mov'; did you mean 'move'?"},
        {GIVING("'input':'fade','with':{'to':1}"), "the parameter 'on' of 'fade' is missing"},
        {GIVING("'input':'fade','with':{'to':256,'on':true}"), "timeline[0].with.to: must be a whole number from 0"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const note result = trace_of(cases[i][0]);
        assert_contains(result.text, cases[i][1]);
        assert_lacks(result.text, "offstage_trace");
    }
}

static void an_input_does_what_its_commands_do(void **state) {
    (void)state;
    const note given = trace_of(GAME(",'timeline':["
                                     "{'tick':1,'do':'input','input':'move','with':{'who':'b','by':[6,3],'t':0.1}},"
                                     "{'tick':2,'do':'input','input':'fade','with':{'on':false,'to':7}}]"));
    const note spelled = trace_of(GAME(",'timeline':["
                                       "{'tick':1,'do':'run','node':'b','action':"
                                       " {'type':'MoveBy','duration':0.1,'by':[6,3]}},"
                                       "{'tick':2,'do':'set','node':'a','opacity':7,'visible':false}]"));
    assert_contains(spelled.text, "'b':{'x':6,'y':3");
    const note without_move = replaced(given.text, ",'events':[{'event':'input','name':'move'}]", "");
    assert_string_equal(replaced(without_move.text, ",'events':[{'event':'input','name':'fade'}]", "").text,
                        spelled.text);
}

static void choices_can_name_actions_and_fill_lists(void **state) {
    (void)state;
    const note trace =
        trace_of(ONE_NODE(3, "",
                          ",'actions':{'hide':{'type':'Hide'},'$p':{'type':'Show'}},'inputs':{'i':{"
                          "'params':{'act':{'type':'choice','of':['hide','$p']},'p':{" UNIT "}},'commands':["
                          "{'do':'run','node':'a','action':'$act'},{'do':'set','node':'a','position':['$p',4]}]}},"
                          "'timeline':[{'tick':1,'do':'input','input':'i','with':{'act':'hide','p':0.5}},"
                          "            {'tick':2,'do':'input','input':'i','with':{'act':'$p','p':1}}]"));
    assert_contains(trace.text, "{'tick':1,'nodes':{'a':{'x':0.5,'y':4,'visible':false");
    assert_contains(trace.text, "{'tick':2,'nodes':{'a':{'x':1,'visible':true");
}

// In cocos2d-x 1.0 a CallFunc fires inside the command that starts it.
static void an_input_keeps_its_arguments_when_a_callback_gives_it_again(void **state) {
    (void)state;
    const note trace =
        trace_of("{'profile':'cocos2d-x-1.0','ticks':1,'scenes':[{'name':'s','children':[{'name':'a'},{'name':'b'}]}],"
                 "'actions':{'rest':{'type':'Show'},'again':{'type':'CallFunc','name':'c','commands':["
                 "  {'do':'input','input':'i','with':{'act':'rest','who':'b','p':0.25}}]}},"
                 "'inputs':{'i':{'params':{'act':{'type':'choice','of':['rest','again']},'p':{" UNIT "},"
                 "                         'who':{'type':'choice','of':['a','b']}},'commands':["
                 "  {'do':'run','node':'a','action':'$act'},{'do':'set','node':'$who','position':['$p',0]}]}},"
                 "'timeline':[{'tick':1,'do':'input','input':'i','with':{'act':'again','who':'a','p':0.5}}]}");
    assert_contains(trace.text, "'a':{'x':0.5,");
    assert_contains(trace.text, "'b':{'x':0.25,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_declarations_are_refused_at_load),
        cmocka_unit_test(an_input_does_what_its_commands_do),
        cmocka_unit_test(choices_can_name_actions_and_fill_lists),
        cmocka_unit_test(an_input_keeps_its_arguments_when_a_callback_gives_it_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
