// An atlas's frames as JSON, and what is wrong with its picture.
#include "assets/atlas.h"
#include "assets/picture.h"

#include <stdlib.h>
#include <strings.h>

typedef struct listing {
    atlas sheet;
    ofs_write_fn *write;
    ofs_note_fn *problem;
    void *context;
    fault fault;
} listing;

// Of two with one name, the later in the file comes first.
static int compare_frames(const void *a, const void *b) {
    const atlas_frame *first = a;
    const atlas_frame *second = b;
    int order = strcmp(first->def.name, second->def.name);
    return order ? order : (first->place > second->place) - (first->place < second->place);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort_frames(atlas *sheet) {
    atlas_frame *frames = sheet->frames.items;
    if (!frames) {
        return;
    }
    qsort(frames, sheet->frames.count, sizeof *frames, compare_frames);
    size_t kept = 1;
    for (size_t i = 1; i < sheet->frames.count; i++) {
        if (strcmp(frames[i].def.name, frames[kept - 1].def.name) != 0) {
            frames[kept++] = frames[i];
        }
    }
    sheet->frames.count = kept;
}

static void add_numbers(text *line, const char *key, const float *numbers, size_t count) {
    ofs_text_format(line, ",\"%s\":[", key);
    for (size_t i = 0; i < count; i++) {
        text_add_float(line, numbers[i]);
        text_add(line, i + 1 < count ? "," : "]");
    }
}

static void add_aliases(text *line, const atlas_frame *frame) {
    VECTOR_OF(const char *) aliases = {0};
    for (const plist_value *alias = frame->last_alias; alias; alias = alias->previous) {
        line->failed |= !VECTOR_ADD(aliases, alias->text);
    }
    if (aliases.count) {
        qsort((void *)aliases.items, aliases.count, sizeof *aliases.items, compare_texts);
    }
    text_add(line, ",\"aliases\":[");
    for (size_t i = 0; i < aliases.count; i++) {
        text_add(line, i ? "," : "");
        ofs_text_add_quoted(line, aliases.items[i]);
    }
    text_add(line, "]");
    free((void *)aliases.items);
}

static void add_frame(text *line, const atlas_frame *frame) {
    const ofs_frame_def *def = &frame->def;
    text_add(line, "{\"name\":");
    ofs_text_add_quoted(line, def->name);
    add_numbers(line, "rect", (float[]){def->rect.x, def->rect.y, def->rect.width, def->rect.height}, 4);
    text_add(line, def->rotated ? ",\"rotated\":true" : ",\"rotated\":false");
    add_numbers(line, "offset", (float[]){def->offset.x, def->offset.y}, 2);
    add_numbers(line, "original_size", (float[]){def->width, def->height}, 2);
    if (def->has_anchor) {
        add_numbers(line, "anchor", (float[]){def->anchor.x, def->anchor.y}, 2);
    }
    add_aliases(line, frame);
    text_add(line, "}\n");
}

static bool write_frames(listing *listing) {
    text line = {0};
    for (size_t i = 0; i < listing->sheet.frames.count && !listing->fault.status; i++) {
        line.count = 0;
        add_frame(&line, &listing->sheet.frames.items[i]);
        if (line.failed) {
            ofs_fault_of_memory(&listing->fault);
        } else if (!listing->write(line.items, line.count, listing->context)) {
            ofs_fault(&listing->fault, OFS_ERROR_FILE, "the frames could not be written");
        }
    }
    free(line.items);
    return !listing->fault.status;
}

static void report(listing *listing, text *note) {
    const char *line = ofs_text_string(note);
    if (note->failed) {
        ofs_fault_of_memory(&listing->fault);
    } else {
        listing->problem(line, listing->context);
    }
    free(note->items);
}

static void add_pair(text *note, const char *before, float first, const char *between, float second) {
    text_add(note, before);
    text_add_float(note, first);
    text_add(note, between);
    text_add_float(note, second);
}

static void check_frame(listing *listing, const ofs_frame_def *frame, ofs_point size, const char *whose) {
    // A rotated frame lies on its side in the texture.
    float right = frame->rect.x + (frame->rotated ? frame->rect.height : frame->rect.width);
    float bottom = frame->rect.y + (frame->rotated ? frame->rect.width : frame->rect.height);
    if (fminf(frame->rect.x, right) >= 0 && fminf(frame->rect.y, bottom) >= 0 &&
        fmaxf(frame->rect.x, right) <= size.x && fmaxf(frame->rect.y, bottom) <= size.y) {
        return;
    }
    text note = {0};
    ofs_text_format(&note, "%s: frame " QUOTED " lies outside the texture", listing->sheet.file.place, frame->name);
    add_pair(&note, ": it reaches from ", frame->rect.x, ",", frame->rect.y);
    add_pair(&note, " to ", right, ",", bottom);
    add_pair(&note, whose, size.x, " by ", size.y);
    report(listing, &note);
}

static void check_sizes(listing *listing) {
    for (size_t i = 0; i < listing->sheet.frames.count && !listing->fault.status; i++) {
        const ofs_frame_def *frame = &listing->sheet.frames.items[i].def;
        if (frame->rect.width == 0 || frame->rect.height == 0) {
            text note = {0};
            ofs_text_format(&note, "%s: frame " QUOTED " is empty; is the atlas's \"format\" missing or wrong?",
                            listing->sheet.file.place, frame->name);
            report(listing, &note);
        }
    }
}

static void check_picture(listing *listing) {
    const atlas *sheet = &listing->sheet;
    const picture picture = ofs_read_picture(&(file_source){0}, sheet->texture.text);
    ofs_status status = picture.failure.status;
    const char *extension = strrchr(sheet->texture.text, '.');
    // A format that is unknown here is no fault of the atlas.
    bool is_foreign = status == OFS_ERROR_UNSUPPORTED && extension && strcasecmp(extension, ".png") != 0;
    if (status == OFS_ERROR_MEMORY) {
        ofs_fault_of_memory(&listing->fault);
    } else if (status && !is_foreign) {
        text note = {0};
        ofs_text_format(&note, "%s: the picture %s: %s", sheet->file.place, sheet->texture.text, picture.failure.cause);
        report(listing, &note);
    }
    ofs_point size = status ? sheet->stated_size : (ofs_point){(float)picture.width, (float)picture.height};
    for (size_t i = 0; i < sheet->frames.count && size.x > 0 && size.y > 0 && !listing->fault.status; i++) {
        check_frame(listing, &sheet->frames.items[i].def, size,
                    status ? ", and the size that the atlas states is " : ", and the picture is ");
    }
}

ofs_status ofs_atlas_describe(const char *path, ofs_write_fn *write, ofs_note_fn *problem, void *context, char *message,
                              size_t message_size) {
    listing listing = {.write = write, .problem = problem, .context = context};
    if (!path || !write) {
        ofs_fault(&listing.fault, OFS_ERROR_ARGUMENT, "ofs_atlas_describe: the path or the writer is NULL");
    } else if (ofs_atlas_read(&listing.sheet, &(file_source){0}, path, &listing.fault)) {
        sort_frames(&listing.sheet);
        if (write_frames(&listing) && problem) {
            check_sizes(&listing);
            check_picture(&listing);
        }
    }
    ofs_atlas_free(&listing.sheet);
    return ofs_fault_deliver(&listing.fault, message, message_size);
}
