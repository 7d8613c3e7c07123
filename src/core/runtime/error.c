// Refusals, halts, and the checks that many calls share.
#include "runtime/world.h"

#include <stdarg.h>
#include <stdio.h>

const char *ofs_status_text(ofs_status status) {
    static const char *const texts[] = {
        [OFS_OK] = "no error",
        [OFS_ERROR_ARGUMENT] = "bad argument",
        [OFS_ERROR_HANDLE] = "bad handle",
        [OFS_ERROR_NAME] = "unknown or duplicate name",
        [OFS_ERROR_STATE] = "not possible now",
        [OFS_ERROR_UNSUPPORTED] = "not in this profile",
        [OFS_ERROR_LIMIT] = "past a limit",
        [OFS_ERROR_MEMORY] = "out of memory",
        [OFS_ERROR_OVERFLOW] = "too large for a float",
        [OFS_ERROR_ENGINE_FAULT] = "the engine would crash",
        [OFS_ERROR_FILE] = "cannot read or write a file",
        [OFS_ERROR_FORMAT] = "malformed file",
    };
    return (size_t)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}

const char *ofs_world_error(const ofs_world *world) {
    return world ? world->error.text : "the world is NULL";
}

ofs_status ofs_world_error_status(const ofs_world *world) {
    return refusal(world);
}

ofs_node ofs_world_error_node(const ofs_world *world) {
    return world ? world->halted_at : (ofs_node){0};
}

ofs_status ofs_refuse(ofs_world *world, ofs_status status, const char *format, ...) {
    if (!world || world->halted) {
        return world_status(world);
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(world->error.text, sizeof world->error.text, format, arguments);
    va_end(arguments);
    return world->error.status = status;
}

void ofs_halt_with(ofs_world *world, ofs_node culprit, ofs_status status, const char *format, va_list arguments) {
    if (!world->halted) {
        (void)vsnprintf(world->error.text, sizeof world->error.text, format, arguments);
        world->halted = world->error.status = status;
        world->halted_at = culprit;
    }
}

void ofs_halt(ofs_world *world, ofs_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ofs_halt_with(world, (ofs_node){0}, status, format, arguments);
    va_end(arguments);
}

ofs_status ofs_refuse_for_memory(ofs_world *world) {
    return ofs_refuse(world, OFS_ERROR_MEMORY, "out of memory");
}

void ofs_halt_for_memory(ofs_world *world) {
    ofs_halt(world, OFS_ERROR_MEMORY, "out of memory");
}

void ofs_halt_for_work(ofs_world *world) {
    if (!world->playing && !world->callback_depth) {
        return; // The host's own calls are not limited.
    }
    ofs_halt(world, OFS_ERROR_LIMIT,
             "the limit on work in a step (%llu) was passed: do callbacks set each other off for ever, or does "
             "something repeat far faster than the ticks?",
             (unsigned long long)world->def.work_limit);
}

void ofs_renew_work(ofs_world *world) {
    uint64_t allowance = world->work_for_nodes;
    world->work_done = ofs_world_work(world);
    world->loop_turns = 0;
    world->work_granted =
        world->def.work_limit > UINT64_MAX - allowance ? UINT64_MAX : world->def.work_limit + allowance;
    world->work_left = world->work_granted;
}

uint64_t ofs_world_work(const ofs_world *world) {
    return world ? world->work_done + (world->work_granted - world->work_left) +
                       world->loop_turns / TURNS_PER_UNIT_OF_WORK
                 : 0;
}

void ofs_check_work_cap(ofs_world *world) {
    if (ofs_world_work(world) > world->max_work) {
        ofs_halt(world, OFS_ERROR_LIMIT, "the cap of %llu units of work was passed",
                 (unsigned long long)world->max_work);
    }
}

ofs_status ofs_world_add_work(ofs_world *world, uint64_t units) {
    if (!world_status(world)) {
        world->work_done += units < UINT32_MAX ? units : UINT32_MAX;
        count_turns(world, 0);
    }
    return world_status(world);
}

ofs_status ofs_world_cap_work(ofs_world *world, uint64_t max_work) {
    if (!world_status(world)) {
        world->max_work = max_work;
    }
    return world_status(world);
}

ofs_status ofs_require(ofs_world *world, feature wanted, const char *name) {
    if (profile_has(world->rules, wanted)) {
        return OFS_OK;
    }
    return ofs_refuse(world, OFS_ERROR_UNSUPPORTED, "%s does not exist in %s", name, world->rules->name);
}

ofs_status ofs_check_seconds(ofs_world *world, double seconds, const char *name) {
    if (seconds >= 0 && seconds <= OFS_MAX_SECONDS) {
        return OFS_OK;
    }
    return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s must be from 0 to %d seconds, not %g", name, OFS_MAX_SECONDS,
                      seconds);
}

ofs_status ofs_check_pace(ofs_world *world, double pace, const char *name) {
    if (!(fabs(pace) <= FLT_MAX) && !takes_any_number(world)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s must be finite and fit a float", name);
    }
    if (pace < 0 && world->rules->exact_time) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT,
                          "%s must not be negative under standard; ReverseTime plays an action backwards", name);
    }
    return OFS_OK;
}
