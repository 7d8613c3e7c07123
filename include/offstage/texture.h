// The texture cache. Part of the harness library; message.h has the rules for messages.
//
// Threads read and decode the pictures, but the world's tick alone decides when each is delivered, so a run is the same
// with any number of workers and any speed of disk. Call a cache only from the thread that steps its world.
#ifndef OFFSTAGE_TEXTURE_H
#define OFFSTAGE_TEXTURE_H

#include <offstage/base.h>
#include <offstage/message.h>

OFS_BEGIN_DECLS

enum {
    OFS_MAX_TEXTURE_SIDE = 16384,      ///< Pixels.
    OFS_MAX_TEXTURE_BYTES = 268435456, ///< The size of a picture's file: 256 MiB.
    OFS_MAX_TEXTURE_REQUESTS = 65536,  ///< Requests that wait at once.
    OFS_MAX_ASSET_PATH = 1024,         ///< Bytes of a path in the cache.
    OFS_MAX_TEXTURE_WORKERS = 64,
    OFS_DEFAULT_TEXTURE_WORKERS = 2,
};

/// A file that is being read. It lasts until the reader returns.
typedef struct ofs_reading ofs_reading;

/// Hands over the file at `path` with ofs_reading_add(), or says why it cannot. Several threads call it at once, and it
/// must not call the cache or the world.
typedef void ofs_read_fn(const char *path, ofs_reading *reading, void *context);

/// Copies the next piece of the file. False if no more is wanted: the file is too large, or memory has run out.
OFS_API bool ofs_reading_add(ofs_reading *reading, const void *bytes, size_t size);

/// Says why the file cannot be read. The cause goes into traces, so it should be UTF-8 and the same on every machine.
/// It is cut to 200 bytes.
OFS_API void ofs_reading_fail(ofs_reading *reading, const char *cause);

/// The default reader, for yours to call on. It ignores `context`.
OFS_API void ofs_read_from_disk(const char *path, ofs_reading *reading, void *context);

typedef struct ofs_texture_cache ofs_texture_cache;

/// The outcome of a load. It lasts until the next call on the cache or, in a callback, until that returns. It may gain
/// fields at its end.
typedef struct ofs_texture {
    const char *path;  ///< As it was asked for, but with "/" between folders, and no "." or needless "..".
    const char *cause; ///< Why it failed, or "".
    uint64_t hash;     ///< XXH3 of the pixels as 8-bit RGBA, from the top row down.
    uint32_t width, height;
    ofs_status status;
} ofs_texture;

/// Answers a request, and may call anything on the cache but _deliver(), _save(), _restore() and _destroy().
typedef void ofs_texture_fn(ofs_texture_cache *cache, const ofs_texture *texture, uint64_t argument, void *context);

typedef struct ofs_texture_cache_def {
    size_t size;
    const char *folder; ///< Paths are relative to it. Default: NULL, the working folder.
    /// The most threads to start; none starts before the first request. With 0, a picture is decoded when it is due.
    /// Default: OFS_DEFAULT_TEXTURE_WORKERS.
    uint32_t workers;
    /// The files never change, so none is read again after an unload or a failure. Default: false.
    bool constant_files;
    ofs_read_fn *read;      ///< Default: NULL, which is ofs_read_from_disk().
    void *read_context;     ///< For `read`.
    ofs_texture_fn *answer; ///< Hears the answer to every request. Default: NULL.
    void *context;          ///< For `answer`.
} ofs_texture_cache_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_texture_cache_def_init(ofs_texture_cache_def *def, size_t size);

/// Makes a cache that goes by the world's ticks. `def` may be NULL for the defaults. On failure `*cache` is NULL.
OFS_API ofs_status ofs_texture_cache_create(ofs_world *world, const ofs_texture_cache_def *def,
                                            ofs_texture_cache **cache, char *message, size_t message_size);

/// Drops the requests unanswered, and waits for the files that are being read. The world may be gone already. NULL is
/// fine. Refused inside the cache's callback.
OFS_API ofs_status ofs_texture_cache_destroy(ofs_texture_cache *cache);

/// The cause of the last call that was refused, or "".
OFS_API const char *ofs_texture_cache_error(const ofs_texture_cache *cache);

/// Loads the picture now, unless it is cached. `texture` may be NULL. It gets the outcome, a failed one too, or NULL if
/// the call itself is refused.
OFS_API ofs_status ofs_texture_load(ofs_texture_cache *cache, const char *path, const ofs_texture **texture);

/// Loads the picture in the background. The answer, a failure too, comes `latency` ticks after the next tick, or later
/// if earlier requests still wait. For a cached picture it comes before this returns.
///
/// `request` may be NULL. It gets a number to cancel the request by, which is 0 if the answer has come.
OFS_API ofs_status ofs_texture_request(ofs_texture_cache *cache, const char *path, uint32_t latency, uint64_t argument,
                                       uint64_t *request);

/// The request gets no answer, and takes no tick. Returns whether it was still waiting.
OFS_API bool ofs_texture_cancel(ofs_texture_cache *cache, uint64_t request);

/// Answers the oldest request if it is due, waiting for its worker if need be, and never more than one in a tick. Call
/// it in every tick, best from the world's input callback.
OFS_API ofs_status ofs_texture_cache_deliver(ofs_texture_cache *cache);

/// How many requests wait for an answer.
OFS_API size_t ofs_texture_cache_pending(const ofs_texture_cache *cache);

/// The cached texture, or NULL.
OFS_API const ofs_texture *ofs_texture_find(ofs_texture_cache *cache, const char *path);

/// Takes the texture out of the cache, and returns whether it was there. Its frames and its requests stay.
OFS_API bool ofs_texture_unload(ofs_texture_cache *cache, const char *path);

/// The cached textures and the waiting requests as portable bytes, for the host's part of ofs_world_save(). It waits
/// for no worker. The bytes belong to the cache, and last until the next save.
OFS_API ofs_status ofs_texture_cache_save(ofs_texture_cache *cache, const void **bytes, size_t *size);

/// Brings back what was saved, by this cache or another, and calls nothing. Only a waiting request whose picture this
/// cache does not remember is read. Damaged bytes are OFS_ERROR_FORMAT, and after any failure the cache is as it was.
OFS_API ofs_status ofs_texture_cache_restore(ofs_texture_cache *cache, const void *bytes, size_t size);

OFS_END_DECLS

#endif
