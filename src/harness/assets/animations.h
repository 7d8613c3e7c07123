// A plist of animations that has been read and checked.
#ifndef OFS_HARNESS_ANIMATIONS_H
#define OFS_HARNESS_ANIMATIONS_H

#include "assets/atlas.h"
#include "support/name_set.h"
#include "trace/data.h"

// The details of an event. Each has its `text`, whatever its kind.
typedef VECTOR_OF(datum) notification_values;

struct ofs_animations {
    plist_file file;
    name_set names;
    VECTOR_OF(ofs_animation) animations; // By the number of the name.
    VECTOR_OF(notification_values) notifications;
    uint64_t first_notification; // The number of the first of those.
    shared_names sheet_paths;    // Of every atlas that the file lists.
    VECTOR_OF(atlas) sheets;     // Those that could be read.
    VECTOR_OF(void *) owned;     // The lists of frames, and the keys of notifications.
};

// `path` is normalized, and `first_notification` is not 0. NULL after a fault.
ofs_animations *ofs_animations_read(const file_source *source, const char *path, uint64_t first_notification,
                                    fault *fault);

// NULL if the number is not one of this file's.
const notification_values *ofs_find_notification(const ofs_animations *animations, uint64_t number);

#endif
