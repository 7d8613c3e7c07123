// A game's rules in C. They run inside a scenario, on the client and on the server alike. docs/rules.md has an example.
#ifndef OFFSTAGE_RULES_H
#define OFFSTAGE_RULES_H

#include <offstage/offstage.h>
#include <offstage/scenario.h>

OFS_BEGIN_DECLS

/// The parameters of an input, or the `with` of a `call` command. They last until your function returns.
typedef struct ofs_arguments ofs_arguments;

/// Reads a number. If there is no argument of that name and type, the tick fails with a message.
OFS_API double ofs_argument_number(const ofs_arguments *arguments, const char *name);
/// The same for a point.
OFS_API ofs_point ofs_argument_point(const ofs_arguments *arguments, const char *name);
/// The same for a flag.
OFS_API bool ofs_argument_flag(const ofs_arguments *arguments, const char *name);
/// The same for a text or a choice.
OFS_API const char *ofs_argument_text(const ofs_arguments *arguments, const char *name);

/// Takes the bytes of your state for the hash of a checkpoint.
typedef struct ofs_state_hash ofs_state_hash;

/// The bytes must be the same on every machine: give no pointer and no padding, and mind the order of bytes.
OFS_API void ofs_state_hash_bytes(ofs_state_hash *hash, const void *bytes, size_t size);

/// Adds a number in a form that is the same on every machine. It is exact for whole numbers up to 2^53.
OFS_API void ofs_state_hash_number(ofs_state_hash *hash, double number);

/// Takes the values that a verdict reports.
typedef struct ofs_outcome ofs_outcome;

/// Adds a number. Give each name once. It is UTF-8, and is copied.
OFS_API void ofs_outcome_number(ofs_outcome *outcome, const char *name, double number);
/// The same for a flag.
OFS_API void ofs_outcome_flag(ofs_outcome *outcome, const char *name, bool flag);
/// The same for a text of UTF-8.
OFS_API void ofs_outcome_text(ofs_outcome *outcome, const char *name, const char *text);

/// A function that the scenario's commands can call: `{"do": "call", "function": NAME, "with": {...}}`.
typedef struct ofs_rules_function {
    const char *name;
    ofs_status (*call)(ofs_scenario *scenario, void *state, const ofs_arguments *arguments);
} ofs_rules_function;

/// Start from all zeros, and set `size` and `version`. Any function may be NULL. The rules must outlive every scenario
/// that has them, and several threads may use them at once: keep all that changes in `state`.
///
/// A function that returns a status other than OFS_OK stops the match. The message is that of ofs_rules_fail() if you
/// have called it, and otherwise the world's last error.
struct ofs_rules {
    size_t size;
    /// Any text. Change it whenever the rules change: a log of another version is then "other_version", not a cheat.
    const char *version;
    size_t state_size; ///< Of the `state` that each function gets. It is all zeros at the start of each match.
    void *context;     ///< For `set_up`.

    /// Before tick 0, after the scenario's own scenes are built. Each match has a new world, so register callbacks and
    /// schedule updates here. Take random numbers from the world, which has the match's seed.
    ofs_status (*set_up)(ofs_scenario *scenario, void *state, void *context);
    /// Inside a tick, for each of the player's inputs, after that input's `commands`.
    ofs_status (*input)(ofs_scenario *scenario, void *state, const char *name, const ofs_arguments *arguments);
    /// At the end of each tick from 1. Count a loop whose length a player can choose with ofs_world_add_work().
    ofs_status (*step)(ofs_scenario *scenario, void *state, double seconds);

    /// These three must change nothing.
    void (*hash)(const void *state, ofs_state_hash *hash);
    void (*outcome)(const ofs_scenario *scenario, const void *state, ofs_outcome *outcome);
    bool (*is_over)(const ofs_scenario *scenario, const void *state);

    /// Frees what `state` holds, while the world still exists. It is called whenever `set_up` has been.
    void (*tear_down)(void *state);

    const ofs_rules_function *functions;
    size_t function_count;
};

/// The state of the present match, for drawing it. A reset replaces it. NULL if the scenario has no rules.
OFS_API void *ofs_rules_state(const ofs_scenario *scenario);

/// Names a node that your rules have made, for traces and for the scenario's `outcome`. A name that has been used gets
/// "#2", "#3" and so on. A node of the running scene that you do not name is called "Node".
OFS_API ofs_status ofs_rules_name_node(ofs_scenario *scenario, ofs_node node, const char *name);

/// Stops the match, which a server then rejects as "unplayable" with this cause. Returns a status for you to return.
OFS_API ofs_status ofs_rules_fail(ofs_scenario *scenario, const char *cause);

OFS_END_DECLS

#endif
