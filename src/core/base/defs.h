// Structs of the public API that may grow. A caller that was compiled with an earlier release has a smaller one.
#ifndef OFS_BASE_DEFS_H
#define OFS_BASE_DEFS_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

// The size that a struct had when `field` was its last.
#define SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

// Copies between two versions of a struct: as much as both have. `to` may be NULL.
static inline void ofs_copy_struct(void *to, size_t to_size, const void *from, size_t from_size) {
    if (to) {
        memcpy(to, from, to_size < from_size ? to_size : from_size);
    }
}

// The one way to accept a def. `whole` has today's size and the defaults, and gets the fields that `given` has.
// False if `given` is NULL, or has a size that no def has had.
static inline bool overlay_def(void *whole, size_t size, const void *given) {
    size_t given_size = given ? *(const size_t *)given : 0;
    if (given_size < sizeof given_size || given_size > size || given_size % sizeof given_size) {
        return false;
    }
    memcpy(whole, given, given_size);
    memcpy(whole, &size, sizeof size);
    return true;
}

// The same, with the defaults from the def's `init` function.
#define ACCEPT_DEF(whole, given, init) (init(whole, sizeof *(whole)), overlay_def(whole, sizeof *(whole), given))

#endif
