// The texture cache: when answers come, what is read, and snapshots.
#include "game.h"

#include "support/blob.h"

#include <stdio.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define assert_answers(g, ticks, expected)                                                                             \
    do {                                                                                                               \
        const note answers = game_play(g, ticks);                                                                      \
        assert_string_equal(answers.text, expected);                                                                   \
    } while (0)

static void answers_come_in_order_one_a_tick_with_any_workers(void **state) {
    (void)state;
    const uint32_t counts[] = {0, 1, 8};
    for (size_t i = 0; i < COUNT(counts); i++) {
        game *g = game_start(counts[i]);
        game_request(g, "c.png", 0, 1);
        game_request(g, "absent.png", 0, 2);
        game_request(g, "a.png", 4, 3);
        game_request(g, "b.png", 0, 4);
        assert_int_equal(ofs_texture_cache_pending(g->cache), 4);
        assert_null(ofs_texture_find(g->cache, "c.png"));
        assert_answers(g, 9, "1:1=3 2:2=not in memory 5:3=1 6:4=2 ");
        assert_int_equal(ofs_texture_cache_pending(g->cache), 0);
        assert_int_equal(g->disk.files[0].read_elsewhere, counts[i] > 0);
        game_destroy(g);
    }
}

static void delivering_twice_in_a_tick_answers_once(void **state) {
    game *g = *state;
    game_request(g, "a.png", 0, 1);
    game_request(g, "b.png", 0, 2);
    assert_answers(g, 1, "1:1=1 ");
    assert_int_equal(ofs_texture_cache_deliver(g->cache), OFS_OK);
    assert_answers(g, 0, "");
}

static void workers_read_side_by_side_while_the_world_steps(void **state) {
    game *g = *state;
    disk_hold(&g->disk, true);
    game_request(g, "a.png", 3, 1);
    game_request(g, "b.png", 3, 2);
    disk_await_readers(&g->disk, 2);
    assert_answers(g, 3, "");
    disk_hold(&g->disk, false);
    assert_answers(g, 2, "4:1=1 5:2=2 ");
}

static void a_cached_file_answers_at_once(void **state) {
    game *g = *state;
    const ofs_texture *texture = NULL;
    assert_int_equal(ofs_texture_load(g->cache, "b.png", &texture), OFS_OK);
    assert_true(texture->width == 2 && texture->height == 4 && !g->disk.files[1].read_elsewhere);
    assert_int_equal(game_request(g, "b.png", 5, 7), 0);
    assert_answers(g, 0, "0:7=2 ");
    assert_int_equal(disk_reads(&g->disk, "b.png"), 1);
}

static void one_file_is_decoded_once_however_it_is_spelt(void **state) {
    game *g = *state;
    game_request(g, "a.png", 0, 1);
    uint64_t second = game_request(g, "./a.png", 0, 2);
    game_request(g, "art\\\\..//a.png", 0, 3);
    assert_true(ofs_texture_cancel(g->cache, second));
    assert_false(ofs_texture_cancel(g->cache, second));
    assert_int_equal(ofs_texture_load(g->cache, "x/y/../../a.png", NULL), OFS_OK);
    assert_answers(g, 4, "1:1=1 2:3=1 ");
    assert_int_equal(disk_reads(&g->disk, "a.png"), 1);
}

