// Opening a Studio file, its memory, and what is done to either format once it is read.
#include "platform/files.h"
#include "studio/reading.h"
#include "support/words.h"

#include <stdalign.h>
#include <stdlib.h>

enum {
    BLOCK_SIZE = 16 << 10,
};

typedef struct studio_block {
    struct studio_block *next;
    size_t used, size;
    alignas(max_align_t) char bytes[];
} studio_block;

void *ofs_studio_allocate(studio_reader *reader, size_t count, size_t size) {
    size_t needed = (count * size + alignof(void *) - 1) / alignof(void *) * alignof(void *);
    studio_block *block = reader->file->memory;
    if (!block || block->size - block->used < needed) {
        size_t room = needed > BLOCK_SIZE ? needed : BLOCK_SIZE;
        block = count <= SIZE_MAX / 2 / size ? malloc(sizeof *block + room) : NULL;
        if (!block) {
            ofs_fault_of_memory(reader->fault);
            return NULL;
        }
        *block = (studio_block){reader->file->memory, 0, room};
        reader->file->memory = block;
    }
    block->used += needed;
    return memset(block->bytes + block->used - needed, 0, needed);
}

const char *ofs_studio_keep_text(studio_reader *reader, const char *string, size_t size) {
    char *copy = size ? ofs_studio_allocate(reader, size + 1, 1) : NULL;
    if (!copy) {
        return "";
    }
    memcpy(copy, string, size);
    for (size_t i = 0; i < size;) {
        size_t width = (unsigned char)copy[i] < 0x80 ? 1 : ofs_wide_character_size(copy + i, size - i);
        if (!width) {
            copy[i] = '?';
        }
        i += width;
    }
    return copy;
}

void ofs_studio_add_atlas(studio_reader *reader, const char *plist) {
    studio_file *file = reader->file;
    // Each picture lists its atlas again. A repeat that is further back does no harm.
    for (size_t i = file->atlases.count; i > 0 && file->atlases.count - i < 64; i--) {
        if (strcmp(file->atlases.items[i - 1], plist) == 0) {
            return;
        }
    }
    if (*plist && !VECTOR_ADD(file->atlases, plist)) {
        ofs_fault_of_memory(reader->fault);
    }
}

const studio_class *ofs_studio_start_node(studio_reader *reader, studio_node *node, const char *class_name, int depth) {
    if (depth > MAX_STUDIO_DEPTH) {
        ofs_fault(reader->fault, OFS_ERROR_LIMIT, "%s: its nodes are more than %d levels deep", reader->name,
                  MAX_STUDIO_DEPTH);
        return NULL;
    }
    const studio_class *row = ofs_studio_class(class_name);
    *node = (studio_node){
        .kind = row->kind,
        .class_name = class_name,
        .custom_class = "",
        .name = "",
        .frame_event = "",
        .custom_property = "",
        .callback_type = "",
        .callback_name = "",
        .scale = {1, 1},
        .color = {255, 255, 255, 255},
        .opacity = 255,
        .visible = true,
        .layout = {.horizontal_edge = "", .vertical_edge = ""},
    };
    reader->file->node_count++;
    return row;
}

bool ofs_studio_start_track(studio_reader *reader, studio_track *track, const char *property, size_t key_count) {
    while (track->property < STUDIO_PROPERTY_COUNT &&
           strcmp(ofs_studio_properties[track->property].name, property) != 0) {
        track->property++;
    }
    if (track->property == STUDIO_PROPERTY_COUNT || !key_count) {
        return false;
    }
    track->keys = ofs_studio_allocate(reader, key_count, sizeof *track->keys);
    if (track->property == STUDIO_PICTURE) {
        track->pictures = ofs_studio_allocate(reader, key_count, sizeof *track->pictures);
    }
    return !reader->fault->status;
}

// In the order of the editor's numbers. Each has three: in, out and in-out.
static const ofs_easing families[] = {
    OFS_EASE_SINE_IN,        OFS_EASE_QUADRATIC_IN, OFS_EASE_CUBIC_IN,   OFS_EASE_QUARTIC_IN, OFS_EASE_QUINTIC_IN,
    OFS_EASE_EXPONENTIAL_IN, OFS_EASE_CIRCLE_IN,    OFS_EASE_ELASTIC_IN, OFS_EASE_BACK_IN,    OFS_EASE_BOUNCE_IN,
};

