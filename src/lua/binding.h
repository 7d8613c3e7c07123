// How a class is bound to Lua: its methods are the rows of a table, which also gives `offstage list lua`.
//
//     static int set_flipped_x(method_call *call) {
//         ofs_sprite_set_flipped_x(call->self, arg_flag(call, 1));
//         return RETURN_SELF;
//     }
//     static const method sprite_methods[] = {METHOD("setFlippedX", "b", set_flipped_x), END_OF_METHODS};
//     const class_binding ofs_lua_sprites[] = {{&ofs_sprite_class, sprite_methods}, END_OF_CLASSES};
//
// Before a method's function runs, `self` and the arguments have been checked. A signature has a letter for each
// argument after `self`:
//
//     n  a number, or a text that holds one    t  a table       o  an object or nil
//     s  a text, a number or nil               f  a function    .  anything
//     b  true, false or nil
//
// What follows `[` is optional, `*` takes any more, and `|` separates overloads: "nn|t", "o[n.".
//
// Raising a Lua error leaves a function at once, and any accessor may raise one. So read the arguments before you
// allocate. C code in game/ never raises: it calls ofs_game_crash(), and the call fails when its function returns.
#ifndef OFS_LUA_BINDING_H
#define OFS_LUA_BINDING_H

#include "game/node.h"

#include <lauxlib.h>
#include <lua.h>
#include <offstage/lua.h>

typedef struct method method;

typedef struct method_call {
    lua_State *state;
    game *game;
    const cc_class *kind; // The class that the method is bound to.
    const method *method;
    const char *name;
    void *self;   // NULL for a static method.
    int count;    // Of the arguments after `self`.
    int overload; // Which of the signature's overloads they fit, from 0.
} method_call;

// Returns how many results it has pushed, or RETURN_SELF.
typedef int method_fn(method_call *call);

enum {
    RETURN_SELF = -1, // What the engine's methods return if they have no result.
};

typedef enum method_form {
    FORM_METHOD,   // object:name()
    FORM_STATIC,   // Class:name()
    FORM_FUNCTION, // Class.name(), with no `self`.
    FORM_GETTER,   // object.name
    FORM_SETTER,   // object.name = value
} method_form;

struct method {
    const char *names; // Separated by spaces.
    const char *signature;
    method_fn *function;
    ofs_lua_support support;
    method_form form;
    int number; // These two let one function serve several rows.
    const void *data;
};

typedef struct class_binding {
    const cc_class *kind; // Several files may bind methods of one class. A class with no methods may have NULL.
    const method *methods;
} class_binding;

// clang-format off
#define END_OF_METHODS {0}
#define END_OF_CLASSES {0}
#define ROW(names, signature, function, support, form, number, data) {names, signature, function, support, form, number, data}
// clang-format on

#define METHOD(names, signature, function) METHOD_WITH(names, signature, function, 0, NULL)
#define STATIC(names, signature, function) STATIC_WITH(names, signature, function, 0, NULL)
#define METHOD_WITH(names, signature, function, number, data)                                                          \
    ROW(names, signature, function, OFS_LUA_SIMULATED, FORM_METHOD, number, data)
#define STATIC_WITH(names, signature, function, number, data)                                                          \
    ROW(names, signature, function, OFS_LUA_SIMULATED, FORM_STATIC, number, data)
#define FUNCTION(names, signature, function) ROW(names, signature, function, OFS_LUA_SIMULATED, FORM_FUNCTION, 0, NULL)

// Reads or writes a field of the object's struct, which is a number, a bool, a text, a point, a size, a rectangle, a
// colour, a vector or a cc_node pointer. A setter copies a text and holds a node.
#define FIELD_GETTER(names, type, field) METHOD_WITH(names, "", ofs_lua_get_field, FIELD(type, field), NULL)
#define FIELD_SETTER(names, signature, type, field)                                                                    \
    METHOD_WITH(names, signature, ofs_lua_set_field, FIELD(type, field), NULL)

