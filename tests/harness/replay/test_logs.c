// What a server makes of logs, honest or not.
#include "game.h"

#include <stdio.h>
#include <string.h>

#define MOVE "{'tick':12,'input':'move','with':{'who':'a','by':[6,0],'t':0.25}}"
#define FADE(tick) "{'tick':" #tick ",'input':'fade','with':{'to':9,'on':true}}"
#define DRAFT "{'scenario':'game','id':'m1','inputs':[" MOVE "]}"

typedef struct server {
    ofs_scenario *scenario;
    ofs_replayer *replayer;
} server;

static server open_server(const char *json) {
    ofs_scenario *scenario = load_quoted(json);
    const ofs_replayer_def def = replayer_def(scenario);
    return (server){scenario, create_replayer(&def)};
}

static void close_server(server server) {
    ofs_replayer_destroy(server.replayer);
    ofs_scenario_destroy(server.scenario);
}

// Each case is the text to replace in the log, its substitute, and a part of the verdict.
static void check_forgeries(const char *game, const char *draft, const char *const cases[][3], size_t count) {
    const server server = open_server(game);
    const note log = log_of_draft(server.replayer, draft);
    const note honest = verdict_on(server.replayer, log.text);
    assert_contains(honest.text, "'result':'ok'");
    for (size_t i = 0; i < count; i++) {
        const note verdict = verdict_on(server.replayer, replaced(log.text, cases[i][0], cases[i][1]).text);
        assert_contains(verdict.text, cases[i][2]);
        assert_lacks(verdict.text, "outcome");
        assert_string_equal(verdict_on(server.replayer, log.text).text, honest.text);
    }
    close_server(server);
}

static void an_honest_log_gives_its_outcome(void **state) {
    (void)state;
    const server server = open_server(GAME(""));
    const note log = log_of_draft(server.replayer, DRAFT);
    ofs_replay_verdict verdict;
    assert_ptr_equal(ofs_replayer_begin(server.replayer, log.text, strlen(log.text)), server.scenario);
    assert_int_equal(ofs_replayer_finish(server.replayer, &verdict, sizeof verdict), OFS_REPLAY_OK);
    char wanted[300];
    (void)snprintf(wanted, sizeof wanted,
                   "{'offstage_verdict':1,'result':'ok','id':'m1','scenario':'game','seed':0,'ticks':30,"
                   "'seconds':0.5,'hash':'%016llx','outcome':{'x':6,'seen':true}}\n",
                   (unsigned long long)verdict.hash);
    assert_string_equal(verdict.json, quoted(wanted).text);
    (void)snprintf(wanted, sizeof wanted, "{'tick':30,'hash':'%016llx'}]}\n", (unsigned long long)verdict.hash);
    assert_contains(log.text, wanted);
    assert_string_equal(verdict.cause, "");
    assert_int_equal(verdict.last_good_tick, 30);
    assert_int_equal(verdict.first_bad_tick, -1);
    close_server(server);
}

