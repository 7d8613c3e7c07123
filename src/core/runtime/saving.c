// In a snapshot: the registered functions, which it knows by name.
#include "runtime/tables.h"

static uint32_t find_saved(const registry *registry, const saved_user_function *saved) {
    for (uint32_t number = 1; saved->internal && number <= registry->user_functions.count; number++) {
        const user_function *entry = user_function_at(registry, number);
        if (entry->internal && entry->kind == saved->kind && strcmp(entry->name, saved->name) == 0) {
            return number;
        }
    }
    uint32_t number = saved->internal ? 0 : ofs_names_find(&registry->names, saved->kind, saved->name);
    return number && user_function_at(registry, number)->property == saved->property ? number : 0;
}

void ofs_archive_user_functions(archive *archive) {
    const registry *registry = &archive->world->registry;
    uint32_t count = registry->user_functions.count;
    ofs_archive_count(archive, &count, 8);
    for (uint32_t number = 1; number <= count; number++) {
        const user_function entry = archive->loading ? (user_function){0} : *user_function_at(registry, number);
        saved_user_function saved = {.internal = entry.internal};
        saved.name = ofs_archive_passing_text(archive, entry.name);
        saved.kind = (uint8_t)archive_choice(archive, entry.kind, USER_FUNCTION_ACTION + 1, "a callback");
        saved.property = (uint8_t)archive_choice(archive, entry.property, OFS_PROPERTY_PERCENT + 1, "a callback");
        archive_bool(archive, &saved.internal);
        if (archive->loading && archive_check(archive, saved.name, "a callback")) {
            saved.number = find_saved(registry, &saved);
            ofs_archive_allocated(archive,
                                  ARRAY_PUSH(&archive->world->def.allocator, archive->tables->user_functions, saved));
        }
    }
}

void ofs_archive_user_function(archive *archive, uint32_t *number, user_function_kind kind) {
    if (archive->hasher) {
        ofs_archive_passing_text(archive, *number ? user_function_at(&archive->world->registry, *number)->name : NULL);
        return;
    }
    archive_u32(archive, number);
    if (!archive->loading || !*number) {
        return;
    }
    const archive_tables *tables = archive->tables;
    const saved_user_function *saved =
        *number <= tables->user_functions.count ? &tables->user_functions.items[*number - 1] : NULL;
    *number = 0;
    if (!saved || saved->kind != kind) {
        archive_check(archive, false, "a callback");
    } else if (!(*number = saved->number)) {
        ofs_refuse(archive->world, OFS_ERROR_NAME, "the snapshot needs the %s \"%s\", which is not registered%s",
                   ofs_user_function_noun(kind), saved->name,
                   kind == USER_FUNCTION_LEAF ? " for the same property" : "");
        ofs_archive_fail(archive);
    }
}

void ofs_archive_callback(archive *archive, uint32_t *number) {
    ofs_archive_user_function(archive, number, USER_FUNCTION_CALLBACK);
}

const char *ofs_archive_timer_name(archive *archive, node_id id, const char *name) {
    name = ofs_archive_passing_text(archive, name);
    bool ok = name && !(archive->loading && ofs_names_find(&archive->world->timers, id, name));
    return archive_check(archive, ok, "a timer") ? name : NULL;
}
