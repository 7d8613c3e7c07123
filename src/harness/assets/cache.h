// The texture cache's private types.
#ifndef OFS_HARNESS_CACHE_H
#define OFS_HARNESS_CACHE_H

#include "assets/workers.h"
#include "support/input.h"
#include "support/name_set.h"

// One picture file. Only `cached` and `texture` are saved in a snapshot. The job keeps what was read, so that a
// rollback need not read it again. It has no effect on what happens, or when.
typedef struct texture_file {
    bool cached;
    ofs_texture texture; // Valid only while `cached` is set.
    job *job;
    size_t waiting; // How many requests wait for it.
    char path[];
} texture_file;

typedef struct texture_request {
    uint64_t number, due_tick, argument;
    texture_file *file; // NULL once it is answered or cancelled.
} texture_request;

struct ofs_texture_cache {
    ofs_world *world;
    ofs_texture_cache_def def;
    file_source source;
    float content_scale; // Pixels to a point, for the frames of atlases.
    workers *workers;

    name_set paths;
    VECTOR_OF(texture_file *) files; // By the number of the path. They never move.
    size_t sweep_at;

    VECTOR_OF(texture_request) requests; // The oldest first. Those that are over are removed in batches.
    size_t first_pending, pending;
    uint64_t restores; // Counts them, so that an index of the requests can tell that it is stale.
    uint64_t last_request;
    uint64_t free_tick; // The first tick in which no answer has been given yet.

    int answering; // How deep the callback is nested.
    picture last_picture;
    ofs_texture last_loaded;
    text saved;
    char error[OFS_MESSAGE_SIZE];
};

// Notes the cause for ofs_texture_cache_error(), and returns `status`.
PRINTF_LIKE(3) ofs_status ofs_cache_refuse(ofs_texture_cache *cache, ofs_status status, const char *format, ...);

// Forgets files that nothing needs, once there are many. This frees them, so hold no pointer to one.
void ofs_cache_sweep(ofs_texture_cache *cache);

// The file with that normalized path, which is added if it is new. NULL if memory has run out.
texture_file *ofs_cache_file(ofs_texture_cache *cache, const char *path);

// The place among the requests of the first whose number is at least `number`.
size_t ofs_cache_find_request(const ofs_texture_cache *cache, uint64_t number);

// Whether a request of a saved cache is one that the caller could have made.
typedef bool request_check_fn(const void *context, const char *path, uint64_t argument);

// In cache_state.c. Whether ofs_texture_cache_restore() would take the bytes. `check` may be NULL.
bool ofs_is_saved_cache(span bytes, request_check_fn *check, const void *context);

static inline bool give_job(texture_file *file) {
    return file->job || (file->job = ofs_job_create(file->path));
}

#endif