static void paths_have_one_spelling(void **state) {
    game *g = *state;
    static const char *const cases[][2] = {
        {"../../x", "../../x"}, {"a/../../x", "../x"}, {"/a/../x", "/x"}, {"a/./b\\c/", "a/b/c"}, {"位/..x", "位/..x"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const ofs_texture *texture = NULL;
        assert_int_equal(ofs_texture_load(g->cache, cases[i][0], &texture), OFS_ERROR_FILE);
        assert_string_equal(texture->path, cases[i][1]);
    }
}

static void cancelling_the_first_leaves_the_second(void **state) {
    game *g = *state;
    uint64_t first = game_request(g, "a.png", 9, 1);
    game_request(g, "a.png", 0, 2);
    uint64_t alone = game_request(g, "b.png", 0, 3);
    assert_true(ofs_texture_cancel(g->cache, first) && ofs_texture_cancel(g->cache, alone));
    assert_answers(g, 12, "1:2=1 ");
    assert_null(ofs_texture_find(g->cache, "b.png"));
}

static void an_unloaded_file_is_read_afresh(void **state) {
    game *g = *state;
    assert_int_equal(ofs_texture_load(g->cache, "a.png", NULL), OFS_OK);
    disk_put_png(&g->disk, "a.png", 9, 1);
    assert_int_equal(ofs_texture_find(g->cache, "a.png")->width, 1);
    assert_true(ofs_texture_unload(g->cache, "a.png"));
    assert_false(ofs_texture_unload(g->cache, "a.png"));
    assert_null(ofs_texture_find(g->cache, "a.png"));
    game_request(g, "a.png", 0, 1);
    assert_answers(g, 1, "1:1=9 ");
}

static void download_and_try_again(game *g, const ofs_texture *texture, uint64_t argument) {
    const void *bytes = NULL;
    size_t size = 0;
    assert_int_equal(ofs_texture_cache_deliver(g->cache), OFS_ERROR_STATE);
    assert_int_equal(ofs_texture_cache_save(g->cache, &bytes, &size), OFS_ERROR_STATE);
    assert_int_equal(ofs_texture_cache_restore(g->cache, bytes, size), OFS_ERROR_STATE);
    assert_int_equal(ofs_texture_cache_destroy(g->cache), OFS_ERROR_STATE);
    if (texture->status) {
        disk_put_png(&g->disk, "late.png", 7, 1);
        game_request(g, texture->path, 0, argument + 1);
        assert_string_equal(texture->cause, "not in memory");
    }
}

static void a_callback_can_try_again(void **state) {
    game *g = *state;
    g->react = download_and_try_again;
    game_request(g, "late.png", 0, 1);
    assert_answers(g, 3, "1:1=not in memory 2:2=7 ");
}

static void ask_for_ever(game *g, const ofs_texture *texture, uint64_t argument) {
    assert_int_equal(ofs_texture_request(g->cache, texture->path, 0, argument + 1, NULL),
                     argument == OFS_MAX_CALLBACK_DEPTH ? OFS_ERROR_LIMIT : OFS_OK);
}

static void limits_and_bad_calls_are_refused(void **state) {
    game *g = *state;
    g->react = ask_for_ever;
    game_request(g, "a.png", 0, 1);
    game_play(g, 1);
    assert_contains(ofs_texture_cache_error(g->cache), "nested more than 64 deep");
    for (int i = 0; i < OFS_MAX_TEXTURE_REQUESTS; i++) {
        game_request(g, "b.png", 0, 0);
    }
    assert_int_equal(ofs_texture_request(g->cache, "b.png", 0, 0, NULL), OFS_ERROR_LIMIT);
    char long_path[OFS_MAX_ASSET_PATH + 2] = "";
    memset(long_path, 'x', OFS_MAX_ASSET_PATH + 1);
    assert_int_equal(ofs_texture_load(g->cache, long_path + 1, NULL), OFS_ERROR_FILE);
    const char *const paths[] = {NULL, "", ".", long_path};
    for (size_t i = 0; i < COUNT(paths); i++) {
        assert_int_equal(ofs_texture_load(g->cache, paths[i], NULL), OFS_ERROR_ARGUMENT);
        assert_int_equal(ofs_texture_request(g->cache, paths[i], 0, 0, NULL), OFS_ERROR_ARGUMENT);
        assert_false(ofs_texture_find(g->cache, paths[i]) || ofs_texture_unload(g->cache, paths[i]));
    }
    assert_int_equal(ofs_texture_load(NULL, "a.png", NULL), OFS_ERROR_ARGUMENT);
    assert_int_equal(ofs_texture_cache_deliver(NULL), OFS_ERROR_ARGUMENT);
    ofs_texture_cache *other = NULL;
    ofs_texture_cache_def def;
    ofs_texture_cache_def_init(&def, sizeof def);
    assert_int_equal(ofs_texture_cache_create(NULL, &def, &other, NULL, 0), OFS_ERROR_ARGUMENT);
    def.workers = OFS_MAX_TEXTURE_WORKERS + 1;
    assert_int_equal(ofs_texture_cache_create(g->world, &def, &other, g->message, sizeof g->message),
                     OFS_ERROR_ARGUMENT);
    assert_contains(g->message, "at most 64 workers");
}

static void many_failed_paths_push_out_nothing_that_is_needed(void **state) {
    game *g = *state;
    assert_int_equal(ofs_texture_load(g->cache, "a.png", NULL), OFS_OK);
    game_request(g, "b.png", 0, 1);
    for (int i = 0; i < 10000; i++) {
        char path[16];
        (void)snprintf(path, sizeof path, "%d", i);
        assert_int_equal(ofs_texture_load(g->cache, path, NULL), OFS_ERROR_FILE);
    }
    assert_int_equal(ofs_texture_find(g->cache, "a.png")->width, 1);
    assert_answers(g, 1, "1:1=2 ");
}

static void a_world_can_be_destroyed_with_loads_in_flight(void **state) {
    (void)state;
    game *g = game_start(1);
    disk_hold(&g->disk, true);
    uint64_t first = game_request(g, "a.png", 0, 1);
    uint64_t second = game_request(g, "b.png", 0, 2);
    game_request(g, "c.png", 0, 3);
    disk_await_readers(&g->disk, 1);
    assert_true(ofs_texture_cancel(g->cache, first) && ofs_texture_cancel(g->cache, second));
    assert_int_equal(ofs_world_destroy(g->world), OFS_OK);
    disk_hold(&g->disk, false);
    assert_int_equal(ofs_texture_cache_destroy(g->cache), OFS_OK);
    assert_string_equal(g->answers.text, "");
    assert_int_equal(disk_reads(&g->disk, "b.png"), 0);
    test_free(g);
}

// Free `items`.
static text save_cache(game *g) {
    const void *bytes = NULL;
    size_t size = 0;
    assert_int_equal(ofs_texture_cache_save(g->cache, &bytes, &size), OFS_OK);
    text copy = {0};
    text_add_bytes(&copy, bytes, size);
    return copy;
}

static void restore_both(game *g, const void *snapshot, size_t size) {
    ofs_snapshot_info info;
    assert_null(ofs_snapshot_read(snapshot, size, &info, sizeof info));
    assert_int_equal(ofs_world_restore(g->world, snapshot, size), OFS_OK);
    assert_int_equal(ofs_texture_cache_restore(g->cache, info.host, info.host_size), OFS_OK);
}

static void a_snapshot_with_loads_in_flight_goes_on_alike(void **state) {
    game *g = *state;
    game_request(g, "c.png", 0, 1);
    assert_answers(g, 1, "1:1=3 ");
    disk_hold(&g->disk, true);
    game_request(g, "a.png", 2, 2);
    uint64_t doomed = game_request(g, "a.png", 0, 3);
    game_request(g, "b.png", 0, 4);
    text saved = save_cache(g);
    const void *snapshot = NULL;
    size_t size = 0;
    assert_int_equal(ofs_world_save(g->world, saved.items, saved.count, &snapshot, &size), OFS_OK);
    disk_hold(&g->disk, false);
    game *other = game_start(0);
    for (int round = 0; round < 6; round++) {
        game *player = round % 2 ? other : g;
        restore_both(player, snapshot, size);
        assert_null(ofs_texture_find(player->cache, "a.png"));
        assert_int_equal(ofs_texture_find(player->cache, "c.png")->width, 3);
        text again = save_cache(player);
        assert_int_equal(again.count, saved.count);
        assert_memory_equal(again.items, saved.items, saved.count);
        free(again.items);
        assert_true(ofs_texture_cancel(player->cache, doomed));
        assert_answers(player, 6, "4:2=1 5:4=2 ");
    }
    assert_true(disk_reads(&g->disk, "a.png") == 1 && disk_reads(&other->disk, "a.png") == 1);
    assert_int_equal(disk_reads(&other->disk, "c.png"), 0);
    game_destroy(other);
    free(saved.items);
}

// Version 1, with one texture and one request. `number` replaces the number at `place`, which counts from 1.
static text version_1(const char *cached, const char *requested, size_t place, uint64_t number) {
    uint64_t numbers[] = {1, 5, 0, 1, 20, 30, 0xABC, 1, 5, 2, 7};
    text bytes = {0};
    blob_put_text(&bytes, "OFSTEXC");
    for (size_t i = 0; i < COUNT(numbers); i++) {
        if (i == 4 || i == 8) {
            blob_put_text(&bytes, i == 4 ? cached : requested);
        }
        blob_put(&bytes, i + 1 == place ? number : numbers[i]);
    }
    blob_put(&bytes, XXH3_64bits(bytes.items, bytes.count));
    return bytes;
}

static void bad_saved_bytes_change_nothing(void **state) {
    game *g = *state;
    text good = version_1("x.png", "b.png", 0, 0);
    assert_int_equal(ofs_texture_cache_restore(g->cache, good.items, good.count), OFS_OK);
    for (size_t i = 0; i < good.count; i++) {
        assert_int_equal(ofs_texture_cache_restore(g->cache, good.items, i), OFS_ERROR_FORMAT);
        good.items[i] ^= 1;
        assert_int_equal(ofs_texture_cache_restore(g->cache, good.items, good.count), OFS_ERROR_FORMAT);
        good.items[i] ^= 1;
    }
    free(good.items);
    const text forged[] = {
        version_1("x", "y", 1, 2),          version_1("x", "y", 2, 4),     version_1("x", "y", 2, UINT64_MAX),
        version_1("x", "y", 4, UINT64_MAX), version_1("x", "y", 5, 0),     version_1("x", "y", 6, 16385),
        version_1("x", "y", 8, 0),          version_1("x", "y", 8, 65537), version_1("x", "y", 9, 0),
        version_1("./x", "y", 0, 0),        version_1("x", "", 0, 0),
    };
    for (size_t i = 0; i < COUNT(forged); i++) {
        assert_int_equal(ofs_texture_cache_restore(g->cache, forged[i].items, forged[i].count), OFS_ERROR_FORMAT);
        free(forged[i].items);
    }
    const ofs_texture *texture = ofs_texture_find(g->cache, "x.png");
    assert_true(texture->width == 20 && texture->height == 30 && texture->hash == 0xABC);
    assert_answers(g, 3, "2:7=2 ");
    assert_int_equal(game_request(g, "a.png", 0, 0), 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_come_in_order_one_a_tick_with_any_workers),
        GAME_TEST(delivering_twice_in_a_tick_answers_once),
        GAME_TEST(workers_read_side_by_side_while_the_world_steps),
        GAME_TEST(a_cached_file_answers_at_once),
        GAME_TEST(one_file_is_decoded_once_however_it_is_spelt),
        GAME_TEST(paths_have_one_spelling),
        GAME_TEST(cancelling_the_first_leaves_the_second),
        GAME_TEST(an_unloaded_file_is_read_afresh),
        GAME_TEST(a_callback_can_try_again),
        GAME_TEST(limits_and_bad_calls_are_refused),
        GAME_TEST(many_failed_paths_push_out_nothing_that_is_needed),
        cmocka_unit_test(a_world_can_be_destroyed_with_loads_in_flight),
        GAME_TEST(a_snapshot_with_loads_in_flight_goes_on_alike),
        GAME_TEST(bad_saved_bytes_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
