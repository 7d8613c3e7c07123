// All that differs between the profiles, as one table. Code asks for a rule by name, never for the profile.
#ifndef OFS_RUNTIME_PROFILE_H
#define OFS_RUNTIME_PROFILE_H

#include <offstage/world.h>

// What only some engines have.
typedef enum feature {
    FEATURE_ANY = 0,
    // Since 2.2:
    FEATURE_SPLINES = 1 << 0,
    FEATURE_REMOVE_SELF = 1 << 1,
    FEATURE_TARGETED_ACTION = 1 << 2,
    FEATURE_TWO_ANGLES = 1 << 3,
    FEATURE_ANIMATE_LOOPS = 1 << 4,
    FEATURE_CASCADE = 1 << 5,
    FEATURE_TIMER_OPTIONS = 1 << 6,
    FEATURE_POP_TO_ROOT = 1 << 7,
    FEATURE_EXIT_START_HOOK = 1 << 8,
    FEATURE_BAR_TRANSITIONS = 1 << 9,
    // Since 3.17:
    FEATURE_RESIZE = 1 << 10,
    FEATURE_ACTION_FLOAT = 1 << 11,
    FEATURE_POLYNOMIAL_EASINGS = 1 << 12,
    FEATURE_3D = 1 << 13,
    FEATURE_SCENE_COLOR = 1 << 14,
    FEATURE_ORBIT_TRANSFORM = 1 << 15,
    FEATURE_FRAME_ANCHORS = 1 << 16,
    // What their actions need.
    FEATURE_ACTORS = FEATURE_REMOVE_SELF | FEATURE_POLYNOMIAL_EASINGS | FEATURE_3D,
} feature;

typedef enum child_order {
    ORDER_ALWAYS_SORTED,
    ORDER_SORTED_WHEN_DRAWN,
    ORDER_DRAWING_FORGETS_ARRIVAL, // Sorted when drawn, and a drawn node's arrival number becomes 0.
} child_order;

typedef enum z_change {
    Z_CHANGE_IF_DIFFERENT,
    Z_CHANGE_NOT_UNDER_SPRITES,      // Always a new arrival; but under a sprite, never.
    Z_CHANGE_UNLESS_SAME_IN_SPRITES, // Always a new arrival; but under a sprite, only for another value.
} z_change;

typedef enum cascade_style {
    CASCADE_DERIVED, // Displayed values follow the present tree.
    CASCADE_STORED,
    CASCADE_STORED_BY_OWN_FLAG, // Only setting a value recomputes, and only if the node's own cascade is on.
} cascade_style;

typedef enum repeat_style {
    REPEAT_BY_LAP_EDGES,
    REPEAT_BY_RUNNING_SUM,
    REPEAT_ONE_LAP_A_FEED,
} repeat_style;

typedef enum timer_style {
    TIMER_CATCHES_UP,
    TIMER_ONCE_A_TICK,
    TIMER_ONCE_A_TICK_FROM_FIRST,
} timer_style;

typedef enum early_replace {
    EARLY_REPLACE_PUSHES,
    EARLY_REPLACE_ASSERTS,
    EARLY_REPLACE_REPLACES,
} early_replace;

typedef enum exponential_in_out {
    EXPONENTIAL_EXACT_ENDS,
    EXPONENTIAL_MISSES_ENDS,
    EXPONENTIAL_WRONG_SIGN,
} exponential_in_out;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there are five, grouped for the reader.
typedef struct profile_rules {
    const char *name;
    uint32_t features;

    // Where `standard` departs from all the engines
    bool exact_time;       // Durations are whole flicks. The rules after the actors' do not apply.
    bool finite_values;    // A value that would not fit a float is an error.
    bool exact_angles;     // Degrees are not first rounded to float radians.
    bool balanced_hooks;   // A node gets each hook of a visit once, in order; and entering does not resume it.
    bool separate_scale_z; // Scaling a node as a whole leaves its z scale alone.
    bool retracing_reverses;
    bool follow_uses_transforms;
    bool transitions_restore_scenes;

    // Nodes
    child_order child_order;
    z_change z_change;
    cascade_style cascade;
    bool ignores_tiny_resize;   // Anchor and size stay if both parts change by less than FLT_EPSILON.
    bool ignores_same_rotation; // The one-number setter looks at angle X alone.
    bool skew_before_scale;
    bool enter_skips_running_children;
    bool attach_always_finishes_entering;
    bool remove_needs_parent;

    // Actors: each departs from the game, to cure a defect
    bool actors_end_turns;        // An anticlockwise turn ends on its goal too.
    bool actors_finish_swings;    // The end of a swing cancels no other.
    bool actors_think_steadily;   // Thinking ends no knock, and stops no march.
    bool actors_spawn_afresh;     // With no old target, and walking until the first think.
    bool actors_stay_in_bounds;   // After all separation, corpses too.
    bool actors_brake_for_points; // In time to stop on them.

    // The clock of a timed action
    float tiny_duration, min_duration; // A duration up to the first becomes the second.
    float first_elapsed;
    float min_divisor; // Of elapsed / duration.
    bool progress_may_be_negative;
    bool done_whenever_asked;
    bool instants_act_on_start;

    // Composites
    repeat_style repeat;
    bool list_of_one_is_itself;
    bool sequence_skips_tiny_first;
    bool sequence_only_runs_forward; // Falling back feeds 1, NaN is part 1, and a done part is fed again.
    bool sequence_stops_both;
    bool forever_reduces_surplus;
    bool reverse_time_copies;
    bool pair_start_needs_node; // A Sequence or a Spawn that is started with no node stays as it is.

    // Leaves
    bool moves_stack;
    bool fades_use_full_range;
    bool jump_to_forgets_goal;
    bool bezier_to_forgets_goal;
    bool blink_restores;
    bool blink_stop_needs_node;
    bool spline_index_unsigned;
    bool animate_by_index;
    bool animate_restores_size;
    bool follow_takes_zero_bounds;
    bool progress_restarts_when_full; // A ProgressTo that finds 100 starts from 0.

    // Reverses and copies
    bool move_to_reverses;
    bool paths_to_reverse; // JumpTo and BezierTo.
    bool targeted_reverses;
    bool copy_keeps_tag;
    bool copy_wraps_tint;
    bool copy_loses_toggle;

    // Easings
    exponential_in_out exponential_in_out;
    bool in_out_powers_negative_base;
    bool in_out_reverse_keeps_rate;
    bool reverse_loses_easing;

    // Timers and the director
    timer_style timer;
    early_replace early_replace;
    bool resume_has_zero_dt;
    bool replace_cleans_pending;
    bool pop_to_root_exits_twice;
    bool end_starts_exit;
    bool transition_needs_scene;
    bool effects_run_on_scenes;
    bool stand_in_scene_enters; // The empty scene that a first transition starts from.
    bool drawing_needs_enter;   // A scene gets its camera when it enters.
} profile_rules;

// NULL if there is no such profile.
const profile_rules *ofs_profile_rules(ofs_profile profile);

static inline bool profile_has(const profile_rules *rules, feature wanted) {
    return (rules->features & (uint32_t)wanted) == (uint32_t)wanted;
}

#endif
