// cc.UserDefault. As in the engine's XML file, every value is a text.
#include "binding.h"

#include "game/files.h"

enum {
    MAX_KEYS = 100000,
};

typedef struct user_default {
    cc_ref ref;
    shared_names keys;
    VECTOR_OF(char *) values; // NULL for a key that has been deleted.
    size_t bytes;
    bool preloaded;
} user_default;

static void destroy_store(cc_ref *object) {
    user_default *store = (user_default *)object;
    for (size_t i = 0; i < store->values.count; i++) {
        free(store->values.items[i]);
    }
    VECTOR_FREE(store->values);
    ofs_shared_names_free(&store->keys);
}

static const cc_class user_default_class = {.name = "cc.UserDefault", .destroy = destroy_store};

static void put(user_default *store, const char *key, const char *value) {
    game *game = store->ref.game;
    size_t index = VECTOR_ROOM(store->values, 1) ? ofs_share_name(&store->keys, key, &game->halt) : NOT_FOUND;
    if (!ofs_game_allocated(game, index != NOT_FOUND)) {
        return;
    }
    if (index == store->values.count) {
        store->values.items[store->values.count++] = NULL;
        store->bytes += strlen(key);
    }
    store->bytes += strlen(or_empty(value)) - strlen(or_empty(store->values.items[index]));
    game->work += strlen(or_empty(value)) / 64;
    ofs_store_text(game, &store->values.items[index], value);
    if (store->values.count > MAX_KEYS || store->bytes > MAX_WRITABLE_BYTES) {
        ofs_game_halt(game, OFS_ERROR_LIMIT, "UserDefault holds at most %d keys and 64 MiB", MAX_KEYS);
    }
}

static int get_instance(method_call *call) {
    user_default *store = ofs_singleton(call->game, &user_default_class, sizeof *store);
    if (store && !store->preloaded) {
        store->preloaded = true;
        for (size_t i = 0; i < call->game->def.user_default_count; i++) {
            put(store, call->game->def.user_defaults[i].name, call->game->def.user_defaults[i].value);
        }
    }
    return return_object(call, store);
}

// NULL if the key is missing, or its text is only white space, which the XML file loses.
static const char *stored(const method_call *call) {
    const user_default *store = call->self;
    size_t index = ofs_name_set_find(&store->keys.set, arg_text(call, 1));
    const char *value = index == NOT_FOUND ? NULL : store->values.items[index];
    return value && value[strspn(value, " \t\r\n")] ? value : NULL;
}

static int set(const method_call *call, const char *value) {
    put(call->self, arg_text(call, 1), value);
    return RETURN_SELF;
}

static int set_string(method_call *call) {
    return set(call, arg_text(call, 2));
}

static int set_bool(method_call *call) {
    return set(call, arg_flag(call, 2) ? "true" : "false");
}

static int set_integer(method_call *call) {
    return set(call, lua_pushfstring(call->state, "%d", arg_int(call, 2)));
}

// The row's number is 1 for a float, and 0 for a double.
static double narrowed(const method_call *call, double number) {
    return call->method->number ? (float)number : number;
}

static int set_real(method_call *call) {
    char digits[50]; // The engine cuts the text here too.
    saved_locale locale = ofs_enter_c_locale();
    double number = narrowed(call, arg_number(call, 2));
    (void)snprintf(digits, sizeof digits, "%f", isnan(number) ? NAN : number);
    ofs_leave_c_locale(locale);
    return set(call, digits);
}

static int delete_value(method_call *call) {
    return set(call, NULL);
}

static int get_string(method_call *call) {
    return return_text(call, stored(call) ? stored(call) : arg_text(call, 2));
}

static int get_bool(method_call *call) {
    return return_flag(call, stored(call) ? strcmp(stored(call), "true") == 0 : arg_flag(call, 2));
}

static int get_integer(method_call *call) {
    return return_number(call, stored(call) ? (int)strtoll(stored(call), NULL, 10) : arg_int(call, 2));
}

static int get_real(method_call *call) {
    const char *value = stored(call);
    saved_locale locale = ofs_enter_c_locale();
    double number = value ? strtod(value, NULL) : arg_number(call, 2);
    ofs_leave_c_locale(locale);
    return return_number(call, narrowed(call, number));
}

static const method user_default_methods[] = {
    STATIC("getInstance", "", get_instance),
    METHOD("setStringForKey", "ss", set_string),
    METHOD("setBoolForKey", "sb", set_bool),
    METHOD("setIntegerForKey", "sn", set_integer),
    METHOD_WITH("setFloatForKey", "sn", set_real, 1, NULL),
    METHOD("setDoubleForKey", "sn", set_real),
    METHOD("deleteValueForKey", "s", delete_value),
    METHOD("getStringForKey", "s[s", get_string),
    METHOD("getBoolForKey", "s[b", get_bool),
    METHOD("getIntegerForKey", "s[n", get_integer),
    METHOD_WITH("getFloatForKey", "s[n", get_real, 1, NULL),
    METHOD("getDoubleForKey", "s[n", get_real),
    METHOD("flush", "", ofs_lua_ignore),
    STATIC("destroyInstance", "", ofs_lua_ignore),
    STATIC_CONSTANT("isXMLFileExist", "true"),
    STATIC_CONSTANT("getXMLFilePath", "'" WRITABLE_FOLDER "UserDefault.xml'"),
    END_OF_METHODS,
};

const class_binding ofs_lua_user_defaults[] = {{&user_default_class, user_default_methods}, END_OF_CLASSES};
