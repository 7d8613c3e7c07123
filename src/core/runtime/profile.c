#include "runtime/profile.h"

#include "base/memory.h"

#include <float.h>

// clang-format off
#define COMMON_TO_3_17_AND_4_0 \
    .features = UINT32_MAX, \
    .child_order = ORDER_SORTED_WHEN_DRAWN, \
    .cascade = CASCADE_STORED, \
    .ignores_tiny_resize = true, \
    .ignores_same_rotation = true, \
    .sequence_skips_tiny_first = true, \
    .forever_reduces_surplus = true, \
    .reverse_time_copies = true, \
    .moves_stack = true, \
    .blink_restores = true, \
    .targeted_reverses = true, \
    .resume_has_zero_dt = true, \
    .pair_start_needs_node = true, \
    .stand_in_scene_enters = true, \
    .drawing_needs_enter = true, \
    .replace_cleans_pending = true

#define COMMON_TO_1_0_AND_2_2 \
    .attach_always_finishes_entering = true, \
    .min_duration = FLT_EPSILON, \
    .done_whenever_asked = true, \
    .fades_use_full_range = true, \
    .jump_to_forgets_goal = true, \
    .animate_restores_size = true, \
    .paths_to_reverse = true, \
    .progress_restarts_when_full = true, \
    .copy_keeps_tag = true, \
    .copy_wraps_tint = true, \
    .in_out_reverse_keeps_rate = true, \
    .end_starts_exit = true, \
    .effects_run_on_scenes = true

static const profile_rules profiles[] = {
    [OFS_PROFILE_STANDARD] = {
        .name = "standard",
        .features = UINT32_MAX,
        .exact_time = true,
        .finite_values = true,
        .exact_angles = true,
        .balanced_hooks = true,
        .separate_scale_z = true,
        .retracing_reverses = true,
        .follow_uses_transforms = true,
        .transitions_restore_scenes = true,
        .actors_end_turns = true,
        .actors_finish_swings = true,
        .actors_think_steadily = true,
        .actors_spawn_afresh = true,
        .actors_stay_in_bounds = true,
        .actors_brake_for_points = true,
    },
    [OFS_PROFILE_COCOS2DX_4_0] = {
        .name = "cocos2d-x-4.0",
        COMMON_TO_3_17_AND_4_0,
    },
    [OFS_PROFILE_COCOS2DX_3_17] = {
        .name = "cocos2d-x-3.17",
        COMMON_TO_3_17_AND_4_0,
        .tiny_duration = 1e-6F,
        .min_duration = 1e-6F,
        .first_elapsed = 1e-6F,
    },
    [OFS_PROFILE_COCOS2DX_2_2] = {
        .name = "cocos2d-x-2.2",
        COMMON_TO_1_0_AND_2_2,
        .features = FEATURE_SPLINES | FEATURE_REMOVE_SELF | FEATURE_TARGETED_ACTION | FEATURE_TWO_ANGLES |
                    FEATURE_ANIMATE_LOOPS | FEATURE_CASCADE | FEATURE_TIMER_OPTIONS | FEATURE_POP_TO_ROOT |
                    FEATURE_EXIT_START_HOOK | FEATURE_BAR_TRANSITIONS,
        .child_order = ORDER_DRAWING_FORGETS_ARRIVAL,
        .z_change = Z_CHANGE_NOT_UNDER_SPRITES,
        .cascade = CASCADE_STORED_BY_OWN_FLAG,
        .ignores_tiny_resize = true,
        .enter_skips_running_children = true,
        .min_divisor = FLT_EPSILON,
        .repeat = REPEAT_BY_RUNNING_SUM,
        .moves_stack = true,
        .blink_restores = true,
        .blink_stop_needs_node = true,
        .spline_index_unsigned = true,
        .move_to_reverses = true,
        .exponential_in_out = EXPONENTIAL_MISSES_ENDS,
        .timer = TIMER_ONCE_A_TICK,
        .early_replace = EARLY_REPLACE_ASSERTS,
        .pop_to_root_exits_twice = true,
    },
    [OFS_PROFILE_COCOS2DX_1_0] = {
        .name = "cocos2d-x-1.0",
        COMMON_TO_1_0_AND_2_2,
        .z_change = Z_CHANGE_UNLESS_SAME_IN_SPRITES,
        .skew_before_scale = true,
        .remove_needs_parent = true,
        .progress_may_be_negative = true,
        .instants_act_on_start = true,
        .repeat = REPEAT_ONE_LAP_A_FEED,
        .list_of_one_is_itself = true,
        .sequence_only_runs_forward = true,
        .sequence_stops_both = true,
        .bezier_to_forgets_goal = true,
        .animate_by_index = true,
        .follow_takes_zero_bounds = true,
        .copy_loses_toggle = true,
        .exponential_in_out = EXPONENTIAL_WRONG_SIGN,
        .in_out_powers_negative_base = true,
        .reverse_loses_easing = true,
        .timer = TIMER_ONCE_A_TICK_FROM_FIRST,
        .early_replace = EARLY_REPLACE_REPLACES,
        .transition_needs_scene = true,
    },
};
// clang-format on

const profile_rules *ofs_profile_rules(ofs_profile profile) {
    return (size_t)profile < COUNT_OF(profiles) ? &profiles[profile] : NULL;
}

const char *ofs_profile_name(ofs_profile profile) {
    const profile_rules *rules = ofs_profile_rules(profile);
    return rules ? rules->name : NULL;
}
