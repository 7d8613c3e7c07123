#include "runtime/world.h"

#include <offstage/random.h>

uint32_t ofs_world_random_bits(ofs_world *world) {
    return world_status(world) ? 0 : pcg32_next(&world->random);
}

double ofs_world_random(ofs_world *world) {
    return world_status(world) ? 0 : pcg32_draw(&world->random);
}

ofs_status ofs_world_seed(ofs_world *world, uint64_t seed) {
    ofs_status status = world_status(world);
    if (!status) {
        world->def.seed = seed;
        world->random = pcg32_seeded(seed);
    }
    return status;
}
