// A host that makes whatever calls a string of bytes tells it to, from inside callbacks too, and keeps stale handles.
#ifndef TESTS_API_DRIVER_H
#define TESTS_API_DRIVER_H

#include "fuzz.h"

#include <offstage/offstage.h>

enum {
    API_DRIVER_NODES = 8,
    API_DRIVER_ACTIONS = 8,
};

typedef struct api_driver {
    ofs_world *world;
    const uint8_t *at, *end; // Past the end every byte is 0.
    ofs_node nodes[API_DRIVER_NODES];
    ofs_action actions[API_DRIVER_ACTIONS];
    size_t live_bytes;
} api_driver;

// The world has a cap on its memory and a low work limit, some callbacks, and a scene with a few nodes.
void api_driver_open(api_driver *p, ofs_profile profile, const uint8_t *script, size_t size);
void api_driver_close(api_driver *p);

// Makes one call.
void api_driver_act(api_driver *p);
void api_driver_act_on_actors(api_driver *p);

// Insists that a snapshot of the world restores to the same hash and the same snapshot.
void api_driver_check_snapshot(api_driver *p);

static inline unsigned next_byte(api_driver *p) {
    return p->at < p->end ? *p->at++ : 0;
}

#define PICK(p, array) ((array)[next_byte(p) % COUNT_OF(array)])

// Mostly an ordinary number, and at times an extreme one, or one that is not finite.
double next_number(api_driver *p);
float next_float(api_driver *p);
const char *next_name(api_driver *p);

#endif
