// The scenario's keys, commands and events for assets.
#include "disk.h"

#include <stdio.h>
#include <string.h>

#define TIMELINE(commands) ONE_NODE(6, "", ",'timeline':[" commands "]")
#define AT(tick, what, keys) "{'tick':" #tick ",'do':'" what "'," keys "}"
#define ASYNC(tick, path, keys) AT(tick, "load_texture", "'async':true,'path':'" path "'" keys)
#define MOVE(x) "[{'do':'set','node':'a','position':[" #x ",0]}]"
#define PLAY(animation, keys) "{'type':'Animate','animation':'" animation "'" keys "}"
#define RUN(tick, action) AT(tick, "run", "'node':'a','action':" action)

// clang-format off
#define STEP(frame, more) "<dict>" TEXT("spriteframe", frame) NUMBER("delayUnits", "integer", "2") more "</dict>"
#define MOVES(steps) PLIST( \
    DICT("animations", DICT("go", NUMBER("delayPerUnit", "real", "0.5") ARRAY("frames", steps)) \
                       DICT("lame", ARRAY("frames", STEP("nowhere", "")))) \
    DICT("properties", NUMBER("format", "integer", "2") ARRAY("spritesheets", STRING("a.plist"))))
// clang-format on

static int set_up(void **state) {
    disk *disk = *state = test_malloc(sizeof *disk);
    disk_init(disk);
    disk_put_png(disk, "game/a.png", 1, 1);
    disk_put_png(disk, "game/b.png", 2, 1);
    disk_put_text(disk, "game/a.plist", ATLAS("0", DICT("p", "") DICT("q", "")));
    disk_put_text(disk, "game/moves.plist",
                  MOVES(STEP("p", "") STEP("q", DICT("notification", NUMBER("power", "integer", "3")))));
    disk_put_text(disk, "game/other.plist", MOVES(STEP("q", "")));
    disk_put_text(disk, "game/binary.plist", "bplist00");
    return 0;
}

static int tear_down(void **state) {
    test_free(*state);
    return 0;
}

static note play_as(disk *disk, const char *json, ofs_profile profile) {
    note text = quoted(json);
    ofs_scenario_def def = def_of(&text);
    def.path = "game/t.json";
    def.read = read_from_memory;
    def.read_context = disk;
    def.profile = profile;
    def.has_profile = true;
    return trace_with(&def, false);
}

static note play(void **state, const char *json) {
    return play_as(*state, json, OFS_PROFILE_STANDARD);
}

// The tick's line has `part`.
static void assert_tick(const note *trace, int tick, const char *part) {
    char start[32];
    (void)snprintf(start, sizeof start, "{\"tick\":%d,", tick);
    assert_contains(trace->text, start);
    note line;
    const char *found = strstr(trace->text, start);
    (void)snprintf(line.text, sizeof line.text, "%.*s", (int)strcspn(found, "\n"), found);
    assert_contains(line.text, part);
}

static void a_load_ends_in_an_event_and_its_commands(void **state) {
    const char json[] = TIMELINE(
        AT(1, "load_texture", "'path':'./a.png','commands':" MOVE(1) ",'on_failure':" MOVE(9)) "," //
        ASYNC(1, "b.png", ",'latency':1,'commands':" MOVE(2)) ","                                  //
        ASYNC(1, "c.png", ",'commands':" MOVE(9) ",'on_failure':" MOVE(3)) ","                     //
        ASYNC(5, "a.png", ",'commands':" MOVE(4)) "," AT(6, "load_texture", "'path':'c.png','on_failure':" MOVE(5)));
    for (ofs_profile profile = OFS_PROFILE_STANDARD; ofs_profile_name(profile); profile++) {
        const note trace = play_as(*state, json, profile);
        assert_tick(&trace, 1, "{'event':'loaded','name':'a.png','width':1,'height':1,'hash':'60dab036a58211f2'}");
        assert_tick(&trace, 1, "'x':1,");
        assert_tick(&trace, 3, "'x':2,");
        assert_tick(&trace, 4, "'x':3,");
        assert_tick(&trace, 4, "{'event':'load_failed','name':'c.png','cause':'not in memory'}");
        assert_tick(&trace, 5, "'x':4,");
        assert_tick(&trace, 6, "'x':5,");
    }
}