int32_t ofs_studio_easing_number(const ofs_key *key) {
    for (int32_t i = 0; key->tween == OFS_TWEEN_EASED && i < (int32_t)LENGTH_OF(families); i++) {
        if (key->easing / 3 == families[i] / 3) {
            return 1 + 3 * i + (int32_t)key->easing % 3;
        }
    }
    return key->tween == OFS_TWEEN_BEZIER ? STUDIO_CUSTOM_EASING : 0;
}

void ofs_studio_set_tween(ofs_key *key, bool tweens, int32_t easing, size_t point_count) {
    enum {
        NO_EASING = 10000, // The engine's TWEEN_EASING_MAX.
    };
    float period = 0;
    if (tweens && easing == STUDIO_CUSTOM_EASING && point_count >= STUDIO_CURVE_POINTS) {
        key->tween = OFS_TWEEN_BEZIER;
        return;
    }
    if (!tweens) {
        key->tween = OFS_TWEEN_NONE;
    } else if (easing != 0 && easing != STUDIO_CUSTOM_EASING && easing != NO_EASING) {
        bool is_known = easing > 0 && (size_t)easing <= 3 * LENGTH_OF(families);
        key->tween = OFS_TWEEN_EASED;
        key->easing = is_known ? families[(easing - 1) / 3] + (easing - 1) % 3 : OFS_EASE_SINE_IN_OUT;
        period = key->easing >= OFS_EASE_ELASTIC_IN && key->easing <= OFS_EASE_ELASTIC_IN_OUT ? key->curve[0] : 0;
    }
    memset(key->curve, 0, sizeof key->curve);
    key->curve[0] = period;
}

int32_t ofs_studio_valid_frame(int32_t frame) {
    if (frame < 0) {
        return 0;
    }
    return frame < OFS_MAX_FRAME ? frame : OFS_MAX_FRAME;
}

void ofs_studio_set_inner_action(ofs_key *key, int32_t mode, const char *clip, int32_t frame) {
    key->mode = mode == OFS_NESTED_ONCE || mode == OFS_NESTED_PAUSE ? (ofs_nested_mode)mode : OFS_NESTED_LOOP;
    if (key->mode == OFS_NESTED_PAUSE) {
        key->number = ofs_studio_valid_frame(frame);
    } else if (strcmp(clip, STUDIO_ALL_FRAMES) != 0) {
        key->text = clip;
    }
}

// Both sorts keep equal items in the order of the file, by way of their addresses.
static int compare_keys(const void *left, const void *right) {
    const ofs_key *a = *(const ofs_key *const *)left;
    const ofs_key *b = *(const ofs_key *const *)right;
    return a->frame != b->frame ? (a->frame > b->frame) - (a->frame < b->frame) : (a > b) - (a < b);
}

static int compare_tracks(const void *left, const void *right) {
    const studio_track *a = *(const studio_track *const *)left;
    const studio_track *b = *(const studio_track *const *)right;
    if (a->action_tag != b->action_tag) {
        return a->action_tag > b->action_tag ? 1 : -1;
    }
    return a->property != b->property ? (int)a->property - (int)b->property : (a > b) - (a < b);
}

// The addresses of the items, in order. NULL after a fault.
static const char **sorted_addresses(studio_reader *reader, const void *items, size_t count, size_t size,
                                     int (*compare)(const void *, const void *)) {
    const char **order = ofs_studio_allocate(reader, count, sizeof *order);
    for (size_t i = 0; order && i < count; i++) {
        order[i] = (const char *)items + i * size;
    }
    if (order) {
        qsort(order, count, sizeof *order, compare);
    }
    return order;
}

static void sort_keys(studio_reader *reader, studio_track *track) {
    bool is_sorted = true;
    for (size_t i = 0; i < track->key_count; i++) {
        track->keys[i].frame = ofs_studio_valid_frame(track->keys[i].frame);
        is_sorted &= i == 0 || track->keys[i - 1].frame <= track->keys[i].frame;
    }
    if (is_sorted) {
        return;
    }
    const char **order = sorted_addresses(reader, track->keys, track->key_count, sizeof *track->keys, compare_keys);
    studio_track sorted = *track;
    if (!ofs_studio_start_track(reader, &sorted, ofs_studio_properties[track->property].name, track->key_count)) {
        return;
    }
    for (size_t i = 0; i < track->key_count; i++) {
        size_t place = (size_t)(order[i] - (const char *)track->keys) / sizeof *track->keys;
        sorted.keys[i] = track->keys[place];
        if (track->pictures) {
            sorted.pictures[i] = track->pictures[place];
        }
    }
    *track = sorted;
}

