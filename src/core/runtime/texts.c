#include "runtime/texts.h"

#include "runtime/world.h"

const char *ofs_keep_text(ofs_world *world, const char *text) {
    text_pool *pool = &world->lasting.texts;
    const ofs_allocator *allocator = &world->def.allocator;
    uint32_t number = ofs_names_find(&pool->numbers, 0, text);
    if (number) {
        return pool->texts.items[number - 1];
    }
    size_t size = strlen(text) + 1;
    char *copy = ARRAY_RESERVE(allocator, pool->texts, pool->texts.count + 1U) ? ofs_allocate(allocator, size) : NULL;
    if (!copy || !ofs_names_put(&pool->numbers, allocator, 0, memcpy(copy, text, size), pool->texts.count + 1)) {
        ofs_release(allocator, copy, size);
        return NULL;
    }
    return pool->texts.items[pool->texts.count++] = copy;
}

void ofs_free_texts(ofs_world *world) {
    text_pool *pool = &world->lasting.texts;
    for (uint32_t i = 0; i < pool->texts.count; i++) {
        ofs_release(&world->def.allocator, pool->texts.items[i], strlen(pool->texts.items[i]) + 1);
    }
    ARRAY_FREE(&world->def.allocator, pool->texts);
    ofs_names_destroy(&pool->numbers, &world->def.allocator);
}
