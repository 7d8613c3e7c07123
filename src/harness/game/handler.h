// How a game calls its script. The harness knows the script's language only through ofs_script_language.
#ifndef OFS_GAME_HANDLER_H
#define OFS_GAME_HANDLER_H

#include "game/ref.h"
#include "support/text.h"

#include <offstage/script.h>

// A script's function, which its holder must drop. All zeros is none.
typedef struct script_handler {
    int id;
} script_handler;

typedef enum script_value_kind {
    SCRIPT_NIL,
    SCRIPT_FLAG,
    SCRIPT_NUMBER,
    SCRIPT_TEXT,
    SCRIPT_OBJECT,
    SCRIPT_LIST,
} script_value_kind;

typedef struct script_value {
    script_value_kind kind;
    double number; // Also a flag's 0 or 1.
    const char *text;
    void *object;
    const struct script_value *items;
    size_t count;
} script_value;

#define FLAG_VALUE(flag) ((script_value){.kind = SCRIPT_FLAG, .number = (flag) ? 1 : 0})
#define NUMBER_VALUE(value) ((script_value){.kind = SCRIPT_NUMBER, .number = (value)})
#define TEXT_VALUE(value) ((script_value){.kind = SCRIPT_TEXT, .text = (value)})
#define OBJECT_VALUE(value) ((script_value){.kind = SCRIPT_OBJECT, .object = (value)})
#define LIST_VALUE(values, length) ((script_value){.kind = SCRIPT_LIST, .items = (values), .count = (length)})

// Calls the handler, if there is one, and reports any error in it. Returns its result as the engine reads it: a number
// without its fraction, 1 for true, and otherwise 0.
int ofs_handler_call(game *game, script_handler handler, const script_value *arguments, size_t count);
#define CALL_HANDLER(game, handler, ...)                                                                               \
    ofs_handler_call(game, handler, (const script_value[]){__VA_ARGS__},                                               \
                     LENGTH_OF(((const script_value[]){__VA_ARGS__})))

// Takes over `handler`, and drops what was in `field`. Both this and dropping are safe while the handler runs.
void ofs_handler_set(game *game, script_handler *field, script_handler handler);
void ofs_handler_drop(game *game, script_handler *field);
script_handler ofs_handler_copy(game *game, script_handler handler);

// A line of a script. `file` is relative to the game's root and lasts as long as the game; it is NULL for no place.
typedef struct source_place {
    const char *file;
    int line;
} source_place;

typedef struct script script;

struct ofs_script_language {
    const cc_class *ref_class;     // Tells which copy of the harness it is linked to.
    script *(*create)(game *game); // NULL if it has halted the game.
    void (*destroy)(script *script);
    void (*run)(script *script, const char *path, const char *source, size_t size);
    bool (*evaluate)(script *script, const char *code, text *json);
    void (*end_tick)(script *script);
    int (*call)(script *script, script_handler handler, const script_value *arguments, size_t count);
    script_handler (*copy_handler)(script *script, script_handler handler);
    void (*drop_handler)(script *script, script_handler handler);
    void (*forget_object)(script *script, cc_ref *object);
    source_place (*place)(script *script);
    // Calls `add` for each line of the source that has code, at least once, without running it. False if it is not
    // valid.
    bool (*list_lines)(const char *source, size_t size, void (*add)(uint32_t line, void *context), void *context);
};

#endif
