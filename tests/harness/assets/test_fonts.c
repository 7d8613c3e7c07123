#include "samples.h"

#include "assets/text_layout.h"

#define FNT_TEXT                                                                                                       \
    "info face=\"a size=9\" size=10\r\ncommon lineHeight=12\r\npage id=0 file=\"my font.png\"\r\nchars count=4\r\n"    \
    "char id=66 x=1 y=2 width=3 height=4 xoffset=-1 yoffset=2 xadvance=1\r\n"                                          \
    "char id=65 x=0 y=0 width=6 height=8 xoffset=0 yoffset=0 xadvance=7\r\n"                                           \
    "char id=66 x=1 y=2 width=3 height=4 xoffset=-1 yoffset=2 xadvance=5\r\n"                                          \
    "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2\r\n"                                           \
    "kernings count=1\r\nkerning first=65 second=66 amount=-2"

#define FNT_BINARY                                                                                                     \
    "BMF\3\1\2\0\0\0\x0A\0\2\2\0\0\0\x0C\0\3\x0C\0\0\0my font.png\0\4\x14\0\0\0"                                       \
    "B\0\0\0\1\0\2\0\3\0\4\0\xFF\xFF\2\0\5\0\0\0\5\x0A\0\0\0A\0\0\0B\0\0\0\xFE\xFF"

static void a_bitmap_font_is_the_same_in_text_and_binary(void **state) {
    (void)state;
    const span files[] = {SPAN(FNT_TEXT), SPAN("\xEF\xBB\xBF" FNT_TEXT "\n\n"), SPAN(FNT_BINARY)};
    for (size_t i = 0; i < COUNT(files); i++) {
        bitmap_font font;
        fault fault = {0};
        assert_true(ofs_bitmap_font_parse(&font, files[i], "f", &fault));
        assert_true(font.size == 10 && font.line_height == 12);
        assert_string_equal(font.picture, "my font.png");
        assert_memory_equal(ofs_bitmap_font_glyph(&font, 'B'), (&(glyph){'B', 1, 2, 3, 4, -1, 2, 5}), sizeof(glyph));
        assert_null(ofs_bitmap_font_glyph(&font, 'C'));
        assert_int_equal(ofs_bitmap_font_kerning(&font, 'A', 'B'), -2);
        assert_int_equal(ofs_bitmap_font_kerning(&font, 'B', 'A'), 0);
        ofs_bitmap_font_free(&font);
    }
}

static void a_binary_font_that_is_cut_inside_a_block_is_refused(void **state) {
    (void)state;
    const span whole = SPAN(FNT_BINARY);
    const size_t without_kerning = whole.size - 15;
    for (size_t size = 0; size < whole.size; size++) {
        char *copy = exact_copy((span){whole.bytes, size});
        bitmap_font font;
        fault fault = {0};
        assert_int_equal(ofs_bitmap_font_parse(&font, (span){copy, size}, "f", &fault), size == without_kerning);
        ofs_bitmap_font_free(&font);
        free(copy);
    }
}

// The widths of the lines, and then the height.
static note laid_out(const text_style *style, const char *string) {
    text_layout layout = {0};
    assert_true(ofs_text_layout_set(&layout, string) && ofs_text_layout_place(&layout, style));
    note result = {""};
    size_t used = 0;
    for (size_t i = 0; i < layout.line_widths.count; i++) {
        used += (size_t)snprintf(result.text + used, sizeof result.text - used, "%g ", layout.line_widths.items[i]);
    }
    (void)snprintf(result.text + used, sizeof result.text - used, "/ %g", layout.height);
    ofs_text_layout_free(&layout);
    return result;
}

static void lines_break_between_words(void **state) {
    (void)state;
    bitmap_font bitmap;
    assert_true(ofs_bitmap_font_parse(&bitmap, SPAN(FNT_TEXT), "f", &(fault){0}));
    text_style style = {.font = {.kind = FONT_BITMAP, .bitmap = &bitmap},
                        .content_scale = 1,
                        .letter_scale = 1,
                        .line_height = 12,
                        .wraps = true};
    assert_string_equal(laid_out(&style, "").text, "/ 0");
    assert_string_equal(laid_out(&style, "AB").text, "12 / 12"); // The first pair has no kerning.
    assert_string_equal(laid_out(&style, "AAB").text, "17 / 12");
    assert_string_equal(laid_out(&style, "A?\r\nA\xC2\xA0"
                                         "A")
                            .text,
                        "7 16 / 24");
    assert_string_equal(laid_out(&style, "A\xFF").text, "/ 0");
    style.max_line_width = 24;
    assert_string_equal(laid_out(&style, "AA AA").text, "14 14 / 24");
    assert_string_equal(laid_out(&style, "AAAAA").text, "21 14 / 24");
    style.breaks_anywhere = true;
    style.line_spacing = 3;
    assert_string_equal(laid_out(&style, "AA AA").text, "23 7 / 27");
    style.wraps = false;
    style.content_scale = 2;
    assert_string_equal(laid_out(&style, "AA AA").text, "15 / 6");
    ofs_bitmap_font_free(&bitmap);
}

static void a_system_font_follows_its_rule(void **state) {
    (void)state;
    text_style style = {
        .font = {.kind = FONT_SYSTEM, .size = 21}, .content_scale = 1, .letter_scale = 1, .wraps = true};
    style.line_height = ofs_font_line_height(&style.font);
    assert_string_equal(laid_out(&style, "Wié世").text, "52.5 / 26");
    style.max_line_width = 45;
    assert_string_equal(laid_out(&style, "世界世").text, "42 21 / 52");
}

static void truetype_is_measured_in_rounded_font_units(void **state) {
    (void)state;
    text file = read_sample("../lua/art/boxes.ttf");
    fault fault = {0};
    truetype_font *face = ofs_truetype_open((span){file.items, file.count}, "f", &fault);
    assert_non_null(face);
    text_style style = {
        .font = {.kind = FONT_TRUETYPE, .size = 1000, .truetype = face}, .content_scale = 1, .letter_scale = 1};
    style.line_height = ofs_font_line_height(&style.font);
    assert_string_equal(laid_out(&style, "A").text, "600 / 1000");
    style.font.size = 11;
    style.line_height = ofs_font_line_height(&style.font);
    assert_string_equal(laid_out(&style, "AAA").text, "21 / 12");
    ofs_truetype_close(face);
    assert_null(ofs_truetype_open((span){file.items, 40}, "f", &fault));
    assert_contains(fault.text, "f: this is not a TrueType");
    free(file.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bitmap_font_is_the_same_in_text_and_binary),
        cmocka_unit_test(a_binary_font_that_is_cut_inside_a_block_is_refused),
        cmocka_unit_test(lines_break_between_words),
        cmocka_unit_test(a_system_font_follows_its_rule),
        cmocka_unit_test(truetype_is_measured_in_rounded_font_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
