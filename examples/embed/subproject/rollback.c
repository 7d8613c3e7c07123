// Saves a world in the middle of a jump, plays on, rolls back, and plays on to the same hash.
#include <offstage/offstage.h>

#include <stdio.h>

static bool hash_after_landing(ofs_world *world, uint64_t *hash) {
    return !ofs_world_advance(world, 1) && !ofs_world_hash(world, hash);
}

static bool play(ofs_world *world) {
    ofs_node scene = ofs_scene_create(world);
    const void *snapshot;
    size_t size;
    uint64_t first;
    uint64_t second;
    if (ofs_director_push(world, scene, NULL) || ofs_node_run(world, scene, ofs_jump_by(world, 1, 90, 0, 40, 1)) ||
        ofs_world_advance(world, 0.5) || ofs_world_save(world, NULL, 0, &snapshot, &size) ||
        !hash_after_landing(world, &first) || ofs_world_restore(world, snapshot, size) ||
        !hash_after_landing(world, &second)) {
        (void)fprintf(stderr, "%s\n", ofs_world_error(world));
        return false;
    }
    puts(first == second ? "the same hash after the rollback" : "another hash after the rollback");
    return first == second;
}

int main(void) {
    ofs_world *world;
    bool same = !ofs_world_create(NULL, &world) && play(world);
    ofs_world_destroy(world);
    return !same;
}
