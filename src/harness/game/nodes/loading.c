#include "game/nodes/loading.h"

#include <stdlib.h>

enum {
    BYTES_PER_WORK = 8,
};

bool ofs_load_file(game *game, const game_file *file, text *content) {
    bool is_read = file && ofs_file_read(game, file, content);
    game->work += is_read ? content->count / BYTES_PER_WORK : 0;
    return is_read;
}

const game_file *ofs_need_file(game *game, const char *name) {
    const game_file *file = ofs_files_find(game, name);
    if (!file) {
        ofs_files_warn_missing(game, name);
    }
    return file;
}

bool ofs_report_fault(game *game, const fault *fault) {
    if (fault->status && ofs_game_allocated(game, fault->status != OFS_ERROR_MEMORY)) {
        ofs_game_warn(game, "%s", fault->text);
    }
    return !fault->status;
}

bool ofs_load_plist(game *game, const char *name, plist_file *plist, fault *fault) {
    text content = {0};
    *plist = (plist_file){0};
    bool good = ofs_load_file(game, ofs_need_file(game, name), &content) &&
                ofs_plist_parse(plist, (span){content.items, content.count}, name, fault) &&
                ofs_plist_is_intact(plist, plist->root);
    free(content.items);
    return ofs_report_fault(game, fault) && good;
}

char *ofs_name_beside(game *game, const char *neighbour, const char *name) {
    const char *slash = strrchr(neighbour, '/');
    text path = {0};
    text_add_bytes(&path, neighbour, slash ? (size_t)(slash + 1 - neighbour) : 0);
    text_add(&path, name);
    (void)ofs_text_string(&path);
    if (!ofs_game_allocated(game, !path.failed)) {
        free(path.items);
        return NULL;
    }
    return path.items;
}