static void forged_logs_are_caught(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"[6,0]", "[7,0]", "'diverged','id':'m1','scenario':'game','last_good':10,'first_bad':20,'claimed':"},
        {MOVE, "", "'last_good':10,'first_bad':20"},
        {MOVE, MOVE "," FADE(30), "'last_good':20,'first_bad':30"},
        {"'seed':0", "'seed':1", "'last_good':null,'first_bad':0"},
        {MOVE, "{'tick':25,'input':'adopt'}", "'last_good':10,'first_bad':20"},
        {MOVE, "{'tick':5,'input':'adopt'}", "'unplayable','cause':'t.json: inputs.adopt.commands[0]: tick 5: "},
        {"'offstage_replay':1,", "", "'id':'m1','reason':'invalid','cause':'this is not a replay log"},
        {"'offstage_replay':1", "'offstage_replay':2", "version 2 of the replay format"},
        {"'m1'", "7", "id: must be text"},
        {"'m1'", "''", "id: must have from 1 to 200 bytes"},
        {"'m1'", "'m\\u00001'", "cannot contain \\\\u0000"},
        {"'game'", "'../game'", "scenario: must be a path within the folder"},
        {"'game'", "'a/../game'", "scenario: must be a path within the folder"},
        {"'game'", "'/etc/game'", "scenario: must be a path within the folder"},
        {"'game'", "'..\\\\game'", "scenario: must be a path within the folder"},
        {"'scenario_hash':'", "'scenario_hash':'0", "16 hexadecimal digits"},
        {"'seed':0,", "", "the key \\'seed\\' is missing"},
        {"'seed':0", "'seed':-1", "seed: must be a whole number"},
        {"'seed':0", "'seed':0,'SEED':1", "duplicate key"},
        {"'seed':0", "'seed':0,'score':9", "unknown key"},
        {"'ticks':30", "'ticks':31", "ticks: must be a whole number from 0 to 30, not 31"},
        {"'ticks':30", "'ticks':1e300", "too large"},
        {"'ticks':30", "'ticks':20", "checkpoints[3].tick: 30 is after the last tick, 20"},
        {"'ticks':30", "'ticks':30,'dts':[]", "the scenario has a fixed step"},
        {"'tick':12", "'tick':0", "0 is out of order: it must be at least 1"},
        {"'tick':12", "'tick':31", "31 is after the last tick"},
        {"'tick':12", "'tick':12.5", "must be a whole number"},
        {"'tick':12", "'tick':12,'tick':13", "duplicate key"},
        {"'tick':12", "'tick':12,'do':'set'", "unknown key"},
        {MOVE, MOVE "," FADE(11), "inputs[1].tick: 11 is out of order"},
        {MOVE, "null", "inputs[0]: must be an object"},
        {"'move'", "'win'", "unknown input \\'win\\'"},
        {"'who':'a'", "'who':'s'", "with.who: unknown choice \\'s\\'"},
        {"'who':'a'", "'who':0", "with.who: must be text"},
        {"'who':'a',", "", "the parameter \\'who\\' of \\'move\\' is missing"},
        {"'who':'a'", "'who':'a','who':'b'", "duplicate key"},
        {"'who':'a'", "'who':'a','node':'b'", "unknown parameter"},
        {"[6,0]", "[9.001,0]", "inputs[0].with.by[0]: must be from -9 to 9, not 9.001"},
        {"[6,0]", "[6,-1]", "with.by[1]: must be from 0 to 5"},
        {"[6,0]", "[6,0,1]", "must be a list of 2 numbers"},
        {"[6,0]", "[6,1e999]", "too large"},
        {"0.25", "'NaN'", "with.t: must be a number"},
        {"0.25", "'$t'", "with.t: must be a number"},
        {MOVE, FADE(1) "," FADE(5), "was given at tick 1, and its cooldown lasts until tick 6"},
        {MOVE, FADE(1) "," FADE(6) "," FADE(11), "inputs[2]: \\'fade\\' has reached its limit of 2"},
        {"{'tick':10,", "{'tick':0,", "checkpoints[1].tick: 0 is out of order"},
        {"{'tick':10,", "{'tick':25,", "checkpoints[2].tick: 20 is out of order"},
        {"{'tick':30,", "{'tick':29,", "checkpoints: there must be one at the last tick, 30"},
        {"{'tick':30,'hash':'", "{'tick':30,'hash':'x", "16 hexadecimal digits"},
        {"]}\n", "]", "cut short"},
        {"]}\n", "]}{}", "more follows"},
    };
    check_forgeries(GAME(""), DRAFT, cases, COUNT(cases));
}

static void forged_frames_are_caught(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"0.02 ", "0.021 ", "'last_good':0,'first_bad':3"},
        {"'dts':'0.01 0.02 0.05',", "", "'last_good':0,'first_bad':3"},
        {"0.02 ", "-0.02 ", "dts: that of tick 2 must be a number from 0.01 to 0.05"},
        {"0.02 ", "0 ", "that of tick 2 must be"},
        {"0.02 ", "1e999 ", "that of tick 2 must be"},
        {"0.02 ", "nan ", "that of tick 2 must be"},
        {"0.02 ", "0x1p-6 ", "that of tick 2 must be"},
        {"0.02 ", "0.02.1 ", "that of tick 2 must be"},
        {"0.02 ", "0.02,", "that of tick 2 must be"},
        {"0.02 ", "", "one number for each of the 3 ticks, not 2"},
        {"0.02 ", " 0.02  2e-2 ", "one number for each of the 3 ticks, not 4"},
        {"'0.01 0.02 0.05'", "[0.01,0.02,1e9]", "that of tick 3 must be"},
        {"'0.01 0.02 0.05'", "[0.01,null,0.05]", "that of tick 2 must be"},
        {"'0.01 0.02 0.05'", "0.02", "dts: must be a list"},
    };
    check_forgeries(GAME(REAL_FRAMES), "{'scenario':'game','ticks':3,'dts':[0.01,0.02,0.05]}", cases, COUNT(cases));
}

