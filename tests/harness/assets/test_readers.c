// The readers that work on bytes in memory: XML, pictures' headers, maps and models.
#include "failing_alloc.h"
#include "samples.h"

#include "assets/font.h"
#include "assets/model.h"
#include "assets/picture.h"
#include "assets/tmx.h"

#define ZLIB_CONST
#include <zlib.h>

static void xml_gives_a_tree(void **state) {
    (void)state;
    fault fault = {0};
    xml_element *root = ofs_xml_parse(
        SPAN("\xEF\xBB\xBF\r\n<a x='1&amp;&#233;'>\r\n <b>t<![CDATA[<u>]]></b><c/><b y=\"\"/></a>"), "f", &fault);
    assert_non_null(root);
    const xml_element *first = ofs_xml_child(root, "b");
    assert_string_equal(ofs_xml_attribute(root, "x"), "1&é");
    assert_string_equal(xml_text(first), "t<u>");
    assert_int_equal(first->line, 3);
    assert_int_equal(first->column, 2);
    assert_string_equal(ofs_xml_attribute(ofs_xml_next(first), "y"), "");
    assert_null(ofs_xml_next(ofs_xml_next(first)));
    assert_null(ofs_xml_attribute(ofs_xml_child(root, "none"), "x"));
    ofs_xml_free(root);
}

static void xml_that_would_lose_something_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"<a><b x='1 & 2'/></a>", "f:1:4: <b> has a bare \"&\""},
        {"<a x='&nbsp;'/>", "<a> has an entity"},
        {"<a>&#1;</a>", "<a> has a character"},
        {"<a x=1/>", "bad XML"},
        {"<a>1 < 2</a>", "bad XML"},
        {"<a><b></a>", "bad XML"},
        {"<a><b/>", "cut short"},
        {" \n", "empty"},
        {"<!DOCTYPE a [<!ENTITY e SYSTEM 'samples.h'>]><a>&e;</a>", "declarations of its own"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        fault fault = {0};
        assert_null(ofs_xml_parse(span_of(cases[i][0]), "f", &fault));
        assert_contains(fault.text, cases[i][1]);
    }
}

#define ZEROS_8 "\0\0\0\0\0\0\0\0"
#define ZEROS_32 ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8
#define PVR_3 "PVR\3" ZEROS_8 ZEROS_8 "\0\0\0\0\7\0\0\0\x2C\1\0\0" ZEROS_32
#define JPEG_START "\xFF\xD8\xFF\xC0\0\x0B\x08\0\7\1\x2C\1\1\x11\0\xFF\xDA\0\x08\1\1\0\0\x3F\0\x12\x34"

// Each is 300 by 7.
static const span headers[] = {
    SPAN_INIT("\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\1\x2C\0\0\0\7\x08\6"),
    SPAN_INIT("\x89PNG\r\n\x1A\n\0\0\0\4CgBI" ZEROS_8 "\0\0\0\x0DIHDR\0\0\1\x2C\0\0\0\7\x08\6"),
    SPAN_INIT(JPEG_START "\xFF\xD9"),
    SPAN_INIT("RIFF\0\0\0\0WEBPVP8X" ZEROS_8 "\x2B\1\0\6\0\0"),
    SPAN_INIT("RIFF\0\0\0\0WEBPVP8L\0\0\0\0\x2F\x2B\x81\1\0" ZEROS_8),
    SPAN_INIT("RIFF\0\0\0\0WEBPVP8 \0\0\0\0\0\0\0\x9D\1\x2A\x2C\1\7\0"),
    SPAN_INIT("II*\0\x08\0\0\0\2\0\0\1\3\0\1\0\0\0\x2C\1\0\0\1\1\4\0\1\0\0\0\7\0\0\0"),
    SPAN_INIT("\x34\0\0\0\7\0\0\0\x2C\1\0\0" ZEROS_32 "PVR!\0\0\0\0"),
    SPAN_INIT(PVR_3),
    SPAN_INIT("PKM 10\0\0\1\x2C\0\x08\1\x2C\0\7"),
    SPAN_INIT("DDS " ZEROS_8 "\7\0\0\0\x2C\1\0\0" ZEROS_32 ZEROS_32 ZEROS_32 ZEROS_32),
    SPAN_INIT("\xABKTX 11\xBB" ZEROS_8 ZEROS_8 ZEROS_8 "\0\0\0\0\x2C\1\0\0\7\0\0\0" ZEROS_32),
};

// The size, or the cause of the failure. The copy lets ASan see a read past the end.
static note measured(span file, const char *name) {
    char *copy = exact_copy(file);
    const picture picture = ofs_measure_picture((span){copy, file.size}, name);
    note result;
    (void)snprintf(result.text, sizeof result.text, "%ux%u %s", picture.width, picture.height, picture.failure.cause);
    free(copy);
    return result;
}

