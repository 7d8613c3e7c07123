// cc.FileUtils: finding, reading and writing files. Its plists are in plists.c.
#include "script.h"

#include "game/files.h"

#include <ctype.h>

static int get_instance(method_call *call) {
    return return_object(call, call->game->files);
}

static int full_path(method_call *call) {
    const char *name = arg_text(call, 1);
    const game_file *file = *name == '/' ? NULL : ofs_files_find(call->game, name);
    const char *if_missing = *name == '/' ? name : "";
    return return_text(call, file ? file->path : if_missing);
}

static int path_beside(method_call *call) {
    const char *other = arg_text(call, 2);
    lua_pushlstring(call->state, other, (size_t)(path_file_name(other) - other));
    lua_pushstring(call->state, arg_text(call, 1));
    lua_concat(call->state, 2);
    return 1;
}

static int same_name(method_call *call) {
    return return_text(call, arg_text(call, 1));
}

static int file_exists(method_call *call) {
    return return_flag(call, ofs_files_find(call->game, arg_text(call, 1)) != NULL);
}

static int folder_exists(method_call *call) {
    return return_flag(call, ofs_files_find_folder(call->game, arg_text(call, 1)) != NULL);
}

static int is_absolute(method_call *call) {
    return return_flag(call, *arg_text(call, 1) == '/');
}

static int get_extension(method_call *call) {
    luaL_Buffer extension;
    const char *letter = or_empty(strrchr(arg_text(call, 1), '.'));
    luaL_buffinit(call->state, &extension);
    for (; *letter; letter++) {
        luaL_addlstring(&extension, &(char){(char)tolower((unsigned char)*letter)}, 1);
    }
    luaL_pushresult(&extension);
    return 1;
}

static int get_content(method_call *call) {
    text *content = &script_of(call->state)->scratch;
    ofs_files_read(call->game, arg_text(call, 1), content);
    lua_pushlstring(call->state, or_empty(content->items), content->count);
    return 1;
}

// For a missing or empty file the engine pushes nothing, and so returns the argument.
static int get_data(method_call *call) {
    get_content(call);
    lua_pop(call->state, lua_objlen(call->state, -1) == 0);
    return 1;
}

static int get_size(method_call *call) {
    text *content = &script_of(call->state)->scratch;
    const char *name = arg_text(call, 1);
    double if_missing = *name == '/' ? -1 : 0;
    return return_number(call, ofs_files_read(call->game, name, content) ? (double)content->count : if_missing);
}

static int write_string(method_call *call) {
    span content = {0};
    content.bytes = lua_tolstring(call->state, arg_index(call, 1), &content.size);
    return return_flag(call, ofs_file_write(call->game, arg_text(call, 2), 0, content, true));
}

static int create_folder(method_call *call) {
    const char *path = arg_text(call, 1);
    return return_flag(call, ofs_files_find_folder(call->game, path) || ofs_file_make_folder(call->game, path));
}

static int remove_path(method_call *call) {
    return return_flag(call, ofs_file_remove(call->game, arg_text(call, 1), (path_type)call->method->number));
}

// With three arguments, the first is the folder of both names.
static int rename_file(method_call *call) {
    const char *folder = call->count == 3 ? arg_text(call, 1) : "";
    const char *from = lua_pushfstring(call->state, "%s%s", folder, arg_text(call, call->count - 1));
    const char *to = lua_pushfstring(call->state, "%s%s", folder, arg_text(call, call->count));
    return return_flag(call, ofs_file_rename(call->game, from, to));
}

static int list_files(method_call *call) {
    lua_State *state = call->state;
    const game_file *folder = ofs_files_find_folder(call->game, arg_text(call, 1));
    lua_newtable(state);
    folder_list list = ofs_file_list(call->game, folder);
    for (size_t i = 0; folder && i < list.count; i++) {
        const game_file *file = ofs_file_at(call->game, lua_pushfstring(state, "%s/%s", folder->path, list.names[i]));
        lua_pushstring(state, file && file->type == PATH_FOLDER ? "/" : "");
        lua_concat(state, 2);
        lua_rawseti(state, -2, (int)i + 1);
    }
    ofs_folder_list_free(&list);
    return 1;
}

