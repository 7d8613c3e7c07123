// Spins a scene for a simulated hour, and prints a hash that is the same on every machine.
#include "offstage.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    ofs_world *world;
    if (ofs_world_create(NULL, &world)) {
        return 1;
    }
    ofs_node scene = ofs_scene_create(world);
    ofs_action turn = ofs_ease(world, OFS_EASE_SINE_IN_OUT, ofs_rotate_by(world, 0.7, 100));
    uint64_t hash;
    if (ofs_director_push(world, scene, NULL) || ofs_node_run(world, scene, ofs_repeat_forever(world, turn)) ||
        ofs_world_advance(world, 3600) || ofs_world_hash(world, &hash)) {
        (void)fprintf(stderr, "%s\n", ofs_world_error(world));
        ofs_world_destroy(world);
        return 1;
    }
    printf("%016" PRIx64 "\n", hash);
    return ofs_world_destroy(world);
}
