// A snapshot as a whole: its header, its sections and its checksum. docs/determinism.md describes the header.
//
// Each layer saves and loads its own section, with one function. Only what cannot be derived is stored. Loading builds
// the rest as the running world would, and checks all that memory safety rests on, because a forged snapshot has a
// correct checksum too. Any change to these bytes needs a new version: of the system, or else of the whole format.
#include <offstage/snapshot.h>

#include "action/saving.h"
#include "director/saving.h"
#include "director/state.h"
#include "world/parts.h"

static const char signature[8] = {'O', 'F', 'S', 'S', 'N', 'A', 'P', '\n'};

enum {
    SNAPSHOT_VERSION = 2,
    LENGTH_AT = 12,
    HEADER_SIZE = 40,
    CHECKSUM_SIZE = 8,
};

const char *ofs_snapshot_read(const void *snapshot, size_t size, ofs_snapshot_info *info, size_t info_size) {
    const uint8_t *bytes = snapshot;
    if (!bytes || !size || memcmp(bytes, signature, size < sizeof signature ? size : sizeof signature) != 0) {
        return "this is not a snapshot";
    }
    if (size < HEADER_SIZE + CHECKSUM_SIZE || size < get_little_endian(bytes + LENGTH_AT, 4)) {
        return "the snapshot is cut short";
    }
    if (get_little_endian(bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE) != ofs_checksum(bytes, size - CHECKSUM_SIZE)) {
        return "the snapshot is damaged: its checksum is wrong";
    }
    ofs_snapshot_info whole = {
        .version = (uint32_t)get_little_endian(bytes + 8, 4),
        .tick = get_little_endian(bytes + 16, 8),
        .fps = lanes_from_bits(get_little_endian(bytes + 24, 8)),
        .profile = (ofs_profile)get_little_endian(bytes + 32, 4),
        .host_size = (size_t)get_little_endian(bytes + 36, 4),
        .host = bytes + HEADER_SIZE,
    };
    if (whole.version > SNAPSHOT_VERSION) {
        return "the snapshot is from a later release of Offstage";
    }
    if (!whole.version || size != get_little_endian(bytes + LENGTH_AT, 4) || !ofs_profile_rules(whole.profile) ||
        whole.host_size > size - HEADER_SIZE - CHECKSUM_SIZE) {
        return "the snapshot is damaged: its header is not as Offstage writes it";
    }
    ofs_copy_struct(info, info_size, &whole, sizeof whole);
    return NULL;
}

static void archive_settings(archive *archive, ofs_world_def *def, uint32_t *salt) {
    archive_float(archive, &def->width);
    archive_float(archive, &def->height);
    archive_u64(archive, &def->seed);
    archive_u64(archive, &def->work_limit);
    archive_u32(archive, salt);
    if (archive->version >= 2) {
        archive_bool(archive, &def->lenient);
    }
}

static void archive_clock(archive *archive) {
    ofs_world *world = archive->world;
    double time_scale = world->time_scale;
    bool paused = world->director->paused;
    archive_u64(archive, &world->grid_tick);
    archive_within(archive, &world->grid_flicks, 0, FLICKS_LAST);
    archive_double(archive, &time_scale);
    archive_bool(archive, &paused);
    archive_bool(archive, &world->started);
    archive_u64(archive, &world->random.state);
    if (!archive->loading) {
        return;
    }
    double flicks = flicks_of_steps(world, world->tick - world->grid_tick);
    bool ok = world->grid_tick <= world->tick && world->tick < FLICKS_NEVER &&
              flicks <= (double)(FLICKS_LAST - world->grid_flicks);
    if (archive_check(archive, ok && !ofs_check_pace(world, time_scale, "the time scale"), "the clock")) {
        world->flicks = world->grid_flicks + (int64_t)flicks;
        world->runner->set_pace(world, time_scale, paused);
    }
}

// Each system's section begins with its version, which is 0 if the world lacks the system. Format 1 has no clips, and
// no version before the runner's section.
static void archive_system(archive *archive, system_slot slot) {
    ofs_world *world = archive->world;
    const system_class *system = ofs_system_for(world, slot);
    unsigned version = slot == SYSTEM_RUNNER;
    if (archive->version >= 2 || slot == SYSTEM_ACTORS) {
        version = (unsigned)archive_bits(archive, world->systems[slot] ? system->version : 0, 1);
    }
    if (version > system->version && !archive->status) {
        ofs_refuse(world, OFS_ERROR_FORMAT, "the snapshot is from a later release of Offstage");
        ofs_archive_fail(archive);
    }
    archive_check(archive, version || slot != SYSTEM_RUNNER, "the runner");
    if (version && !archive->status && ofs_archive_allocated(archive, world->systems[slot] || system->create(world))) {
        archive->system_version = version;
        system->archive(archive);
    }
}

static void archive_sections(archive *archive) {
    static void (*const layers[])(struct archive *) = {
        archive_clock,       ofs_archive_user_functions, ofs_archive_frames,         ofs_archive_nodes,
        ofs_archive_updates, ofs_archive_director,       ofs_archive_action_handles,
    };
    for (size_t i = 0; i < COUNT_OF(layers) + SYSTEM_COUNT && !archive->status; i++) {
        if (i < COUNT_OF(layers)) {
            layers[i](archive);
        } else {
            archive_system(archive, (system_slot)(i - COUNT_OF(layers)));
        }
        if (archive->world->halted) {
            ofs_archive_fail(archive);
        }
    }
}

