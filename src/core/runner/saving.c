// In a snapshot: the handles of running actions.
#include "runner/playbacks.h"

void ofs_archive_playback_slots(archive *archive) {
    ofs_world *world = archive->world;
    playback_store *store = world->playbacks;
    for (uint32_t i = 0; archive_more(archive, i < store->slots.count); i++) {
        if (archive->loading &&
            !ofs_archive_allocated(archive, ARRAY_PUSH(&world->def.allocator, store->slots, (playback_slot){0}))) {
            return;
        }
        archive_u32(archive, &store->slots.items[i].generation);
    }
}

pool_ref ofs_archive_run_handle(archive *archive, node_id id, pool_ref record) {
    ofs_world *world = archive->world;
    const ofs_playback handle = record ? run_record_at(world, record)->handle : (ofs_playback){0};
    if (!archive_more(archive, handle.id)) {
        return 0;
    }
    uint32_t place = playback_place(handle);
    archive_u32(archive, &place);
    if (archive->loading) {
        const playback_store *store = world->playbacks;
        if (!archive_check(archive, place < store->slots.count && !store->slots.items[place].record, "a playback") ||
            !ofs_archive_allocated(archive, (record = ofs_fill_playback_slot(world, place, id)))) {
            return 0;
        }
    }
    run_record *self = pool_at(&world->pool, record);
    archive_u64(archive, &self->argument);
    archive_bool(archive, &self->paused);
    archive_within(archive, &self->played, 0, FLICKS_LAST);
    archive_within(archive, &self->since, 0, FLICKS_LAST);
    return record;
}

void ofs_archive_vacant_playbacks(archive *archive) {
    playback_store *store = archive->world->playbacks;
    uint32_t *link = &store->first_vacant;
    for (uint32_t count = 0; archive_u32(archive, link), *link; count++) {
        bool is_vacant = *link <= store->slots.count && !store->slots.items[*link - 1].record;
        if (!archive_check(archive, is_vacant && count < store->slots.count, "a playback")) {
            return;
        }
        link = &store->slots.items[*link - 1].next_vacant;
    }
}
