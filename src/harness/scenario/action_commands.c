// The commands for a node's actions and timers.
#include "scenario/loader.h"

typedef struct speed_change {
    int32_t tag;
    double speed;
} speed_change;

static void read_run(loader *loader, const cJSON *object, void *action) {
    *(ofs_action *)action = ofs_read_action(loader, ofs_json_need(loader->document, object, "action"));
}

static ofs_status run(ofs_scenario *scenario, const command *command) {
    return ofs_node_run(scenario->world, command->node, *(const ofs_action *)command->operands);
}

static void read_tag(loader *loader, const cJSON *object, void *tag) {
    const document *document = loader->document;
    *(int32_t *)tag = (int32_t)ofs_json_number(document, ofs_json_need(document, object, "tag"), ANY_INT32, 0);
}

static ofs_status stop(ofs_scenario *scenario, const command *command) {
    return ofs_node_stop_by_tag(scenario->world, command->node, *(const int32_t *)command->operands);
}

static ofs_status stop_all(ofs_scenario *scenario, const command *command) {
    return ofs_node_stop_all(scenario->world, command->node);
}

static ofs_status pause_node(ofs_scenario *scenario, const command *command) {
    return ofs_node_pause(scenario->world, command->node);
}

static ofs_status resume_node(ofs_scenario *scenario, const command *command) {
    return ofs_node_resume(scenario->world, command->node);
}

static void read_speed(loader *loader, const cJSON *object, void *operands) {
    speed_change *change = operands;
    change->speed = ofs_json_number(loader->document, ofs_json_need(loader->document, object, "speed"), ANY_FLOAT, 0);
    read_tag(loader, object, &change->tag);
}

static ofs_status set_speed(ofs_scenario *scenario, const command *command) {
    const speed_change *change = command->operands;
    return ofs_node_set_speed(scenario->world, command->node, change->tag, change->speed);
}

static ofs_status try_timer(ofs_world *world, ofs_node node, const void *operands) {
    ofs_timer_def def = *(const ofs_timer_def *)operands;
    def.name = "any"; // Or the timers would pile up.
    return ofs_node_schedule(world, node, &def);
}

static void read_timer(loader *loader, const cJSON *object, void *operands) {
    const document *document = loader->document;
    ofs_timer_def *def = operands;
    ofs_timer_def_init(def, sizeof *def);
    def->name = ofs_json_text(document, ofs_json_need(document, object, "name"));
    def->interval = ofs_json_number(document, ofs_json_need(document, object, "interval"), ANY_SECONDS, 0);
    def->delay = ofs_json_number(document, ofs_json_get(object, "delay"), ANY_SECONDS, 0);
    const cJSON *repeat = ofs_json_get(object, "repeat");
    if (cJSON_GetNumberValue(repeat) < 0) {
        JSON_REFUSE(document, repeat, "cannot be negative; leave the key out for a timer that never ends");
    }
    def->repeat = (int64_t)ofs_json_number(document, repeat, (range){0, INT32_MAX, true}, OFS_REPEAT_FOREVER);
    def->callback = HANDLER_CALLBACK;
    def->argument = ofs_add_handler(loader, EVENT_TIMER, def->name, object);
    ofs_run_dry(loader, object, try_timer, def);
}

static ofs_status schedule(ofs_scenario *scenario, const command *command) {
    return ofs_node_schedule(scenario->world, command->node, command->operands);
}

static void read_timer_name(loader *loader, const cJSON *object, void *name) {
    *(const char **)name = ofs_json_text(loader->document, ofs_json_need(loader->document, object, "name"));
}

static ofs_status unschedule(ofs_scenario *scenario, const command *command) {
    return ofs_node_unschedule(scenario->world, command->node, *(const char *const *)command->operands);
}

const command_type ofs_action_commands[] = {
    {"run", {"node", "action"}, sizeof(ofs_action), read_run, .perform = run},
    {"stop", {"node", "tag"}, sizeof(int32_t), read_tag, .perform = stop},
    {"stop_all", {"node"}, .perform = stop_all},
    {"pause", {"node"}, .perform = pause_node},
    {"resume", {"node"}, .perform = resume_node},
    {"set_speed", {"node", "tag", "speed"}, sizeof(speed_change), read_speed, .perform = set_speed},
    {"schedule",
     {"node", "name", "interval", "repeat", "delay", "commands"},
     sizeof(ofs_timer_def),
     read_timer,
     .perform = schedule},
    {"unschedule", {"node", "name"}, sizeof(const char *), read_timer_name, .perform = unschedule},
    {0},
};

void ofs_add_run(loader *loader, const cJSON *action, ofs_node node) {
    static const command_type type = {.operand_size = sizeof(ofs_action), .perform = run};
    ofs_action *operand = ofs_add_command(loader, &type, action, node);
    if (operand) {
        *operand = ofs_read_action(loader, action);
    }
}
