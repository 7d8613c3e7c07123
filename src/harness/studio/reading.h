// What the readers of .csb and .csd share.
#ifndef OFS_HARNESS_STUDIO_READING_H
#define OFS_HARNESS_STUDIO_READING_H

#include "studio/fields.h"

enum {
    STUDIO_CUSTOM_EASING = -1,
    STUDIO_CURVE_POINTS = 4,
};

#define STUDIO_ALL_FRAMES "-- ALL --"

typedef struct studio_reader {
    studio_file *file;
    const char *name;
    fault *fault;
} studio_reader;

void ofs_read_csb(studio_reader *reader, span bytes);
void ofs_read_csd(studio_reader *reader, span bytes);

// Zeroed memory that lasts as long as the file; or NULL, with a fault.
void *ofs_studio_allocate(studio_reader *reader, size_t count, size_t size);

// A copy in which each byte that is not UTF-8 is a question mark. It is empty after a fault.
const char *ofs_studio_keep_text(studio_reader *reader, const char *string, size_t size);

void ofs_studio_add_atlas(studio_reader *reader, const char *plist);

// Sets the class and the defaults of a .csd, and counts the node. NULL, with a fault, if it lies too deep.
const studio_class *ofs_studio_start_node(studio_reader *reader, studio_node *node, const char *class_name, int depth);

// Sets the property, and makes room for the keys. False if there are none to read.
bool ofs_studio_start_track(studio_reader *reader, studio_track *track, const char *property, size_t key_count);

// `easing` is the editor's number. The key's `curve` must hold the points that the file has.
void ofs_studio_set_tween(ofs_key *key, bool tweens, int32_t easing, size_t point_count);

// The editor's number for a key's easing.
int32_t ofs_studio_easing_number(const ofs_key *key);

// The nearest frame that a key can have.
int32_t ofs_studio_valid_frame(int32_t frame);

// For `mode`, `clip` and `frame` as a file has them.
void ofs_studio_set_inner_action(ofs_key *key, int32_t mode, const char *clip, int32_t frame);

// The editor writes NaN for a fraction of a parent that has no size.
static inline float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

#endif