static void a_log_needs_checkpoints_and_its_whole_length(void **state) {
    (void)state;
    const server server = open_server(GAME(""));
    note log = log_of_draft(server.replayer, "{'scenario':'game','ticks':29}");
    assert_contains(verdict_on(server.replayer, log.text).text,
                    "'unfinished','cause':'the log stops at tick 29, and a match lasts at least 30'");
    log = log_of_draft(server.replayer, DRAFT);
    memcpy(strstr(log.text, "[{\"tick\":0,"), "[]}", 4);
    assert_contains(verdict_on(server.replayer, log.text).text, "there must be one at the last tick");
    memcpy(strstr(log.text, ",\"checkpoints"), "}", 2);
    assert_contains(verdict_on(server.replayer, log.text).text, "the key \\'checkpoints\\' is missing");
    close_server(server);
}

static note draft_of_spins(size_t count) {
    note draft = {"{'scenario':'game','inputs':["};
    for (size_t i = 1; i <= count; i++) {
        add_line(i < count ? "{'tick':1,'input':'spin'}," : "{'tick':1,'input':'spin'}]}", &draft);
    }
    return draft;
}

static note verdict_under(const ofs_replayer_def *def, const note *log) {
    ofs_replayer *replayer = create_replayer(def);
    const note verdict = verdict_on(replayer, log->text);
    ofs_replayer_destroy(replayer);
    return verdict;
}

static void limits_are_exact(void **state) {
    (void)state;
    const server server = open_server(GAME(""));
    const note log = log_of_draft(server.replayer, draft_of_spins(OFS_MAX_INPUTS_PER_TICK).text);
    const note crowded = replaced(log.text, "'inputs':[", "'inputs':[{'tick':1,'input':'spin'},");
    assert_contains(verdict_on(server.replayer, crowded.text).text, "'limit','cause':'inputs[256]: a tick can have");

    ofs_replayer_def exact = replayer_def(server.scenario);
    exact.max_bytes = strlen(log.text) - 1;
    exact.max_ticks = 30;
    exact.max_inputs = OFS_MAX_INPUTS_PER_TICK;
    assert_contains(verdict_under(&exact, &log).text, "'ok'");
    ofs_replayer_def defs[] = {exact, exact, exact, exact};
    static const char *const causes[] = {" bytes'", "at most 29 ticks", "at most 255 inputs", "5000 units of work"};
    defs[0].max_bytes--;
    defs[1].max_ticks--;
    defs[2].max_inputs--;
    defs[3].max_work = 5000;
    for (size_t i = 0; i < COUNT(defs); i++) {
        const note verdict = verdict_under(&defs[i], &log);
        assert_contains(verdict.text, "'reason':'limit'");
        assert_contains(verdict.text, causes[i]);
    }
    const note light = log_of_draft(server.replayer, draft_of_spins(10).text);
    assert_contains(verdict_under(&defs[3], &light).text, "'ok'");
    close_server(server);
}

static void a_draft_has_the_scenarios_seed_whatever_came_before(void **state) {
    (void)state;
    const server server = open_server(GAME(",'seed':5"));
    const note wide = log_of_draft(server.replayer, "{'scenario':'game','seed':'0xfedcba9876543210'}");
    assert_contains(verdict_on(server.replayer, wide.text).text, "'seed':'0xfedcba9876543210','ticks':30");
    assert_contains(log_of_draft(server.replayer, DRAFT).text, "'seed':5,");
    close_server(server);
}

static note hash_of(const char *json, const char *atlas) {
    write_file("hash.plist", atlas);
    const server server = open_server(json);
    note log = log_of_draft(server.replayer, "{'scenario':'game'}");
    close_server(server);
    *strstr(log.text, "\"seed\"") = '\0';
    return log;
}

#define ATLAS(end, name)                                                                                               \
    "<plist><dict>" end "<key>frames</key><dict><key>" name "</key><dict/></dict>" end "</dict></plist>" end

static void the_scenarios_hash_follows_content_and_not_line_ends(void **state) {
    (void)state;
    const char *game = GAME(",\n'atlases':['hash.plist']");
    const note plain = hash_of(game, ATLAS("\n", "f"));
    const note windows =
        hash_of("\xEF\xBB\xBF" GAME(",\r\n  'atlases': ['hash.plist']") "\r\n", "\xEF\xBB\xBF" ATLAS("\r\n", "f"));
    assert_string_equal(windows.text, plain.text);
    assert_string_not_equal(hash_of(game, ATLAS("\n", "g")).text, plain.text);
    assert_string_not_equal(hash_of(replaced(quoted(game).text, "0.25", "0.26").text, ATLAS("\n", "f")).text,
                            plain.text);

    const server older = open_server(GAME(""));
    const server newer = open_server(GAME(",'fps':30"));
    assert_contains(verdict_on(newer.replayer, log_of_draft(older.replayer, DRAFT).text).text, "'other_version'");
    close_server(older);
    close_server(newer);
}

static void read_from_memory(const char *path, ofs_reading *reading, void *content) {
    (void)path;
    ofs_reading_add(reading, content, strlen(content));
}

