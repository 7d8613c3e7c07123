// Script timers, and the updates of nodes.
#include "game/actions/scheduler.h"
#include "actions/actions.h"
#include "game/actions/director.h"

#include <offstage/timer.h>

static int get_scheduler(method_call *call) {
    return return_object(call, ofs_scheduler(call->game));
}

static int schedule(method_call *call) {
    return return_number(
        call, ofs_schedule_script_timer(call->game, arg_handler(call, 1), arg_number(call, 2), arg_flag(call, 3)));
}

static int unschedule(method_call *call) {
    ofs_unschedule_script_timer(call->game, (uint32_t)whole_number(arg_number(call, 1)));
    return 0;
}

static int get_time_scale(method_call *call) {
    return return_number(call, ofs_world_time_scale(call->game->world));
}

static int set_time_scale(method_call *call) {
    ofs_game_check(call->game, ofs_world_set_time_scale(call->game->world, arg_float(call, 1)));
    return RETURN_SELF;
}

static int schedule_update(method_call *call) {
    ofs_cc_node_schedule_update(call->self, arg_handler(call, 1), arg_int(call, 2));
    return 0;
}

static int unschedule_update(method_call *call) {
    ofs_game_check(call->game, ofs_node_unschedule_update(call->game->world, ((cc_node *)call->self)->handle));
    return 0;
}

static const method scheduler_methods[] = {
    METHOD("scheduleScriptFunc", "fnb", schedule),
    METHOD("unscheduleScriptEntry", "n", unschedule),
    METHOD("getTimeScale", "", get_time_scale),
    METHOD("setTimeScale", "n", set_time_scale),
    IGNORED("removeAllFunctionsToBePerformedInCocosThread"),
    UNSUPPORTED("new"),
    END_OF_METHODS,
};

static const method node_methods[] = {
    METHOD("scheduleUpdateWithPriorityLua", "fn", schedule_update),
    METHOD("unscheduleUpdate", "", unschedule_update),
    // It asks about the named timers of C++, which a script cannot set.
    METHOD_WITH("isScheduled", "s", ofs_lua_constant, 0, "false"),
    UNSUPPORTED("update"),
    END_OF_METHODS,
};

static const method owner_methods[] = {
    METHOD("getScheduler", "", get_scheduler),
    UNSUPPORTED("setScheduler"),
    END_OF_METHODS,
};

const class_binding ofs_lua_scheduler[] = {
    {&ofs_scheduler_class, scheduler_methods},
    {&ofs_node_class, node_methods},
    {&ofs_node_class, owner_methods},
    {&ofs_director_class, owner_methods},
    END_OF_CLASSES,
};
