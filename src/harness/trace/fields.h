// The fields of a trace: one table, from which they are compared, written and read.
#ifndef OFS_HARNESS_FIELDS_H
#define OFS_HARNESS_FIELDS_H

#include "json/values.h"

#include <offstage/node.h>
#include <offstage/transform.h>

#define TRANSITION_NAME "@transition"

// All zeros for a node that is no actor.
typedef struct actor_record {
    const char *state, *target, *clip;
    float hp, speed, facing;
} actor_record;

// All that a trace says of one node at one time.
typedef struct record {
    ofs_node_state state;
    ofs_affine world;
    const char *parent;
    size_t parent_number; // In the node table, for a record that a recorder made.
    const char *text;     // NULL for "".
    const char *picture;
    float percent;
    uint32_t callfuncs;
    actor_record actor;
} record;

// The fields that code refers to. The others are known only by their place in the table.
enum {
    FIELD_Z = 2,
    FIELD_HEIGHT = 14,
    FIELD_OPACITY = 16,
    FIELD_DISPLAYED_OPACITY,
    FIELD_COLOR,
    FIELD_DISPLAYED_COLOR,
    FIELD_VISIBLE,
    FIELD_PARENT = 22,
    FIELD_RUNNING = 26,
    FIELD_ACTIONS,
    FIELD_WORLD,
    FIELD_PERCENT,
    FIELD_FIRST_OF_ACTOR,
    FIELD_TEXT = FIELD_FIRST_OF_ACTOR + 6,
    FIELD_SCALE_Z,
    FIELD_CALLFUNCS,
    FIELD_PICTURE,
    FIELD_COUNT,
};

typedef enum field_kind {
    KIND_FLOATS,
    KIND_BYTES,
    KIND_INT32,
    KIND_UINT32,
    KIND_FLAG,
    KIND_NAME, // Text or null.
    KIND_TEXT, // Text, which is kept as NULL if it is empty.
} field_kind;

// The value of any one field. A flag is the number 0 or 1.
typedef struct field_value {
    double numbers[6];
    const char *name;
} field_value;

// A bit for each field.
typedef uint64_t field_set;

#define FIELD_BIT(field) ((field_set)1 << (field))
#define ALL_FIELDS (FIELD_BIT(FIELD_COUNT) - 1)
#define ACTOR_FIELDS (FIELD_BIT(FIELD_TEXT) - FIELD_BIT(FIELD_FIRST_OF_ACTOR))
#define GAME_FIELDS (FIELD_BIT(FIELD_COUNT) - FIELD_BIT(FIELD_TEXT)) // Only the nodes of a game have these.
#define TRANSITION_FIELDS (FIELD_BIT(FIELD_OPACITY) | FIELD_BIT(FIELD_PERCENT))

static inline size_t first_field(field_set fields) {
    return (size_t)__builtin_ctzll(fields);
}

// Minus zero is zero, and NaN is NaN.
static inline bool same_float(float a, float b) {
    return a == b || (isnan(a) && isnan(b));
}

// Either may be NULL.
static inline bool same_name(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

record ofs_default_record(void);
vocabulary ofs_field_words(void);
const char *ofs_field_name(size_t field);
field_kind ofs_field_kind(size_t field);
size_t ofs_field_width(size_t field); // More than one is a list.
range ofs_field_range(size_t field);  // Of each of its numbers.
field_value ofs_field_load(size_t field, const record *record);

static inline bool ofs_field_is_float(size_t field) {
    return ofs_field_kind(field) == KIND_FLOATS;
}

static inline bool ofs_field_is_flag(size_t field) {
    return ofs_field_kind(field) == KIND_FLAG;
}

field_set ofs_field_bit(const char *name); // 0 if no field has that name.

// If the text at `*at` is `"NAME":` for a field from `first` on, returns that field and moves past it. Or NOT_FOUND.
size_t ofs_take_field_key(const char **at, const char *end, size_t first);

field_set ofs_fields_that_differ(const record *a, const record *b);
field_set ofs_fields_not_finite(const record *record);

bool ofs_field_is_numeric(size_t field);
bool ofs_field_is_within(size_t field, const record *record, const field_value *value, double tolerance);

// One value, as JSON.
void ofs_field_write(text *text, size_t field, const record *record);

// A JSON object with those fields.
void ofs_fields_write(text *text, field_set fields, const record *record);

// For messages: "tick 3: hero.x is 5".
void ofs_describe_field(text *text, uint64_t tick, const char *node, size_t field, const record *record);

// With `as_stored`, numbers must be ones that the field can hold. A name points into the document.
field_value ofs_field_read_value(const document *document, const cJSON *item, size_t field, bool as_stored);
void ofs_reset_field(size_t field, record *record); // To its default.
void ofs_field_store(size_t field, record *record, const field_value *value);

// A number, or one of the strings that stand for what is not finite.
float ofs_read_trace_float(const document *document, const cJSON *item);

#endif
