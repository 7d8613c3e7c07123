#include "support/name_set.h"

#include <stdlib.h>

static const ofs_allocator plain_allocator = {0};

size_t ofs_name_set_find(const name_set *set, const char *name) {
    uint32_t entry = ofs_names_find(&set->numbers, 0, name);
    return entry ? entry - 1 : NOT_FOUND;
}

bool ofs_name_set_add(name_set *set, const char *name) {
    return VECTOR_ROOM(set->names, 1) &&
           ofs_names_put(&set->numbers, &plain_allocator, 0, name, (uint32_t)set->names.count + 1) &&
           VECTOR_ADD(set->names, name);
}

bool ofs_name_set_include(name_set *set, const char *name) {
    return ofs_name_set_find(set, name) != NOT_FOUND || ofs_name_set_add(set, name);
}

static const char *name_at(const void *source, size_t index) {
    const name_set *set = source;
    return index < set->names.count ? set->names.items[index] : NULL;
}

vocabulary ofs_name_set_words(const name_set *set, const char *noun) {
    return (vocabulary){.noun = noun, .word = name_at, .source = set};
}

void ofs_name_set_free(name_set *set) {
    free((void *)set->names.items);
    ofs_names_destroy(&set->numbers, &plain_allocator);
}

size_t ofs_share_name(shared_names *names, const char *name, fault *fault) {
    size_t number = ofs_name_set_find(&names->set, name);
    if (number != NOT_FOUND) {
        return number;
    }
    char *copy = strdup(name);
    if (!copy || !ofs_name_set_add(&names->set, copy)) {
        free(copy);
        ofs_fault_of_memory(fault);
        return NOT_FOUND;
    }
    return names->set.names.count - 1;
}

const char *ofs_lasting_name(shared_names *names, const char *name, fault *fault) {
    size_t number = name ? ofs_share_name(names, name, fault) : NOT_FOUND;
    return number == NOT_FOUND ? NULL : names->set.names.items[number];
}

void ofs_shared_names_free(shared_names *names) {
    for (size_t i = 0; i < names->set.names.count; i++) {
        free((void *)names->set.names.items[i]);
    }
    ofs_name_set_free(&names->set);
}
