// The checks of pictures, frames, fonts and nested files. Each problem is told once, at its first use.
#include "assets/atlas.h"
#include "studio/lint.h"

#include <stdlib.h>
#include <strings.h>

typedef struct resource_check {
    linter *linter;
    shared_names seen;
    shared_names plists;
    VECTOR_OF(bool) readable; // By plist.
    shared_names frames;      // Of all the file's atlases, as the engine has one cache for them.
    text user;                // What uses the resource, for a message.
} resource_check;

// A .csd may nest a file of which only the .csb is at hand.
bool ofs_lint_find_nested(linter *linter, const studio_file *outer, const char *path, text *found) {
    if (ofs_find_spelling(&linter->folders, linter->root, path, found)) {
        return true;
    }
    char *published = outer->is_source && *path ? ofs_studio_path_as(path, "csb") : NULL;
    bool exists = published && ofs_find_spelling(&linter->folders, linter->root, published, found);
    free(published);
    return exists;
}

static bool is_new(resource_check *check, const char *name) {
    size_t known = check->seen.set.names.count;
    return ofs_share_name(&check->seen, name, check->linter->fault) == known;
}

// Returns whether the file is there in any letter case, and adds that spelling to `found`.
static bool check_file(resource_check *check, const char *noun, const char *path, bool is_nested, text *found) {
    linter *linter = check->linter;
    bool exists = is_nested ? ofs_lint_find_nested(linter, linter->file, path, found)
                            : ofs_find_spelling(&linter->folders, linter->root, path, found);
    const char *spelling = ofs_text_string(found);
    const char *user = ofs_text_string(&check->user);
    bool is_published_instead = exists && strcasecmp(spelling, path) != 0;
    if (!exists) {
        ofs_lint_report(linter, "%sthe %s " QUOTED " is missing", user, noun, path);
    } else if (strncmp(spelling, path, strlen(path) - is_published_instead) != 0) {
        ofs_lint_report(linter, "%sthe %s " QUOTED " differs in letter case from the file, " QUOTED, user, noun, path,
                        spelling);
    }
    return exists;
}

static void add_frames(resource_check *check, const atlas *sheet) {
    for (size_t i = 0; i < sheet->frames.count; i++) {
        const atlas_frame *frame = &sheet->frames.items[i];
        ofs_share_name(&check->frames, frame->def.name, check->linter->fault);
        for (const plist_value *alias = frame->last_alias; alias; alias = alias->previous) {
            ofs_share_name(&check->frames, alias->text ? alias->text : "", check->linter->fault);
        }
    }
}

static bool read_atlas(resource_check *check, const char *plist) {
    text spelling = {0};
    text texture = {0};
    atlas sheet = {0};
    fault unread = {0};
    const file_source source = {.folder = check->linter->root};
    bool is_read = check_file(check, "atlas", plist, false, &spelling) &&
                   ofs_atlas_read(&sheet, &source, ofs_text_string(&spelling), &unread);
    if (is_read) {
        add_frames(check, &sheet);
        text_clear(&check->user);
        ofs_text_format(&check->user, "%s: ", plist);
        check_file(check, "picture", sheet.texture.text, false, &texture);
    } else if (unread.status) {
        ofs_lint_report(check->linter, "an atlas cannot be read: %s", unread.text);
    }
    ofs_atlas_free(&sheet);
    free(spelling.items);
    free(texture.items);
    return is_read;
}

static void describe_user(resource_check *check, const resource_use *use) {
    const studio_node *node =
        use->node ? use->node : ofs_studio_node_with_tag(&check->linter->file->root, use->action_tag);
    text_clear(&check->user);
    ofs_text_format(&check->user, "%.200s", node ? node->name : "a track");
    if (!use->node) {
        ofs_text_format(&check->user, ", at frame %d", (int)use->frame);
    }
    text_add(&check->user, ": ");
}

// In the editor's own folder, a picture that it packs when it publishes is still a file.
static bool is_unpacked(resource_check *check, const studio_resource *resource) {
    text spelling = {0};
    linter *linter = check->linter;
    bool exists = linter->file->is_source &&
                  !ofs_find_spelling(&linter->folders, linter->root, resource->plist, &spelling) &&
                  ofs_find_spelling(&linter->folders, linter->root, resource->path, &spelling);
    free(spelling.items);
    return exists;
}

static void load_atlas(const resource_use *use, void *context) {
    resource_check *check = context;
    const char *plist = use->resource.plist;
    if (!*plist || ofs_name_set_find(&check->plists.set, plist) != NOT_FOUND || is_unpacked(check, &use->resource)) {
        return;
    }
    describe_user(check, use);
    bool is_read = read_atlas(check, plist);
    if (!VECTOR_ADD(check->readable, is_read)) {
        ofs_fault_of_memory(check->linter->fault);
        return;
    }
    ofs_share_name(&check->plists, plist, check->linter->fault);
}

static void check_frame(resource_check *check, const resource_use *use) {
    const studio_resource *frame = &use->resource;
    const name_set *frames = &check->frames.set;
    size_t plist = ofs_name_set_find(&check->plists.set, frame->plist);
    if (ofs_name_set_find(frames, frame->path) != NOT_FOUND || (plist != NOT_FOUND && !check->readable.items[plist])) {
        return;
    }
    const char *user = ofs_text_string(&check->user);
    for (size_t i = 0; i < frames->names.count; i++) {
        if (strcasecmp(frames->names.items[i], frame->path) == 0) {
            ofs_lint_report(check->linter, "%sthe frame " QUOTED " differs in letter case from the atlas's, " QUOTED,
                            user, frame->path, frames->names.items[i]);
            return;
        }
    }
    ofs_lint_report(check->linter, "%sthe frame " QUOTED " is missing from " QUOTED, user, frame->path, frame->plist);
}

static void check_use(const resource_use *use, void *context) {
    resource_check *check = context;
    if (!is_new(check, use->resource.path)) {
        return;
    }
    describe_user(check, use);
    if (use->resource.is_frame && !is_unpacked(check, &use->resource)) {
        check_frame(check, use);
        return;
    }
    text spelling = {0};
    check_file(check, use->noun, use->resource.path, use->is_nested, &spelling);
    free(spelling.items);
}

void ofs_lint_resources(linter *linter) {
    resource_check check = {.linter = linter};
    ofs_studio_each_resource(linter->file, load_atlas, &check);
    ofs_studio_each_resource(linter->file, check_use, &check);
    ofs_shared_names_free(&check.seen);
    ofs_shared_names_free(&check.plists);
    ofs_shared_names_free(&check.frames);
    free(check.readable.items);
    free(check.user.items);
}
