#include "runtime/archive.h"

void ofs_archive_fail(archive *archive) {
    archive->status = archive->status ? archive->status : refusal(archive->world);
    archive->end = archive->at;
}

bool ofs_archive_check(archive *archive, bool holds, const char *what) {
    if (!holds && !archive->status) {
        ofs_refuse(archive->world, OFS_ERROR_FORMAT, "the snapshot is damaged: %s is not as Offstage writes it", what);
        ofs_archive_fail(archive);
    }
    return !archive->status;
}

bool ofs_archive_allocated(archive *archive, bool allocated) {
    if (!allocated && !archive->status) {
        ofs_refuse_for_memory(archive->world);
        ofs_archive_fail(archive);
    }
    return !archive->status;
}

bool ofs_archive_extend(archive *archive, size_t size) {
    if (archive->loading || archive->status) {
        return ofs_archive_check(archive, false, "its length");
    }
    if (archive->hasher) {
        archive->hasher->drain(archive);
        return true;
    }
    byte_array *buffer = archive->buffer;
    size_t used = (size_t)(archive->at - buffer->items);
    bool fits =
        size <= UINT32_MAX / 4 && ARRAY_RESERVE(&archive->world->def.allocator, *buffer, used + used / 2 + size);
    if (ofs_archive_allocated(archive, fits)) {
        archive->at = buffer->items + used;
        archive->end = buffer->items + buffer->capacity;
    }
    return fits;
}

void ofs_archive_count(archive *archive, uint32_t *count, size_t item_size) {
    archive_u32(archive, count);
    if (archive->loading &&
        !archive_check(archive, (uint64_t)*count * item_size <= (size_t)(archive->end - archive->at), "a length")) {
        *count = 0;
    }
}

const void *ofs_archive_bytes(archive *archive, const void *bytes, size_t size) {
    if (archive->hasher && bytes && (size_t)(archive->end - archive->at) < size) {
        for (size_t i = 0; i < size; i++) {
            archive_bits(archive, ((const uint8_t *)bytes)[i], 1);
        }
        return bytes;
    }
    if (archive->status || ((size_t)(archive->end - archive->at) < size && !ofs_archive_extend(archive, size))) {
        return NULL;
    }
    uint8_t *at = archive->at;
    archive->at += size;
    if (!archive->loading && bytes) {
        memmove(at, bytes, size);
    }
    return archive->loading ? at : bytes;
}

const char *ofs_archive_passing_text(archive *archive, const char *text) {
    uint32_t size = text && !archive->loading ? (uint32_t)strlen(text) + 1 : 0;
    archive_u32(archive, &size);
    text = size ? ofs_archive_bytes(archive, text, size) : NULL;
    return text && archive_check(archive, memchr(text, 0, size) == text + size - 1, "a name") ? text : NULL;
}

void ofs_archive_text(archive *archive, const char **text) {
    const char *passing = ofs_archive_passing_text(archive, archive->loading ? NULL : *text);
    if (archive->loading) {
        *text = passing ? ofs_keep_text(archive->world, passing) : NULL;
        ofs_archive_allocated(archive, *text || !passing);
    }
}

void ofs_archive_unsavable(archive *archive, const char *when) {
    if (!archive->status) {
        ofs_refuse(archive->world, OFS_ERROR_STATE, "the world cannot be saved while %s", when);
        ofs_archive_fail(archive);
    }
}