// The row's number is 1 for the resolution folders, and 0 for the search paths.
static path_list *list_of(const method_call *call) {
    return call->method->number ? &call->game->files->resolutions : &call->game->files->search_paths;
}

static void add_folder(const method_call *call, const char *folder, bool in_front) {
    (call->method->number ? ofs_files_add_resolution : ofs_files_add_search_path)(call->game, folder, in_front);
}

static int add_to_list(method_call *call) {
    add_folder(call, arg_text(call, 1), arg_flag(call, 2));
    return RETURN_SELF;
}

// The root, or the empty resolution, is always in the list.
static int set_list(method_call *call) {
    lua_State *state = call->state;
    bool has_default = false;
    list_of(call)->count = 0;
    for (size_t i = 1; i <= lua_objlen(state, arg_index(call, 1)); i++) {
        lua_rawgeti(state, arg_index(call, 1), (int)i);
        const char *folder = or_empty(lua_tostring(state, -1));
        has_default = has_default || !*folder || strcmp(folder, ROOT_FOLDER) == 0;
        add_folder(call, folder, false);
        lua_pop(state, 1);
    }
    if (!has_default) {
        add_folder(call, "", false);
    }
    ofs_files_forget_found(call->game);
    return RETURN_SELF;
}

static int get_list(method_call *call) {
    const path_list *list = list_of(call);
    lua_newtable(call->state);
    for (size_t i = 0; i < list->count; i++) {
        lua_pushstring(call->state, list->items[i]);
        lua_rawseti(call->state, -2, (int)i + 1);
    }
    return 1;
}

static int purge(method_call *call) {
    ofs_files_forget_found(call->game);
    return RETURN_SELF;
}

static const method file_methods[] = {
    STATIC("getInstance", "", get_instance),
    STATIC("destroyInstance", "", purge),
    METHOD("fullPathForFilename", "s", full_path),
    METHOD("fullPathFromRelativeFile", "ss", path_beside),
    METHOD("getNewFilename getSuitableFOpen", "s", same_name),
    METHOD("isFileExist", "s", file_exists),
    METHOD("isDirectoryExist", "s", folder_exists),
    METHOD("isAbsolutePath", "s", is_absolute),
    METHOD("getFileExtension", "s", get_extension),
    METHOD("getFileSize", "s", get_size),
    METHOD("getStringFromFile", "s", get_content),
    METHOD("getDataFromFile", "s", get_data),
    METHOD("listFiles", "s", list_files),
    METHOD("writeStringToFile", "ss", write_string),
    METHOD("createDirectory", "s", create_folder),
    METHOD_WITH("removeFile", "s", remove_path, PATH_FILE, NULL),
    METHOD_WITH("removeDirectory", "s", remove_path, PATH_FOLDER, NULL),
    METHOD("renameFile", "ss[s", rename_file),
    METHOD("addSearchPath", "s[b", add_to_list),
    METHOD("setSearchPaths", "t", set_list),
    METHOD("getSearchPaths getOriginalSearchPaths", "", get_list),
    METHOD_WITH("addSearchResolutionsOrder", "s[b", add_to_list, 1, NULL),
    METHOD_WITH("setSearchResolutionsOrder", "t", set_list, 1, NULL),
    METHOD_WITH("getSearchResolutionsOrder", "", get_list, 1, NULL),
    METHOD("purgeCachedEntries", "", purge),
    CONSTANT("getWritablePath", "'" WRITABLE_FOLDER "'"),
    CONSTANT("getDefaultResourceRootPath", "'" ROOT_FOLDER "'"),
    REMEMBERED("setPopupNotify", "isPopupNotify", "b", "true"),
    UNSUPPORTED("setWritablePath setDefaultResourceRootPath setFilenameLookupDictionary loadFilenameLookup "
                "listFilesAsync listFilesRecursively listFilesRecursivelyAsync"),
    END_OF_METHODS,
};

const class_binding ofs_lua_file_utils[] = {{&ofs_files_class, file_methods}, END_OF_CLASSES};