static void a_picture_is_known_by_its_content(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(headers); i++) {
        assert_string_equal(measured(headers[i], "wrong.tga").text, "300x7 ");
        for (size_t size = 0; size < headers[i].size; size++) {
            const note cut = measured((span){headers[i].bytes, size}, "a.png");
            assert_true(strcmp(cut.text, "300x7 ") == 0 || (strncmp(cut.text, "0x0 the ", 8) == 0));
        }
    }
    assert_contains(measured(SPAN("GIF89a" ZEROS_32), "a.png").text, "not a picture of a known format");
    assert_contains(measured(SPAN("PKM 10\0\0\0\0\0\0\x40\1\0\7"), "").text, "claims to be 16385 by 7 pixels");
    assert_true(ofs_measure_picture(SPAN(JPEG_START), "").is_cut_short);
    assert_false(ofs_measure_picture(headers[2], "").is_cut_short);
}

static void a_ccz_file_is_measured_by_what_it_holds(void **state) {
    (void)state;
    char file[200] = "CCZ!";
    uLongf size = sizeof file - 16;
    assert_int_equal(compress((Bytef *)file + 16, &size, (const Bytef *)PVR_3, sizeof PVR_3), Z_OK);
    assert_string_equal(measured((span){file, 16 + size}, "").text, "300x7 ");
    assert_contains(measured((span){file, 20}, "").text, "damaged or cut short");
    file[3] = 'p';
    assert_contains(measured((span){file, 16 + size}, "").text, "encrypted");
}

static void tga_pixels_come_from_the_bottom(void **state) {
    (void)state;
    const span plain = SPAN("\0\0\2\0" ZEROS_8 "\1\0\2\0\x18\x20\1\2\3\4\5\6");
    const span runs = SPAN("\0\0\x0A\0" ZEROS_8 "\3\0\1\0\x20\0\x81\1\2\3\xFF\0\4\5\6\xFF");
    size_t width = 0;
    size_t height = 0;
    fault fault = {0};
    ofs_color *pixels = ofs_read_tga(plain, "f", &width, &height, &fault);
    assert_true(width == 1 && height == 2 && pixels[0].r == 6 && pixels[0].b == 4 && pixels[1].r == 3);
    free(pixels);
    pixels = ofs_read_tga(runs, "f", &width, &height, &fault);
    assert_true(width == 3 && pixels[0].r == 3 && pixels[1].r == 3 && pixels[2].r == 6);
    free(pixels);
    for (size_t size = 0; size < runs.size; size++) {
        assert_null(ofs_read_tga((span){runs.bytes, size}, "f", &width, &height, &fault));
    }
}

#define MAP(inside)                                                                                                    \
    "<map orientation='isometric' width='2' height='2' tilewidth='8' tileheight='4'>"                                  \
    "<tileset firstgid='1' tilewidth='8' tileheight='4'><image source='a.png'/></tileset>"                             \
    "<tileset firstgid='9' source='sets/b.tsx'/>" inside "</map>"
#define LAYER(data) MAP("<group><layer name='l' width='2' height='2' opacity='0.5'>" data "</layer></group>")

static xml_element *read_tileset(void *context, const char *path, fault *fault) {
    (void)context;
    assert_string_equal(path, "sets/b.tsx");
    return ofs_xml_parse(SPAN("<tileset spacing='2'><image source='b.png'/></tileset>"), path, fault);
}

static void every_encoding_of_a_map_gives_the_same_tiles(void **state) {
    (void)state;
    static const char *const maps[] = {
        LAYER("<data><tile gid='1'/><tile/><tile gid='2147483657'/><tile gid='2'/></data>"),
        LAYER("<data encoding='csv'>\r\n1,0,\r\n2147483657,2\r\n</data>"),
        LAYER("<data encoding='base64'>\n  AQAAAAAAAAAJAACAAgAAAA==\n</data>"),
        LAYER("<data encoding='base64' compression='zlib'>eJxjZIAATgaGBiYgDQAC8ACN</data>"),
        LAYER("<data encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkgABOBoYGJiANAPa5c0YQAAAA</data>"),
    };
    const uint32_t tiles[] = {1, 0, TMX_FLIP_X | 9, 2};
    for (size_t i = 0; i < COUNT(maps); i++) {
        tmx_map map;
        fault fault = {0};
        assert_true(ofs_tmx_parse(&map, span_of(maps[i]), "f", read_tileset, NULL, &fault));
        const tmx_tileset *set = ofs_tmx_tileset_of(&map, map.layers.items);
        assert_memory_equal(map.layers.items->tiles, tiles, sizeof tiles);
        assert_true(map.orientation == TMX_ISOMETRIC && map.layers.items->opacity == 127 && set->spacing == 2);
        assert_string_equal(set->picture, "sets/b.png");
        ofs_tmx_free(&map);
    }
}

