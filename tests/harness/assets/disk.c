#include "disk.h"

#include <stdlib.h>
#include <string.h>

void disk_init(disk *disk) {
    *disk =
        (struct disk){.maker = pthread_self(), .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
}

static disk_file *find(disk *disk, const char *path) {
    for (size_t i = 0; i < disk->count; i++) {
        if (strcmp(disk->files[i].path, path) == 0) {
            return &disk->files[i];
        }
    }
    return NULL;
}

void read_from_memory(const char *path, ofs_reading *reading, void *context) {
    disk *disk = context;
    pthread_mutex_lock(&disk->lock);
    disk->waiting++;
    pthread_cond_broadcast(&disk->changed);
    while (disk->held) {
        pthread_cond_wait(&disk->changed, &disk->lock);
    }
    disk->waiting--;
    disk_file *file = find(disk, path);
    if (file) {
        file->reads++;
        file->read_elsewhere = !pthread_equal(pthread_self(), disk->maker);
        ofs_reading_add(reading, file->bytes, file->size / 2);
        ofs_reading_add(reading, file->bytes + file->size / 2, file->size - file->size / 2);
    } else {
        ofs_reading_fail(reading, "not in memory");
    }
    pthread_mutex_unlock(&disk->lock);
}

disk_file *disk_put(disk *disk, const char *path, const void *bytes, size_t size) {
    assert_true(disk->count < COUNT(disk->files) && size <= sizeof disk->files->bytes);
    pthread_mutex_lock(&disk->lock);
    disk_file *file = find(disk, path);
    file = file ? file : &disk->files[disk->count++];
    file->path = path;
    file->size = size;
    memcpy(file->bytes, bytes, size);
    pthread_mutex_unlock(&disk->lock);
    return file;
}

disk_file *disk_put_text(disk *disk, const char *path, const char *text) {
    return disk_put(disk, path, text, strlen(text));
}

static void set_palette(spng_ctx *encoder, const uint8_t *rgba) {
    struct spng_plte colours = {.n_entries = 4};
    struct spng_trns alphas = {.n_type3_entries = 4};
    for (size_t i = 0; i < 4; i++, rgba += 4) {
        colours.entries[i] = (struct spng_plte_entry){.red = rgba[0], .green = rgba[1], .blue = rgba[2]};
        alphas.type3_alpha[i] = rgba[3];
    }
    assert_int_equal(spng_set_plte(encoder, &colours), 0);
    assert_int_equal(spng_set_trns(encoder, &alphas), 0);
}

disk_file *disk_put_encoded(disk *disk, const char *path, struct spng_ihdr header, const void *pixels, size_t size,
                            const uint8_t *palette) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    assert_int_equal(spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1), 0);
    assert_int_equal(spng_set_ihdr(encoder, &header), 0);
    if (palette) {
        set_palette(encoder, palette);
    }
    assert_int_equal(spng_encode_image(encoder, pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), 0);
    int error = 0;
    void *bytes = spng_get_png_buffer(encoder, &size, &error);
    disk_file *file = disk_put(disk, path, bytes, size);
    free(bytes);
    spng_ctx_free(encoder);
    return file;
}

disk_file *disk_put_png(disk *disk, const char *path, uint32_t width, uint32_t height) {
    uint8_t pixels[1024];
    size_t size = (size_t)width * height * 4;
    assert_true(size <= sizeof pixels);
    for (size_t i = 0; i < size; i++) {
        pixels[i] = (uint8_t)i;
    }
    const struct spng_ihdr header = {width, height, 8, .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    return disk_put_encoded(disk, path, header, pixels, size, NULL);
}

int disk_reads(disk *disk, const char *path) {
    pthread_mutex_lock(&disk->lock);
    int reads = find(disk, path)->reads;
    pthread_mutex_unlock(&disk->lock);
    return reads;
}

void disk_hold(disk *disk, bool held) {
    pthread_mutex_lock(&disk->lock);
    disk->held = held;
    pthread_cond_broadcast(&disk->changed);
    pthread_mutex_unlock(&disk->lock);
}

void disk_await_readers(disk *disk, int count) {
    pthread_mutex_lock(&disk->lock);
    while (disk->waiting < count) {
        pthread_cond_wait(&disk->changed, &disk->lock);
    }
    pthread_mutex_unlock(&disk->lock);
}
