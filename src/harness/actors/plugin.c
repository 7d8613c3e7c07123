// Actors in scenarios: the node key "actor", the commands, and the events.
#include "actors/archetypes.h"

// The operands of any of the commands.
typedef struct actor_operands {
    const char *archetype;
    ofs_point point;
    float facing;
    float within; // NaN for the actor's radius.
    uint32_t flags;
    bool sets_ai, ai, sets_march, march;
    bool special;
    ofs_actor_state state; // NO_STATE if it stays.
    ofs_attack_def attack;
} actor_operands;

#define NO_STATE OFS_ACTOR_DYING

static float read_facing(const document *document, const cJSON *object) {
    return (float)ofs_json_number(document, ofs_json_get(object, "facing"), ANY_FLOAT, 0);
}

static ofs_point read_place(const document *document, const cJSON *object, const char *key) {
    double place[3] = {0}; // Actors ignore z.
    ofs_json_numbers(document, ofs_json_need(document, object, key), ANY_FLOAT, 2, 3, place);
    return (ofs_point){(float)place[0], (float)place[1]};
}

static ofs_status make_actor(ofs_scenario *scenario, const command *command) {
    const actor_operands *given = command->operands;
    return ofs_node_make_actor(scenario->world, command->node, given->archetype, given->facing, given->flags);
}

static void read_actor_key(loader *loader, const cJSON *node_object, ofs_node node) {
    static const command_type making = {.operand_size = sizeof(actor_operands), .perform = make_actor};
    static const char *const keys[] = {"archetype", "facing", "ai", "march", "pooled", NULL};
    const document *document = loader->document;
    const cJSON *object = ofs_json_get(node_object, "actor");
    actor_operands *given =
        ofs_json_listed_keys(document, object, keys) ? ofs_add_command(loader, &making, object, node) : NULL;
    if (given) {
        given->archetype = ofs_read_archetype_name(loader, ofs_json_need(document, object, "archetype"));
        given->facing = read_facing(document, object);
        given->flags |= ofs_json_flag(document, ofs_json_get(object, "ai"), true) ? 0 : OFS_ACTOR_NO_AI;
        given->flags |= ofs_json_flag(document, ofs_json_get(object, "march"), false) ? OFS_ACTOR_MARCH : 0;
        given->flags |= ofs_json_flag(document, ofs_json_get(object, "pooled"), false) ? OFS_ACTOR_POOLED : 0;
    }
}

static void read_spawning(loader *loader, const cJSON *object, void *operands) {
    actor_operands *given = operands;
    given->archetype = ofs_read_archetype_name(loader, ofs_json_need(loader->document, object, "archetype"));
    given->point = read_place(loader->document, object, "position");
    given->facing = read_facing(loader->document, object);
}

static ofs_status spawn_actor(ofs_scenario *scenario, const command *command) {
    const actor_operands *given = command->operands;
    return ofs_actor_spawn(scenario->world, given->archetype, given->point.x, given->point.y, given->facing, NULL);
}

// A command for a node that is no actor does nothing, and is nearly always a mistake.
static ofs_actor_info actor_info(ofs_scenario *scenario, const command *command) {
    ofs_actor_info info = {0};
    ofs_actor_read(scenario->world, command->node, &info, sizeof info);
    if (!info.archetype) {
        char warning[320];
        (void)snprintf(warning, sizeof warning,
                       "the command \"%s\" does nothing, because the node " QUOTED " is not an actor",
                       command->type->name, node_name(scenario, command->node));
        const datum text = datum_text("text", warning);
        if (!ofs_event_add_from(&scenario->events, "warning", NULL, &text, 1, (event_source){.is_extra = true})) {
            ofs_fault_of_memory(&scenario->fault);
        }
    }
    return info;
}

// A command also does nothing to an actor that is dead or in its pool.
static bool is_alive(ofs_scenario *scenario, const command *command) {
    return actor_info(scenario, command).alive;
}

static void read_turn(loader *loader, const cJSON *object, void *operands) {
    ofs_json_need(loader->document, object, "facing");
    ((actor_operands *)operands)->facing = read_facing(loader->document, object);
}

static ofs_status perform_turn(ofs_scenario *scenario, const command *command) {
    const actor_operands *given = command->operands;
    return is_alive(scenario, command) ? ofs_actor_turn_to(scenario->world, command->node, given->facing) : OFS_OK;
}

static void read_walk(loader *loader, const cJSON *object, void *operands) {
    actor_operands *given = operands;
    given->point = read_place(loader->document, object, "to");
    given->within =
        (float)ofs_json_number(loader->document, ofs_json_get(object, "within"), (range){0, FLT_MAX, false}, NAN);
}

static ofs_status perform_walk(ofs_scenario *scenario, const command *command) {
    const actor_operands *given = command->operands;
    const ofs_actor_info info = actor_info(scenario, command);
    float within = isnan(given->within) ? info.radius : given->within;
    return info.alive ? ofs_actor_move_to(scenario->world, command->node, given->point.x, given->point.y, within)
                      : OFS_OK;
}

