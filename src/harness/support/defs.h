// The option structs of the public API, which start with their size.
#ifndef OFS_HARNESS_DEFS_H
#define OFS_HARNESS_DEFS_H

#include "../../core/base/defs.h"
#include "support/fault.h"

#include <stdbool.h>
#include <string.h>

static inline void init_def(void *def, size_t size, const void *defaults, size_t defaults_size) {
    ofs_copy_struct(def, size, defaults, defaults_size);
}

static inline bool refuse_def(const void *given, size_t size, const char *init, fault *fault) {
    return !given ||
           ofs_fault(fault, OFS_ERROR_ARGUMENT,
                     "the def's size is %zu, and this release knows sizes up to %zu: give %s() the struct's own size",
                     *(const size_t *)given, size, init);
}

// Fills `*copy` from the caller's def, with the defaults of `init` for the fields that an older, smaller one lacks, or
// for all if it is NULL. False, with a fault, for a size that no def has had.
#define TAKE_DEF(copy, given, init, fault)                                                                             \
    (ACCEPT_DEF(copy, given, init) || refuse_def(given, sizeof *(copy), #init, fault))

#endif
