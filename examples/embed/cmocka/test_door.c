// A unit test that holds a piece of a game to its golden trace.
#include <offstage/harness.h>
#include <offstage/offstage.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// The game's own code.
static ofs_status open_door(ofs_world *world, ofs_node door) {
    return ofs_node_run(world, door, ofs_ease(world, OFS_EASE_BACK_OUT, ofs_move_by(world, 0.25, 0, 96)));
}

static void the_door_opens_as_it_did(void **state) {
    ofs_world *world = *state;
    ofs_node room = ofs_scene_create(world);
    ofs_node door = ofs_node_create(world);
    assert_false(ofs_node_attach(world, door, room) || ofs_director_push(world, room, NULL) || open_door(world, door));

    ofs_golden *golden = ofs_golden_begin("door.golden.jsonl", NULL, NULL);
    ofs_writer_name_node(ofs_golden_writer(golden), world, door, "door");
    ofs_golden_play(golden, world, 20);
    char report[OFS_MESSAGE_SIZE];
    if (!ofs_golden_end(golden, report, sizeof report)) {
        fail_msg("%s", report);
    }
}

static int create_world(void **state) {
    ofs_world *world;
    ofs_status status = ofs_world_create(NULL, &world);
    *state = world;
    return status;
}

static int destroy_world(void **state) {
    return ofs_world_destroy(*state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_door_opens_as_it_did, create_world, destroy_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
