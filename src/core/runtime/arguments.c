#include "runtime/arguments.h"

#include "runtime/world.h"

static uint32_t home_of(const argument_table *table, uint32_t function, uint64_t argument) {
    return (uint32_t)(((argument ^ argument >> 32) + function) * 0x9E3779B97F4A7C15U >> 32) & (table->capacity - 1);
}

// The argument's entry, or the vacant one where it would go. The table must have some capacity.
static argument_count *place_of(const argument_table *table, uint32_t function, uint64_t argument) {
    for (uint32_t i = home_of(table, function, argument);; i = (i + 1) & (table->capacity - 1)) {
        argument_count *entry = &table->entries[i];
        if (!entry->function || (entry->function == function && entry->argument == argument)) {
            return entry;
        }
    }
}

static bool grow(argument_table *table, const ofs_allocator *allocator) {
    argument_table larger = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : 16};
    size_t size = larger.capacity * sizeof(argument_count);
    if (!(larger.entries = ofs_allocate(allocator, size))) {
        return false;
    }
    memset(larger.entries, 0, size);
    for (uint32_t i = 0; i < table->capacity; i++) {
        const argument_count *entry = &table->entries[i];
        if (entry->function) {
            *place_of(&larger, entry->function, entry->argument) = *entry;
        }
    }
    ofs_release(allocator, table->entries, table->capacity * sizeof(argument_count));
    *table = larger;
    return true;
}

// Later entries move back, so that no search stops at the gap.
static void remove_entry(argument_table *table, argument_count *entry) {
    uint32_t mask = table->capacity - 1;
    uint32_t gap = (uint32_t)(entry - table->entries);
    for (uint32_t i = (gap + 1) & mask; table->entries[i].function; i = (i + 1) & mask) {
        uint32_t home = home_of(table, table->entries[i].function, table->entries[i].argument);
        if (((i - home) & mask) >= ((i - gap) & mask)) {
            table->entries[gap] = table->entries[i];
            gap = i;
        }
    }
    table->entries[gap] = (argument_count){0};
    table->count--;
}

static bool is_counted(const ofs_world *world, uint32_t function) {
    return function && user_function_at(&world->registry, function)->release;
}

static void tell_host(const ofs_world *world, uint32_t function, uint64_t argument) {
    const user_function *entry = user_function_at(&world->registry, function);
    entry->release(argument, entry->context);
}

bool ofs_argument_is_in_use(const ofs_world *world, uint32_t function, uint64_t argument) {
    return world->arguments.count && place_of(&world->arguments, function, argument)->function;
}

void ofs_retain_argument(ofs_world *world, uint32_t function, uint64_t argument) {
    argument_table *table = &world->arguments;
    if (!is_counted(world, function)) {
        return;
    }
    if (table->count >= table->capacity / 2 && !ofs_argument_is_in_use(world, function, argument) &&
        !grow(table, &world->def.allocator)) {
        ofs_halt_for_memory(world);
        return;
    }
    argument_count *entry = place_of(table, function, argument);
    table->count += !entry->function;
    *entry = (argument_count){argument, function, entry->uses + 1};
}

void ofs_release_argument(ofs_world *world, uint32_t function, uint64_t argument) {
    if (!world->arguments.count || !is_counted(world, function)) {
        return;
    }
    argument_count *entry = place_of(&world->arguments, function, argument);
    if (entry->function && --entry->uses == 0) {
        remove_entry(&world->arguments, entry);
        tell_host(world, function, argument);
    }
}

void ofs_offer_argument(const ofs_world *world, uint32_t function, uint64_t argument) {
    if (is_counted(world, function) && !ofs_argument_is_in_use(world, function, argument)) {
        tell_host(world, function, argument);
    }
}

void ofs_release_arguments(const ofs_world *world, const argument_table *table) {
    for (uint32_t i = 0; i < table->capacity; i++) {
        const argument_count *entry = &table->entries[i];
        if (entry->function &&
            (table == &world->arguments || !ofs_argument_is_in_use(world, entry->function, entry->argument))) {
            tell_host(world, entry->function, entry->argument);
        }
    }
}
