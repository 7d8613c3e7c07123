// A game of three darts at a moving target, and a server for it. A client would give the same rules to its scenario.
#include <offstage/server.h>

#include <math.h>

typedef struct darts {
    ofs_node scene, target;
    int landed, score;
} darts;

static void land(ofs_world *world, const ofs_call *call, void *state) {
    darts *game = state;
    ofs_node_state dart;
    ofs_node_state target;
    ofs_node_read(world, call->node, &dart, sizeof dart);
    ofs_node_read(world, game->target, &target, sizeof target);
    float miss = fabsf(dart.x - target.x) + fabsf(dart.y - target.y);
    game->score += miss < 100 ? 100 - (int)miss : 0;
    game->landed++;
}

static ofs_status set_up(ofs_scenario *scenario, void *state, void *context) {
    (void)context;
    darts *game = state;
    ofs_world *world = ofs_scenario_world(scenario);
    game->scene = ofs_scene_create(world);
    game->target = ofs_node_create(world);
    ofs_rules_name_node(scenario, game->scene, "pub");
    ofs_rules_name_node(scenario, game->target, "target");
    ofs_world_register_callback(world, "land", land, game);
    ofs_node_set_position(world, game->target, 100, 200);
    ofs_node_attach(world, game->target, game->scene);
    ofs_node_run(world, game->target, ofs_move_by(world, 4 + ofs_world_random(world), 280, 0));
    return ofs_director_push(world, game->scene, NULL);
}

static ofs_status throw_dart(ofs_scenario *scenario, void *state, const char *name, const ofs_arguments *arguments) {
    (void)name;
    const darts *game = state;
    ofs_world *world = ofs_scenario_world(scenario);
    ofs_point at = ofs_argument_point(arguments, "at");
    ofs_node dart = ofs_node_create(world);
    ofs_rules_name_node(scenario, dart, "dart");
    ofs_node_attach(world, dart, game->scene);
    const ofs_action flight[] = {ofs_move_to(world, 0.4, at.x, at.y), ofs_call_func(world, "land", 0)};
    return ofs_node_run(world, dart, ofs_sequence(world, flight, 2));
}

static void hash(const void *state, ofs_state_hash *hash) {
    const darts *game = state;
    ofs_state_hash_number(hash, game->landed);
    ofs_state_hash_number(hash, game->score);
}

static void outcome(const ofs_scenario *scenario, const void *state, ofs_outcome *outcome) {
    (void)scenario;
    ofs_outcome_number(outcome, "score", ((const darts *)state)->score);
}

static bool is_over(const ofs_scenario *scenario, const void *state) {
    (void)scenario;
    return ((const darts *)state)->landed == 3;
}

static const ofs_rules rules = {
    .size = sizeof rules,
    .version = "darts 1",
    .state_size = sizeof(darts),
    .set_up = set_up,
    .input = throw_dart,
    .hash = hash,
    .outcome = outcome,
    .is_over = is_over,
};

int main(int argc, char **argv) {
    return ofs_server_main(argc, argv, &rules);
}
