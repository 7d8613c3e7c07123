// Saving and restoring a texture cache. docs/assets.md gives the format.
#include "assets/cache.h"
#include "support/blob.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define TAG "OFSTEXC"

enum {
    VERSION = 1,
    CHECKSUM_SIZE = 8,
};

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const ofs_texture *)a)->path, ((const ofs_texture *)b)->path);
}

// Sorted by path, because the order of `files` depends on earlier rollbacks.
static void put_textures(const ofs_texture_cache *cache, text *bytes) {
    VECTOR_OF(ofs_texture) cached = {0};
    for (size_t i = 0; i < cache->files.count; i++) {
        bytes->failed |= cache->files.items[i]->cached && !VECTOR_ADD(cached, cache->files.items[i]->texture);
    }
    if (cached.count) {
        qsort(cached.items, cached.count, sizeof *cached.items, compare_paths);
    }
    blob_put(bytes, cached.count);
    for (size_t i = 0; i < cached.count; i++) {
        blob_put_text(bytes, cached.items[i].path);
        blob_put(bytes, cached.items[i].width);
        blob_put(bytes, cached.items[i].height);
        blob_put(bytes, cached.items[i].hash);
    }
    free(cached.items);
}

ofs_status ofs_texture_cache_save(ofs_texture_cache *cache, const void **bytes, size_t *size) {
    if (!cache || !bytes || !size) {
        return ofs_cache_refuse(cache, OFS_ERROR_ARGUMENT, "the place for the result is NULL");
    }
    if (cache->answering) {
        return ofs_cache_refuse(cache, OFS_ERROR_STATE, "a cache cannot be saved inside its callback");
    }
    text *saved = &cache->saved;
    text_clear(saved);
    blob_put_text(saved, TAG);
    blob_put(saved, VERSION);
    blob_put(saved, cache->last_request);
    blob_put(saved, cache->free_tick);
    put_textures(cache, saved);
    blob_put(saved, cache->pending);
    for (size_t i = 0; i < cache->requests.count; i++) {
        const texture_request *request = &cache->requests.items[i];
        if (!request->file) {
            continue;
        }
        blob_put_text(saved, request->file->path);
        blob_put(saved, request->number);
        blob_put(saved, request->due_tick);
        blob_put(saved, request->argument);
    }
    blob_put(saved, XXH3_64bits(saved->items, saved->count));
    if (saved->failed) {
        return ofs_cache_refuse(cache, OFS_ERROR_MEMORY, "out of memory");
    }
    *bytes = saved->items;
    *size = saved->count;
    return OFS_OK;
}

// The paths point into the bytes.
typedef struct saved_request {
    const char *path;
    uint64_t number, due_tick, argument;
} saved_request;

typedef struct saved_cache {
    uint64_t last_request, free_tick, texture_count, request_count;
    blob textures, requests; // Each is positioned at its first item.
} saved_cache;

static ofs_texture take_texture(blob *blob) {
    ofs_texture texture = {.path = blob_take_text(blob), .cause = ""};
    texture.width = (uint32_t)blob_take_below(blob, OFS_MAX_TEXTURE_SIDE + 1);
    texture.height = (uint32_t)blob_take_below(blob, OFS_MAX_TEXTURE_SIDE + 1);
    texture.hash = blob_take(blob);
    return texture;
}

static saved_request take_request(blob *blob) {
    saved_request request = {.path = blob_take_text(blob)};
    request.number = blob_take(blob);
    request.due_tick = blob_take(blob);
    request.argument = blob_take(blob);
    return request;
}

static bool is_tidy(const char *path) {
    asset_path tidy;
    return ofs_tidy_path(&tidy, NULL, path) && strcmp(tidy.text, path) == 0;
}

