#include "game.h"

#include <stdio.h>
#include <string.h>

static void deliver(ofs_world *world, uint64_t tick, void *context) {
    (void)world, (void)tick;
    game *g = context;
    assert_int_equal(ofs_texture_cache_deliver(g->cache), OFS_OK);
}

static void write_down(ofs_texture_cache *cache, const ofs_texture *texture, uint64_t argument, void *context) {
    (void)cache;
    game *g = context;
    assert_true(pthread_equal(pthread_self(), g->disk.maker));
    char width[16];
    (void)snprintf(width, sizeof width, "%u", (unsigned)texture->width);
    size_t used = strlen(g->answers.text);
    (void)snprintf(g->answers.text + used, sizeof g->answers.text - used, "%d:%d=%s ", (int)ofs_world_tick(g->world),
                   (int)argument, texture->status ? texture->cause : width);
    if (g->react) {
        g->react(g, texture, argument);
    }
}

game *game_start(uint32_t workers) {
    game *g = test_calloc(1, sizeof *g);
    disk_init(&g->disk);
    disk_put_png(&g->disk, "a.png", 1, 4);
    disk_put_png(&g->disk, "b.png", 2, 4);
    disk_put_png(&g->disk, "c.png", 3, 4);
    assert_int_equal(ofs_world_create(NULL, &g->world), OFS_OK);
    ofs_texture_cache_def def;
    ofs_texture_cache_def_init(&def, sizeof def);
    def.read = read_from_memory;
    def.read_context = &g->disk;
    def.answer = write_down;
    def.context = g;
    def.workers = workers;
    assert_int_equal(ofs_texture_cache_create(g->world, &def, &g->cache, NULL, 0), OFS_OK);
    ofs_world_on_input(g->world, deliver, g);
    assert_int_equal(ofs_world_settle(g->world), OFS_OK);
    return g;
}

void game_destroy(game *g) {
    assert_int_equal(ofs_world_destroy(g->world), OFS_OK);
    assert_int_equal(ofs_texture_cache_destroy(g->cache), OFS_OK);
    test_free(g);
}

int game_set_up(void **state) {
    *state = game_start(2);
    return 0;
}

int game_tear_down(void **state) {
    game_destroy(*state);
    return 0;
}

note game_play(game *g, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(ofs_world_step(g->world), OFS_OK);
    }
    note answers = g->answers;
    g->answers.text[0] = '\0';
    return answers;
}

uint64_t game_request(game *g, const char *path, uint32_t latency, uint64_t argument) {
    uint64_t request = 0;
    assert_int_equal(ofs_texture_request(g->cache, path, latency, argument, &request), OFS_OK);
    return request;
}
