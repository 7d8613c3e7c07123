// A hash table of distinct names, which are numbered in the order in which they were added.
#ifndef OFS_HARNESS_NAME_SET_H
#define OFS_HARNESS_NAME_SET_H

#include "../../core/base/names.h"
#include "support/words.h"

// Starts as all zeros. It does not own the names.
typedef struct name_set {
    VECTOR_OF(const char *) names;
    name_table numbers; // Each plus one.
} name_set;

// The name's number, or NOT_FOUND.
size_t ofs_name_set_find(const name_set *set, const char *name);

// The name must be new. False when memory runs out.
bool ofs_name_set_add(name_set *set, const char *name);

// The same for a name that may be there already.
bool ofs_name_set_include(name_set *set, const char *name);

vocabulary ofs_name_set_words(const name_set *set, const char *noun);

void ofs_name_set_free(name_set *set);

// A set that keeps copies of its names. Starts as all zeros.
typedef struct shared_names {
    name_set set;
} shared_names;

// The name's number. A new name is copied and added first. NOT_FOUND, with a fault, when memory runs out.
size_t ofs_share_name(shared_names *names, const char *name, fault *fault);

// The set's copy of the name. NULL for NULL, and after a fault.
const char *ofs_lasting_name(shared_names *names, const char *name, fault *fault);

void ofs_shared_names_free(shared_names *names);

#endif
