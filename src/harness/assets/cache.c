#include "assets/cache.h"

#include "support/defs.h"

#include <offstage/world.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SPARE_FILES = 4096, // How many unused files are kept before they are swept.
};

void ofs_texture_cache_def_init(ofs_texture_cache_def *def, size_t size) {
    const ofs_texture_cache_def defaults = {.size = size, .workers = OFS_DEFAULT_TEXTURE_WORKERS};
    init_def(def, size, &defaults, sizeof defaults);
}

static ofs_texture_cache *make_cache(ofs_world *world, const ofs_texture_cache_def *def) {
    const char *folder = def->folder ? def->folder : "";
    size_t folder_size = strlen(folder) + 1;
    ofs_texture_cache *cache = malloc(sizeof *cache + folder_size);
    if (!cache) {
        return NULL;
    }
    *cache = (ofs_texture_cache){.world = world, .def = *def, .content_scale = 1, .sweep_at = SPARE_FILES};
    cache->source = (file_source){memcpy(cache + 1, folder, folder_size), def->read, def->read_context};
    cache->workers = ofs_workers_create(&cache->source, def->workers);
    if (!cache->workers) {
        free(cache);
        return NULL;
    }
    return cache;
}

ofs_status ofs_texture_cache_create(ofs_world *world, const ofs_texture_cache_def *def, ofs_texture_cache **cache,
                                    char *message, size_t message_size) {
    ofs_texture_cache_def options;
    fault fault = {0};
    bool accepted = TAKE_DEF(&options, def, ofs_texture_cache_def_init, &fault);
    if (cache) {
        *cache = NULL;
    }
    if (!world || !cache || !accepted) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT,
                  "a texture cache needs a world, a place, and any def from ofs_texture_cache_def_init()");
    } else if (options.workers > OFS_MAX_TEXTURE_WORKERS) {
        ofs_fault(&fault, OFS_ERROR_ARGUMENT, "a texture cache can have at most %d workers", OFS_MAX_TEXTURE_WORKERS);
    } else if (!(*cache = make_cache(world, &options))) {
        ofs_fault_of_memory(&fault);
    }
    return ofs_fault_deliver(&fault, message, message_size);
}

ofs_status ofs_cache_refuse(ofs_texture_cache *cache, ofs_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (cache) {
        (void)vsnprintf(cache->error, sizeof cache->error, format, values);
    }
    va_end(values);
    return status;
}

const char *ofs_texture_cache_error(const ofs_texture_cache *cache) {
    return cache ? cache->error : "the cache is NULL";
}

static void free_file(ofs_texture_cache *cache, texture_file *file) {
    ofs_job_drop(cache->workers, file->job);
    free(file);
}

ofs_status ofs_texture_cache_destroy(ofs_texture_cache *cache) {
    if (!cache) {
        return OFS_OK;
    }
    if (cache->answering) {
        return ofs_cache_refuse(cache, OFS_ERROR_STATE, "a cache cannot be destroyed inside its callback");
    }
    for (size_t i = cache->files.count; i-- > 0;) { // The newest first, so that workers start few new jobs.
        free_file(cache, cache->files.items[i]);
    }
    ofs_workers_destroy(cache->workers);
    ofs_name_set_free(&cache->paths);
    free(cache->files.items);
    free(cache->requests.items);
    free(cache->saved.items);
    free(cache);
    return OFS_OK;
}

static bool is_needed(const texture_file *file) {
    return file->cached || file->waiting;
}

