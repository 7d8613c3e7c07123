// Lua's `io`, on the game's tree of files. The standard streams are empty, and what is written to them is dropped.
#include "stdlib/library.h"

#include "game/files.h"

#include <ctype.h>

#define FILE_TYPE "FILE*"
#define DEFAULT_INPUT "_IO_input"
#define DEFAULT_OUTPUT "_IO_output"

// The userdata's environment holds, at 1, the content of a file on the disk.
typedef struct open_file {
    const game_file *file; // NULL for a standard stream.
    size_t position;
    bool readable, writable, appends, closed;
} open_file;

static open_file *push_file(lua_State *state, open_file file) {
    open_file *made = lua_newuserdata(state, sizeof *made);
    *made = file;
    luaL_getmetatable(state, FILE_TYPE);
    lua_setmetatable(state, -2);
    lua_newtable(state);
    lua_setfenv(state, -2);
    return made;
}

// debug.setmetatable() could put the metatable on other userdata.
static open_file *to_file(lua_State *state) {
    open_file *file = luaL_testudata(state, 1, FILE_TYPE);
    return file && !ofs_lua_to_box(state, 1) && lua_objlen(state, 1) == sizeof *file ? file : NULL;
}

static open_file *check_file(lua_State *state) {
    open_file *file = to_file(state);
    luaL_argcheck(state, file, 1, "a file is expected");
    luaL_argcheck(state, file && !file->closed, 1, "attempt to use a closed file");
    return file;
}

static span content_of(lua_State *state, const open_file *file) {
    span content = {"", 0};
    if (file->file && !file->file->disk_path && file->file->content.count) {
        return (span){file->file->content.items, file->file->content.count};
    }
    lua_getfenv(state, 1);
    lua_rawgeti(state, -1, 1);
    if (lua_type(state, -1) == LUA_TSTRING) {
        content.bytes = lua_tolstring(state, -1, &content.size);
    }
    lua_pop(state, 2);
    return content;
}

static int fail(lua_State *state, const char *name, const char *cause) {
    lua_pushnil(state);
    lua_pushfstring(state, "%s: %s", name, cause);
    lua_pushinteger(state, 2);
    return 3;
}

static int open_path(lua_State *state, const char *path, const char *mode) {
    script *script = script_of(state);
    bool updates = strchr(mode, '+') != NULL;
    open_file opened = {
        .readable = *mode == 'r' || updates, .writable = *mode != 'r' || updates, .appends = *mode == 'a'};
    if (!*mode || !strchr("rwa", *mode)) {
        return fail(state, path, "Invalid argument");
    }
    opened.file = ofs_file_at(script->game, path);
    if (*mode == 'r' && !(opened.file && opened.file->type == PATH_FILE)) {
        return fail(state, path, "No such file or directory");
    }
    if (opened.writable && !ofs_file_write(script->game, path, 0, (span){"", 0}, *mode == 'w')) {
        return fail(state, path, "Permission denied");
    }
    push_file(state, opened);
    if (opened.file && opened.file->disk_path && ofs_file_read(script->game, opened.file, &script->scratch)) {
        lua_getfenv(state, -1);
        lua_pushlstring(state, script->scratch.items, script->scratch.count);
        lua_rawseti(state, -2, 1);
        lua_pop(state, 1);
    }
    return 1;
}

static int io_open(lua_State *state) {
    const char *path = luaL_checkstring(state, 1);
    return open_path(state, path, luaL_optstring(state, 2, "r"));
}

static size_t read_number(lua_State *state, span rest) {
    size_t start = 0;
    while (start < rest.size && isspace((unsigned char)rest.bytes[start])) {
        start++;
    }
    size_t end = start;
    while (end < rest.size && rest.bytes[end] && strchr("0123456789+-.eExX", rest.bytes[end])) {
        end++;
    }
    lua_pushlstring(state, rest.bytes + start, end - start);
    if (lua_isnumber(state, -1)) {
        lua_pushnumber(state, lua_tonumber(state, -1));
    } else {
        lua_pushnil(state);
    }
    lua_remove(state, -2);
    return end;
}

// Pushes what the format at `index` asks for, or nil. Returns how many bytes that took.
static size_t read_one(lua_State *state, int index, span rest) {
    const char *format = index && lua_type(state, index) != LUA_TNUMBER ? luaL_checkstring(state, index) : "l";
    format += *format == '*';
    if (*format == 'n') {
        return read_number(state, rest);
    }
    if (*format != 'a' && rest.size == 0) {
        lua_pushnil(state);
        return 0;
    }
    size_t size = rest.size;
    size_t dropped = 0;
    if (index && lua_type(state, index) == LUA_TNUMBER) {
        size_t wanted = (size_t)whole_number(lua_tonumber(state, index));
        size = wanted < size ? wanted : size;
    } else if (*format != 'a') {
        luaL_argcheck(state, *format == 'l' || *format == 'L', index, "invalid format");
        const char *end = memchr(rest.bytes, '\n', rest.size);
        size = end ? (size_t)(end - rest.bytes) + 1 : size;
        dropped = end && *format == 'l';
    }
    lua_pushlstring(state, rest.bytes, size - dropped);
    return size;
}

static int file_read(lua_State *state) {
    open_file *file = check_file(state);
    int top = lua_gettop(state);
    if (!file->readable) {
        return fail(state, "read", "Bad file descriptor");
    }
    luaL_checkstack(state, top + 4, NULL);
    for (int index = top > 1 ? 2 : 0; index <= top; index += index ? 1 : 2) {
        span content = content_of(state, file);
        size_t start = file->position < content.size ? file->position : content.size;
        size_t size = read_one(state, index, (span){content.bytes + start, content.size - start});
        file->position = start + size;
        script_of(state)->game->work += WORK_OF_CALL + size / 64;
        if (lua_isnil(state, -1)) {
            break;
        }
    }
    return lua_gettop(state) - top;
}

