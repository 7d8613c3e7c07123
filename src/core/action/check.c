#include "action/shape.h"

#include "action/animation.h"

ofs_status ofs_check_param(ofs_world *world, const action_row *row, const param *param, double value) {
    const ofs_param_info *info = &param->info;
    if (takes_any_number(world) && info->kind != OFS_PARAM_WHOLE && info->kind != OFS_PARAM_FLAG) {
        return OFS_OK;
    }
    if (!(fabs(value) <= FLT_MAX)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s: %s must be finite and fit a float", row->info.name,
                          info->name);
    }
    bool whole = info->kind == OFS_PARAM_WHOLE || info->kind == OFS_PARAM_FLAG;
    if (value < info->minimum || value > info->maximum || (whole && value != floor(value))) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s: %s must be %sfrom %.0f to %.0f, not %g", row->info.name,
                          info->name, whole ? "a whole number " : "", info->minimum, info->maximum, value);
    }
    return OFS_OK;
}

ofs_status ofs_check_params(ofs_world *world, const action_spec *spec, const void *list) {
    const action_row *row = ofs_action_row(spec->type);
    const float *points = list;
    ofs_status status = OFS_OK;
    for (size_t i = 0; i < row->info.param_count && !status; i++) {
        const param *param = param_at(row, i);
        if (param->home == HOME_NUMBER || param->home == HOME_COUNT) {
            status = ofs_check_param(world, row, param, param->home == HOME_NUMBER ? spec->number : spec->count);
        }
        for (uint32_t k = 0; param->home == HOME_VALUES && k < param->info.most && !status; k++) {
            status = ofs_check_param(world, row, param, spec->value[param->first_value + k]);
        }
        for (size_t k = 0; param->info.kind == OFS_PARAM_POINTS && k < spec->list_size / sizeof *points && !status;
             k++) {
            status = ofs_check_param(world, row, param, points[k]);
        }
    }
    return status;
}

static ofs_status check_features(ofs_world *world, const action_row *row, const action_spec *spec) {
    if (row->kind == KIND_MOVE && spec->width == 3) {
        return ofs_require(world, FEATURE_3D, row->to ? "MoveTo in 3D" : "MoveBy in 3D");
    }
    if (row->kind == KIND_ROTATE && spec->width == 3) {
        return ofs_require(world, FEATURE_3D, row->to ? "RotateTo in 3D" : "RotateBy in 3D");
    }
    if (row->kind == KIND_ROTATE && spec->width == 2) {
        return ofs_require(world, FEATURE_TWO_ANGLES,
                           row->to ? "RotateTo with two angles" : "RotateBy with two angles");
    }
    if (row->kind == KIND_ANIMATE && spec->count != 1) {
        return ofs_require(world, FEATURE_ANIMATE_LOOPS, "Animate with loops");
    }
    return ofs_require(world, row->feature, row->info.name);
}

static ofs_status check_engine_children(ofs_world *world, const action_row *row, const action_shape *draft) {
    bool needs_time = draft->kind == KIND_EASE || draft->kind == KIND_SPEED || draft->kind == KIND_FOREVER;
    for (int i = 0; i < children_of_kind(draft->kind); i++) {
        const action_shape *child = shape_at(world, draft->child[i]);
        if (child->kind == KIND_SPEED || child->kind == KIND_FOLLOW || child->kind == KIND_ENDLESS ||
            (needs_time && child->kind == KIND_INSTANT)) {
            return ofs_refuse(world, OFS_ERROR_UNSUPPORTED, "%s cannot be inside %s in %s",
                              ofs_action_row(child->type)->info.name, row->info.name, world->rules->name);
        }
    }
    return OFS_OK;
}

static ofs_status check_warped_time(ofs_world *world, const char *name, const action_shape *draft,
                                    const action_spec *spec) {
    if (draft->traits & TRAIT_CLOCKED) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "RepeatForever, Speed and Follow cannot be inside %s", name);
    }
    if (draft->unrolled > OFS_MAX_ACTION_PARTS ||
        action_flicks(world, program_at(world, spec->child[0])) >= FLICKS_NEVER) {
        return ofs_refuse(world, OFS_ERROR_LIMIT,
                          "what is inside %s must end, and have at most %d parts with each lap counted", name,
                          OFS_MAX_ACTION_PARTS);
    }
    if (draft->warps > OFS_MAX_NESTED_EASINGS) {
        return ofs_refuse(world, OFS_ERROR_LIMIT, "easings and ReverseTimes can nest at most %d deep",
                          OFS_MAX_NESTED_EASINGS);
    }
    if (draft->kind != KIND_EASE) {
        return OFS_OK;
    }
    const float *value = spec->value;
    if ((draft->family == EASE_RATE || draft->family == EASE_ELASTIC) && !(value[0] > 0)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s: %s must be above 0", name,
                          draft->family == EASE_RATE ? "rate" : "period");
    }
    if (draft->family == EASE_BEZIER && (value[0] != 0 || value[3] != 1)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s: points must begin with 0 and end with 1", name);
    }
    return OFS_OK;
}

ofs_status ofs_complete_shape(ofs_world *world, action_shape *draft, const action_spec *spec, const void *list) {
    const action_row *row = ofs_action_row(spec->type);
    if (check_features(world, row, spec) || ofs_check_params(world, spec, list) ||
        (row->kind == KIND_ANIMATE && ofs_check_animate(world, spec, list))) {
        return refusal(world);
    }
    for (int i = 0; i < children_of_kind(row->kind); i++) {
        if (shape_at(world, draft->child[i])->type == ACTION_KEYFRAMES) {
            return ofs_refuse(world, OFS_ERROR_ARGUMENT, "a player's action cannot be inside %s", row->info.name);
        }
    }
    ofs_measure_shape(world, draft);
    if (draft->parts > OFS_MAX_ACTION_PARTS) {
        return ofs_refuse(world, OFS_ERROR_LIMIT, "an action can have at most %d parts", OFS_MAX_ACTION_PARTS);
    }
    if (draft->depth > OFS_MAX_ACTION_DEPTH) {
        return ofs_refuse(world, OFS_ERROR_LIMIT, "an action can be at most %d levels deep%s", OFS_MAX_ACTION_DEPTH,
                          world->rules->exact_time ? "" : ", and the engines nest a level for each step of a list");
    }
    if (!world->rules->exact_time) {
        return check_engine_children(world, row, draft);
    }
    if (draft->kind == KIND_SPEED) {
        return ofs_check_pace(world, spec->number, "Speed: speed");
    }
    return kind_warps_time(draft->kind) ? check_warped_time(world, row->info.name, draft, spec) : OFS_OK;
}
