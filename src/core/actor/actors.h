// What the rest of the core calls of the actor system.
#ifndef OFS_ACTOR_ACTORS_H
#define OFS_ACTOR_ACTORS_H

#include "snapshot/archive.h"

// Registers the system's callbacks, which a snapshot may name. False if memory has run out.
bool ofs_actors_init(ofs_world *world);
void ofs_actors_destroy(ofs_world *world);

// Saves or loads the whole system, or that there is none. Nodes, actions and timers are loaded before it.
void ofs_actors_archive(archive *archive);

// The rest are only for a world whose `actors` is not NULL.

// The two halves of a tick: each actor's own update; then separation and strikes. No values may lag.
void ofs_actors_update(ofs_world *world, double dt);
void ofs_actors_interact(ofs_world *world, double dt);

// The node is being destroyed.
void ofs_actors_forget_node(ofs_world *world, node_id id);

// Adds what can be seen of the system to the bytes that are hashed.
void ofs_actors_hash(archive *archive);

#endif
