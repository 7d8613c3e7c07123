#include "api_driver.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MAX_BYTES = 32 << 20,
};

static const char *const names[] = {"a", "b", "c", ""};

double next_number(api_driver *p) {
    static const double odd[] = {-0.0,     1e-45,     1e-9, FLT_EPSILON, 1.0 / 60, 0.1,  0.999999, 180,
                                 255,      360,       1e4,  1e6,         1e9,      1e19, 1e30,     FLT_MAX,
                                 -FLT_MAX, -1e9,      -0.5, -1,          -2,       -100, -360,     0x1p31,
                                 INFINITY, -INFINITY, NAN,  20,          50,       100,  500,      1000};
    unsigned byte = next_byte(p);
    return byte < 128 ? (byte % 16) / 8.0 : byte < 192 ? byte % 8 : odd[byte % COUNT_OF(odd)];
}

float next_float(api_driver *p) {
    return (float)next_number(p);
}

const char *next_name(api_driver *p) {
    unsigned byte = next_byte(p);
    return byte == UINT8_MAX ? NULL : names[byte % COUNT_OF(names)];
}

static ofs_action build_listed(api_driver *p) {
    size_t type = next_byte(p) % 84;
    const ofs_action_info *info = ofs_catalogue_action(type);
    ofs_arg args[8] = {{0}};
    double numbers[COUNT_OF(args)][6];
    ofs_action parts[6];
    const char *words[6];
    for (size_t i = 0; info && i < info->param_count; i++) {
        const ofs_param_info *param = info->params[i];
        size_t count = param->least + (param->least < param->most ? next_byte(p) % 3 : 0);
        count = param->kind == OFS_PARAM_POINTS ? 2 * count - 2 : count < param->most ? count : param->most;
        args[i] = (ofs_arg){count, numbers[i], parts, words, p->nodes[0], 0};
        for (size_t k = 0; k < count; k++) {
            if (param->kind <= OFS_PARAM_POINTS) {
                double number = next_number(p);
                numbers[i][k] =
                    param->kind == OFS_PARAM_WHOLE || param->kind == OFS_PARAM_FLAG ? floor(number) : number;
            } else if (param->kind <= OFS_PARAM_ACTIONS) {
                parts[k] = PICK(p, p->actions);
            } else if (param->kind == OFS_PARAM_NODE) {
                args[i].node = PICK(p, p->nodes);
            } else {
                words[k] = next_name(p);
            }
        }
    }
    return ofs_catalogue_build(p->world, type, args, info ? info->param_count : 0);
}

static ofs_action build(api_driver *p, ofs_action other) {
    unsigned choice = next_byte(p) % 16;
    if (choice < 10) {
        return build_listed(p);
    }
    const char *name = next_name(p);
    double number = next_number(p);
    switch (choice) {
    case 10:
        return ofs_tagged(p->world, (int32_t)(next_byte(p) % 3), other);
    case 11:
        return ofs_action_keep(p->world, other);
    case 12:
        return ofs_ease_custom(p->world, name, other);
    case 13:
        return ofs_custom_action(p->world, name, number, NULL, 0);
    case 14:
        return ofs_labelled(p->world, next_byte(p), other);
    default: {
        const ofs_animation_frame frames[] = {{next_byte(p) % 2, name, next_float(p)}, {1, "b", 2}};
        return ofs_animate_timed(p->world, frames, COUNT_OF(frames), number, next_byte(p) % 4, next_byte(p) % 2, "a");
    }
    }
}

static void set_property(api_driver *p, ofs_node node) {
    static ofs_status (*const pairs[])(ofs_world *, ofs_node, float, float) = {
        ofs_node_set_position, ofs_node_set_rotation_skew, ofs_node_set_scale_xy,
        ofs_node_set_skew,     ofs_node_set_anchor,        ofs_node_set_size};
    static ofs_status (*const flags[])(ofs_world *, ofs_node, bool) = {
        ofs_node_set_ignore_anchor, ofs_node_set_cascade_opacity, ofs_node_set_cascade_color, ofs_node_set_visible};
    unsigned choice = next_byte(p) % 8;
    unsigned byte = next_byte(p);
    float x = next_float(p);
    float y = next_float(p);
    if (choice < 2) {
        pairs[byte % COUNT_OF(pairs)](p->world, node, x, y);
    } else if (choice == 2) {
        flags[byte % COUNT_OF(flags)](p->world, node, x > 0);
    } else if (choice == 3) {
        (byte % 2 ? ofs_node_set_position_3d : ofs_node_set_rotation_3d)(p->world, node, x, y, x);
    } else if (choice == 4) {
        ofs_node_set_opacity(p->world, node, (uint8_t)byte);
    } else if (choice == 5) {
        ofs_node_set_color(p->world, node, (ofs_color){(uint8_t)byte, 0, 255});
    } else if (choice == 6) {
        ofs_node_set_z_order(p->world, node, (int32_t)byte - 2);
    } else {
        ofs_node_set_frame(p->world, node, names[byte % COUNT_OF(names)]);
    }
}

