// Lua's `os`, on the simulated clock. The time zone is UTC.
#include "stdlib/library.h"

#include "game/files.h"

double ofs_lua_clock(lua_State *state) {
    const game *game = script_of(state)->game;
    return (double)(ofs_world_flicks(game->world) - game->clock_lag) / OFS_FLICKS_PER_SECOND;
}

static double now(lua_State *state) {
    return START_TIME + floor(ofs_lua_clock(state));
}

static int os_clock(lua_State *state) {
    lua_pushnumber(state, ofs_lua_clock(state));
    return 1;
}

static double date_field(lua_State *state, const char *key, double missing) {
    double value = trunc(ofs_lua_number_field(state, 1, key, missing));
    if (isnan(value)) {
        luaL_error(state, "field '%s' missing in date table", key);
    }
    return value;
}

// Years start in March here, which puts the leap day at their end.
static double days_since_1970(double year, double month, double day) {
    double years_on = floor((month - 3) / 12);
    year += years_on;
    month -= 3 + 12 * years_on;
    double days = 365 * year + floor(year / 4) - floor(year / 100) + floor(year / 400);
    return days + floor((153 * month + 2) / 5) + day - 719469;
}

static int os_time(lua_State *state) {
    if (lua_isnoneornil(state, 1)) {
        lua_pushnumber(state, now(state));
        return 1;
    }
    luaL_checktype(state, 1, LUA_TTABLE);
    double day = date_field(state, "day", NAN);
    double month = date_field(state, "month", NAN);
    double hours = 24 * days_since_1970(date_field(state, "year", NAN), month, day) + date_field(state, "hour", 12);
    lua_pushnumber(state, (hours * 60 + date_field(state, "min", 0)) * 60 + date_field(state, "sec", 0));
    return 1;
}

static int os_date(lua_State *state) {
    const char *pattern = luaL_optstring(state, 1, "%c");
    double time = luaL_optnumber(state, 2, now(state));
    lua_pushfstring(state, "%s%s", *pattern == '!' ? "" : "!", pattern);
    lua_insert(state, 1);
    lua_settop(state, 1);
    lua_pushnumber(state, time);
    saved_locale locale = ofs_enter_c_locale();
    lua_pushvalue(state, ORIGINAL);
    lua_insert(state, 1);
    int status = lua_pcall(state, 2, 1, 0);
    ofs_leave_c_locale(locale);
    return status == 0 ? 1 : lua_error(state);
}

static int give_result(lua_State *state, bool success) {
    if (success) {
        lua_pushboolean(state, true);
        return 1;
    }
    lua_pushnil(state);
    lua_pushfstring(state, "%s: No such file or directory", lua_tostring(state, 1));
    lua_pushinteger(state, 2);
    return 3;
}

static int os_remove(lua_State *state) {
    return give_result(state, ofs_file_remove(script_of(state)->game, luaL_checkstring(state, 1), PATH_FILE));
}

static int os_rename(lua_State *state) {
    const char *from = luaL_checkstring(state, 1);
    return give_result(state, ofs_file_rename(script_of(state)->game, from, luaL_checkstring(state, 2)));
}

static int os_getenv(lua_State *state) {
    lua_pushnil(state);
    return 1;
}

static int os_setlocale(lua_State *state) {
    const char *wanted = luaL_optstring(state, 1, "");
    lua_pushstring(state, *wanted && strcmp(wanted, "C") != 0 ? NULL : "C");
    return 1;
}

// The run goes on to its last tick, so the game ends as it does when it asks the director.
static int os_exit(lua_State *state) {
    if (luaL_loadstring(state, "cc.Director:getInstance():endToLua()") != 0) {
        return lua_error(state);
    }
    lua_call(state, 0, 0);
    return 0;
}

void ofs_lua_open_os(lua_State *state) {
    static const luaL_Reg functions[] = {
        {"clock", os_clock},         {"time", os_time},     {"date", os_date},
        {"remove", os_remove},       {"rename", os_rename}, {"getenv", os_getenv},
        {"setlocale", os_setlocale}, {"exit", os_exit},     {NULL, NULL},
    };
    ofs_lua_replace(state, "os", functions, false);
}
