// Where replays and assets meet.
#include "disk.h"

#include <string.h>

#define LOAD "{'tick':1,'do':'load_texture','path':'a.png','async':true}"
#define CANCEL "{'tick':2,'input':'cancel'"
#define GAME(timeline)                                                                                                 \
    ONE_NODE(3, "",                                                                                                    \
             ",'animations':['moves.plist'],'inputs':{'cancel':{'commands':[{'do':'cancel_load','name':'a.png'}]}},"   \
             "'timeline':[" timeline "]")

static int set_up(void **state) {
    disk *disk = *state = test_malloc(sizeof *disk);
    disk_init(disk);
    disk_put_png(disk, "a.png", 1, 1);
    disk_put_text(disk, "sheet.plist", ATLAS("0", DICT("p", "")));
    disk_put_text(disk, "moves.plist",
                  PLIST(DICT("animations", "")
                            DICT("properties", ARRAY("spritesheets", STRING("sheet.plist") STRING("late.plist")))));
    return 0;
}

static int tear_down(void **state) {
    test_free(*state);
    return 0;
}

static ofs_scenario_def def_on(disk *disk, const note *json) {
    ofs_scenario_def def = def_of(json);
    def.read = read_from_memory;
    def.read_context = disk;
    return def;
}

// The log of a match in which the player cancels the load, and its trace if that is wanted.
static note record(disk *disk, note *trace) {
    const note json = quoted(GAME(LOAD));
    const ofs_scenario_def scenario_def = def_on(disk, &json);
    ofs_replayer_def def;
    ofs_replayer_def_init(&def, sizeof def);
    def.scenario = load_with(&scenario_def);
    ofs_replayer *replayer = NULL;
    assert_int_equal(ofs_replayer_create(&def, &replayer, NULL, 0), OFS_OK);

    const note draft = quoted("{'scenario':'t','inputs':[" CANCEL "}]}");
    const char *line = NULL;
    assert_int_equal(ofs_replayer_record(replayer, draft.text, strlen(draft.text), 1, &line, NULL, 0), OFS_OK);
    const note log = quoted(line);
    if (trace) {
        const ofs_trace_def output = {.size = sizeof output, .write = add_bytes, .context = trace};
        ofs_replayer_begin(replayer, log.text, strlen(log.text));
        assert_int_equal(ofs_replayer_trace(replayer, &output, NULL, 0), OFS_OK);
    }
    ofs_replayer_destroy(replayer);
    ofs_scenario_destroy(def.scenario);
    return log;
}

static void an_input_of_a_log_comes_where_one_of_the_timeline_does(void **state) {
    note replayed = {""};
    record(*state, &replayed);
    assert_lacks(replayed.text, "loaded");
    const note json = quoted(GAME(LOAD "," CANCEL ",'do':'input'}"));
    const ofs_scenario_def def = def_on(*state, &json);
    assert_string_equal(replayed.text, trace_with(&def, false).text);
}

// Nothing here shows a frame or waits for a picture, so only the scenario's hash can tell the logs apart.
static void assert_new_version(disk *disk, note *last) {
    const note log = record(disk, NULL);
    assert_string_not_equal(log.text, last->text);
    *last = log;
}

static void every_file_that_decides_a_run_is_in_its_hash(void **state) {
    note last = record(*state, NULL);
    disk_put_text(*state, "sheet.plist", "\xEF\xBB\xBF" ATLAS("0", DICT("p", "")));
    assert_string_equal(record(*state, NULL).text, last.text);

    disk_put_text(*state, "sheet.plist", ATLAS("0", DICT("p", NUMBER("originalWidth", "integer", "9"))));
    assert_new_version(*state, &last);
    disk_put_text(*state, "late.plist", ATLAS("0", DICT("q", "")));
    assert_new_version(*state, &last);

    disk_file *png = disk_put_png(*state, "a.png", 1, 1);
    char *carriage_return = strchr(png->bytes, '\r'); // A transfer as text drops it, and spoils the picture.
    memmove(carriage_return, carriage_return + 1, --png->size - (size_t)(carriage_return - png->bytes));
    assert_new_version(*state, &last);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(an_input_of_a_log_comes_where_one_of_the_timeline_does, set_up, tear_down),
        cmocka_unit_test_setup_teardown(every_file_that_decides_a_run_is_in_its_hash, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
