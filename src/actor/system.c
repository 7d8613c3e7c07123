#include "actor/actors.h"

bool ofs_actors_init(ofs_world *world) {
    return world;
}

void ofs_actors_destroy(ofs_world *world) {
    (void)world;
}

void ofs_actors_archive(archive *archive) {
    (void)archive;
}

void ofs_actors_forget_node(ofs_world *world, node_id id) {
    (void)world;
    (void)id;
}

void ofs_actors_hash(archive *archive) {
    (void)archive;
}
