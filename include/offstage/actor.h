// Actors: nodes that steer, pick enemies, strike, are hurt and die.
#ifndef OFFSTAGE_ACTOR_H
#define OFFSTAGE_ACTOR_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

OFS_END_DECLS

#endif