static void finish_animation(studio_reader *reader, studio_animation *animation) {
    if (animation->clip_count > MAX_STUDIO_CLIPS) {
        ofs_fault(reader->fault, OFS_ERROR_LIMIT, "%s: a Studio file can have at most %d clips", reader->name,
                  MAX_STUDIO_CLIPS);
    }
    animation->duration = ofs_studio_valid_frame(animation->duration);
    for (size_t i = 0; i < animation->clip_count; i++) {
        animation->clips[i].start = ofs_studio_valid_frame(animation->clips[i].start);
        animation->clips[i].end = ofs_studio_valid_frame(animation->clips[i].end);
    }
    size_t count = animation->track_count;
    const char **order = sorted_addresses(reader, animation->tracks, count, sizeof *animation->tracks, compare_tracks);
    studio_track *sorted = ofs_studio_allocate(reader, count, sizeof *sorted);
    for (size_t i = 0; i < count && !reader->fault->status; i++) {
        memcpy(&sorted[i], order[i], sizeof *sorted);
        sort_keys(reader, &sorted[i]);
    }
    animation->tracks = sorted;
}

static bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && ofs_is_word(dot + 1, ending) && strlen(dot + 1) == strlen(ending);
}

bool ofs_is_studio_path(const char *path) {
    return has_ending(path, "csb") || has_ending(path, "csd");
}

char *ofs_studio_path_as(const char *path, const char *ending) {
    const char *dot = strrchr(path_file_name(path), '.');
    text changed = {0};
    text_add_bytes(&changed, path, dot ? (size_t)(dot - path) : strlen(path));
    ofs_text_format(&changed, ".%s", ending);
    ofs_text_string(&changed);
    if (changed.failed) {
        free(changed.items);
        return NULL;
    }
    return changed.items;
}

studio_file *ofs_studio_parse(span bytes, const char *name, fault *fault) {
    if (!bytes.size) {
        ofs_fault(fault, OFS_ERROR_FORMAT, "%s: the file is empty", name);
        return NULL;
    }
    if (bytes.size > MAX_STUDIO_FILE_SIZE) {
        ofs_fault(fault, OFS_ERROR_LIMIT, "%s: a Studio file can have at most %d MiB", name,
                  MAX_STUDIO_FILE_SIZE >> 20);
        return NULL;
    }
    studio_reader reader = {calloc(1, sizeof(studio_file)), name, fault};
    if (!reader.file) {
        ofs_fault_of_memory(fault);
        return NULL;
    }
    reader.file->is_source = has_ending(name, "csd");
    (reader.file->is_source ? ofs_read_csd : ofs_read_csb)(&reader, bytes);
    if (!fault->status) {
        finish_animation(&reader, &reader.file->animation);
    }
    if (fault->status) {
        ofs_studio_free(reader.file);
        return NULL;
    }
    return reader.file;
}

studio_file *ofs_studio_read(const char *path, fault *fault) {
    file_bytes bytes;
    studio_file *file = NULL;
    if (ofs_read_file(path, MAX_STUDIO_FILE_SIZE + 1, &bytes)) {
        file = ofs_studio_parse((span){bytes.start, bytes.size}, path, fault);
    } else {
        ofs_fault_of_errno(fault, path, "read");
    }
    free(bytes.start);
    return file;
}

void ofs_studio_free(studio_file *file) {
    if (!file) {
        return;
    }
    while (file->memory) {
        studio_block *block = file->memory;
        file->memory = block->next;
        free(block);
    }
    free(file->atlases.items);
    free(file);
}

const ofs_frame_range *ofs_studio_find_clip(const studio_animation *animation, const char *name) {
    for (size_t i = 0; i < animation->clip_count; i++) {
        if (strcmp(animation->clips[i].name, name) == 0) {
            return &animation->clips[i];
        }
    }
    return NULL;
}
