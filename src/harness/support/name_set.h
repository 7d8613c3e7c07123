// Numbers distinct names in the order of their arrival, and finds them by hash.
#ifndef OFS_HARNESS_NAME_SET_H
#define OFS_HARNESS_NAME_SET_H

#include "support/words.h"

// Starts as all zeros. It does not own the names.
typedef struct name_set {
    VECTOR_OF(const char *) names;
    uint32_t *slots; // A name's number plus one, or 0.
    size_t slot_count;
} name_set;

// The name's number, or NOT_FOUND.
size_t ofs_name_set_find(const name_set *set, const char *name);

// The name must be new. False when memory runs out.
bool ofs_name_set_add(name_set *set, const char *name);

vocabulary ofs_name_set_words(const name_set *set, const char *noun);

void ofs_name_set_free(name_set *set);

#endif
