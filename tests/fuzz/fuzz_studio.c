// Cocos Studio files of both formats. One that is read is the same as itself, and loads and plays in two profiles.
#include "fuzz.h"
#include "studio/changes.h"
#include "studio/timeline.h"

#include <offstage/offstage.h>

static void refuse_change(const char *line, void *context) {
    (void)context;
    INSIST(!line);
}

// The game's folder has no file that the input could name.
static void play(studio_file *contents, ofs_profile profile) {
    ofs_world_def def;
    ofs_world_def_init(&def, sizeof def);
    def.profile = profile;
    def.work_limit = 20000;
    ofs_world *world = NULL;
    fault fault = {0};
    INSIST(!ofs_world_create(&def, &world));
    game *game = ofs_game_create(&(game_def){.world = world, .root = FIXTURES "/fuzz/api"}, &fault);
    INSIST(game);
    loaded_file file = {.contents = contents};
    cc_node *root = ofs_studio_create_node(game, &file, (script_handler){0});
    cc_timeline *timeline = root ? ofs_timeline_of_file(game, &file) : NULL;
    if (timeline) {
        ofs_node scene = ofs_scene_create(world);
        ofs_studio_fit_to_screen(root);
        ofs_timeline_run(timeline, root);
        ofs_timeline_play(timeline, 0, contents->animation.duration, 0, true);
        ofs_node_attach(world, root->handle, scene);
        ofs_director_push(world, scene, NULL);
        for (int tick = 0; tick < 8; tick++) {
            ofs_world_advance(world, 0.11);
        }
    }
    ofs_game_destroy(game);
    INSIST(!ofs_world_destroy(world));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fault fault = {0};
    const char *name = size > 1 && data[0] == '<' && data[1] ? "input.csd" : "input.csb";
    studio_file *file = ofs_studio_parse((span){(const char *)data, size}, name, &fault);
    INSIST(file ? !fault.status : strncmp(fault.text, name, strlen(name)) == 0);
    if (file) {
        INSIST(ofs_studio_describe_changes(file, file, NULL, refuse_change, NULL, &fault));
        play(file, OFS_PROFILE_STANDARD);
        play(file, OFS_PROFILE_COCOS2DX_3_17);
    }
    ofs_studio_free(file);
    return 0;
}