static void loads_are_cancelled_by_name_and_textures_unloaded(void **state) {
    const note trace = play(state, TIMELINE(ASYNC(0, "a.png", ",'name':'mine','commands':" MOVE(9)) "," //
                                            ASYNC(0, "b.png", ",'commands':" MOVE(9)) ","               //
                                            ASYNC(0, "a.png", ",'commands':" MOVE(1)) ","               //
                                            AT(0, "cancel_load", "'name':'mine'") ","                   //
                                            AT(1, "cancel_load", "'name':'b.png'") ","                  //
                                            AT(3, "unload_texture", "'path':'a.png'") ","               //
                                            ASYNC(3, "a.png", ",'commands':" MOVE(2))));
    assert_tick(&trace, 1, "'x':1,");
    assert_tick(&trace, 4, "'x':2,");
    assert_lacks(trace.text, "'x':9");
    assert_lacks(trace.text, "b.png");
    assert_int_equal(disk_reads(*state, "game/a.png"), 1);
}

#define THREE_LOADS_THEN_CANCEL(keys)                                                                                  \
    TIMELINE(ASYNC(0, "a.png", ",'commands':" MOVE(1)) "," ASYNC(0, "b.png", "") "," ASYNC(                            \
        0, "a.png", ",'commands':" MOVE(2)) "," AT(0, "cancel_load", "'name':'a.png'" keys))

static void the_engines_cancel_every_load_of_a_name(void **state) {
    const note every[] = {play_as(*state, THREE_LOADS_THEN_CANCEL(""), OFS_PROFILE_COCOS2DX_3_17),
                          play_as(*state, THREE_LOADS_THEN_CANCEL(",'all':true"), OFS_PROFILE_STANDARD)};
    const note oldest[] = {play_as(*state, THREE_LOADS_THEN_CANCEL(",'all':false"), OFS_PROFILE_COCOS2DX_3_17),
                           play_as(*state, THREE_LOADS_THEN_CANCEL(""), OFS_PROFILE_STANDARD)};
    for (size_t i = 0; i < 2; i++) {
        assert_tick(&every[i], 1, "'name':'b.png'");
        assert_lacks(every[i].text, "a.png");
        assert_tick(&oldest[i], 2, "'x':2,");
        assert_lacks(oldest[i].text, "'x':1,");
    }
}

static void an_atlas_can_come_at_run_time(void **state) {
    note trace =
        play(state, TIMELINE(AT(1, "load_atlas", "'path':'a.plist'") "," //
                             AT(2, "set", "'node':'a','frame':'q'") "," AT(3, "load_atlas", "'path':'a.plist'")));
    assert_tick(&trace, 1, "'event':'loaded','name':'a.png'");
    assert_tick(&trace, 2, "'frame':'q'");
    assert_lacks(trace.text, "'tick':3");
    trace = play(state, ONE_NODE(1, ",'frame':'p'", ",'atlases':['a.plist']"));
    assert_tick(&trace, 0, "'frame':'p'");
    assert_lacks(trace.text, "loaded");
}

static void a_named_animation_plays_and_notifies(void **state) {
    const char json[] = ONE_NODE(6, ",'frame':'p'" RUNNING(PLAY("go", ",'loops':2,'restore':true,'tag':1")),
                                 ",'fps':1,'animations':['moves.plist']");
    for (ofs_profile profile = OFS_PROFILE_STANDARD; profile <= OFS_PROFILE_COCOS2DX_2_2; profile++) {
        const note trace = play_as(*state, json, profile);
        int lag = profile != OFS_PROFILE_STANDARD;
        assert_tick(&trace, 1 + lag, "{'event':'notification','node':'a','name':'go','frame':'q','info.power':3}");
        assert_tick(&trace, 3 + lag, "'info.power':3");
        assert_tick(&trace, 4 + lag, "'frame':'p','actions':0");
    }
}

