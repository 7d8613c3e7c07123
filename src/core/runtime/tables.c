#include "runtime/tables.h"

#include "runtime/world.h"

static numbered_ref *entry_for(const archive_tables *tables, pool_ref ref) {
    for (uint32_t i = (uint32_t)(ref * 0x9E3779B97F4A7C15U >> 32);; i++) {
        numbered_ref *entry = &tables->numbers[i & (tables->capacity - 1)];
        if (!entry->ref || entry->ref == ref) {
            return entry;
        }
    }
}

static bool grow_numbers(archive_tables *tables, const ofs_world *world) {
    const archive_tables old = *tables;
    size_t capacity = old.capacity ? 4 * (size_t)old.capacity : 256;
    while (capacity < world->action_load * 8 && capacity < UINT16_MAX) {
        capacity *= 2; // A good guess spares most of the growing.
    }
    numbered_ref *numbers = capacity <= UINT32_MAX / sizeof *numbers
                                ? ofs_allocate(&world->def.allocator, capacity * sizeof *numbers)
                                : NULL;
    if (!numbers) {
        return false;
    }
    tables->numbers = memset(numbers, 0, capacity * sizeof *numbers);
    tables->capacity = (uint32_t)capacity;
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.numbers[i].ref) {
            *entry_for(tables, old.numbers[i].ref) = old.numbers[i];
        }
    }
    ofs_release(&world->def.allocator, old.numbers, old.capacity * sizeof *numbers);
    return true;
}

bool ofs_number_record(archive *archive, index_array *list, pool_ref ref) {
    archive_tables *tables = archive->tables;
    if (archive->loading) {
        return ofs_archive_allocated(archive, ARRAY_PUSH(&archive->world->def.allocator, *list, ref));
    }
    if (tables->numbered >= tables->capacity / 2 &&
        !ofs_archive_allocated(archive, grow_numbers(tables, archive->world))) {
        return false;
    }
    tables->numbered++;
    *entry_for(tables, ref) = (numbered_ref){ref, ++list->count};
    return true;
}

uint32_t ofs_number_of(const archive *archive, pool_ref ref) {
    return archive->tables->numbered ? entry_for(archive->tables, ref)->number : 0;
}

bool ofs_archive_known(archive *archive, const index_array *list, pool_ref *ref) {
    uint32_t number = archive->loading ? 0 : ofs_number_of(archive, *ref);
    archive_u32(archive, &number);
    if (archive->loading) {
        *ref = archive_check(archive, number <= list->count, "a reference") && number ? list->items[number - 1] : 0;
    }
    return number || archive->status;
}

void ofs_free_tables(archive_tables *tables, const ofs_allocator *allocator) {
    ARRAY_FREE(allocator, tables->programs);
    ARRAY_FREE(allocator, tables->runs);
    ARRAY_FREE(allocator, tables->leaves);
    ARRAY_FREE(allocator, tables->user_functions);
    ofs_release(allocator, tables->numbers, tables->capacity * sizeof *tables->numbers);
}