static bool open_saved(span bytes, saved_cache *saved, request_check_fn *check, const void *context) {
    if (!bytes.bytes || bytes.size < CHECKSUM_SIZE) {
        return false;
    }
    blob blob = {.rest = {bytes.bytes, bytes.size - CHECKSUM_SIZE}};
    struct blob checksum = {.rest = {bytes.bytes + blob.rest.size, CHECKSUM_SIZE}};
    blob_require(&blob, blob_take(&checksum) == XXH3_64bits(blob.rest.bytes, blob.rest.size));
    blob_require(&blob, strcmp(blob_take_text(&blob), TAG) == 0 && blob_take(&blob) == VERSION);
    saved->last_request = blob_take_below(&blob, INT64_MAX);
    saved->free_tick = blob_take(&blob);
    saved->texture_count = blob_take(&blob);
    saved->textures = blob;
    const char *last_path = "";
    for (uint64_t i = 0; i < saved->texture_count && !blob.damaged; i++) {
        ofs_texture texture = take_texture(&blob);
        blob_require(&blob,
                     texture.width && texture.height && is_tidy(texture.path) && strcmp(last_path, texture.path) < 0);
        last_path = texture.path;
    }
    saved->request_count = blob_take_below(&blob, OFS_MAX_TEXTURE_REQUESTS + 1);
    saved->requests = blob;
    uint64_t last_number = 0;
    for (uint64_t i = 0; i < saved->request_count && !blob.damaged; i++) {
        saved_request request = take_request(&blob);
        blob_require(&blob, request.number > last_number && request.number <= saved->last_request &&
                                is_tidy(request.path) && (!check || check(context, request.path, request.argument)));
        last_number = request.number;
    }
    return blob_require(&blob, blob.rest.size == 0);
}

bool ofs_is_saved_cache(span bytes, request_check_fn *check, const void *context) {
    saved_cache saved;
    return open_saved(bytes, &saved, check, context);
}

// Does all that can fail, and changes no state.
static bool make_room(ofs_texture_cache *cache, saved_cache saved) {
    bool enough = VECTOR_ROOM(cache->requests, (size_t)saved.request_count);
    for (uint64_t i = 0; i < saved.texture_count && enough; i++) {
        enough = ofs_cache_file(cache, take_texture(&saved.textures).path);
    }
    for (uint64_t i = 0; i < saved.request_count && enough; i++) {
        texture_file *file = ofs_cache_file(cache, take_request(&saved.requests).path);
        enough = file && give_job(file);
    }
    return enough;
}

static void adopt(ofs_texture_cache *cache, saved_cache saved) {
    for (size_t i = 0; i < cache->files.count; i++) {
        cache->files.items[i]->cached = false;
        cache->files.items[i]->waiting = 0;
    }
    cache->last_request = saved.last_request;
    cache->free_tick = saved.free_tick;
    for (uint64_t i = 0; i < saved.texture_count; i++) {
        ofs_texture texture = take_texture(&saved.textures);
        texture_file *file = ofs_cache_file(cache, texture.path);
        texture.path = file->path;
        file->texture = texture;
        file->cached = true;
    }
    cache->requests.count = cache->pending = (size_t)saved.request_count;
    cache->first_pending = 0;
    cache->restores++;
    for (size_t i = 0; i < cache->requests.count; i++) {
        saved_request request = take_request(&saved.requests);
        texture_file *file = ofs_cache_file(cache, request.path);
        cache->requests.items[i] = (texture_request){request.number, request.due_tick, request.argument, file};
        file->waiting++;
        if (!file->cached) {
            ofs_job_start(cache->workers, file->job);
        }
    }
}

ofs_status ofs_texture_cache_restore(ofs_texture_cache *cache, const void *bytes, size_t size) {
    if (!cache || cache->answering) {
        return ofs_cache_refuse(cache, cache ? OFS_ERROR_STATE : OFS_ERROR_ARGUMENT,
                                "a cache cannot be restored inside its callback");
    }
    saved_cache saved;
    if (!open_saved((span){bytes, size}, &saved, NULL, NULL)) {
        return ofs_cache_refuse(cache, OFS_ERROR_FORMAT,
                                "the saved texture cache is cut short, damaged or of a later release");
    }
    ofs_cache_sweep(cache);
    if (!make_room(cache, saved)) {
        return ofs_cache_refuse(cache, OFS_ERROR_MEMORY, "out of memory");
    }
    adopt(cache, saved);
    return OFS_OK;
}
