#include "disk.h"

#include <offstage/offstage.h>

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define PATH "./sheet.v2.plist"
#define ALIAS(name) ARRAY("aliases", STRING(name))

typedef struct bench {
    ofs_world *world;
    char message[200];
} bench;

static int set_up(void **state) {
    bench *b = *state = test_calloc(1, sizeof *b);
    return (int)ofs_world_create(NULL, &b->world);
}

static int tear_down(void **state) {
    bench *b = *state;
    ofs_world_destroy(b->world);
    test_free(b);
    (void)remove(PATH);
    return 0;
}

static ofs_status load_bytes(bench *b, const char *bytes, size_t size) {
    (void)remove(PATH); // Some file systems wait for the disk when a file is overwritten.
    FILE *file = fopen(PATH, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return ofs_atlas_load(b->world, PATH, b->message, sizeof b->message);
}

static void load(bench *b, const char *text) {
    ofs_status status = load_bytes(b, text, strlen(text));
    assert_string_equal(b->message, "");
    assert_int_equal(status, OFS_OK);
}

static ofs_frame_def frame_named(bench *b, const char *name) {
    ofs_frame_def frame;
    assert_int_equal(ofs_world_find_frame(b->world, name, &frame, sizeof frame), OFS_OK);
    return frame;
}

static bool has_frame(bench *b, const char *name) {
    ofs_frame_def frame;
    return ofs_world_find_frame(b->world, name, &frame, sizeof frame) == OFS_OK;
}

static void assert_shape(bench *b, const char *name, const char *expected) {
    ofs_frame_def f = frame_named(b, name);
    char shape[200];
    (void)snprintf(shape, sizeof shape, "%gx%g at %g,%g offset %g,%g of %gx%g%s", f.rect.width, f.rect.height, f.rect.x,
                   f.rect.y, f.offset.x, f.offset.y, f.width, f.height, f.rotated ? " rotated" : "");
    assert_string_equal(shape, expected);
}

// clang-format off
static const char without_metadata[] = PLIST(DICT("frames", DICT("a",
    NUMBER("x", "integer", "1") NUMBER("y", "real", "2.5") TEXT("width", "3") NUMBER("height", "integer", " 4 ")
    NUMBER("offsetX", "real", "-5e-1") NUMBER("originalWidth", "real", "-7.9") TEXT("originalHeight", "8"))));

#define TURNED_FRAME \
    TEXT("frame", "{{1, 2}, {3, 4}}") KEY("rotated") "<true/>" TEXT("offset", "{-5,6.5}") TEXT("sourceSize", "{7,8}")

static const char format_3[] = PLIST(
    DICT("frames",
        DICT("a", ALIAS("first") TEXT("textureRect", "{{1,2},{30,40}}") TEXT("spriteSize", "{3,4}")
            TEXT("spriteOffset", "{5,6}") TEXT("spriteSourceSize", "{7,8}") KEY("textureRotated") "<true/>"
            TEXT("anchor", "{0.25,0.123456789}"))
        DICT("b", ALIAS("a")))
    DICT("metadata", NUMBER("format", "integer", "3") TEXT("textureFileName", "heroes.pvr")));

static const char malformed[] = ATLAS("2",
    DICT("empty", "")
    DICT("unclosed", TEXT("frame", "{{1,2},{3,4}") TEXT("offset", "{5,6") TEXT("sourceSize", "7,8}"))
    DICT("miscounted", TEXT("frame", "{{1},{3,4}}") TEXT("offset", "{5,6,7}") TEXT("sourceSize", "{,8}"))
    DICT("mistyped", DICT("frame", "") TEXT("rotated", "false") TEXT("offset", "{five,6px}")));
// clang-format on

static void format_0_is_the_default(void **state) {
    load(*state, without_metadata);
    assert_shape(*state, "a", "3x4 at 1,2.5 offset -0.5,0 of 7x8");
    assert_string_equal(frame_named(*state, "a").atlas, "sheet.v2.png");
}

static void format_2_adds_rotation_to_format_1(void **state) {
    load(*state, ATLAS("1", DICT("one", TURNED_FRAME)));
    load(*state, ATLAS("2", DICT("two", TURNED_FRAME ALIAS("unread"))));
    assert_shape(*state, "one", "3x4 at 1,2 offset -5,6.5 of 7x8");
    assert_shape(*state, "two", "3x4 at 1,2 offset -5,6.5 of 7x8 rotated");
    assert_false(has_frame(*state, "unread"));
}

static void format_3_has_aliases_and_anchors(void **state) {
    load(*state, format_3);
    assert_shape(*state, "a", "3x4 at 1,2 offset 5,6 of 7x8 rotated");
    ofs_frame_def frame = frame_named(*state, "first");
    assert_string_equal(frame.name, "a");
    assert_string_equal(frame.atlas, "heroes.pvr");
    assert_true(frame.has_anchor && frame.anchor.x == 0.25f && frame.anchor.y == 0.1234567f);
    assert_false(frame_named(*state, "b").has_anchor);
}

static void missing_and_malformed_values_are_zero(void **state) {
    load(*state, malformed);
    assert_shape(*state, "empty", "0x0 at 0,0 offset 0,0 of 0x0");
    assert_shape(*state, "unclosed", "0x0 at 0,0 offset 0,0 of 0x0");
    assert_shape(*state, "miscounted", "3x4 at 0,0 offset 0,0 of 0x0");
    assert_shape(*state, "mistyped", "0x0 at 0,0 offset 0,6 of 0x0");
}

static void the_first_file_and_its_last_key_win(void **state) {
    load(*state, ATLAS("0", DICT("a", TEXT("x", "1")) DICT("a", TEXT("x", "2") TEXT("x", "3"))));
    load(*state, format_3);
    assert_shape(*state, "a", "0x0 at 3,0 offset 0,0 of 0x0");
    assert_false(has_frame(*state, "first"));
}

static void files_as_editors_save_them(void **state) {
    load(*state, "\xEF\xBB\xBF<?xml version='1.0' encoding='utf-8'?>\r\n" ATLAS("0", "\r\n" DICT("位图", "")));
    load(*state, "\n \r\n<?xml version='1.0'?>\n<!-- a note -->" ATLAS("0", DICT("a&amp;<![CDATA[<b>]]>", "")));
    load(*state, "\xEF\xBB\xBF\r\n<?xml version='1.0'?>" ATLAS("0", ""));
    load(*state, "<?xml version='1.0' encoding='ISO-8859-1'?>" ATLAS("0", DICT("caf\xE9", "")));
    const char narrow[] = ATLAS("0", DICT("wide", ""));
    char wide[2 * sizeof narrow] = "\xFF\xFE";
    for (size_t i = 0; narrow[i]; i++) {
        wide[2 + 2 * i] = narrow[i];
    }
    assert_int_equal(load_bytes(*state, wide, sizeof wide), OFS_OK);
    assert_true(has_frame(*state, "位图") && has_frame(*state, "a&<b>") && has_frame(*state, "café"));
    assert_true(has_frame(*state, "wide"));
}

static void slips_that_the_engine_accepts(void **state) {
    static const char *const cases[][2] = {
        {"<?xml version='1.0' encoding='utf8'?>" ATLAS("0", DICT("é1", "")), "é1"},
        {"<?xml version='1.0' encoding='GB2312'?>" ATLAS("0", DICT("é2", "")), "é2"},
        {"<?xml version='1.0' encoding='UTF-16'?>" ATLAS("0", DICT("é3", "")), "é3"},
        {"<?xml encoding='UTF-8'?>" ATLAS("0", DICT("no version", "")), "no version"},
        {"<!-- a -- b -->\n<?xml version='1.0'?>" ATLAS("0", DICT("a&amp;b", "")), "a&b"},
        {"<!-- \xCE\xBB\xCD -->" ATLAS("0", DICT("é&lt;4", "")), "é<4"},
        {ATLAS("0", DICT("\xB0\xA1&amp;\xCD\xBC", "")), "\xB0\xA1&\xCD\xBC"},
        {PLIST(TEXT("by", "Q&A & co &copy; ]]>") DICT("frames", DICT("c&amp;d", ""))), "c&d"},
        {ATLAS("0", KEY("no value") DICT("e", "<null/>") KEY("none")), "e"},
        {ATLAS("0", DICT("f", "")) "\n\x1A", "f"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        load(*state, cases[i][0]);
        if (!has_frame(*state, cases[i][1])) {
            fail_msg("%s has no frame \"%s\"", cases[i][0], cases[i][1]);
        }
    }
}

// .ci/run installs this locale.
static void a_decimal_comma_changes_nothing(void **state) {
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        skip();
    }
    load(*state, without_metadata);
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    assert_shape(*state, "a", "3x4 at 1,2.5 offset -0.5,0 of 7x8");
}

static void bad_files_get_a_place_and_a_cause_and_add_nothing(void **state) {
    bench *b = *state;
    static const char *const cases[][2] = {
        {"\xEF\xBB\xBF\r\n", "the file is empty"},
        {"{\"frames\": {}}", "not an XML plist"},
        {"<plist><dict><key>a", ":1:20: the file is cut short"},
        {"\n\n<plist><dict></plist>", ":3:22: bad XML: Opening and ending tag mismatch"},
        {ATLAS("0", DICT("caf&eacute;.png", "")), "<key> has an entity that XML does not know"},
        {"<!DOCTYPE plist SYSTEM 'a.dtd'>" ATLAS("0", DICT("caf&eacute;.png", "")), "<key> has an entity"},
        {ATLAS("0", DICT("salt&pepper.png", "")), "<key> has a bare \"&\"; write it as \"&amp;\""},
        {ATLAS("0", DICT("a", TEXT("x", "1 & 2"))), "<string> has a bare"},
        {ATLAS("0", DICT("a\x01", "")), "a character that XML does not allow"},
        {ATLAS("0", "") ATLAS("0", ""), "bad XML: Extra content"},
        {"<plist\xC2\xA0version='1.0'/>", ":1:7: bad XML"},
        {"bplist00", "binary plist; convert it to XML with `plutil -convert xml1 FILE`"},
        {PLIST(NUMBER("maxParticles", "real", "200")), "this is a particle system, not a sprite atlas"},
        {PLIST(DICT("animations", "")), "this is a file of animations, not a sprite atlas"},
        {"<!DOCTYPE plist [<!ENTITY a 'b'>]><plist/>", "declarations of its own"},
        {"<TextureAtlas/>", ":1:1: <TextureAtlas> is not a plist value"},
        {"<plist><dict/><dict/></plist>", "a second value"},
        {PLIST("\n  <true/>"), ":2:3: <true> needs a <key>"},
        {PLIST(TEXT("a", "<true/>")), "only text"},
        {"<plist/>", "not a sprite atlas"},
        {PLIST(TEXT("frames", "none")), "not a sprite atlas"},
        {ATLAS("4", DICT("good", "")), "format 4 is unknown"},
        {ATLAS("-1", DICT("good", "")), "format -1 is unknown"},
        {ATLAS("0", DICT("good", "") TEXT("a", "") DICT("good", "")), "frame \"a\" is not a <dict>"},
        {ATLAS("0", DICT("a", NUMBER("x", "real", "1e39")) DICT("good", "")), "does not fit a float"},
        {ATLAS("2", DICT("a", TEXT("offset", "{0,nan}"))), "does not fit a float"},
        {ATLAS("3", DICT("a", "") DICT("good", ALIAS("b"))), "frame \"a\" needs an <array> of \"aliases\""},
        {ATLAS("3", DICT("a", TEXT("frame", "") KEY("rotated") "<false/>" ALIAS("b"))),
         "frame \"a\" has the keys of format 2, but the metadata says format 3; set \"format\" to 2"},
        {ATLAS("3", DICT("a", KEY("aliases") "<array><dict/></array>")), "an alias of frame \"a\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ofs_status status = load_bytes(b, cases[i][0], strlen(cases[i][0]));
        if (status != OFS_ERROR_FORMAT || strstr(b->message, PATH ":") != b->message ||
            !strstr(b->message, cases[i][1])) {
            fail_msg("%s gives status %d and \"%s\"", cases[i][0], (int)status, b->message);
        }
    }
    assert_false(has_frame(b, "good"));
}

static void a_file_that_is_cut_anywhere_is_refused(void **state) {
    for (size_t size = 0; size < strlen(format_3); size++) {
        assert_int_equal(load_bytes(*state, format_3, size), OFS_ERROR_FORMAT);
    }
    assert_false(has_frame(*state, "a"));
}

static void limits_hold(void **state) {
    bench *b = *state;
    static const size_t depths[] = {OFS_MAX_ATLAS_DEPTH, OFS_MAX_ATLAS_DEPTH + 1, 1000};
    static char nested[16000];
    for (size_t i = 0; i < sizeof depths / sizeof *depths; i++) {
        size_t size = 0;
        for (size_t tag = 0; tag < 2 * depths[i]; tag++) {
            size += (size_t)snprintf(nested + size, sizeof nested - size, tag < depths[i] ? "<array>" : "</array>");
        }
        assert_int_equal(load_bytes(b, nested, size), i == 0 ? OFS_ERROR_FORMAT : OFS_ERROR_LIMIT);
    }
    assert_int_equal(truncate(PATH, OFS_MAX_ATLAS_BYTES + 1), 0);
    assert_int_equal(ofs_atlas_load(b->world, PATH, b->message, sizeof b->message), OFS_ERROR_LIMIT);
    assert_non_null(strstr(b->message, "at most 16777216 bytes"));
}

static void bad_calls_are_refused(void **state) {
    bench *b = *state;
    assert_int_equal(ofs_atlas_load(b->world, "absent.plist", b->message, sizeof b->message), OFS_ERROR_FILE);
    assert_string_equal(b->message, "absent.plist: cannot read it: there is no such file");
    assert_int_equal(ofs_atlas_load(b->world, "absent.plist", b->message, 4), OFS_ERROR_FILE);
    assert_string_equal(b->message, "abs");
    assert_int_equal(ofs_atlas_load(b->world, ".", NULL, 0), OFS_ERROR_FILE);
    assert_int_equal(ofs_atlas_load(b->world, NULL, NULL, 0), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_atlas_load(NULL, PATH, NULL, 0), OFS_ERROR_ARGUMENT);
}

#define ATLAS_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ATLAS_TEST(format_0_is_the_default),
        ATLAS_TEST(format_2_adds_rotation_to_format_1),
        ATLAS_TEST(format_3_has_aliases_and_anchors),
        ATLAS_TEST(missing_and_malformed_values_are_zero),
        ATLAS_TEST(the_first_file_and_its_last_key_win),
        ATLAS_TEST(files_as_editors_save_them),
        ATLAS_TEST(slips_that_the_engine_accepts),
        ATLAS_TEST(a_decimal_comma_changes_nothing),
        ATLAS_TEST(bad_files_get_a_place_and_a_cause_and_add_nothing),
        ATLAS_TEST(a_file_that_is_cut_anywhere_is_refused),
        ATLAS_TEST(limits_hold),
        ATLAS_TEST(bad_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
