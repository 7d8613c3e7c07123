// The names that a world keeps. Each is stored once, and outlives a restore, as the host may keep a pointer to it.
#ifndef OFS_RUNTIME_TEXTS_H
#define OFS_RUNTIME_TEXTS_H

#include "base/memory.h"
#include "base/names.h"

typedef struct text_pool {
    ARRAY_OF(char *) texts;
    name_table numbers; // From 1.
} text_pool;

// A copy that lasts as long as the world; NULL if memory has run out.
const char *ofs_keep_text(ofs_world *world, const char *text);
void ofs_free_texts(ofs_world *world);

#endif