// Sets a script_handler field from a function, or drops it if there is no argument. Returns nothing.
#define HANDLER_SETTER(names, signature, type, field)                                                                  \
    METHOD_WITH(names, signature, ofs_lua_set_handler, (int)offsetof(type, field), NULL)

// Returns the values of a Lua expression, such as "{x = 0, y = 0}".
#define CONSTANT(names, expression) METHOD_WITH(names, "", ofs_lua_constant, 0, expression)
#define STATIC_CONSTANT(names, expression) STATIC_WITH(names, "", ofs_lua_constant, 0, expression)

// What is only seen or heard. IGNORED takes any arguments. REMEMBERED is two rows: the getter gives what the setter got
// last, or else the values of the Lua expression `initial`.
#define SEEN(names, signature, function) ROW(names, signature, function, OFS_LUA_SEEN, FORM_METHOD, 0, NULL)
#define SEEN_STATIC(names, signature, function) ROW(names, signature, function, OFS_LUA_SEEN, FORM_STATIC, 0, NULL)
#define IGNORED(names) SEEN(names, "*", ofs_lua_ignore)
#define IGNORED_STATIC(names) SEEN_STATIC(names, "*", ofs_lua_ignore)
#define REMEMBERED_AS(form, setter, getter, signature, initial)                                                        \
    ROW(setter, signature, ofs_lua_remember, OFS_LUA_SEEN, form, 0, getter),                                           \
        ROW(getter, "", ofs_lua_recall, OFS_LUA_SEEN, form, 0, initial)
#define REMEMBERED(setter, getter, signature, initial) REMEMBERED_AS(FORM_METHOD, setter, getter, signature, initial)
#define REMEMBERED_STATIC(setter, getter, signature, initial)                                                          \
    REMEMBERED_AS(FORM_STATIC, setter, getter, signature, initial)

// Raises an error that names the method and says how a prelude can stand in.
#define UNSUPPORTED(names) ROW(names, "*", ofs_lua_unsupported, OFS_LUA_UNSUPPORTED, FORM_FUNCTION, 0, NULL)

// These define the function of a method that only passes on to C: DEFINE_SETTER(set_x, ofs_thing_set_x, arg_float).
#define DEFINE_CALL(name, function)                                                                                    \
    static int name(method_call *call) {                                                                               \
        function(call->self);                                                                                          \
        return RETURN_SELF;                                                                                            \
    }
#define DEFINE_SETTER(name, function, argument)                                                                        \
    static int name(method_call *call) {                                                                               \
        function(call->self, argument(call, 1));                                                                       \
        return RETURN_SELF;                                                                                            \
    }
#define DEFINE_GETTER(name, function, result)                                                                          \
    static int name(method_call *call) {                                                                               \
        return result(call, function(call->self));                                                                     \
    }

// Arguments count from 1, after `self`. One that is absent reads as 0, false, "" or NULL.

static inline int arg_index(const method_call *call, int number) {
    return number + (call->method->form != FORM_FUNCTION);
}

static inline int arg_type(const method_call *call, int number) {
    return number <= call->count ? lua_type(call->state, arg_index(call, number)) : LUA_TNONE;
}

// As x86-64 converts: the fraction is dropped, and what does not fit wraps round or becomes the lowest number.
static inline int64_t whole_number(double number) {
    return number > -0x1p63 && number < 0x1p63 ? (int64_t)number : INT64_MIN;
}

static inline int int_from(double number) {
    return number > -2147483649.0 && number < 2147483648.0 ? (int)number : INT32_MIN;
}

static inline double arg_number(const method_call *call, int number) {
    return number <= call->count ? lua_tonumber(call->state, arg_index(call, number)) : 0;
}

static inline float arg_float(const method_call *call, int number) {
    return (float)arg_number(call, number);
}

static inline int arg_int(const method_call *call, int number) {
    return int_from(arg_number(call, number));
}

static inline uint8_t arg_byte(const method_call *call, int number) {
    return (uint8_t)arg_int(call, number);
}

