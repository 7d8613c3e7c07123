#include "studio/scenario_text.h"

#include "studio/resources.h"

#include <stdlib.h>

enum {
    MAX_CLIP_TICKS = 10 * 60 * OFS_FRAMES_PER_SECOND,
    SPARE_TICKS = 2, // The engine's rounding can end a clip that much later.
};

static const char *clip_word(const void *source, size_t index) {
    const studio_animation *animation = source;
    return index < animation->clip_count ? animation->clips[index].name : NULL;
}

vocabulary ofs_clip_words(const studio_animation *animation) {
    return (vocabulary){.noun = "clip", .word = clip_word, .source = animation};
}

bool ofs_studio_refuse_clip(const studio_file *file, const char *path, const char *clip, fault *fault) {
    text cause = {0};
    if (file->animation.clip_count) {
        ofs_describe_unknown(&cause, ofs_clip_words(&file->animation), clip);
    } else {
        ofs_text_format(&cause, "unknown clip " QUOTED "; the file has no clips", clip);
    }
    ofs_fault(fault, OFS_ERROR_NAME, "%s: %s", path, ofs_text_string(&cause));
    free(cause.items);
    return false;
}

static int64_t ticks_of(const studio_animation *animation, const ofs_frame_range *clip) {
    double frames = clip->end > clip->start ? clip->end - clip->start : 0;
    double ticks = animation->speed > 0 ? ceil((frames + 1) / animation->speed) : 0;
    return (ticks < MAX_CLIP_TICKS ? (int64_t)ticks : MAX_CLIP_TICKS) + SPARE_TICKS;
}

// Returns the ticks that all the clips take.
static int64_t add_clip_commands(text *json, const studio_animation *animation) {
    int64_t tick = 0;
    text_add(json, "  \"timeline\": [");
    for (size_t i = 0; i < animation->clip_count; i++) {
        const ofs_frame_range *clip = &animation->clips[i];
        if (ofs_studio_find_clip(animation, clip->name) != clip) {
            continue;
        }
        text_add(json, i ? ",\n    {\"tick\": " : "\n    {\"tick\": ");
        ofs_text_add_whole(json, tick);
        text_add(json, ", \"do\": \"play\", \"node\": \"studio\", \"clip\": ");
        ofs_text_add_quoted(json, clip->name);
        text_add(json, "}");
        tick += ticks_of(animation, clip) + 1;
    }
    text_add(json, "\n  ],\n");
    return tick - 1;
}

static void add_size(text *json, const studio_scenario_def *def, ofs_point own) {
    ofs_point size = def->width > 0 ? (ofs_point){def->width, def->height} : own;
    size = size.x > 0 && size.y > 0 ? size : (ofs_point){960, 640};
    text_add(json, "  \"size\": [");
    text_add_float(json, size.x);
    text_add(json, ", ");
    text_add_float(json, size.y);
    text_add(json, "],\n");
}

// The project's folder is the search path, and the file is named from there. Leaves the node's object open.
static void add_node(text *json, const studio_scenario_def *def, const studio_file *file) {
    folder_cache folders = {0};
    size_t level = ofs_studio_root_level(file, def->path, &folders);
    text root = {0};
    ofs_add_folder_above(&root, def->way_back, level);
    root.count -= root.count > 1;
    text_add(json, "  \"paths\": [");
    ofs_text_add_quoted(json, root.count ? ofs_text_string(&root) : ".");
    text_add(json, "],\n  \"scenes\": [{\"name\": \"main\", \"children\": [{\"name\": \"studio\", \"studio\": ");
    char *real = level ? ofs_real_path(def->path) : NULL;
    root.count = 0;
    if (real) {
        ofs_add_folder_above(&root, real, level);
    }
    ofs_text_add_quoted(json, real && root.count < strlen(real) ? real + root.count : path_file_name(def->path));
    json->failed |= root.failed || folders.fault.status;
    free(real);
    free(root.items);
    ofs_folder_cache_free(&folders);
}

bool ofs_studio_scenario_text(const studio_scenario_def *def, text *json, fault *fault) {
    studio_file *file = ofs_studio_read(def->path, fault);
    if (!file) {
        return false;
    }
    const studio_animation *animation = &file->animation;
    const ofs_frame_range all = {.end = animation->duration};
    const ofs_frame_range *clip = def->clip ? ofs_studio_find_clip(animation, def->clip) : &all;
    if (!clip) {
        ofs_studio_refuse_clip(file, def->path, def->clip, fault);
        ofs_studio_free(file);
        return false;
    }
    text_add(json, "{\n");
    if (def->profile) {
        ofs_text_format(json, "  \"profile\": \"%s\",\n", def->profile);
    }
    add_size(json, def, file->root.size);
    add_node(json, def, file);
    text_add(json, def->width > 0 ? ", \"fit_screen\": true" : "");
    bool has_commands = def->every_clip && animation->clip_count;
    if (!has_commands) {
        text_add(json, def->clip ? ", \"play\": {\"clip\": " : ", \"play\": {");
        if (def->clip) {
            ofs_text_add_quoted(json, def->clip);
        }
        text_add(json, "}");
    }
    text_add(json, "}]}],\n");
    int64_t ticks = has_commands ? add_clip_commands(json, animation) : ticks_of(animation, clip);
    text_add(json, "  \"ticks\": ");
    ofs_text_add_whole(json, ticks);
    text_add(json, "\n}\n");
    ofs_studio_free(file);
    return (!json->failed || ofs_fault_of_memory(fault)) && !fault->status;
}
