// Slides a node across a scene, and prints where it is until a callback says that it has arrived.
//
//     cc slide.c $(pkg-config --cflags --libs offstage)
#include <offstage/offstage.h>

#include <stdio.h>
#include <stdlib.h>

static void on_arrival(ofs_world *world, const ofs_call *call, void *arrived) {
    (void)call;
    printf("arrived in tick %d\n", (int)ofs_world_tick(world));
    *(bool *)arrived = true;
}

static bool play(ofs_world *world) {
    bool arrived = false;
    ofs_node scene = ofs_scene_create(world);
    ofs_node panel = ofs_node_create(world);
    if (ofs_node_attach(world, panel, scene) || ofs_director_push(world, scene, NULL) ||
        ofs_world_register_callback(world, "arrive", on_arrival, &arrived)) {
        return false;
    }

    // Builders need no checks of their own: ofs_node_run() reports the first that failed.
    ofs_action steps[] = {
        ofs_ease_with(world, OFS_EASE_IN_OUT, 3.5f, ofs_move_by(world, 1, 400, 0)),
        ofs_call_func(world, "arrive", 0),
    };
    if (ofs_node_run(world, panel, ofs_sequence(world, steps, 2))) {
        return false;
    }

    while (!arrived) {
        ofs_node_state state;
        if (ofs_world_step(world) || ofs_node_read(world, panel, &state, sizeof state)) {
            return false;
        }
        if (ofs_world_tick(world) % 15 == 0) {
            printf("tick %d: x = %.1f\n", (int)ofs_world_tick(world), state.x);
        }
    }
    return true;
}

int main(void) {
    ofs_world *world;
    if (ofs_world_create(NULL, &world)) {
        return EXIT_FAILURE;
    }
    bool played = play(world);
    if (!played) {
        (void)fprintf(stderr, "%s\n", ofs_world_error(world));
    }
    ofs_world_destroy(world);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