static inline bool arg_flag(const method_call *call, int number) {
    return number <= call->count && lua_toboolean(call->state, arg_index(call, number));
}

static inline bool arg_flag_or(const method_call *call, int number, bool absent) {
    return number <= call->count ? arg_flag(call, number) : absent;
}

static inline const char *arg_text(const method_call *call, int number) {
    return number <= call->count ? or_empty(lua_tostring(call->state, arg_index(call, number))) : "";
}

// Reading tables at any index of the stack. A missing key is 0, but a missing alpha is 255. A non-table is all zeros.
double ofs_lua_number_field(lua_State *state, int index, const char *key, double missing);
ofs_point ofs_lua_to_point(lua_State *state, int index);
cc_size ofs_lua_to_size(lua_State *state, int index);
ofs_rect ofs_lua_to_rect(lua_State *state, int index);
cc_vec3 ofs_lua_to_vec3(lua_State *state, int index);
cc_color4 ofs_lua_to_color4(lua_State *state, int index);

#define DEFINE_TABLE_ARGUMENT(type, name, reader)                                                                      \
    static inline type name(const method_call *call, int number) {                                                     \
        return reader(call->state, arg_index(call, number));                                                           \
    }
DEFINE_TABLE_ARGUMENT(ofs_point, arg_point, ofs_lua_to_point)
DEFINE_TABLE_ARGUMENT(cc_size, arg_size, ofs_lua_to_size)
DEFINE_TABLE_ARGUMENT(ofs_rect, arg_rect, ofs_lua_to_rect)
DEFINE_TABLE_ARGUMENT(cc_vec3, arg_vec3, ofs_lua_to_vec3)
DEFINE_TABLE_ARGUMENT(cc_color4, arg_color4, ofs_lua_to_color4)

static inline ofs_color arg_color(const method_call *call, int number) {
    return arg_color4(call, number).rgb;
}

// Raises an error for another class. Nil, and an object that has been freed, give NULL if `optional`, or else an error.
void *ofs_lua_check_object(const method_call *call, int index, const cc_class *kind, bool optional);

static inline void *arg_object(const method_call *call, int number, const cc_class *kind) {
    return ofs_lua_check_object(call, arg_index(call, number), kind, false);
}

static inline void *arg_optional_object(const method_call *call, int number, const cc_class *kind) {
    return number <= call->count ? ofs_lua_check_object(call, arg_index(call, number), kind, true) : NULL;
}

static inline cc_node *arg_node(const method_call *call, int number) {
    return arg_object(call, number, &ofs_node_class);
}

static inline cc_node *arg_optional_node(const method_call *call, int number) {
    return arg_optional_object(call, number, &ofs_node_class);
}

// The living object of that class at an index of the stack, or NULL. It raises nothing.
void *ofs_lua_to_object(lua_State *state, int index, const cc_class *kind);

// A handler for the function at an index of the stack; none if it is no function. Store it, or drop it.
script_handler ofs_lua_to_handler(lua_State *state, int index);

static inline script_handler arg_handler(const method_call *call, int number) {
    return number <= call->count ? ofs_lua_to_handler(call->state, arg_index(call, number)) : (script_handler){0};
}

// Results. A NULL object or text is nil.

void ofs_lua_push_object(lua_State *state, void *object);
// The first push of an object fixes its Lua type, until tolua.cast() makes that more exact.
void ofs_lua_push_object_as(lua_State *state, void *object, const cc_class *kind);
void ofs_lua_push_point(lua_State *state, ofs_point point);
void ofs_lua_push_size(lua_State *state, cc_size size);
void ofs_lua_push_rect(lua_State *state, ofs_rect rect);
void ofs_lua_push_vec3(lua_State *state, cc_vec3 vector);
void ofs_lua_push_color(lua_State *state, ofs_color color);
void ofs_lua_push_color4(lua_State *state, cc_color4 color);

struct plist_value;
void ofs_lua_push_plist(lua_State *state, const struct plist_value *value);

// Set a key of the table on top of the stack.
void ofs_lua_set_number(lua_State *state, const char *key, double value);
void ofs_lua_append_object(lua_State *state, void *object);