static void a_client_may_read_its_files_from_elsewhere(void **state) {
    (void)state;
    const note json = quoted(GAME(",'timeline':[{'tick':1,'do':'load_texture','path':'hash.png'}]"));
    ofs_scenario_def def = def_of(&json);
    def.read = read_from_memory;
    def.read_context = "old art";
    server client = {0};
    assert_int_equal(ofs_scenario_load(&def, &client.scenario, NULL, 0), OFS_OK);
    write_file("hash.png", "new art");
    const ofs_replayer_def client_def = replayer_def(client.scenario);
    client.replayer = create_replayer(&client_def);
    const note log = log_of_draft(client.replayer, DRAFT);
    close_server(client);
    static const char *const cases[][2] = {{"new art", "'other_version'"}, {"old art", "'ok'"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_file("hash.png", cases[i][0]);
        const server server = open_server(json.text);
        assert_contains(verdict_on(server.replayer, log.text).text, cases[i][1]);
        close_server(server);
    }
}

static void a_log_is_traced_to_its_end_even_if_it_diverges(void **state) {
    (void)state;
    const server server = open_server(GAME(REAL_FRAMES));
    const note log =
        log_of_draft(server.replayer, "{'scenario':'game','ticks':3,'dts':[0.01,0.05,0.025],'inputs':["
                                      "{'tick':1,'input':'move','with':{'who':'a','by':[5,0],'t':0.25}}]}");
    const note forged = replaced(log.text, "'seed':0", "'seed':1");
    note trace = {""};
    ofs_trace_def def;
    ofs_trace_def_init(&def, sizeof def);
    def.write = add_bytes;
    def.context = &trace;
    ofs_replayer_begin(server.replayer, forged.text, strlen(forged.text));
    assert_int_equal(ofs_replayer_trace(server.replayer, &def, NULL, 0), OFS_OK);
    assert_contains(trace.text, "{'tick':2,'nodes':{'a':{'x':1,");
    assert_contains(trace.text, "{'tick':3,'nodes':{'a':{'x':1.5,");
    assert_contains(trace.text, "{'end':3}");
    assert_int_equal(ofs_replayer_trace(server.replayer, &def, NULL, 0), OFS_ERROR_STATE);
    assert_int_equal(ofs_replayer_finish(server.replayer, NULL, 0), OFS_REPLAY_DIVERGED);
    assert_contains(log_of_draft(server.replayer, DRAFT).text, "'ticks':30");
    close_server(server);
}

static void misuse_is_refused(void **state) {
    (void)state;
    const server server = open_server(GAME(""));
    ofs_replay_verdict verdict;
    assert_int_equal(ofs_replayer_finish(server.replayer, &verdict, sizeof verdict), OFS_REPLAY_REJECTED);
    assert_string_equal(verdict.cause, "no log has been begun");
    assert_false(ofs_replayer_step(server.replayer));
    assert_null(ofs_replayer_begin(server.replayer, NULL, 9));
    assert_null(ofs_replayer_begin(NULL, "{}", 2));
    assert_int_equal(ofs_replayer_finish(NULL, &verdict, sizeof verdict), OFS_REPLAY_REJECTED);
    assert_int_equal(ofs_replayer_trace(NULL, NULL, NULL, 0), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_replayer_record(server.replayer, "{}", 2, 0, NULL, NULL, 0), OFS_ERROR_ARGUMENT);

    ofs_replayer *replayer = server.replayer;
    ofs_replayer_def def = replayer_def(NULL);
    assert_int_equal(ofs_replayer_create(&def, &replayer, NULL, 0), OFS_ERROR_ARGUMENT);
    assert_null(replayer);
    def.folder = "no-such-folder";
    assert_int_equal(ofs_replayer_create(&def, &replayer, NULL, 0), OFS_ERROR_FILE);
    def.max_work = 0;
    assert_int_equal(ofs_replayer_create(&def, &replayer, NULL, 0), OFS_ERROR_ARGUMENT);
    close_server(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_honest_log_gives_its_outcome),
        cmocka_unit_test(forged_logs_are_caught),
        cmocka_unit_test(forged_frames_are_caught),
        cmocka_unit_test(a_log_needs_checkpoints_and_its_whole_length),
        cmocka_unit_test(limits_are_exact),
        cmocka_unit_test(a_draft_has_the_scenarios_seed_whatever_came_before),
        cmocka_unit_test(the_scenarios_hash_follows_content_and_not_line_ends),
        cmocka_unit_test(a_client_may_read_its_files_from_elsewhere),
        cmocka_unit_test(a_log_is_traced_to_its_end_even_if_it_diverges),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
