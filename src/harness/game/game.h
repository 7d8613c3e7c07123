// A game: the engine's objects on top of a world. A script or a Cocos Studio file fills it.
//
// To play one: create it, run its script, and then call ofs_game_end_tick() after each step of the world. Give it
// touches and keys (input.h) from the world's input function.
#ifndef OFS_GAME_GAME_H
#define OFS_GAME_GAME_H

#include "game/handler.h"

#include <offstage/world.h>

enum {
    MAX_GAME_OBJECTS = 1000000,
    DEFAULT_INSTRUCTION_LIMIT = 300000000,
    DEFAULT_SCRIPT_MEMORY_LIMIT = 512 * 1024 * 1024,
    WORK_OF_OBJECT = 8,
};

// In every error about a call that Offstage lacks.
#define UNSUPPORTED_WORDS "is not supported by Offstage"

typedef enum report_kind {
    REPORT_PRINT,
    REPORT_ERROR,        // An error reached the engine.
    REPORT_CAUGHT_ERROR, // The script's own xpcall handed an error to __G__TRACKBACK__.
    REPORT_WARNING,      // Such as an assertion that a release build survives, or a missing picture.
    REPORT_FRAME_EVENT,
    REPORT_LAST_FRAME,
    REPORT_CLICK,
} report_kind;

// Something that happened in a game. Its texts last only for the call.
typedef struct game_report {
    report_kind kind;
    const char *text;      // For an error, its first line.
    const char *traceback; // For an error, the whole message and the stack; otherwise NULL.
    source_place place;
    cc_node *node;
    bool unsupported; // The error is a call that Offstage lacks, and no fault of the game.
} game_report;

typedef struct named_text {
    const char *name, *value;
    size_t size; // Of `value`, which may hold any bytes if it is a file.
} named_text;

// What a cc.XMLHttpRequest gets. The first answer that fits is used.
typedef struct http_answer {
    const char *url;    // `*` stands for any text.
    const char *method; // NULL fits all.
    const char *body;
    int status;
    uint32_t ticks; // How long the answer takes; at least 1.
} http_answer;

// All that it points to must last as long as the game. Paths are the machine's. Start from all zeros.
typedef struct game_def {
    ofs_world *world; // At tick 0, and not settled. Its window is the device's frame.
    const ofs_script_language *language;
    const char *script; // NULL for a game without one.
    const char *root;   // The game's folder if there is no script.
    const char *const *preludes, *const *paths;
    size_t prelude_count, path_count;
    const named_text *saved_files, *user_defaults; // Files are named relative to the writable folder.
    size_t saved_file_count, user_default_count;
    const http_answer *answers;
    size_t answer_count;
    uint64_t instruction_limit; // For one tick. 0 is the default.
    size_t memory_limit;        // Bytes for the script. 0 is the default.

    // Each of these may be NULL.
    void (*on_report)(const game_report *report, void *context);
    // The script has called `method` of the node, or is making it ("create"). ofs_game_place() says where. It is slow.
    void (*on_call)(cc_node *node, const char *method, void *context);
    // A CallFunc is about to call its function. `target` may be NULL.
    void (*on_callfunc)(cc_node *target, void *context);
    // A file is read from the disk. `name` is its full path within the game, which is the same on every machine.
    void (*on_file)(const char *name, const char *path, const char *bytes, size_t size, void *context);
    // Numbers a leaf action for label.h. `wrapper` is the class that contains it, or NULL.
    uint32_t (*label_action)(const char *type, const char *wrapper, source_place place, void *context);
    void *context;
    ofs_line_fn *line_reached;
    void *line_context;
} game_def;

struct game_input;

struct game {
    game_def def;
    ofs_world *world;
    script *script;
    ref_pool pool;
    struct game_view *view;
    struct game_files *files;
    struct cc_dispatcher *dispatcher;
    VECTOR_OF(cc_node *) nodes; // By ofs_node_index().
    uint64_t tree_changes;      // Grows whenever a node gains or loses a parent.
    uint64_t work;              // Done outside the world, in units of about 100 ns. The same on every machine.
    uint64_t work_passed_on;    // How much of `work` the world has been told of.
    double tick_seconds;        // The length of the present tick, as its player gave it.
    int64_t clock_lag;          // In flicks: how far the script's clock is behind the world's.
    fault crash;                // See ofs_game_crash().
    fault halt;                 // Why the game cannot go on.
    // For the viewer: hears each touch and key before the game does. It may be NULL.
    void (*on_input)(const struct game_input *input, void *context);
    void *input_context;
    bool closing; // It is being destroyed, and its objects go in no particular order.
};

// NULL, with a fault, on failure.
game *ofs_game_create(const game_def *def, fault *fault);

// Call it before the world is destroyed. The world is of no use afterwards. NULL is fine.
void ofs_game_destroy(game *game);

// Runs the preludes and then the script. An error in them is only reported. False if the game has halted.
bool ofs_game_run_script(game *game, fault *fault);

// Releases the tick's autoreleased objects. False if the game has halted.
bool ofs_game_end_tick(game *game, fault *fault);

// Runs an expression, or else statements, and adds the first result to `json`. On an error it returns false and adds
// the message instead; that error is not reported.
bool ofs_game_evaluate(game *game, const char *code, text *json);

// The line of the game's own code that is running; lines of the engine's Lua framework are passed over.
source_place ofs_game_place(game *game);

// Fills in the report's place if it has none.
void ofs_game_report(game *game, game_report report);

// For what a release build of the engine survives.
PRINTF_LIKE(2) void ofs_game_warn(game *game, const char *format, ...);

// For what would crash the engine: note it and return. The script's call then fails with this message.
PRINTF_LIKE(2) void ofs_game_crash(game *game, const char *format, ...);

// Whether a call on the world went well. If not, this notes a crash, or halts the game if memory ran out.
bool ofs_game_check(game *game, ofs_status status);

// Adds the new part of `work` to the world's. It halts the game if that is past the world's cap.
void ofs_game_pass_on_work(game *game);

// Ends the game for good: no more of its script runs.
PRINTF_LIKE(3) void ofs_game_halt(game *game, ofs_status status, const char *format, ...);

// Halts the game unless `success`, which it returns.
static inline bool ofs_game_allocated(game *game, bool success) {
    if (!success) {
        ofs_fault_of_memory(&game->halt);
    }
    return success;
}

static inline bool ofs_game_has_halted(const game *game) {
    return game->halt.status != OFS_OK;
}

#endif
