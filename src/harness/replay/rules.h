// What a scenario says about its replays: the keys `inputs`, `outcome` and `replay`.
#ifndef OFS_HARNESS_REPLAY_RULES_H
#define OFS_HARNESS_REPLAY_RULES_H

#include "scenario/loader.h"

enum {
    MAX_PARAMETERS = 16,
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

typedef struct declared_input {
    const char *name;
    const cJSON *commands;
    VECTOR_OF(parameter) parameters;
    VECTOR_OF(placeholder) placeholders;
    const argument *filled_with; // NULL while the blanks are as written.
    uint64_t cooldown, limit;
} declared_input;

typedef struct outcome_field {
    const char *name;
    size_t node, field;
} outcome_field;

typedef struct replay_rules {
    name_set input_names;
    VECTOR_OF(declared_input) inputs;
    VECTOR_OF(outcome_field) outcome;
    uint64_t least_ticks;
    uint64_t seed;       // The scenario's own, which a reset replaces in its def.
    range dt;            // All zeros if a log may give none.
    struct match *match; // While it plays a tick.
} replay_rules;

static inline replay_rules *rules_of(const ofs_scenario *scenario) {
    return scenario->plugins[PLUGIN_REPLAY];
}

// rules.c
bool ofs_outcome_write(text *text, ofs_scenario *scenario);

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
void ofs_free_inputs(replay_rules *rules);
size_t ofs_find_input(const document *document, const cJSON *item, const replay_rules *rules, const char *name);
bool ofs_give_input(ofs_scenario *scenario, size_t input, const argument *arguments);

#endif
