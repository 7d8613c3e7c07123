// The files of a game that its scenario's hash covers. Which of them a match reads depends on how it is played, and a
// client has the hash before it plays, so the hash covers every file that logic could read.
#include "game/files.h"
#include "replay/scenario_hash.h"
#include "replay/settings.h"
#include "scripted/scripted.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const char *const text_endings[] = {".lua", ".plist", ".json", ".exportjson", ".csd", ".tmx",
                                           ".tsx", ".fnt",   ".xml",  ".csv",        ".tsv", ".ini",
                                           ".c3t", ".obj",   ".mtl",  ".txt",        NULL};
static const char *const binary_endings[] = {".luac", ".csb", ".png", ".jpg", ".jpeg", ".webp", ".pvr",
                                             ".ccz",  ".pkm", ".tga", ".bmp", ".tif",  ".tiff", ".gif",
                                             ".ttf",  ".otf", ".ttc", ".c3b", ".dat",  ".bin",  NULL};

typedef struct file_walk {
    scenario_version *version;
    text *words;
    fault *fault;
    size_t name_start; // Names are relative to the folder that is walked.
    bool takes_all;
} file_walk;

static bool has_ending(const char *path, const char *const *endings) {
    size_t size = strlen(path);
    while (*endings && (strlen(*endings) > size || strcasecmp(path + size - strlen(*endings), *endings) != 0)) {
        endings++;
    }
    return *endings != NULL;
}

// Drafts, logs and verdicts get saved beside a game, under any name. A shell makes the file empty first.
static bool is_offstage_output(const char *path, const file_bytes *file) {
    static const char *const endings[] = {".json", ".txt", NULL};
    return has_ending(path, endings) &&
           (!file->size || strstr(file->start, "\"offstage_") ||
            (strstr(file->start, "\"scenario\"") && (strstr(file->start, "\"inputs\"") || file->size < 1000)));
}

static bool is_client(const char *path) {
    return strcmp(path_file_name(path), CLIENT_FILE_NAME) == 0;
}

static bool is_game_file(const char *path) {
    static const char *const scenarios[] = {".scenario.json", ".test.json", "CMakeLists.txt", NULL};
    return (has_ending(path, text_endings) || has_ending(path, binary_endings)) && !has_ending(path, scenarios);
}

static bool add_content(file_walk *walk, const char *path, const char *real) {
    file_bytes file;
    if (!ofs_read_file(real, MAX_GAME_FILE_BYTES + 1, &file)) {
        ofs_fault_of_errno(walk->fault, path, "read");
    } else if (walk->takes_all || !is_offstage_output(path, &file)) {
        const char *name = path + walk->name_start;
        blob_put(walk->words, XXH3_64bits(name, strlen(name)));
        blob_put(walk->words, has_ending(path, text_endings) ? ofs_hash_of_text(file.start, file.size)
                                                             : XXH3_64bits(file.start, file.size));
        ofs_share_name(&walk->version->game_files, real, walk->fault);
    }
    free(file.start);
    return !walk->fault->status;
}

static bool add_file(const char *path, path_type type, void *context) {
    file_walk *walk = context;
    if (type != PATH_FILE || is_client(path) || (!walk->takes_all && !is_game_file(path))) {
        return true;
    }
    char *real = ofs_real_path(path);
    bool added =
        real ? ofs_name_set_find(&walk->version->game_files.set, real) != NOT_FOUND || add_content(walk, path, real)
             : ofs_fault_of_errno(walk->fault, path, "read");
    free(real);
    return added;
}

// A file has its own name, and the files of a folder have their paths within it.
static void add_path(file_walk *walk, const char *folder, const char *name) {
    char *path = ofs_join_path(name[0] == '/' ? "" : folder, name);
    char *real = path ? ofs_real_path(path) : NULL;
    if (real) {
        walk->name_start = path_is_folder(real) ? strlen(real) + 1 : (size_t)(path_file_name(real) - real);
        if (!ofs_walk_files(real, add_file, walk)) {
            ofs_fault_of_memory(walk->fault);
        }
    } else if (!path || errno == ENOMEM || walk->takes_all) {
        ofs_fault_of_errno(walk->fault, name, "read");
    }
    free(real);
    free(path);
}

static void add_folder_of(file_walk *walk, const char *file, const char *name) {
    char *folder = strndup(file, (size_t)(path_file_name(file) - file));
    if (folder) {
        add_path(walk, folder, name);
    } else {
        ofs_fault_of_memory(walk->fault);
    }
    free(folder);
}

// The root of a cocos2d-x project also holds the engine and its builds, so its other folders are left out.
static void add_top_of_root(file_walk *walk, const char *root) {
    folder_list list = {0};
    if (!ofs_list_folder(root, &list)) {
        ofs_fault_of_errno(walk->fault, root, "read");
    }
    for (size_t i = 0; i < list.count && !walk->fault->status; i++) {
        if (list.names[i][0] != '.' && is_game_file(list.names[i])) {
            add_path(walk, root, list.names[i]);
        }
    }
    ofs_folder_list_free(&list);
}

bool ofs_hash_game_files(const ofs_scenario *scenario, scenario_version *version, text *words, fault *fault) {
    const game *game = game_of(scenario);
    const game_def *def = &game->def;
    const char *root = game->files->mounts.items[0].disk_path;
    file_walk walk = {version, words, fault, .takes_all = true};
    for (size_t i = 0; i < def->prelude_count; i++) {
        add_path(&walk, "", def->preludes[i]);
    }
    if (def->script) {
        add_path(&walk, "", def->script);
    }
    FOR_EACH_ITEM(item, settings_of(scenario)->files) {
        add_folder_of(&walk, scenario->document.name, item->valuestring);
    }
    walk.takes_all = false;
    for (size_t i = 0; i < def->path_count; i++) {
        add_path(&walk, "", def->paths[i]);
    }
    add_folder_of(&walk, def->script ? def->script : scenario->document.name, ".");
    add_path(&walk, root, "res");
    add_top_of_root(&walk, root);
    for (size_t i = 0; i < def->saved_file_count; i++) {
        blob_put(words, XXH3_64bits(def->saved_files[i].value, def->saved_files[i].size));
    }
    for (size_t i = 0; i < def->answer_count; i++) {
        blob_put(words, XXH3_64bits(def->answers[i].body, strlen(or_empty(def->answers[i].body))));
    }
    return !fault->status;
}

// The client holds the hash, so the hash cannot cover it. On a server it does nothing.
bool ofs_version_covers(const scenario_version *version, const char *path) {
    if (is_client(path) || ofs_name_set_find(&version->game_files.set, path) != NOT_FOUND) {
        return true;
    }
    char *real = ofs_real_path(path);
    bool covers = !real || ofs_name_set_find(&version->game_files.set, real) != NOT_FOUND;
    free(real);
    return covers;
}
