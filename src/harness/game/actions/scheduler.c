#include "game/actions/scheduler.h"

#include "game/actions/argument.h"
#include "game/actions/director.h"

#include <math.h>
#include <offstage/timer.h>
#include <stdio.h>

typedef struct cc_scheduler {
    cc_ref ref;
    uint32_t last_id;
    size_t timer_count;
} cc_scheduler;

typedef struct scheduled {
    game_argument argument;
    script_handler handler;
    cc_scheduler *counter; // For a timer; otherwise NULL.
} scheduled;

typedef struct timer_name {
    char text[24];
} timer_name;

const cc_class ofs_scheduler_class = {.name = "cc.Scheduler", .base = &ofs_ref_class};

struct cc_scheduler *ofs_scheduler(game *game) {
    return ofs_singleton(game, &ofs_scheduler_class, sizeof(cc_scheduler));
}

static void clear_scheduled(game_argument *argument) {
    scheduled *entry = (scheduled *)argument;
    ofs_handler_drop(argument->game, &entry->handler);
    if (entry->counter && !argument->game->closing) {
        entry->counter->timer_count--;
    }
}

static void call_script(ofs_world *world, const ofs_call *call, void *context) {
    // Under `standard` time goes on after the last scene.
    if (call->timer && ofs_director_has_ended(context)) {
        ofs_world_unschedule(world, call->timer);
    } else {
        CALL_HANDLER(context, ((const scheduled *)argument_at(call->argument))->handler, NUMBER_VALUE(call->dt));
    }
}

static const char *callback_name(game *game) {
    static const char name[] = "script timer or update";
    return ofs_argument_callback(game, name, call_script);
}

// 0 if the game has halted.
static uint64_t argument_for(game *game, script_handler handler) {
    scheduled *entry = ofs_argument_create(game, sizeof *entry, clear_scheduled);
    if (entry) {
        entry->handler = handler;
    }
    return argument_number(entry);
}

static timer_name name_of(uint32_t id) {
    timer_name name;
    (void)snprintf(name.text, sizeof name.text, "script %u", (unsigned)id);
    return name;
}

uint32_t ofs_schedule_script_timer(game *game, script_handler handler, double interval, bool paused) {
    cc_scheduler *scheduler = ofs_scheduler(game);
    if (!scheduler || paused) {
        ofs_handler_drop(game, &handler);
        return scheduler ? ++scheduler->last_id : 0;
    }
    const timer_name name = name_of(++scheduler->last_id);
    ofs_timer_def def;
    ofs_timer_def_init(&def, sizeof def);
    def.name = name.text;
    def.callback = callback_name(game);
    def.interval = fmin(fmax(interval, 0), OFS_MAX_SECONDS);
    def.argument = argument_for(game, handler);
    if (def.argument) {
        ((scheduled *)argument_at(def.argument))->counter = scheduler;
        scheduler->timer_count++;
        ofs_game_check(game, ofs_world_schedule(game->world, &def));
    }
    return scheduler->last_id;
}

size_t ofs_script_timer_count(game *game) {
    const cc_scheduler *scheduler = ofs_scheduler(game);
    return scheduler ? scheduler->timer_count : 0;
}

void ofs_unschedule_script_timer(game *game, uint32_t id) {
    const timer_name name = name_of(id);
    ofs_game_check(game, ofs_world_unschedule(game->world, name.text));
}

void ofs_cc_node_schedule_update(cc_node *node, script_handler handler, int priority) {
    game *game = node->ref.game;
    uint64_t argument = argument_for(game, handler);
    if (argument) {
        SET_NODE(node, ofs_node_schedule_update, callback_name(game), argument, priority);
    }
}
