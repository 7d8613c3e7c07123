// A scenario's arena and archetypes.
#ifndef OFS_HARNESS_ARCHETYPE_TABLE_H
#define OFS_HARNESS_ARCHETYPE_TABLE_H

#include "scenario/loader.h"

// An archetype of the file, with all that it inherits but its clips. The texts are the document's.
typedef struct archetype_entry {
    const cJSON *source;
    const struct archetype_entry *base; // Or NULL.
    size_t depth;                       // 1 if it extends none; 0 until it has been read.
    bool is_being_read;
    bool is_extended;
    bool is_in_world; // One that is only a base for others may lack too much for that.
    bool has_clips, has_special;
    ofs_archetype_def def;
    ofs_attack_def normal, special;
} archetype_entry;

typedef struct archetype_table {
    name_set teams, archetype_entry_names;
    VECTOR_OF(archetype_entry) entries;
} archetype_table;

// Reads "arena" and "archetypes" into the world.
void ofs_read_archetype_table(loader *loader);
void ofs_free_archetype_table(ofs_scenario *scenario);

// The name of an archetype that the world has; or a fault.
const char *ofs_read_archetype_name(loader *loader, const cJSON *item);

// Changes what the object has keys for.
void ofs_read_attack(const document *document, const cJSON *object, ofs_attack_def *def);

// The number of one of the words, which end with NULL. The fallback is for a key that is left out.
unsigned ofs_read_choice(const document *document, const cJSON *object, const char *key, const char *const *words,
                         unsigned fallback);

#endif
