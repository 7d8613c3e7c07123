// What stops a script that would not stop by itself, and how errors and warnings are reported.
#include "fixture.h"

static const game_def small = {.instruction_limit = 200000, .memory_limit = (size_t)8 * 1024 * 1024};

static void an_endless_loop_is_stopped_with_its_place(void **state) {
    (void)state;
    static const char *const loops[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "while true do xpcall(function() while true do end end, function() end) end",
        "debug.sethook() jit.on() local n = 0 while true do n = n + 1 end",
        "local node = cc.Node:create() while true do node:getChildren() end",
        "local function again() return again() end again()",
    };
    for (size_t i = 0; i < COUNT(loops); i++) {
        played result = play_source(small, loops[i], 1);
        assert_int_equal(result.halt.status, OFS_ERROR_LIMIT);
        assert_contains(result.halt.text, "main.lua:1: the script ran more than 200000 instructions in one tick");
        assert_contains(result.halt.text, "stack traceback");
        assert_lacks(result.halt.text, "0x");
    }
}

static void endless_recursion_through_c_is_stopped(void **state) {
    (void)state;
    static const char *const sources[] = {
        "local function f(s) return (s:gsub('.', f)) end f('a')",
        "local function f() coroutine.wrap(f)() end f()",
        "local function f() table.sort({1, 2}, f) end f()",
        "print(setmetatable({}, {__tostring = function(t) return (tostring(t)) end}))",
    };
    for (size_t i = 0; i < COUNT(sources); i++) {
        played result = play_source((game_def){0}, sources[i], 1);
        assert_true(strstr(result.halt.text, "endless recursion") || strstr(result.errors.text, "stack overflow"));
    }
}

static void the_count_starts_again_in_each_tick(void **state) {
    (void)state;
    played result = play_source(small,
                                "cc.Director:getInstance():getScheduler():scheduleScriptFunc(function()\n"
                                "    for i = 1, 100000 do end\n"
                                "end, 0, false)",
                                10);
    assert_string_equal(result.halt.text, "");
    assert_true(result.work > 4 * small.instruction_limit / 20);
}

static void runaway_memory_is_stopped(void **state) {
    (void)state;
    static const char *const sources[] = {
        "local all = {} while true do all[#all + 1] = {#all} end",
        "local s = 'x' while true do pcall(function() s = s .. s end) end",
        "local s = ('x'):rep(2 ^ 30)",
    };
    for (size_t i = 0; i < COUNT(sources); i++) {
        played result = play_source((game_def){.memory_limit = small.memory_limit}, sources[i], 1);
        assert_int_equal(result.halt.status, OFS_ERROR_LIMIT);
        assert_contains(result.halt.text, "limit of 8 MiB");
    }
}

static void garbage_does_not_count_as_memory(void **state) {
    (void)state;
    played result = play_source((game_def){.memory_limit = small.memory_limit},
                                "for i = 1, 400 do local s = ('x'):rep(100000) .. i end print('done')", 0);
    assert_string_equal(result.halt.text, "");
    assert_string_equal(result.prints.text, "done\n");
}

static void handlers_that_call_each_other_for_ever_fail(void **state) {
    (void)state;
    played result =
        play_source((game_def){0},
                    "local events = cc.Director:getInstance():getEventDispatcher()\n"
                    "events:addCustomEventListener('echo', function() events:dispatchCustomEvent('echo') end)\n"
                    "events:dispatchCustomEvent('echo') print('alive')",
                    0);
    assert_contains(result.errors.text, "C stack overflow");
    assert_string_equal(result.prints.text, "alive\n");
}

static void an_error_that_the_template_catches_is_reported(void **state) {
    (void)state;
    played result = play_source((game_def){0},
                                "function __G__TRACKBACK__(message) print('hidden') return message end\n"
                                "pcall(error, 'private')\n"
                                "xpcall(function() error('handled') end, function() end)\n"
                                "print(xpcall(function() error('at the start', 0) end, __G__TRACKBACK__))",
                                0);
    assert_contains(result.errors.text, "at the start");
    assert_lacks(result.errors.text, "private");
    assert_lacks(result.errors.text, "handled");
    assert_string_equal(result.prints.text, "false\tat the start\n");
}

static void files_load_as_people_save_them(void **state) {
    (void)state;
    assert_string_equal(play_source((game_def){0}, "\xEF\xBB\xBFprint('a')\r\n\r\nprint('b')", 0).prints.text,
                        "a\nb\n");
    assert_contains(play_source((game_def){0}, "\xFF\xFEp", 0).errors.text, "saved as UTF-16");
    assert_contains(play_source((game_def){0}, "\33LJ\2", 0).errors.text, "compiled Lua");
}

static void a_missing_framework_is_explained(void **state) {
    (void)state;
    assert_contains(play_source((game_def){0}, "require 'cocos.init'", 0).errors.text, "lua-bindings/script");
    assert_contains(play_source((game_def){0}, "require 'Main'", 0).errors.text, "letter case");
}

static void what_a_release_build_survives_is_a_warning(void **state) {
    (void)state;
    played result = play_source((game_def){0},
                                "local a, b, child = cc.Node:create(), cc.Node:create(), cc.Node:create()\n"
                                "a:addChild(child) b:addChild(child) print(child:getParent() == b)",
                                0);
    assert_contains(result.warnings.text, "already has a parent");
    assert_string_equal(result.prints.text, "true\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_endless_loop_is_stopped_with_its_place),
        cmocka_unit_test(endless_recursion_through_c_is_stopped),
        cmocka_unit_test(the_count_starts_again_in_each_tick),
        cmocka_unit_test(runaway_memory_is_stopped),
        cmocka_unit_test(garbage_does_not_count_as_memory),
        cmocka_unit_test(handlers_that_call_each_other_for_ever_fail),
        cmocka_unit_test(an_error_that_the_template_catches_is_reported),
        cmocka_unit_test(files_load_as_people_save_them),
        cmocka_unit_test(a_missing_framework_is_explained),
        cmocka_unit_test(what_a_release_build_survives_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
