// Atlases and files of animations that are loaded through a texture cache.
#include "game.h"

#include <stdio.h>
#include <string.h>

// clang-format off
#define SHEET(frames, texture) PLIST(DICT("frames", frames) DICT("metadata", TEXT("textureFileName", texture)))
#define FRAME(name, more) "<dict>" TEXT("spriteframe", name) more "</dict>"
#define FORMAT_2(animations, sheets) \
    PLIST(DICT("animations", animations) DICT("properties", NUMBER("format", "integer", "2") ARRAY("spritesheets", sheets)))

static const char format_1[] = PLIST(DICT("animations",
    DICT("run", NUMBER("delay", "real", "9") ARRAY("frames", ""))
    DICT("跳", TEXT("delay", "0.5") NUMBER("loops", "integer", "3") ARRAY("frames", STRING("p")))
    DICT("run", NUMBER("delay", "real", "0.2") ARRAY("frames", STRING("p") STRING("q")))));

static const char format_2[] = FORMAT_2(
    DICT("run", NUMBER("delayPerUnit", "real", "0.1") NUMBER("loops", "integer", "2") KEY("restoreOriginalFrame") "<true/>"
        ARRAY("frames",
            FRAME("p", NUMBER("delayUnits", "real", "0.5") DICT("notification", ""))
            FRAME("q", NUMBER("delayUnits", "integer", "2") DICT("notification",
                TEXT("name", "first") TEXT("name", "thud") KEY("loud") "<false/>"
                DICT("hit", ARRAY("at", "<integer>3</integer><real>4.5</real>"))))))
    DICT("bare", ARRAY("frames", FRAME("p", ""))),
    STRING("absent.plist") STRING("../p.plist") STRING("q.plist"));
// clang-format on

static const char *texture_of(game *g, const char *frame) {
    ofs_frame_def def;
    return ofs_world_find_frame(g->world, frame, &def, sizeof def) ? "no frame" : def.atlas;
}

static ofs_status load_atlas(game *g, const char *path, const char *text, const char *texture) {
    disk_put_text(&g->disk, path, text);
    return ofs_atlas_load_with(g->cache, path, texture, g->message, sizeof g->message);
}

static void an_atlas_takes_the_texture_that_it_names_or_its_namesake(void **state) {
    game *g = *state;
    assert_int_equal(load_atlas(g, "art/x.plist", SHEET(DICT("p", "") DICT("q", ""), "..\\a.png"), NULL), OFS_OK);
    assert_int_equal(load_atlas(g, "b.plist", ATLAS("2", DICT("r", "")), NULL), OFS_OK);
    assert_string_equal(texture_of(g, "p"), "a.png");
    assert_string_equal(texture_of(g, "q"), "a.png");
    assert_string_equal(texture_of(g, "r"), "b.png");
    assert_true(ofs_texture_find(g->cache, "a.png") && ofs_texture_find(g->cache, "b.png"));
    assert_int_equal(disk_reads(&g->disk, "a.png"), 1);
}

static void an_atlas_takes_a_texture_that_is_loaded(void **state) {
    game *g = *state;
    assert_int_equal(load_atlas(g, "x.plist", SHEET(DICT("p", ""), "a.png"), "c.png"), OFS_ERROR_NAME);
    assert_contains(g->message, "x.plist: the texture 'c.png' is not loaded");
    assert_int_equal(ofs_texture_load(g->cache, "c.png", NULL), OFS_OK);
    assert_int_equal(load_atlas(g, "x.plist", SHEET(DICT("p", ""), "a.png"), "./c.png"), OFS_OK);
    assert_string_equal(texture_of(g, "p"), "c.png");
    assert_int_equal(disk_reads(&g->disk, "a.png"), 0);
}

static void frames_need_no_picture(void **state) {
    game *g = *state;
    disk_put_text(&g->disk, "x.pvr", "PVR\3");
    assert_int_equal(load_atlas(g, "x.plist", SHEET(DICT("p", ""), "x.pvr"), NULL), OFS_OK);
    assert_int_equal(load_atlas(g, "y.plist", ATLAS("1", DICT("q", "")), NULL), OFS_OK);
    assert_string_equal(texture_of(g, "p"), "x.pvr");
    assert_string_equal(texture_of(g, "q"), "y.png");
    assert_null(ofs_texture_find(g->cache, "x.pvr"));
}

static void a_bad_atlas_loads_no_texture(void **state) {
    game *g = *state;
    assert_int_equal(load_atlas(g, "a.plist", ATLAS("7", DICT("p", "")), NULL), OFS_ERROR_FORMAT);
    assert_null(ofs_texture_find(g->cache, "a.png"));
    assert_string_equal(texture_of(g, "p"), "no frame");
}

static ofs_animations *load_animations(game *g, const char *text) {
    ofs_animations *animations = NULL;
    disk_put_text(&g->disk, "art/moves.plist", text);
    ofs_status status = ofs_animations_load(g->cache, "art/moves.plist", &animations, g->message, sizeof g->message);
    assert_true(!status == (animations != NULL));
    return animations;
}