void ofs_cache_sweep(ofs_texture_cache *cache) {
    if (cache->files.count < cache->sweep_at || cache->answering) {
        return;
    }
    name_set needed = {0};
    for (size_t i = 0; i < cache->files.count; i++) {
        if (is_needed(cache->files.items[i]) && !ofs_name_set_add(&needed, cache->files.items[i]->path)) {
            ofs_name_set_free(&needed);
            return;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < cache->files.count; i++) {
        if (is_needed(cache->files.items[i])) {
            cache->files.items[kept++] = cache->files.items[i];
        } else {
            free_file(cache, cache->files.items[i]);
        }
    }
    ofs_name_set_free(&cache->paths);
    cache->paths = needed;
    cache->files.count = kept;
    cache->sweep_at = 2 * kept + SPARE_FILES;
}

static texture_file *known_file(const ofs_texture_cache *cache, const char *path) {
    size_t number = ofs_name_set_find(&cache->paths, path);
    return number == NOT_FOUND ? NULL : cache->files.items[number];
}

texture_file *ofs_cache_file(ofs_texture_cache *cache, const char *path) {
    texture_file *file = known_file(cache, path);
    if (file) {
        return file;
    }
    size_t size = strlen(path) + 1;
    file = calloc(1, sizeof *file + size);
    if (!file) {
        return NULL;
    }
    file->texture = (ofs_texture){.path = memcpy(file->path, path, size), .cause = ""};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
    if (!VECTOR_ROOM(cache->files, 1) || !ofs_name_set_add(&cache->paths, file->path)) {
        free(file);
        return NULL;
    }
    return cache->files.items[cache->files.count++] = file;
}

// The file that is to be loaded, with a job unless it is cached.
static ofs_status open_file(ofs_texture_cache *cache, const char *path, texture_file **file) {
    asset_path tidy;
    if (!cache || !ofs_tidy_path(&tidy, NULL, path)) {
        ofs_cache_refuse(cache, OFS_ERROR_ARGUMENT, BAD_PATH);
        return OFS_ERROR_ARGUMENT;
    }
    ofs_cache_sweep(cache);
    *file = ofs_cache_file(cache, tidy.text);
    if (!*file || (!(*file)->cached && !give_job(*file))) {
        ofs_cache_refuse(cache, OFS_ERROR_MEMORY, "out of memory");
        return OFS_ERROR_MEMORY;
    }
    return OFS_OK;
}

static void drop_job(ofs_texture_cache *cache, texture_file *file) {
    ofs_job_drop(cache->workers, file->job);
    file->job = NULL;
}

// Then the next load reads the file again, in case it has changed.
static void forget_if_unneeded(ofs_texture_cache *cache, texture_file *file) {
    if (!is_needed(file) && !cache->def.constant_files) {
        drop_job(cache, file);
    }
}

// Caches the file's picture if it is good. A failure's cause points into `copy`, so it outlasts the job.
static ofs_texture complete(ofs_texture_cache *cache, texture_file *file, picture *copy) {
    if (file->cached) {
        return file->texture;
    }
    *copy = give_job(file) ? *ofs_job_finish(cache->workers, file->job)
                           : (picture){.failure = {OFS_ERROR_MEMORY, "out of memory"}};
    if (copy->failure.status == OFS_ERROR_MEMORY) {
        drop_job(cache, file); // The file may be fine, so the next load tries again.
    }
    if (copy->failure.status) {
        return (ofs_texture){.path = file->path, .cause = copy->failure.cause, .status = copy->failure.status};
    }
    file->cached = true;
    return file->texture = (ofs_texture){file->path, "", copy->hash, copy->width, copy->height, OFS_OK};
}

ofs_status ofs_texture_load(ofs_texture_cache *cache, const char *path, const ofs_texture **texture) {
    texture_file *file = NULL;
    ofs_status status = open_file(cache, path, &file);
    if (texture) {
        *texture = status ? NULL : &cache->last_loaded;
    }
    if (status) {
        return status;
    }
    cache->last_loaded = complete(cache, file, &cache->last_picture);
    forget_if_unneeded(cache, file);
    status = cache->last_loaded.status;
    return status ? ofs_cache_refuse(cache, status, "%s: %s", file->path, cache->last_loaded.cause) : OFS_OK;
}

static void answer(ofs_texture_cache *cache, texture_file *file, uint64_t argument) {
    picture copy;
    const ofs_texture texture = complete(cache, file, &copy);
    forget_if_unneeded(cache, file); // Before the callback, which may well try again.
    if (cache->def.answer) {
        cache->answering++;
        cache->def.answer(cache, &texture, argument, cache->def.context);
        cache->answering--;
    }
}

ofs_status ofs_texture_request(ofs_texture_cache *cache, const char *path, uint32_t latency, uint64_t argument,
                               uint64_t *request) {
    uint64_t unwanted;
    request = request ? request : &unwanted;
    *request = 0;
    texture_file *file = NULL;
    ofs_status status = open_file(cache, path, &file);
    if (status) {
        return status;
    }
    if (file->cached && cache->answering >= OFS_MAX_CALLBACK_DEPTH) {
        return ofs_cache_refuse(cache, OFS_ERROR_LIMIT, "the answers for cached textures are nested more than %d deep",
                                OFS_MAX_CALLBACK_DEPTH);
    }
    if (file->cached) {
        answer(cache, file, argument);
        return OFS_OK;
    }
    if (cache->pending >= OFS_MAX_TEXTURE_REQUESTS) {
        return ofs_cache_refuse(cache, OFS_ERROR_LIMIT, "at most %d requests for textures can wait at once",
                                OFS_MAX_TEXTURE_REQUESTS);
    }
    uint64_t due_tick = ofs_world_tick(cache->world) + 1 + latency;
    if (!VECTOR_ADD(cache->requests, ((texture_request){cache->last_request + 1, due_tick, argument, file}))) {
        return ofs_cache_refuse(cache, OFS_ERROR_MEMORY, "out of memory");
    }
    *request = ++cache->last_request;
    cache->pending++;
    file->waiting++;
    ofs_job_start(cache->workers, file->job);
    return OFS_OK;
}

static void remove_finished_requests(ofs_texture_cache *cache) {
    size_t kept = 0;
    for (size_t i = cache->first_pending; i < cache->requests.count; i++) {
        if (cache->requests.items[i].file) {
            cache->requests.items[kept++] = cache->requests.items[i];
        }
    }
    cache->requests.count = kept;
    cache->first_pending = 0;
}

static texture_request take_request(ofs_texture_cache *cache, size_t place) {
    texture_request taken = cache->requests.items[place];
    cache->requests.items[place].file = NULL;
    taken.file->waiting--;
    if (--cache->pending * 2 < cache->requests.count) {
        remove_finished_requests(cache);
    }
    while (cache->pending && !cache->requests.items[cache->first_pending].file) {
        cache->first_pending++;
    }
    return taken;
}

size_t ofs_cache_find_request(const ofs_texture_cache *cache, uint64_t number) {
    size_t low = cache->first_pending;
    size_t high = cache->requests.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (cache->requests.items[middle].number < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool ofs_texture_cancel(ofs_texture_cache *cache, uint64_t request) {
    size_t place = cache ? ofs_cache_find_request(cache, request) : 0;
    if (!cache || place == cache->requests.count || cache->requests.items[place].number != request ||
        !cache->requests.items[place].file) {
        return false;
    }
    forget_if_unneeded(cache, take_request(cache, place).file);
    return true;
}

ofs_status ofs_texture_cache_deliver(ofs_texture_cache *cache) {
    if (!cache || cache->answering) {
        return ofs_cache_refuse(cache, cache ? OFS_ERROR_STATE : OFS_ERROR_ARGUMENT,
                                "a cache cannot deliver inside its callback");
    }
    uint64_t tick = ofs_world_tick(cache->world);
    if (cache->pending && cache->requests.items[cache->first_pending].due_tick <= tick && cache->free_tick <= tick) {
        cache->free_tick = tick + 1;
        texture_request due = take_request(cache, cache->first_pending);
        answer(cache, due.file, due.argument);
    }
    return OFS_OK;
}

size_t ofs_texture_cache_pending(const ofs_texture_cache *cache) {
    return cache ? cache->pending : 0;
}

static texture_file *find_file(const ofs_texture_cache *cache, const char *path) {
    asset_path tidy;
    return cache && ofs_tidy_path(&tidy, NULL, path) ? known_file(cache, tidy.text) : NULL;
}

const ofs_texture *ofs_texture_find(ofs_texture_cache *cache, const char *path) {
    const texture_file *file = find_file(cache, path);
    return file && file->cached ? &file->texture : NULL;
}

bool ofs_texture_unload(ofs_texture_cache *cache, const char *path) {
    texture_file *file = find_file(cache, path);
    if (!file) {
        return false;
    }
    bool was_cached = file->cached;
    file->cached = false;
    forget_if_unneeded(cache, file);
    return was_cached;
}