#define DEFINE_RESULT(name, type, push)                                                                                \
    static inline int name(const method_call *call, type value) {                                                      \
        push(call->state, value);                                                                                      \
        return 1;                                                                                                      \
    }
DEFINE_RESULT(return_number, double, lua_pushnumber)
DEFINE_RESULT(return_flag, bool, lua_pushboolean)
DEFINE_RESULT(return_text, const char *, lua_pushstring)
DEFINE_RESULT(return_object, void *, ofs_lua_push_object)
DEFINE_RESULT(return_point, ofs_point, ofs_lua_push_point)
DEFINE_RESULT(return_size, cc_size, ofs_lua_push_size)
DEFINE_RESULT(return_rect, ofs_rect, ofs_lua_push_rect)
DEFINE_RESULT(return_vec3, cc_vec3, ofs_lua_push_vec3)
DEFINE_RESULT(return_color, ofs_color, ofs_lua_push_color)
DEFINE_RESULT(return_color4, cc_color4, ofs_lua_push_color4)

// Raises "file:line: cc.Node:addChild: MESSAGE". It never returns, but write `return ofs_lua_fail(...)`.
__attribute__((noreturn)) PRINTF_LIKE(2) int ofs_lua_fail(const method_call *call, const char *format, ...);

// Calling Lua with arguments or results that script_value cannot hold. `push` pushes the arguments and returns their
// number; `take` finds `result_count` results on top of the stack, unless there was an error. Either may be NULL.
typedef struct custom_call {
    int (*push)(lua_State *state, void *context);
    void (*take)(lua_State *state, void *context);
    int result_count;
    void *context;
} custom_call;
void ofs_lua_call(game *game, script_handler handler, const custom_call *custom);

// A handler can hold any Lua value, such as a CallFunc's table.
script_handler ofs_lua_keep_value(lua_State *state, int index);
void ofs_lua_push_handler(lua_State *state, script_handler handler);

// What the rows above are made of.

typedef enum field_type {
    FIELD_BOOL,
    FIELD_BYTE,
    FIELD_SIGNED_BYTE,
    FIELD_SHORT,
    FIELD_INT,
    FIELD_UNSIGNED,
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_TEXT,
    FIELD_POINT,
    FIELD_SIZE,
    FIELD_RECT,
    FIELD_VEC3,
    FIELD_COLOR,
    FIELD_COLOR4,
    FIELD_NODE,
    FIELD_TYPE_COUNT,
} field_type;

// clang-format off
#define FIELD(type, field)                                                                                             \
    ((int)offsetof(type, field) * FIELD_TYPE_COUNT + _Generic(((type *)NULL)->field,                                   \
        bool: FIELD_BOOL, uint8_t: FIELD_BYTE, int8_t: FIELD_SIGNED_BYTE, uint16_t: FIELD_SHORT, int: FIELD_INT,       \
        unsigned: FIELD_UNSIGNED, float: FIELD_FLOAT, double: FIELD_DOUBLE, char *: FIELD_TEXT,                        \
        ofs_point: FIELD_POINT, cc_size: FIELD_SIZE, ofs_rect: FIELD_RECT, cc_vec3: FIELD_VEC3,                        \
        ofs_color: FIELD_COLOR, cc_color4: FIELD_COLOR4, cc_node *: FIELD_NODE))
// clang-format on

method_fn ofs_lua_get_field, ofs_lua_set_field, ofs_lua_set_handler, ofs_lua_constant, ofs_lua_ignore, ofs_lua_remember,
    ofs_lua_recall, ofs_lua_unsupported;

// Its FUNCTION rows are global functions.
extern const cc_class ofs_lua_globals;

// Each folder lists its families of classes in its families.c. The lists end with NULL.
extern const class_binding *const ofs_lua_base_families[],
    *const ofs_lua_action_families[], *const ofs_lua_node_families[], *const ofs_lua_ui_families[],
                                                                          *const ofs_lua_studio_families[];

#endif