static void assert_animation(const ofs_animation *animation, const char *expected) {
    char text[200];
    int used = snprintf(text, sizeof text, "%s %g x%u%s", animation->name, animation->delay, (unsigned)animation->loops,
                        animation->restore ? " restore" : "");
    for (size_t i = 0; i < animation->count; i++) {
        const ofs_animation_frame *frame = &animation->frames[i];
        used += snprintf(text + used, sizeof text - (size_t)used, " %s*%g%s", frame->name, frame->units,
                         frame->notification ? "!" : "");
    }
    assert_string_equal(text, expected);
}

static void format_1_has_names_and_a_delay(void **state) {
    ofs_animations *animations = load_animations(*state, format_1);
    assert_animation(ofs_animations_at(animations, 0), "跳 0.5 x1 p*1");
    assert_animation(ofs_animations_find(animations, "run"), "run 0.2 x1 p*1 q*1");
    assert_true(!ofs_animations_at(animations, 2) && !ofs_animations_find(animations, "walk"));
    ofs_animations_destroy(animations);
}

static void format_2_has_units_loops_notifications_and_sheets(void **state) {
    game *g = *state;
    disk_put_text(&g->disk, "p.plist", SHEET(DICT("p", ""), "a.png"));
    disk_put_text(&g->disk, "art/q.plist", SHEET(DICT("p", "") DICT("q", ""), "q.png"));
    ofs_animations *animations = load_animations(g, format_2);
    const ofs_animation *run = ofs_animations_find(animations, "run");
    assert_animation(run, "run 0.1 x2 restore p*0.5 q*2!");
    assert_animation(ofs_animations_find(animations, "bare"), "bare 0 x1 p*0");
    static const char *const values[][2] = {{"name", "run"},        {"frame", "q"},         {"info.name", "thud"},
                                            {"info.loud", "false"}, {"info.hit.at.0", "3"}, {"info.hit.at.1", "4.5"}};
    for (size_t i = 0; i < COUNT(values); i++) {
        assert_string_equal(ofs_animations_notification(animations, run->frames[1].notification, values[i][0]),
                            values[i][1]);
    }
    assert_null(ofs_animations_notification(animations, run->frames[1].notification, "info.hit"));
    assert_null(ofs_animations_notification(animations, 0, "name"));
    assert_string_equal(texture_of(g, "p"), "a.png");
    assert_string_equal(texture_of(g, "q"), "art/q.png");
    ofs_animations_destroy(animations);
}

#define TEN(text) text text text text text text text text text text
#define ONE_FRAME(more) FORMAT_2(DICT("a", ARRAY("frames", FRAME("p", more))), "")

static void bad_files_name_the_cause_and_add_nothing(void **state) {
    game *g = *state;
    disk_put_text(&g->disk, "art/good.plist", SHEET(DICT("p", ""), "../a.png"));
    disk_put_text(&g->disk, "art/bad.plist", "bplist00");
    static const char *const cases[][2] = {
        {ATLAS("2", ""), "art/moves.plist: this is a sprite atlas, not a file of animations"},
        {PLIST(NUMBER("maxParticles", "real", "9")), "this is a particle system"},
        {PLIST(DICT("animations", "") DICT("properties", TEXT("format", "3"))), "animation format 3 is unknown"},
        {PLIST(DICT("animations", TEXT("a", ""))), "animation 'a' needs an <array> of 'frames'"},
        {PLIST(DICT("animations", DICT("a", ARRAY("frames", FRAME("p", ""))))), "in format 1, each frame"},
        {FORMAT_2(DICT("a", ARRAY("frames", STRING("p"))), ""), "in format 2, each frame"},
        {FORMAT_2(DICT("a", TEXT("loops", "-1") ARRAY("frames", "")), ""), "'loops' must be from 0"},
        {ONE_FRAME(TEXT("delayUnits", "nan")), "'delayUnits' must be from 0"},
        {ONE_FRAME(DICT("notification", ARRAY("x", TEN(TEN("<true/>"))))), "at most 60 values"},
        {FORMAT_2("", STRING("good.plist") "<true/>"), "must be a <string> with a path"},
        {FORMAT_2("", STRING("good.plist") STRING("bad.plist")), "art/bad.plist: this is a binary plist"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_null(load_animations(g, cases[i][0]));
        assert_contains(g->message, cases[i][1]);
    }
    assert_string_equal(texture_of(g, "p"), "no frame");
    assert_null(ofs_texture_find(g->cache, "a.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_atlas_takes_the_texture_that_it_names_or_its_namesake),
        GAME_TEST(an_atlas_takes_a_texture_that_is_loaded),
        GAME_TEST(frames_need_no_picture),
        GAME_TEST(a_bad_atlas_loads_no_texture),
        GAME_TEST(format_1_has_names_and_a_delay),
        GAME_TEST(format_2_has_units_loops_notifications_and_sheets),
        GAME_TEST(bad_files_name_the_cause_and_add_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