static void the_file_that_is_loaded_last_gives_the_animation(void **state) {
    const note trace = play(state, ONE_NODE(6, "",
                                            ",'animations':['moves.plist'],'actions':{'it':" PLAY(
                                                "go", "") "},"
                                                          "'timeline':[" RUN(1, "'it'") "," //
                                            AT(2, "load_animations", "'path':'other.plist'") "," RUN(3, "'it'") "]"));
    assert_tick(&trace, 1, "'frame':'p'");
    assert_tick(&trace, 3, "'frame':'q'");
}

static void mistakes_are_named(void **state) {
    static const char *const cases[][2] = {
        {TIMELINE(AT(9, "load_texture", "'path':''")), "timeline[0].path: a path must have"},
        {TIMELINE(AT(9, "load_texture", "'file':'a.png'")), "unknown key 'file'"},
        {TIMELINE(AT(9, "load_texture", "'path':3")), "timeline[0].path"},
        {TIMELINE(AT(9, "load_texture", "'path':'a.png','latency':1")), "only a load with 'async': true"},
        {TIMELINE(ASYNC(9, "a.png", ",'on_failure':{}")), "timeline[0].on_failure"},
        {TIMELINE(ASYNC(9, "a.png", ",'on_failure':[{'do':'cry'}]")), "unknown command 'cry'"},
        {TIMELINE(ASYNC(9, "a.png", "") "," AT(9, "cancel_load", "'name':'a.pnh'")), "did you mean 'a.png'?"},
        {TIMELINE(AT(9, "load_atlas", "'path':'binary.plist'")),
         "timeline[0].path: game/binary.plist: this is a binary"},
        {TIMELINE(AT(9, "load_animations", "'path':'a.plist'")), "this is a sprite atlas, not a file of animations"},
        {TIMELINE(AT(2, "load_atlas", "'path':'a.plist','texture':'a.png'")),
         "tick 2: the texture 'a.png' is not loaded"},
        {TIMELINE(AT(9, "load_atlas", "'path':'a.plist'") "," AT(2, "set", "'node':'a','frame':'q'")),
         "tick 2: the frame 'q' has not been loaded"},
        {TIMELINE(AT(1, "load_atlas", "'path':'a.plist'") "," AT(2, "set", "'node':'a','frame':'Q'")),
         "unknown frame 'Q'; did you mean 'q'?"},
        {TIMELINE(RUN(9, PLAY("go", ""))), "unknown animation 'go'; list its plist file"},
        {TIMELINE(AT(9, "load_animations", "'path':'moves.plist'") "," RUN(2, PLAY("go", ""))),
         "tick 2: the animation 'go' has not been loaded"},
        {ONE_NODE(1, RUNNING(PLAY("lamb", "")), ",'animations':['moves.plist']"), "did you mean 'lame'?"},
        {ONE_NODE(1, RUNNING(PLAY("lame", "")), ",'animations':['moves.plist']"),
         "the animation 'lame' has the frame 'nowhere', which is in none"},
        {ONE_NODE(1, RUNNING(PLAY("go", ",'delay':1")), ",'animations':['moves.plist']"), "unknown key 'delay'"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const note trace = play(state, cases[i][0]);
        assert_contains(trace.text, "error: game/t.json: ");
        assert_contains(trace.text, cases[i][1]);
    }
}

#define DISK_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        DISK_TEST(a_load_ends_in_an_event_and_its_commands),
        DISK_TEST(loads_are_cancelled_by_name_and_textures_unloaded),
        DISK_TEST(the_engines_cancel_every_load_of_a_name),
        DISK_TEST(an_atlas_can_come_at_run_time),
        DISK_TEST(a_named_animation_plays_and_notifies),
        DISK_TEST(the_file_that_is_loaded_last_gives_the_animation),
        DISK_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
