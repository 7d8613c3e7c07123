// The catalogue as data: for reading actions from files, for bindings, and for reference pages.
#ifndef OFFSTAGE_CATALOGUE_H
#define OFFSTAGE_CATALOGUE_H

#include <offstage/base.h>
#include <offstage/director.h>
#include <offstage/world.h>

OFS_BEGIN_DECLS

typedef enum ofs_param_kind {
    OFS_PARAM_NUMBERS = 0,  ///< `numbers`: from `least` to `most` of them.
    OFS_PARAM_WHOLE = 1,    ///< The same, each a whole number.
    OFS_PARAM_FLAG = 2,     ///< `numbers`: one, 0 or 1.
    OFS_PARAM_POINTS = 3,   ///< `numbers`: x, y, x, y and so on. `count` counts the numbers.
    OFS_PARAM_ACTION = 4,   ///< `actions`: one.
    OFS_PARAM_ACTIONS = 5,  ///< `actions`: one or more.
    OFS_PARAM_NODE = 6,     ///< `node`, with a `count` of 1.
    OFS_PARAM_FRAMES = 7,   ///< `names`: one or more frames.
    OFS_PARAM_CALLBACK = 8, ///< `names`: one callback, with its `argument`.
} ofs_param_kind;

/// Owned by the library, and may gain fields at its end.
typedef struct ofs_param_info {
    const char *name;
    ofs_param_kind kind;
    uint32_t least, most;
    double minimum, maximum; ///< The range of each number.
    bool optional;
    double fallback; ///< What an optional single number or flag is when it is left out.
} ofs_param_info;

/// Owned by the library, and may gain fields at its end.
typedef struct ofs_action_info {
    const char *name; ///< As in scenarios: "MoveBy", "EaseSineIn".
    const char *summary;
    size_t param_count;
    const ofs_param_info *const *params;
} ofs_action_info;

/// The action type with that number, counting from 0; NULL past the last. The numbers may differ between releases.
OFS_API const ofs_action_info *ofs_catalogue_action(size_t type);

/// Whether the profile's engine has the action type.
OFS_API bool ofs_catalogue_has_action(ofs_profile profile, size_t type);

/// The value of one parameter. A `count` of 0 leaves it out. It is passed in arrays, so it will never gain a field.
typedef struct ofs_arg {
    size_t count;
    const double *numbers;
    const ofs_action *actions;
    const char *const *names;
    ofs_node node;
    uint64_t argument;
} ofs_arg;

/// Builds an action of any type, as the builders of action.h do. `args` are in the order of the type's `params`; those
/// past `arg_count` are left out.
OFS_API ofs_action ofs_catalogue_build(ofs_world *world, size_t type, const ofs_arg *args, size_t arg_count);

/// Owned by the library, and may gain fields at its end.
typedef struct ofs_transition_info {
    const char *name; ///< As in scenarios: "SlideInL".
    bool takes_orientation, takes_color, takes_backwards;
} ofs_transition_info;

/// NULL past the last type.
OFS_API const ofs_transition_info *ofs_catalogue_transition(ofs_transition_type type);

/// Whether the profile's engine has the transition.
OFS_API bool ofs_catalogue_has_transition(ofs_profile profile, ofs_transition_type type);

OFS_END_DECLS

#endif
