// Fades a node out, and looks at it half way.
#include <offstage/offstage.h>

#include <stdio.h>

int main(void) {
    ofs_world *world;
    if (ofs_world_create(NULL, &world)) {
        return 1;
    }
    ofs_node scene = ofs_scene_create(world);
    ofs_node logo = ofs_node_create(world);
    ofs_node_state state;
    bool failed = ofs_node_attach(world, logo, scene) || ofs_director_push(world, scene, NULL) ||
                  ofs_node_run(world, logo, ofs_fade_to(world, 2, 55)) || ofs_world_advance(world, 1) ||
                  ofs_node_read(world, logo, &state, sizeof state);
    if (failed) {
        (void)fprintf(stderr, "%s\n", ofs_world_error(world));
    } else {
        printf("Offstage %s: the opacity after 1 s is %d\n", ofs_version(), state.opacity);
    }
    ofs_world_destroy(world);
    return failed;
}
