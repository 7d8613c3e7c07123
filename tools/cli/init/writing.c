#include "init/writing.h"

#include "golden/discover.h"

static char *real_folder_of(const char *path) {
    char *folder = join_path(path, (size_t)(path_file_name(path) - path), ".");
    char *real = folder ? ofs_real_path(folder) : NULL;
    char *with_slash = real ? ofs_join_path(real, "") : NULL;
    free(folder);
    free(real);
    return with_slash;
}

bool add_way(text *way, const char *from_file, const char *to_file) {
    char *from = real_folder_of(from_file);
    char *to = real_folder_of(to_file);
    bool is_known = from && to;
    size_t shared = 0;
    for (size_t i = 0; is_known && from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    for (size_t i = shared; is_known && from[i]; i++) {
        text_add(way, from[i] == '/' ? "../" : "");
    }
    text_add(way, is_known ? to + shared : "");
    free(from);
    free(to);
    return is_known && !way->failed;
}
