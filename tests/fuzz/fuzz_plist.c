// Plists, as atlases and as animations. One that is refused leaves the world without frames.
#include "scratch.h"

// A plist may name any path, so no other file is read.
static void read_only_the_input(const char *path, ofs_reading *reading, void *context) {
    if (strcmp(path, context) == 0) {
        ofs_read_from_disk(path, reading, NULL);
    } else {
        ofs_reading_fail(reading, "there is no such file");
    }
}

static void animate(ofs_world *world, const ofs_animations *animations) {
    ofs_node scene = ofs_scene_create(world);
    ofs_director_push(world, scene, NULL);
    const ofs_animation *one = NULL;
    for (size_t i = 0; (one = ofs_animations_at(animations, i)); i++) {
        INSIST(ofs_animations_find(animations, one->name));
        for (size_t k = 0; k < one->count; k++) {
            INSIST(!one->frames[k].notification ||
                   ofs_animations_notification(animations, one->frames[k].notification, "name"));
        }
        ofs_node_run(world, scene,
                     ofs_animate_timed(world, one->frames, one->count, one->delay, one->loops, one->restore, NULL));
    }
    ofs_world_step(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    scratch file = scratch_with(data, size);
    char message[OFS_MESSAGE_SIZE];
    ofs_world *world = NULL;
    ofs_texture_cache *cache = NULL;
    ofs_texture_cache_def def;
    ofs_texture_cache_def_init(&def, sizeof def);
    def.read = read_only_the_input;
    def.read_context = file.path;
    def.workers = 0;
    INSIST(!ofs_world_create(NULL, &world) && !ofs_texture_cache_create(world, &def, &cache, NULL, 0));
    ofs_status status = ofs_atlas_load_with(cache, file.path, NULL, message, sizeof message);
    INSIST(!status || (*message && !ofs_world_frame_name(world, 0)));
    ofs_atlas_describe(file.path, discard, NULL, NULL, NULL, 0);
    ofs_animations *animations = NULL;
    if (!ofs_animations_load(cache, file.path, &animations, NULL, 0)) {
        animate(world, animations);
    }
    ofs_animations_destroy(animations);
    INSIST(!ofs_texture_cache_destroy(cache) && !ofs_world_destroy(world) && !unlink(file.path));
    return 0;
}