static void schedule(api_driver *p, ofs_node node) {
    unsigned choice = next_byte(p) % 8;
    ofs_timer_def timer;
    ofs_timer_def_init(&timer, sizeof timer);
    timer.name = next_name(p);
    timer.callback = "a";
    if (choice < 5) {
        timer.interval = next_number(p);
        timer.delay = choice % 2 ? next_number(p) : 0;
        timer.repeat = (int64_t)(choice / 2) - 1;
        ofs_node_schedule(p->world, node, &timer);
    } else if (choice == 5) {
        ofs_node_unschedule(p->world, node, timer.name);
    } else if (choice == 6) {
        ofs_node_schedule_update(p->world, node, timer.name, 0, (int32_t)(next_byte(p) % 3));
    } else {
        ofs_node_unschedule_update(p->world, node);
    }
}

static void direct(api_driver *p, ofs_node scene) {
    static ofs_status (*const plain[])(ofs_world *) = {ofs_director_pop, ofs_director_pop_to_root, ofs_director_pause,
                                                       ofs_director_resume};
    unsigned choice = next_byte(p) % 9;
    if (choice < COUNT_OF(plain)) {
        plain[choice](p->world);
    } else if (choice == COUNT_OF(plain)) {
        ofs_world_set_time_scale(p->world, next_number(p));
    } else {
        ofs_transition_def def;
        ofs_transition_def_init(&def, sizeof def);
        def.type = (ofs_transition_type)(next_byte(p) % 34);
        def.duration = next_number(p);
        def.backwards = next_byte(p) % 2;
        (choice % 2 ? ofs_director_push : ofs_director_replace)(p->world, scene, choice > 6 ? &def : NULL);
    }
}

static void look(api_driver *p, ofs_node node) {
    ofs_node_state state;
    ofs_affine transforms[API_DRIVER_NODES];
    ofs_node children[2];
    ofs_point point;
    const ofs_node *changed = NULL;
    size_t count = 0;
    ofs_world_def def;
    ofs_world_read_def(p->world, &def, sizeof def);
    if (!ofs_node_read(p->world, node, &state, sizeof state) && def.profile == OFS_PROFILE_STANDARD) {
        INSIST(isfinite(state.x) && isfinite(state.y) && isfinite(state.rotation) && isfinite(state.scale_x));
    }
    ofs_nodes_world_transforms(p->world, p->nodes, next_byte(p) % API_DRIVER_NODES, transforms);
    ofs_node_from_world(p->world, node, (ofs_point){1, 2}, &point);
    ofs_node_children(p->world, node, children, COUNT_OF(children), &count);
    ofs_world_take_changed_nodes(p->world, &changed, &count);
}

void api_driver_check_snapshot(api_driver *p) {
    const void *bytes = NULL;
    size_t size = 0;
    uint64_t before = 0;
    uint64_t after = 0;
    if (ofs_world_hash(p->world, &before) || ofs_world_save(p->world, NULL, 0, &bytes, &size)) {
        INSIST(ofs_world_error_status(p->world) != OFS_ERROR_FORMAT);
        return;
    }
    void *copy = malloc(size);
    INSIST(copy);
    ofs_status status = ofs_world_restore(p->world, memcpy(copy, bytes, size), size);
    INSIST(status == OFS_OK || status == OFS_ERROR_MEMORY || !puts(ofs_world_error(p->world)));
    size_t size_again = 0;
    if (!ofs_world_hash(p->world, &after) && !ofs_world_save(p->world, NULL, 0, &bytes, &size_again)) {
        INSIST(before == after && size == size_again && memcmp(copy, bytes, size) == 0);
    }
    free(copy);
}

static void act_on_world(api_driver *p, unsigned choice, ofs_node *node) {
    switch (choice) {
    case 0:
        *node = (next_byte(p) % 4 ? ofs_node_create : ofs_scene_create)(p->world);
        break;
    case 1:
        ofs_world_advance(p->world, next_number(p));
        break;
    case 2:
        ofs_world_settle(p->world);
        break;
    case 3:
        api_driver_check_snapshot(p);
        break;
    case 4:
        ofs_action_release(p->world, PICK(p, p->actions));
        break;
    case 5:
    case 6:
        direct(p, *node);
        break;
    case 7:
    case 8:
        api_driver_act_on_actors(p);
        break;
    default:
        ofs_world_step(p->world);
    }
}