static void a_bad_map_gets_a_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"<plist/>", "not a Tiled map"},
        {LAYER("<data encoding='csv'>1,2,3</data>"), "too few"},
        {LAYER("<data encoding='base64'>AQAA*</data>"), "damaged"},
        {LAYER("<data encoding='base64' compression='zlib'>AQAAAAAAAAAJAACAAgAAAA==</data>"), "damaged"},
        {LAYER("<data encoding='base64' compression='zstd'/>"), "only the compressions zlib and gzip"},
        {LAYER("<data encoding='csv'><chunk/></data>"), "infinite maps"},
        {LAYER("<data encoding='hex'/>"), "neither base64 nor csv"},
        {MAP("<layer width='-1' height='1'/>"), "negative"},
        {MAP("<layer width='100000' height='100000'/>"), "at most 16777216 tiles"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        tmx_map map;
        fault fault = {0};
        assert_false(ofs_tmx_parse(&map, span_of(cases[i][0]), "f", read_tileset, NULL, &fault));
        assert_contains(fault.text, cases[i][1]);
        ofs_tmx_free(&map);
    }
}

// The same model in two formats: a node with a child that has the one mesh, a bone, and an animation.
static void a_model_has_its_tree_boxes_and_durations(void **state) {
    (void)state;
    static const char *const names[] = {"robot.c3t", "robot.c3b"};
    for (size_t i = 0; i < COUNT(names); i++) {
        text file = read_sample(names[i]);
        model model;
        fault fault = {0};
        assert_true(ofs_model_parse(&model, (span){file.items, file.count}, names[i], &fault));
        const model_node *nodes = model.nodes.items;
        assert_int_equal(model.nodes.count, 4);
        assert_string_equal(nodes[1].name, "arm");
        assert_true(nodes[0].child_count == 2 && nodes[0].end == 3 && !nodes[0].is_skeleton && nodes[3].is_skeleton);
        assert_true(nodes[1].part_count == 1 && nodes[1].transform[12] == 5);
        assert_memory_equal(&model.parts.items->box, (&(box_3d){{-1, 0, 0}, {2, 4, 0}}), sizeof(box_3d));
        assert_string_equal(model.animations.items->name, "wave");
        assert_true(model.animations.items->duration == 1.5f);
        ofs_model_free(&model);
        for (size_t size = 0; size < file.count - 1; size++) {
            char *copy = exact_copy((span){file.items, size});
            fault.status = OFS_OK;
            assert_false(ofs_model_parse(&model, (span){copy, size}, names[i], &fault));
            assert_contains(fault.text, names[i]);
            ofs_model_free(&model);
            free(copy);
        }
        free(file.items);
    }
}

static void each_group_of_an_obj_file_is_a_node(void **state) {
    (void)state;
    model model;
    fault fault = {0};
    assert_true(ofs_model_parse(
        &model, SPAN("# x\r\ng default\r\nv 0 0 0\r\nv 3 1 0\r\nv 9 9 9\r\ng tip a\r\nf 1/1 2/2 1\r\no end\nf -1 77"),
        "A.OBJ", &fault));
    assert_int_equal(model.nodes.count, 2);
    assert_string_equal(model.nodes.items[0].name, "tip");
    assert_true(model.parts.items[0].box.max[0] == 3 && model.parts.items[1].box.min[2] == 9);
    ofs_model_free(&model);
    assert_false(ofs_model_parse(&model, SPAN(""), "a.fbx", &fault));
    assert_contains(fault.text, "must end with .c3b, .c3t or .obj");
    ofs_model_free(&model);
}

static ofs_status parse_as(const char *name, span file) {
    fault fault = {0};
    if (strstr(name, ".tmx")) {
        tmx_map map;
        ofs_tmx_parse(&map, file, name, read_tileset, NULL, &fault);
        ofs_tmx_free(&map);
    } else if (strstr(name, ".fnt")) {
        bitmap_font font;
        ofs_bitmap_font_parse(&font, file, name, &fault);
        ofs_bitmap_font_free(&font);
    } else {
        model model;
        ofs_model_parse(&model, file, name, &fault);
        ofs_model_free(&model);
    }
    return fault.status;
}

static void any_failed_allocation_is_reported(void **state) {
    (void)state;
    static const char *const names[] = {"robot.c3b", "robot.c3t", "../fuzz/asset/arrow.obj", "../lua/art/level.tmx",
                                        "../lua/art/font.fnt"};
    for (size_t i = 0; i < COUNT(names); i++) {
        text file = read_sample(names[i]);
        ofs_status status = OFS_ERROR_MEMORY;
        for (long failing = 1; status != OFS_OK; failing++) {
            countdown = failing;
            status = parse_as(names[i], (span){file.items, file.count});
            bool has_failed = atomic_exchange(&countdown, 0) <= 0;
            assert_int_equal(status, has_failed ? OFS_ERROR_MEMORY : OFS_OK);
        }
        free(file.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xml_gives_a_tree),
        cmocka_unit_test(xml_that_would_lose_something_is_refused),
        cmocka_unit_test(a_picture_is_known_by_its_content),
        cmocka_unit_test(a_ccz_file_is_measured_by_what_it_holds),
        cmocka_unit_test(tga_pixels_come_from_the_bottom),
        cmocka_unit_test(every_encoding_of_a_map_gives_the_same_tiles),
        cmocka_unit_test(a_bad_map_gets_a_cause),
        cmocka_unit_test(a_model_has_its_tree_boxes_and_durations),
        cmocka_unit_test(each_group_of_an_obj_file_is_a_node),
        cmocka_unit_test(any_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
