// Files in memory for a reader to serve, and PNGs to put there.
#ifndef OFS_TESTS_ASSETS_DISK_H
#define OFS_TESTS_ASSETS_DISK_H

#include "kit.h"

#include <pthread.h>
#include <spng.h>

#define KEY(name) "<key>" name "</key>"
#define STRING(text) "<string>" text "</string>"
#define TEXT(name, text) KEY(name) STRING(text)
#define NUMBER(name, kind, text) KEY(name) "<" kind ">" text "</" kind ">"
#define DICT(name, entries) KEY(name) "<dict>" entries "</dict>"
#define ARRAY(name, items) KEY(name) "<array>" items "</array>"
#define PLIST(entries) "<plist><dict>" entries "</dict></plist>"
#define ATLAS(format, frames) PLIST(DICT("frames", frames) DICT("metadata", NUMBER("format", "integer", format)))

typedef struct disk_file {
    const char *path;
    char bytes[4096];
    size_t size;
    int reads;
    bool read_elsewhere; // On another thread than the one that made the disk.
} disk_file;

typedef struct disk {
    disk_file files[16];
    size_t count;
    pthread_t maker;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool held;
    int waiting;
} disk;

void disk_init(disk *disk);
ofs_read_fn read_from_memory; // Its context is the disk.

// Each replaces any file of that path.
disk_file *disk_put(disk *disk, const char *path, const void *bytes, size_t size);
disk_file *disk_put_text(disk *disk, const char *path, const char *text);
disk_file *disk_put_png(disk *disk, const char *path, uint32_t width, uint32_t height); // Its pixels count upwards.
// `palette` has four colours of RGBA, or is NULL.
disk_file *disk_put_encoded(disk *disk, const char *path, struct spng_ihdr header, const void *pixels, size_t size,
                            const uint8_t *palette);

int disk_reads(disk *disk, const char *path);

// While the disk is held, a reader waits.
void disk_hold(disk *disk, bool held);
void disk_await_readers(disk *disk, int count);

#endif
