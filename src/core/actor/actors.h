// The system of actors. A world gets it with its first team or archetype.
#ifndef OFS_ACTOR_ACTORS_H
#define OFS_ACTOR_ACTORS_H

#include "runtime/system.h"

const system_class *ofs_actor_system(void);

#endif
