// Reading PNGs: the hash of their pixels, and the causes of failure.
#include "game.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t hash_of(game *g, const char *path) {
    const ofs_texture *texture = NULL;
    assert_int_equal(ofs_texture_load(g->cache, path, &texture), OFS_OK);
    return texture->hash;
}

static void assert_fails(ofs_texture_cache *cache, const char *path, ofs_status status, const char *cause) {
    const ofs_texture *texture = NULL;
    assert_int_equal(ofs_texture_load(cache, path, &texture), status);
    assert_contains(texture->cause, cause);
    assert_contains(ofs_texture_cache_error(cache), path);
    assert_true(texture->status == status && texture->width == 0 && texture->hash == 0);
    assert_null(ofs_texture_find(cache, path));
}

static void the_hash_is_of_the_pixels_in_any_encoding(void **state) {
    game *g = *state;
    enum {
        SIDE = 9,
        AREA = SIDE * SIDE
    };
    const uint8_t palette[4][4] = {{0, 0, 0, 0}, {80, 80, 80, 255}, {160, 160, 160, 128}, {255, 255, 255, 255}};
    uint8_t indexed[AREA];
    uint8_t grey[AREA][2];
    uint8_t rgba[AREA][4];
    uint16_t deep[AREA][4];
    for (size_t i = 0; i < AREA; i++) {
        indexed[i] = (uint8_t)(i * i / 5 % 4);
        for (size_t k = 0; k < 4; k++) {
            rgba[i][k] = grey[i][k == 3] = palette[indexed[i]][k];
            deep[i][k] = (uint16_t)(rgba[i][k] * 257);
        }
    }
    for (uint8_t interlaced = 0; interlaced < 2; interlaced++) {
        struct spng_ihdr header = {SIDE, SIDE, 8, SPNG_COLOR_TYPE_INDEXED, .interlace_method = interlaced};
        disk_put_encoded(&g->disk, "indexed", header, indexed, sizeof indexed, palette[0]);
        header.color_type = SPNG_COLOR_TYPE_GRAYSCALE_ALPHA;
        disk_put_encoded(&g->disk, "grey", header, grey, sizeof grey, NULL);
        header.color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
        disk_put_encoded(&g->disk, "rgba", header, rgba, sizeof rgba, NULL);
        header.bit_depth = 16;
        disk_put_encoded(&g->disk, "deep", header, deep, sizeof deep, NULL);
        const char *const paths[] = {"indexed", "grey", "rgba", "deep"};
        for (size_t i = 0; i < COUNT(paths); i++) {
            assert_int_equal(hash_of(g, paths[i]), XXH3_64bits(rgba, sizeof rgba));
            assert_true(ofs_texture_unload(g->cache, paths[i]));
        }
    }
}

// Small pictures lack some of the seven passes.
static void an_interlaced_png_of_any_small_size_has_the_hash_of_its_pixels(void **state) {
    game *g = *state;
    uint8_t pixels[10 * 10 * 4];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(i * 7);
    }
    for (uint32_t i = 0; i < 100; i++) {
        struct spng_ihdr header = {1 + i % 10, 1 + i / 10, 8, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, .interlace_method = 1};
        size_t size = (size_t)header.width * header.height * 4;
        disk_put_encoded(&g->disk, "a.png", header, pixels, size, NULL);
        assert_int_equal(hash_of(g, "a.png"), XXH3_64bits(pixels, size));
        assert_true(ofs_texture_unload(g->cache, "a.png"));
    }
}

static void a_png_that_is_cut_anywhere_is_refused(void **state) {
    game *g = *state;
    disk_file *file = disk_put_png(&g->disk, "cut.png", 8, 8);
    file->size -= 4; // The checksum of the empty last chunk is never read.
    while (--file->size > 0) {
        assert_fails(g->cache, "cut.png", OFS_ERROR_FORMAT, "the PNG is cut short");
    }
    assert_fails(g->cache, "cut.png", OFS_ERROR_FORMAT, "the file is empty");
}

static void a_png_with_any_byte_changed_is_refused_or_the_same(void **state) {
    game *g = *state;
    disk_file *file = disk_put_png(&g->disk, "bad.png", 8, 8);
    uint64_t hash = hash_of(g, "bad.png");
    size_t refused = 0;
    for (size_t i = 0; i < file->size; i++) {
        const ofs_texture *texture = NULL;
        ofs_texture_unload(g->cache, "bad.png");
        file->bytes[i] ^= 0x10;
        refused += ofs_texture_load(g->cache, "bad.png", &texture) != OFS_OK;
        assert_true(texture->status ? strstr(texture->cause, "PNG") != NULL : texture->hash == hash);
        file->bytes[i] ^= 0x10;
    }
    assert_true(refused >= file->size - 4); // No pixel depends on the last checksum.
}

static void what_is_not_a_usable_png_is_named(void **state) {
    game *g = *state;
    disk_file *file = disk_put_png(&g->disk, "x.png", 2, 2);
    memcpy(file->bytes + 16, "\x7F\xFF\xFF\xFF", 4);
    assert_fails(g->cache, "x.png", OFS_ERROR_LIMIT, "claims to be 2147483647 by 2 pixels");
    memcpy(file->bytes + 12, "CgBI", 4);
    assert_fails(g->cache, "x.png", OFS_ERROR_UNSUPPORTED, "Xcode");
    disk_put_text(&g->disk, "x.png", "GIF89a");
    assert_fails(g->cache, "x.png", OFS_ERROR_UNSUPPORTED, "the file is not a PNG");
}

static void the_disk_gives_causes_that_name_no_place(void **state) {
    game *g = *state;
    ofs_texture_cache *cache = NULL;
    assert_int_equal(ofs_texture_cache_create(g->world, NULL, &cache, NULL, 0), OFS_OK);
    assert_fails(cache, "absent.png", OFS_ERROR_FILE, "there is no such file");
    assert_fails(cache, "..", OFS_ERROR_FILE, "this is a folder");
    write_file("huge.png", "");
    assert_int_equal(truncate("huge.png", OFS_MAX_TEXTURE_BYTES + 1), 0);
    assert_fails(cache, "huge.png", OFS_ERROR_LIMIT, "at most 268435456 bytes");
    assert_int_equal(remove("huge.png"), 0);
    ofs_texture_cache_destroy(cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_hash_is_of_the_pixels_in_any_encoding),
        GAME_TEST(a_png_that_is_cut_anywhere_is_refused),
        GAME_TEST(a_png_with_any_byte_changed_is_refused_or_the_same),
        GAME_TEST(what_is_not_a_usable_png_is_named),
        GAME_TEST(an_interlaced_png_of_any_small_size_has_the_hash_of_its_pixels),
        GAME_TEST(the_disk_gives_causes_that_name_no_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
