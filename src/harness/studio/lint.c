// The checks of clips, action tags, nested files and the source of a .csb.
#include "studio/lint.h"

#include "studio/changes.h"

#include <stdarg.h>
#include <stdlib.h>

enum {
    SHOWN_CHANGES = 5,
    SOURCE_LEVELS = 4, // How far above the root a `cocosstudio` folder is looked for.
};

void ofs_lint_report(linter *linter, const char *format, ...) {
    char line[OFS_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    linter->def->report(line, linter->def->context);
}

static void check_clips(linter *linter) {
    const studio_animation *animation = &linter->file->animation;
    for (size_t i = 0; i < animation->clip_count; i++) {
        const ofs_frame_range *clip = &animation->clips[i];
        if (clip->end > animation->duration) {
            ofs_lint_report(linter, "the clip " QUOTED " ends at frame %d, past the timeline's last frame, %d",
                            clip->name, (int)clip->end, (int)animation->duration);
        }
        if (clip->start > clip->end) {
            ofs_lint_report(linter, "the clip " QUOTED " starts at frame %d, after its end at frame %d", clip->name,
                            (int)clip->start, (int)clip->end);
        }
    }
}

// A walk over the nodes of a file and of the files that it nests.
typedef struct tree_walk {
    linter *linter;
    shared_names tags; // Of the outer file's nodes.
    VECTOR_OF(const studio_node *) tagged;
    shared_names animated; // The tags that the outer file's tracks have.
    shared_names files;    // Nested files that have been met.
    const char *open[MAX_STUDIO_NESTING + 1];
    size_t depth;
} tree_walk;

static void collect_tags(tree_walk *walk, const studio_node *node) {
    size_t number = ofs_share_name(&walk->tags, ofs_double_text(node->action_tag).digits, walk->linter->fault);
    if (number == walk->tagged.count && !VECTOR_ADD(walk->tagged, node)) {
        ofs_fault_of_memory(walk->linter->fault);
    }
    if (walk->linter->fault->status) {
        return;
    }
    // Nodes that were never given a tag have 0.
    bool counts = node->action_tag != 0 || ofs_name_set_find(&walk->animated.set, "0") != NOT_FOUND;
    if (walk->tagged.items[number] != node && counts) {
        ofs_lint_report(walk->linter,
                        QUOTED " and " QUOTED " have the same action tag, %d, so only the last is animated",
                        walk->tagged.items[number]->name, node->name, (int)node->action_tag);
    }
    for (size_t i = 0; i < node->child_count; i++) {
        collect_tags(walk, &node->children[i]);
    }
}

static void walk_node(tree_walk *walk, const studio_file *file, const studio_node *node);

static void walk_nested(tree_walk *walk, const char *name, const char *path) {
    for (size_t i = 0; i <= walk->depth; i++) {
        if (ofs_is_same_file(walk->open[i], path)) {
            ofs_lint_report(walk->linter, "the file " QUOTED " nests itself", name);
            return;
        }
    }
    size_t known = walk->files.set.names.count;
    if (ofs_share_name(&walk->files, path, walk->linter->fault) != known) {
        return;
    }
    if (walk->depth == MAX_STUDIO_NESTING) {
        ofs_lint_report(walk->linter, "files are nested more than %d levels deep", MAX_STUDIO_NESTING);
        return;
    }
    fault unread = {0};
    studio_file *nested = ofs_studio_read(path, &unread);
    if (!nested) {
        ofs_lint_report(walk->linter, "a nested file cannot be loaded: %s", unread.text);
        return;
    }
    walk->open[++walk->depth] = path;
    for (size_t i = 0; i < nested->root.child_count; i++) {
        walk_node(walk, nested, &nested->root.children[i]);
    }
    walk->depth--;
    ofs_studio_free(nested);
}

static void walk_node(tree_walk *walk, const studio_file *file, const studio_node *node) {
    number_text tag = ofs_double_text(node->action_tag);
    size_t outer = ofs_name_set_find(&walk->tags.set, tag.digits);
    if (walk->depth && outer != NOT_FOUND && ofs_name_set_find(&walk->animated.set, tag.digits) != NOT_FOUND) {
        ofs_lint_report(
            walk->linter,
            QUOTED " and " QUOTED " of the nested file %s have the same action tag, %s, so only the last is animated",
            walk->tagged.items[outer]->name, node->name, path_file_name(walk->open[walk->depth]), tag.digits);
    }
    text path = {0};
    text_add(&path, walk->linter->root);
    if (node->kind == STUDIO_NESTED && ofs_lint_find_nested(walk->linter, file, node->nested_file, &path)) {
        walk_nested(walk, node->nested_file, ofs_text_string(&path));
    }
    free(path.items);
    for (size_t i = 0; i < node->child_count && !walk->linter->fault->status; i++) {
        walk_node(walk, file, &node->children[i]);
    }
}

static void check_tree(linter *linter) {
    tree_walk walk = {linter, .open = {linter->def->path}};
    const studio_animation *animation = &linter->file->animation;
    for (size_t i = 0; i < animation->track_count; i++) {
        if (animation->tracks[i].key_count && animation->tracks[i].property != STUDIO_EVENT) {
            ofs_share_name(&walk.animated, ofs_double_text(animation->tracks[i].action_tag).digits, linter->fault);
        }
    }
    collect_tags(&walk, &linter->file->root);
    if (!linter->fault->status) {
        walk_node(&walk, linter->file, &linter->file->root);
    }
    free(walk.tagged.items);
    ofs_shared_names_free(&walk.tags);
    ofs_shared_names_free(&walk.animated);
    ofs_shared_names_free(&walk.files);
}

// The editor publishes PROJECT/cocosstudio/A/B.csd to PROJECT/res/A/B.csb, or to another folder near the project.
static char *find_source(const linter *linter, size_t root_level) {
    char *beside = ofs_studio_path_as(linter->def->path, "csd");
    char *real = ofs_real_path(linter->def->path);
    char *whole = real ? ofs_studio_path_as(real, "csd") : NULL;
    text candidate = {0};
    text_add(&candidate, beside ? beside : "");
    for (size_t below = root_level; whole && below <= root_level + SOURCE_LEVELS; below++) {
        text folder = {0};
        ofs_add_folder_above(&folder, whole, below);
        for (size_t above = 1; above <= 2 && folder.count < strlen(whole) && !path_is_file(ofs_text_string(&candidate));
             above++) {
            text_clear(&candidate);
            ofs_add_folder_above(&candidate, linter->def->path, below + above);
            ofs_text_format(&candidate, "cocosstudio/%s", whole + folder.count);
        }
        free(folder.items);
    }
    free(beside);
    free(real);
    free(whole);
    if (path_is_file(ofs_text_string(&candidate))) {
        return candidate.items;
    }
    free(candidate.items);
    return NULL;
}

typedef struct staleness {
    linter *linter;
    const char *source;
    size_t changes;
} staleness;

static void note_change(const char *line, void *context) {
    staleness *found = context;
    if (found->changes++ == 0) {
        ofs_lint_report(found->linter, "it is out of date: publish %s again, which has these changes", found->source);
    }
    if (found->changes <= SHOWN_CHANGES) {
        ofs_lint_report(found->linter, "  %.900s", line);
    }
}

static void check_source(linter *linter, size_t root_level) {
    char *near = find_source(linter, root_level);
    staleness found = {linter, near ? near : linter->def->source, 0};
    fault unread = {0};
    studio_file *source = found.source ? ofs_studio_read(found.source, &unread) : NULL;
    if (source) {
        ofs_studio_describe_changes(linter->file, source, NULL, note_change, &found, linter->fault);
    } else if (unread.status) {
        ofs_lint_report(linter, "its source cannot be read: %s", unread.text);
    }
    if (found.changes > SHOWN_CHANGES) {
        ofs_lint_report(linter, "  and %zu more, which `offstage diff` shows", found.changes - SHOWN_CHANGES);
    }
    ofs_studio_free(source);
    free(near);
}

bool ofs_studio_lint(const lint_def *def, fault *fault) {
    studio_file *file = ofs_studio_read(def->path, fault);
    if (!file) {
        return false;
    }
    linter linter = {def, file, .fault = fault};
    size_t root_level = ofs_studio_root_level(file, def->path, &linter.folders);
    text root = {0};
    if (def->root) {
        ofs_text_format(&root, "%s/", def->root);
    } else {
        ofs_add_folder_above(&root, def->path, root_level);
    }
    linter.root = ofs_text_string(&root);
    ofs_lint_resources(&linter);
    check_clips(&linter);
    check_tree(&linter);
    ofs_lint_events(&linter);
    if (!file->is_source) {
        check_source(&linter, root_level);
    }
    if (root.failed || linter.folders.fault.status) {
        ofs_fault_of_memory(fault);
    }
    free(root.items);
    ofs_folder_cache_free(&linter.folders);
    ofs_studio_free(file);
    return !fault->status;
}
