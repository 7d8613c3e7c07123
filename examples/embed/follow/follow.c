// Offstage animates, and a host's own sprites follow: one bulk read a tick fills the array that it would draw from.
#include <offstage/offstage.h>

#include <stdio.h>

enum {
    SPRITE_COUNT = 1000,
};

// Sprite i is node i, and its matrix is instance i, as a GPU would take it.
typedef struct renderer {
    ofs_node nodes[SPRITE_COUNT];
    ofs_affine instances[SPRITE_COUNT];
} renderer;

static void draw(const renderer *renderer, int frame) {
    const ofs_affine *first = &renderer->instances[0];
    const ofs_affine *last = &renderer->instances[SPRITE_COUNT - 1];
    printf("frame %d: the first sprite is at (%g, %g), the last at (%g, %g)\n", frame, first->tx, first->ty, last->tx,
           last->ty);
}

// A row of sprites drops from a banner, which itself slides to the right.
static bool build(ofs_world *world, renderer *renderer) {
    ofs_node scene = ofs_scene_create(world);
    ofs_node banner = ofs_node_create(world);
    bool failed = ofs_node_attach(world, banner, scene) || ofs_node_run(world, banner, ofs_move_by(world, 1, 100, 0));

    ofs_action drop = ofs_ease(world, OFS_EASE_QUADRATIC_IN, ofs_move_by(world, 1, 0, -200));
    for (int i = 0; i < SPRITE_COUNT && !failed; i++) {
        ofs_node node = ofs_node_create(world);
        renderer->nodes[i] = node;
        failed = ofs_node_set_position(world, node, (float)i, 200) || ofs_node_attach(world, node, banner) ||
                 ofs_node_run(world, node, drop);
    }
    return !failed && !ofs_director_push(world, scene, NULL);
}

static bool play(ofs_world *world, renderer *renderer) {
    for (int frame = 1; frame <= 60; frame++) {
        if (ofs_world_step(world) ||
            ofs_nodes_world_transforms(world, renderer->nodes, SPRITE_COUNT, renderer->instances)) {
            return false;
        }
        if (frame % 30 == 0) {
            draw(renderer, frame);
        }
    }
    return true;
}

int main(void) {
    static renderer renderer;
    ofs_world *world;
    if (ofs_world_create(NULL, &world)) {
        return 1;
    }
    bool played = build(world, &renderer) && play(world, &renderer);
    if (!played) {
        (void)fprintf(stderr, "%s\n", ofs_world_error(world));
    }
    ofs_world_destroy(world);
    return !played;
}