static void read_actor_change(loader *loader, const cJSON *object, void *operands) {
    static const char *const states[] = {"idle", "walking", "attacking", NULL};
    actor_operands *given = operands;
    given->sets_ai = ofs_json_get(object, "ai");
    given->ai = ofs_json_flag(loader->document, ofs_json_get(object, "ai"), false);
    given->sets_march = ofs_json_get(object, "march");
    given->march = ofs_json_flag(loader->document, ofs_json_get(object, "march"), false);
    given->state = ofs_read_choice(loader->document, object, "state", states, NO_STATE);
}

static ofs_status change_actor(ofs_scenario *scenario, const command *command) {
    const actor_operands *given = command->operands;
    ofs_world *world = scenario->world;
    bool failed = is_alive(scenario, command) &&
                  ((given->sets_ai && ofs_actor_set_ai(world, command->node, given->ai)) ||
                   (given->sets_march && ofs_actor_set_march(world, command->node, given->march)) ||
                   (given->state != NO_STATE && ofs_actor_enter(world, command->node, given->state)));
    return failed ? ofs_world_error_status(world) : OFS_OK;
}

static void read_release(loader *loader, const cJSON *object, void *operands) {
    static const char *const attacks[] = {"normal", "special", NULL};
    ((actor_operands *)operands)->special = ofs_read_choice(loader->document, object, "attack", attacks, 0);
}

static ofs_status perform_release(ofs_scenario *scenario, const command *command) {
    const actor_operands *given = command->operands;
    return is_alive(scenario, command) ? ofs_actor_attack(scenario->world, command->node, given->special) : OFS_OK;
}

static ofs_status try_hurt(ofs_world *world, ofs_node node, const void *operands) {
    const actor_operands *given = operands;
    return ofs_actor_hurt(world, node, &given->attack, given->point.x, given->point.y, given->facing);
}

static void read_hurt(loader *loader, const cJSON *object, void *operands) {
    actor_operands *given = operands;
    const cJSON *attack = ofs_json_need(loader->document, object, "attack");
    ofs_attack_def_init(&given->attack, sizeof given->attack);
    ofs_read_attack(loader->document, attack, &given->attack);
    given->point = read_place(loader->document, object, "from");
    given->facing = read_facing(loader->document, object);
    ofs_run_dry(loader, attack, try_hurt, given);
}

static ofs_status hurt_actor(ofs_scenario *scenario, const command *command) {
    return is_alive(scenario, command) ? try_hurt(scenario->world, command->node, command->operands) : OFS_OK;
}

static void on_actor_event(ofs_world *world, const ofs_actor_event *event, void *context) {
    (void)world;
    ofs_scenario *scenario = context;
    datum details[3];
    size_t count = 0;
    if (event->type == OFS_ACTOR_EVENT_HIT) {
        details[count++] = datum_text("by", node_name(scenario, event->by));
        details[count++] = datum_number("damage", event->damage);
        details[count++] = datum_flag("critical", event->critical);
    } else if (event->name) {
        const char *key = event->type == OFS_ACTOR_EVENT_STATE    ? "state"
                          : event->type == OFS_ACTOR_EVENT_EFFECT ? "name"
                                                                  : "attack";
        details[count++] = datum_text(key, event->name);
    }
    const char *name = node_name(scenario, event->node);
    if (name && !ofs_event_add(&scenario->events, ofs_actor_event_name(event->type), name, details, count)) {
        ofs_fault_of_memory(&scenario->fault);
    }
}

static void open_archetype_table(loader *loader) {
    ofs_world_on_actor_event(loader->world, on_actor_event, loader->scenario);
    ofs_read_archetype_table(loader);
}

static const command_type actor_commands[] = {
    {"spawn", {"archetype", "position", "facing"}, sizeof(actor_operands), read_spawning, .perform = spawn_actor},
    {"turn_to", {"node", "facing"}, sizeof(actor_operands), read_turn, .perform = perform_turn},
    {"move_to", {"node", "to", "within"}, sizeof(actor_operands), read_walk, .perform = perform_walk},
    {"set_actor", {"node", "ai", "march", "state"}, sizeof(actor_operands), read_actor_change, .perform = change_actor},
    {"attack", {"node", "attack"}, sizeof(actor_operands), read_release, .perform = perform_release},
    {"hurt", {"node", "attack", "from", "facing"}, sizeof(actor_operands), read_hurt, .perform = hurt_actor},
    {0},
};

const scenario_plugin ofs_actor_plugin = {
    .keys = (const char *const[]){"arena", "archetypes", NULL},
    .node_keys = (const char *const[]){"actor", NULL},
    .commands = actor_commands,
    .state_size = sizeof(archetype_table),
    .before_nodes = open_archetype_table,
    .read_node = read_actor_key,
    .destroy = ofs_free_archetype_table,
};