void api_driver_act(api_driver *p) {
    static ofs_status (*const plain[])(ofs_world *, ofs_node) = {ofs_node_destroy, ofs_node_pause, ofs_node_resume,
                                                                 ofs_node_stop_all};
    unsigned byte = next_byte(p);
    unsigned choice = byte / API_DRIVER_NODES;
    ofs_node *node = &p->nodes[byte % API_DRIVER_NODES];
    ofs_action *action = &p->actions[byte % API_DRIVER_ACTIONS];
    if (choice < 12) {
        act_on_world(p, 11 - choice, node);
    } else if (choice < 16) {
        plain[choice - 12](p->world, *node);
    } else if (choice < 21) {
        *action = build(p, *action);
    } else if (choice < 24) {
        ofs_node_run(p->world, *node, PICK(p, p->actions));
    } else if (choice == 24) {
        ofs_node_attach(p->world, *node, PICK(p, p->nodes));
    } else if (choice == 25) {
        ofs_node_remove(p->world, *node, next_byte(p) % 2);
    } else if (choice == 26) {
        ofs_node_stop_by_tag(p->world, *node, (int32_t)(next_byte(p) % 3));
    } else if (choice == 27) {
        ofs_node_set_speed(p->world, *node, 0, next_number(p));
    } else {
        (choice == 28 ? schedule : choice == 29 ? look : set_property)(p, *node);
    }
}

static void react(api_driver *p) {
    for (unsigned left = next_byte(p) % 3; left > 0; left--) {
        api_driver_act(p);
    }
}

static void on_call(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    (void)call;
    react(context);
}

static void on_hook(ofs_world *world, ofs_node node, ofs_hook hook, void *context) {
    (void)world;
    (void)node;
    (void)hook;
    react(context);
}

static void on_actor_event(ofs_world *world, const ofs_actor_event *event, void *context) {
    (void)world;
    (void)event;
    react(context);
}

static void on_written(ofs_node node, uint32_t label, uint32_t writes, void *context) {
    (void)context;
    INSIST(node.id && label && writes);
}

static double wobble(double time, void *context) {
    (void)context;
    return time + ofs_sin(20 * time) / 2;
}

static void swell(double progress, const double *start, const void *state, double *values, void *context) {
    (void)state;
    (void)context;
    values[0] = start[0] + 300 * progress;
}

static void *allocate(size_t size, void *context) {
    api_driver *p = context;
    void *memory = size <= MAX_BYTES - p->live_bytes ? malloc(size) : NULL;
    p->live_bytes += memory ? size : 0;
    return memory;
}

static void release(void *memory, size_t size, void *context) {
    ((api_driver *)context)->live_bytes -= size;
    free(memory);
}

void api_driver_open(api_driver *p, ofs_profile profile, const uint8_t *script, size_t size) {
    static const ofs_property written[] = {OFS_PROPERTY_POSITION, OFS_PROPERTY_OPACITY, OFS_PROPERTY_SIZE};
    *p = (api_driver){.at = script, .end = script + size};
    ofs_world_def def;
    ofs_world_def_init(&def, sizeof def);
    def.profile = profile;
    def.fps = 8;
    def.work_limit = 2000;
    def.handle_salt = 1;
    def.allocator = (ofs_allocator){allocate, release, p};
    INSIST(!ofs_world_create(&def, &p->world));
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        ofs_frame_def frame;
        ofs_frame_def_init(&frame, sizeof frame);
        frame.name = names[i];
        frame.width = frame.rect.width = (float)i;
        frame.has_anchor = i == 1;
        INSIST(!ofs_world_add_frame(p->world, &frame) && !ofs_world_register_callback(p->world, names[i], on_call, p) &&
               !ofs_world_register_easing(p->world, names[i], wobble, NULL) &&
               !ofs_world_register_leaf(p->world, names[i], written[i], swell, NULL));
    }
    for (size_t i = 0; i < API_DRIVER_NODES; i++) {
        p->nodes[i] = (i < 3 ? ofs_scene_create : ofs_node_create)(p->world);
        INSIST(i < 3 || (!ofs_node_attach(p->world, p->nodes[i], p->nodes[i < 6 ? 0 : i - 5]) &&
                         !ofs_node_set_frame(p->world, p->nodes[i], "a")));
    }
    INSIST(!ofs_director_push(p->world, p->nodes[0], NULL));
    ofs_world_on_hook(p->world, on_hook, p);
    ofs_world_on_actor_event(p->world, on_actor_event, p);
    ofs_world_on_written(p->world, size % 4 ? NULL : on_written, NULL);
}

void api_driver_close(api_driver *p) {
    INSIST(!ofs_world_destroy(p->world) && p->live_bytes == 0);
}
