// The option structs of the public API, which start with their size.
#ifndef OFS_HARNESS_DEFS_H
#define OFS_HARNESS_DEFS_H

#include <string.h>

static inline void init_def(void *def, size_t size, const void *defaults, size_t defaults_size) {
    if (def) {
        memcpy(def, defaults, size < defaults_size ? size : defaults_size);
    }
}

#define IS_INITIALISED(def) ((def) && (def)->size == sizeof *(def))

#endif
