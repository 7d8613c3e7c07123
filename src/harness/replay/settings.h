// What a scenario says about its replays: the keys `inputs`, `outcome` and `replay`.
#ifndef OFS_HARNESS_REPLAY_SETTINGS_H
#define OFS_HARNESS_REPLAY_SETTINGS_H

#include "replay/host.h"

enum {
    MAX_PARAMETERS = 16,
    WORK_OF_COMMAND = 2,
    WORK_OF_INPUT = 4,
};

typedef enum parameter_kind {
    PARAMETER_NUMBER,
    PARAMETER_WHOLE,
    PARAMETER_POINT,
    PARAMETER_FLAG,
    PARAMETER_CHOICE,
} parameter_kind;

typedef struct parameter {
    const char *name;
    parameter_kind kind;
    range bounds[2]; // Of an argument's numbers.
    name_set choices;
    bool is_used;
    bool is_optional; // It is then 0 if it is left out.
} parameter;

// A parameter's value. A flag is 0 or 1, a choice is its number, and only a point has two.
typedef struct argument {
    double numbers[2];
} argument;

// A "$name" in an input's commands. While they are read, the item is overwritten with the argument.
typedef struct placeholder {
    cJSON *item;
    char *written;
    size_t parameter;
    cJSON coordinates[2];
} placeholder;

typedef enum input_kind {
    INPUT_DECLARED,
    INPUT_TOUCH,
    INPUT_KEY,
} input_kind;

typedef struct declared_input {
    const char *name;
    input_kind kind;
    const cJSON *source, *commands; // Each may be NULL.
    VECTOR_OF(parameter) parameters;
    VECTOR_OF(placeholder) placeholders;
    const argument *filled_with; // NULL while the placeholders are as written.
    uint64_t cooldown, limit;
} declared_input;

// A Lua expression, or else a field of a node.
typedef struct outcome_value {
    const char *name;
    const char *lua;
    const char *node_name;
    size_t node; // NOT_FOUND if the node is made while the match plays.
    size_t field;
} outcome_value;

// When the match is over: once the expression is true, or the field is `is` or within the bounds.
typedef struct match_ending {
    bool is_declared;
    outcome_value value;
    const cJSON *is;
    double min, max;
} match_ending;

// What a touch or a key counts as.
typedef enum input_rate {
    RATE_TOUCHES, // Those that begin.
    RATE_KEYS,    // Those that are pressed.
    RATE_MOVES,   // Every other phase of both.
    RATE_COUNT,
} input_rate;

extern const char *const ofs_rate_keys[RATE_COUNT];

typedef struct replay_settings {
    name_set input_names;
    VECTOR_OF(declared_input) inputs;
    VECTOR_OF(outcome_value) outcome;
    match_ending ending;
    uint64_t min_ticks;
    uint64_t seed;            // The scenario's own, which a reset replaces in its def.
    float usual_size[2];      // The same for the size of the screen.
    range dt, size[2];        // All zeros if a log may not choose.
    double rates[RATE_COUNT]; // The most in a second.
    const cJSON *files;       // The first item of `replay.files`.
    host host;
} replay_settings;

static inline replay_settings *settings_of(const ofs_scenario *scenario) {
    return scenario->plugins[PLUGIN_REPLAY];
}

static inline host *host_of(const ofs_scenario *scenario) {
    return &settings_of(scenario)->host;
}

static inline bool can_end_early(const replay_settings *settings) {
    return settings->ending.is_declared || settings->host.rules.is_over;
}

// outcome.c. An error in a Lua expression is only noted in `lua_error`, and makes the value null.
void ofs_read_outcome(loader *loader, const cJSON *object);
void ofs_read_ending(loader *loader, const cJSON *item);
bool ofs_write_outcome(ofs_scenario *scenario, text *json, fault *lua_error);
bool ofs_match_has_ended(ofs_scenario *scenario, text *scratch, fault *lua_error);
void ofs_begin_member(text *members, const char *name); // Of the JSON object that the text ends in.

// claims.c. A claim may be NULL. A node's field is a float, which a client may write with the digits of a double.
bool ofs_claim_is_true(const cJSON *truth, const cJSON *claim, bool as_floats);
const cJSON *ofs_first_false_claim(const replay_settings *settings, const cJSON *outcome, const cJSON *claims);
void ofs_write_number(text *json, double number);
void ofs_write_json(text *json, const cJSON *item);

// game_inputs.c. The rate of a declared input is RATE_COUNT.
void ofs_declare_game_inputs(loader *loader);
input_rate ofs_rate_of_input(const declared_input *input, const argument *arguments);
void ofs_give_game_input(ofs_scenario *scenario, input_kind kind, const argument *arguments);

// parameters.c
void ofs_read_parameters(const document *document, const cJSON *object, declared_input *input);
size_t ofs_find_parameter(const declared_input *input, const char *name);
bool ofs_read_arguments(const document *document, const cJSON *owner, const cJSON *with, const declared_input *input,
                        argument *arguments);
void ofs_arguments_write(text *text, const declared_input *input, const argument *arguments);

// inputs.c
extern const command_type ofs_input_commands[];
void ofs_declare_inputs(loader *loader);
void ofs_check_inputs(loader *loader);
void ofs_free_inputs(replay_settings *settings);
size_t ofs_find_input(const document *document, const cJSON *item, const replay_settings *settings, const char *name);
bool ofs_give_input(ofs_scenario *scenario, size_t input, const argument *arguments);

#endif
