#include "support/name_set.h"

#include <stdlib.h>

// The slot that has the name, or the empty one where it belongs.
static uint32_t *slot_of(const name_set *set, const char *name) {
    uint64_t hash = 0;
    for (const char *at = name; *at; at++) {
        hash = (hash ^ (hash >> 29) ^ (unsigned char)*at) * 0x9E3779B97F4A7C15U;
    }
    for (size_t at = (size_t)(hash >> 32);; at++) {
        uint32_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (!*slot || strcmp(set->names.items[*slot - 1], name) == 0) {
            return slot;
        }
    }
}

size_t ofs_name_set_find(const name_set *set, const char *name) {
    uint32_t entry = set->slots ? *slot_of(set, name) : 0;
    return entry ? entry - 1 : NOT_FOUND;
}

static bool grow_slots(name_set *set) {
    size_t slot_count = set->slots ? 4 * set->slot_count : 16;
    uint32_t *slots = calloc(slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(set->slots);
    set->slots = slots;
    set->slot_count = slot_count;
    for (size_t i = 0; i < set->names.count; i++) {
        *slot_of(set, set->names.items[i]) = (uint32_t)i + 1;
    }
    return true;
}

bool ofs_name_set_add(name_set *set, const char *name) {
    if ((2 * set->names.count >= set->slot_count && !grow_slots(set)) || !VECTOR_ADD(set->names, name)) {
        return false;
    }
    *slot_of(set, name) = (uint32_t)set->names.count;
    return true;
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
    free(set->slots);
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
