// A host that makes whatever calls a string of bytes tells it to, from inside callbacks too, and keeps stale handles.
#ifndef TESTS_PUPPET_H
#define TESTS_PUPPET_H

#include "fuzz.h"

#include <offstage/offstage.h>

enum {
    PUPPET_NODES = 8,
    PUPPET_ACTIONS = 8,
};

typedef struct puppet {
    ofs_world *world;
    const uint8_t *at, *end; // Past the end every byte is 0.
    ofs_node nodes[PUPPET_NODES];
    ofs_action actions[PUPPET_ACTIONS];
    size_t live_bytes;
} puppet;

// The world has a cap on its memory and a low work limit, some callbacks, and a scene with a few nodes.
void puppet_open(puppet *p, ofs_profile profile, const uint8_t *script, size_t size);
void puppet_close(puppet *p);

// Makes one call.
void puppet_act(puppet *p);
void puppet_act_on_actors(puppet *p);

// Insists that a snapshot of the world restores to the same hash and the same snapshot.
void puppet_check_snapshot(puppet *p);

static inline unsigned next_byte(puppet *p) {
    return p->at < p->end ? *p->at++ : 0;
}

#define PICK(p, array) ((array)[next_byte(p) % COUNT_OF(array)])

// Mostly an ordinary number, and at times an extreme one, or one that is not finite.
double next_number(puppet *p);
float next_float(puppet *p);
const char *next_name(puppet *p);

#endif