static ofs_status refuse_inside_callback(ofs_world *world) {
    return ofs_refuse(world, OFS_ERROR_STATE, "a world cannot be saved or restored from inside a callback");
}

static void write_snapshot(archive *archive, const void *host, size_t host_size) {
    ofs_world *world = archive->world;
    ofs_archive_bytes(archive, signature, sizeof signature);
    archive->version = SNAPSHOT_VERSION;
    archive_u32(archive, &archive->version);
    archive_bits(archive, 0, 4);
    archive_u64(archive, &world->tick);
    archive_double(archive, &world->def.fps);
    archive_bits(archive, world->def.profile, 4);
    archive_bits(archive, host_size, 4);
    ofs_archive_bytes(archive, host, host_size);
    archive_settings(archive, &world->def, &world->salt);
    archive_sections(archive);
    archive_bits(archive, 0, CHECKSUM_SIZE);
    if (!archive->status) {
        byte_array *buffer = archive->buffer;
        buffer->count = (uint32_t)(archive->at - buffer->items);
        archive->at = buffer->items + LENGTH_AT;
        archive_u32(archive, &buffer->count);
        archive->at = buffer->items + buffer->count - CHECKSUM_SIZE;
        archive_bits(archive, ofs_checksum(buffer->items, buffer->count - CHECKSUM_SIZE), CHECKSUM_SIZE);
    }
}

ofs_status ofs_world_save(ofs_world *world, const void *host, size_t host_size, const void **snapshot, size_t *size) {
    if (world_status(world)) {
        return world_status(world);
    }
    if (!snapshot || !size || (host_size && !host)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the place for the result, or the host's bytes, are NULL");
    }
    if (world->callback_depth) {
        return refuse_inside_callback(world);
    }
    byte_array *buffer = &world->lasting.snapshot;
    if (!ARRAY_RESERVE(&world->def.allocator, *buffer, 4096)) {
        return ofs_refuse_for_memory(world);
    }
    for (node_id id = 1; id < world->nodes->count && world->values_lag; id++) {
        node_refresh(world, id);
    }
    archive_tables tables = {0};
    archive archive = {world, .at = buffer->items, .end = buffer->items + buffer->capacity, .buffer = buffer,
                       .tables = &tables};
    write_snapshot(&archive, host, host_size);
    ofs_free_tables(&tables, &world->def.allocator);
    *snapshot = archive.status ? NULL : buffer->items;
    *size = archive.status ? 0 : buffer->count;
    return archive.status;
}

// Into a world that has only what a restore carries over.
static void load_world(archive *archive, const ofs_world_def *def, uint64_t tick, uint32_t salt) {
    ofs_world *world = archive->world;
    if (ofs_archive_allocated(archive, ofs_init_world_contents(world, def))) {
        world->tick = tick;
        world->salt = salt;
        archive_sections(archive);
    }
    const index_array *programs = &archive->tables->programs;
    if (archive_check(archive, archive->at == archive->end, "its length")) {
        for (uint32_t i = 0; i < programs->count; i++) {
            action_release(world, programs->items[i]);
        }
    }
}

// The new state is built where the world stands, as it points to itself, while the old one waits aside.
static ofs_status replace_world(archive *archive, const ofs_world_def *def, uint64_t tick, uint32_t salt) {
    ofs_world *world = archive->world;
    ofs_world old = *world;
    *world = (ofs_world){.lasting = old.lasting, .registry = old.registry};
    load_world(archive, def, tick, salt);
    if (!archive->status) {
        ofs_release_arguments(world, &old.arguments);
        ofs_free_world_contents(&old);
        return OFS_OK;
    }
    old.lasting = world->lasting;
    old.error = world->error;
    ofs_free_world_contents(world);
    *world = old;
    return archive->status;
}

ofs_status ofs_world_restore(ofs_world *world, const void *snapshot, size_t size) {
    if (!world) {
        return OFS_ERROR_ARGUMENT;
    }
    if (world->callback_depth) {
        return refuse_inside_callback(world);
    }
    // A world that has halted notes no other cause, but the caller needs this one.
    const ofs_status halted = world->halted;
    world->halted = OFS_OK;
    ofs_snapshot_info info;
    const char *problem = ofs_snapshot_read(snapshot, size, &info, sizeof info);
    ofs_status status = problem ? ofs_refuse(world, OFS_ERROR_FORMAT, "%s", problem) : OFS_OK;
    if (!problem) {
        archive_tables tables = {0};
        archive archive = {world,
                           .loading = true,
                           .version = info.version,
                           .at = (uint8_t *)info.host + info.host_size,
                           .end = (uint8_t *)snapshot + size - CHECKSUM_SIZE,
                           .tables = &tables};
        ofs_world_def def = world->def;
        def.profile = info.profile;
        def.fps = info.fps;
        def.lenient = false;
        uint32_t salt = 0;
        archive_settings(&archive, &def, &salt);
        def.handle_salt = salt;
        status = archive_check(&archive, !ofs_world_def_problem(&def), "its header")
                     ? replace_world(&archive, &def, info.tick, salt)
                     : archive.status;
        ofs_free_tables(&tables, &world->def.allocator);
    }
    world->halted = status ? halted : OFS_OK;
    return status;
}
