// The builder that takes any type of the catalogue, with its arguments as data.
#include "action/animation.h"
#include "action/compose.h"
#include "action/shape.h"
#include "scene/store.h"

static bool takes_numbers(const param *param) {
    return param->info.kind <= OFS_PARAM_POINTS;
}

static bool has_data(const param *param, const ofs_arg *arg) {
    switch (param->info.kind) {
    case OFS_PARAM_ACTION:
    case OFS_PARAM_ACTIONS:
        return arg->actions;
    case OFS_PARAM_FRAMES:
    case OFS_PARAM_CALLBACK:
        return arg->names;
    case OFS_PARAM_NODE:
        return true;
    default:
        return arg->numbers && (param->info.kind != OFS_PARAM_POINTS || arg->count % 2 == 0);
    }
}

static ofs_status check_arg(ofs_world *world, const action_row *row, const param *param, const ofs_arg *arg) {
    const ofs_param_info *info = &param->info;
    if (arg->count < info->least || arg->count > info->most) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s: %s takes from %u to %u values, not %llu", row->info.name,
                          info->name, (unsigned)info->least, (unsigned)info->most, (unsigned long long)arg->count);
    }
    if (!has_data(param, arg)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s: %s is of the wrong kind", row->info.name, info->name);
    }
    ofs_status status = OFS_OK;
    for (size_t i = 0; i < arg->count && takes_numbers(param) && !status; i++) {
        status = ofs_check_param(world, row, param, arg->numbers[i]);
    }
    return status;
}

static void store_number(action_spec *spec, const param *param, size_t index, double number) {
    if (param->home == HOME_NUMBER) {
        spec->number = number;
    } else if (param->home == HOME_COUNT) {
        spec->count = (uint32_t)number;
    } else if (param->home == HOME_OPTION) {
        spec->flags |= number != 0 ? SPEC_OPTION : 0;
    } else {
        spec->value[param->first_value + index] = (float)number;
        spec->width = param->first_value == 0 ? (uint16_t)(index + 1) : spec->width;
    }
}

// Puts an argument that is a few numbers, a node or a name into the spec.
static ofs_status store_arg(ofs_world *world, action_spec *spec, const param *param, const ofs_arg *arg) {
    if (param->home != HOME_OTHER) {
        for (size_t i = 0; i < arg->count && arg->numbers; i++) {
            store_number(spec, param, i, arg->numbers[i]);
        }
        return OFS_OK;
    }
    if (param->info.kind == OFS_PARAM_CALLBACK && arg->names) {
        spec->subject = ofs_find_user_function(world, USER_FUNCTION_CALLBACK, arg->names[0]);
        spec->argument = arg->argument;
    } else {
        spec->subject = node_to_change(world, arg->node);
    }
    return spec->subject ? OFS_OK : refusal(world);
}

static pool_ref make_spline(ofs_world *world, action_spec *spec, const ofs_arg *points) {
    spec->list_size = (uint32_t)(points->count * sizeof(float));
    pool_ref scratch = take_or_refuse(world, spec->list_size);
    if (!scratch) {
        return 0;
    }
    float *narrowed = pool_at(&world->pool, scratch);
    for (size_t i = 0; i < points->count; i++) {
        narrowed[i] = (float)points->numbers[i];
    }
    pool_ref ref = ofs_make_leaf(world, spec, narrowed);
    pool_give(&world->pool, scratch, spec->list_size);
    return ref;
}

// A type has at most one parameter that is not stored in the spec itself: its points, frames or children.
static pool_ref make_with(ofs_world *world, action_spec *spec, ofs_param_kind kind, const ofs_arg *arg) {
    switch (kind) {
    case OFS_PARAM_POINTS:
        return make_spline(world, spec, arg);
    case OFS_PARAM_FRAMES:
        return ofs_make_animate(world, spec, arg->names, arg->count);
    case OFS_PARAM_ACTIONS:
        return ofs_make_list(world, spec->type, arg->actions, arg->count);
    default:
        break;
    }
    pool_ref child = open_action(world, arg->actions[0]);
    if (spec->type == ACTION_REVERSE) {
        return ofs_make_reverse(world, child);
    }
    return spec->type == ACTION_REVERSE_TIME ? ofs_make_reverse_time(world, child) : ofs_wrap(world, spec, child);
}

static pool_ref make(ofs_world *world, action_type type, const ofs_arg *args, size_t arg_count) {
    const action_row *row = ofs_action_row(type);
    action_spec spec = {.type = (uint8_t)type};
    size_t bulky = SIZE_MAX;
    for (size_t i = 0; i < row->info.param_count; i++) {
        const param *param = param_at(row, i);
        ofs_arg arg = i < arg_count ? args[i] : (ofs_arg){0};
        if (arg.count == 0 && param->info.optional) {
            if (param->info.most > 1) {
                continue;
            }
            arg = (ofs_arg){.count = 1, .numbers = &param->info.fallback};
        }
        if (check_arg(world, row, param, &arg)) {
            return 0;
        }
        if (param->home == HOME_OTHER && param->info.kind != OFS_PARAM_NODE && param->info.kind != OFS_PARAM_CALLBACK) {
            bulky = i;
        } else if (store_arg(world, &spec, param, &arg)) {
            return 0;
        }
    }
    if (bulky < arg_count) {
        return make_with(world, &spec, param_at(row, bulky)->info.kind, &args[bulky]);
    }
    return ofs_make_leaf(world, &spec, NULL);
}

ofs_action ofs_catalogue_build(ofs_world *world, size_t type, const ofs_arg *args, size_t arg_count) {
    const ofs_action_info *info = ofs_catalogue_action(type);
    if (world_status(world) || !info || arg_count > info->param_count || (arg_count && !args)) {
        ofs_refuse(world, OFS_ERROR_ARGUMENT,
                   "building needs a type of the catalogue, and no more arguments than it has parameters");
        return built(world, 0);
    }
    return built(world, make(world, (action_type)type, args, arg_count));
}