static int file_write(lua_State *state) {
    open_file *file = check_file(state);
    for (int index = 2; index <= lua_gettop(state); index++) {
        span bytes = {0};
        bytes.bytes = luaL_checklstring(state, index, &bytes.size);
        file->position = file->appends ? content_of(state, file).size : file->position;
        if (!file->writable ||
            (file->file && !ofs_file_write(script_of(state)->game, file->file->path, file->position, bytes, false))) {
            return fail(state, "write", "the file cannot be written");
        }
        file->position += bytes.size;
    }
    lua_pushboolean(state, true);
    return 1;
}

static int file_seek(lua_State *state) {
    static const char *const origins[] = {"set", "cur", "end", NULL};
    open_file *file = check_file(state);
    size_t starts[] = {0, file->position, content_of(state, file).size};
    double position = (double)starts[luaL_checkoption(state, 2, "cur", origins)] + trunc(luaL_optnumber(state, 3, 0));
    if (!(position >= 0 && position <= MAX_GAME_FILE_BYTES)) {
        return fail(state, "seek", "Invalid argument");
    }
    file->position = (size_t)position;
    lua_pushnumber(state, position);
    return 1;
}

static int file_flush(lua_State *state) {
    lua_pushboolean(state, check_file(state) != NULL);
    return 1;
}

static int file_close(lua_State *state) {
    open_file *file = check_file(state);
    file->closed = file->file != NULL;
    lua_pushboolean(state, true);
    return 1;
}

static int next_line(lua_State *state) {
    lua_settop(state, 0);
    lua_pushvalue(state, lua_upvalueindex(1));
    return file_read(state);
}

static int file_lines(lua_State *state) {
    check_file(state);
    lua_settop(state, 1);
    lua_pushcclosure(state, next_line, 1);
    return 1;
}

// Leaves only a file on the stack: the one given or named by the first argument, or else the default one.
static void take_file(lua_State *state, const char *key, const char *mode) {
    if (lua_isnoneornil(state, 1)) {
        lua_getfield(state, LUA_REGISTRYINDEX, key);
    } else if (!lua_isstring(state, 1)) {
        lua_pushvalue(state, 1);
    } else if (open_path(state, lua_tostring(state, 1), mode) != 1) {
        luaL_argerror(state, 1, lua_tostring(state, -2));
    }
    lua_insert(state, 1);
    lua_settop(state, 1);
}

static int choose_default(lua_State *state, const char *key, const char *mode) {
    take_file(state, key, mode);
    luaL_argcheck(state, to_file(state), 1, "a file is expected");
    lua_pushvalue(state, 1);
    lua_setfield(state, LUA_REGISTRYINDEX, key);
    return 1;
}

static int io_input(lua_State *state) {
    return choose_default(state, DEFAULT_INPUT, "r");
}

static int io_output(lua_State *state) {
    return choose_default(state, DEFAULT_OUTPUT, "w");
}

static int io_lines(lua_State *state) {
    take_file(state, DEFAULT_INPUT, "r");
    return file_lines(state);
}

static int io_close(lua_State *state) {
    take_file(state, DEFAULT_OUTPUT, "r");
    return file_close(state);
}

static int with_default(lua_State *state, const char *key, lua_CFunction function) {
    lua_getfield(state, LUA_REGISTRYINDEX, key);
    lua_insert(state, 1);
    return function(state);
}

static int io_read(lua_State *state) {
    return with_default(state, DEFAULT_INPUT, file_read);
}

static int io_write(lua_State *state) {
    return with_default(state, DEFAULT_OUTPUT, file_write);
}

static int io_flush(lua_State *state) {
    return with_default(state, DEFAULT_OUTPUT, file_flush);
}

static int io_type(lua_State *state) {
    const open_file *file = to_file(state);
    const char *name = file && file->closed ? "closed file" : "file";
    lua_pushstring(state, file ? name : NULL);
    return 1;
}

static void add_stream(lua_State *state, const char *name, const char *default_key) {
    push_file(state, (open_file){.readable = true, .writable = true});
    if (default_key) {
        lua_pushvalue(state, -1);
        lua_setfield(state, LUA_REGISTRYINDEX, default_key);
    }
    lua_setfield(state, -2, name);
}

void ofs_lua_open_io(lua_State *state) {
    static const luaL_Reg methods[] = {
        {"read", file_read},   {"write", file_write},   {"seek", file_seek},   {"lines", file_lines},
        {"flush", file_flush}, {"setvbuf", file_flush}, {"close", file_close}, {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"open", io_open}, {"input", io_input}, {"output", io_output}, {"lines", io_lines}, {"close", io_close},
        {"read", io_read}, {"write", io_write}, {"flush", io_flush},   {"type", io_type},   {NULL, NULL},
    };
    luaL_newmetatable(state, FILE_TYPE);
    luaL_register(state, NULL, methods);
    lua_pushvalue(state, -1);
    lua_setfield(state, -2, "__index");
    luaL_register(state, "io", functions);
    add_stream(state, "stdin", DEFAULT_INPUT);
    add_stream(state, "stdout", DEFAULT_OUTPUT);
    add_stream(state, "stderr", NULL);
    lua_pop(state, 2);
}
