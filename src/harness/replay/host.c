#include "replay/settings.h"
#include "support/defs.h"

#include <stdlib.h>

static bool are_functions_whole(const ofs_rules *rules) {
    for (size_t i = 0; i < rules->function_count; i++) {
        if (!rules->functions || !rules->functions[i].name || !rules->functions[i].call) {
            return false;
        }
    }
    return true;
}

void ofs_host_adopt_rules(loader *loader) {
    ofs_scenario *scenario = loader->scenario;
    host *host = host_of(scenario);
    if (!scenario->options.rules) {
        return;
    }
    if (!overlay_def(&host->rules, sizeof host->rules, scenario->options.rules) || !host->rules.version ||
        !are_functions_whole(&host->rules)) {
        ofs_fault(&scenario->fault, OFS_ERROR_ARGUMENT,
                  "rules need their own size in `size`, a `version`, and a name and a `call` for each function");
        return;
    }
    ofs_listener_def listener;
    ofs_listener_def_init(&listener, sizeof listener);
    listener.context = scenario;
    listener.node_destroyed = ofs_host_forget_node;
    host->state = calloc(1, host->rules.state_size ? host->rules.state_size : 1);
    enough_memory(loader, host->state && (scenario->has_game || !ofs_world_add_listener(scenario->world, &listener)));
}

static const char *function_word(const void *source, size_t index) {
    const ofs_rules *rules = source;
    return index < rules->function_count ? rules->functions[index].name : NULL;
}

static size_t find_function(const ofs_rules *rules, const char *name) {
    for (size_t i = 0; name && i < rules->function_count; i++) {
        if (strcmp(rules->functions[i].name, name) == 0) {
            return i;
        }
    }
    return NOT_FOUND;
}

static bool calls_function(const cJSON *commands, const char *name) {
    FOR_EACH_ITEM(command, commands ? commands->child : NULL) {
        if (cJSON_IsObject(command) && same_name(cJSON_GetStringValue(ofs_json_get(command, "function")), name)) {
            return true;
        }
    }
    return false;
}

static void check_namesake(const ofs_scenario *scenario, const char *kind, const char *name, const cJSON *commands) {
    if (find_function(&host_of(scenario)->rules, name) != NOT_FOUND && !calls_function(commands, name)) {
        JSON_REFUSE(&scenario->document, commands,
                    "the %s " QUOTED " has the name of a function of the rules, but would not call it: add "
                    "{\"do\": \"call\", \"function\": " QUOTED "} to its \"commands\", or rename it",
                    kind, name, name);
    }
}

static const char *handler_kind(const handler *handler) {
    return handler->kind == EVENT_CALL ? "CallFunc" : handler->kind == EVENT_TIMER ? "timer" : NULL;
}

void ofs_host_check_handlers(ofs_scenario *scenario) {
    const replay_settings *settings = settings_of(scenario);
    if (!settings->host.rules.function_count) {
        return;
    }
    for (size_t i = 0; i < scenario->handlers.count; i++) {
        const handler *handler = &scenario->handlers.items[i];
        if (handler_kind(handler)) {
            check_namesake(scenario, handler_kind(handler), handler->name, handler->commands);
        }
    }
    for (size_t i = 0; i < settings->inputs.count && !settings->host.rules.input; i++) {
        check_namesake(scenario, "input", settings->inputs.items[i].name, settings->inputs.items[i].commands);
    }
}

bool ofs_check_for_lost_rules(ofs_scenario *scenario, fault *fault) {
    static const char advice[] = "put that in an ofs_rules, and give those to the scenario's def (see rules.h)";
    if (scenario_is_remade(scenario)) {
        return true;
    }
    if (ofs_world_update_count(scenario->world)) {
        return ofs_fault(fault, OFS_ERROR_STATE,
                         "the world has a scheduled update, which the reset before a match would drop: %s", advice);
    }
    for (size_t i = 0; i < scenario->handlers.count; i++) {
        const handler *handler = &scenario->handlers.items[i];
        if (handler_kind(handler) && !handler->commands && handler->name &&
            !same_name(handler->name, HANDLER_CALLBACK) && ofs_call_func(scenario->world, handler->name, 0).id) {
            return ofs_fault(fault, OFS_ERROR_STATE,
                             "the scenario's %s " QUOTED " would not call the world's callback of that name: %s",
                             handler_kind(handler), handler->name, advice);
        }
    }
    return true;
}

static bool check(ofs_scenario *scenario, const cJSON *source, ofs_status status) {
    if (status) {
        const char *cause = ofs_world_error_status(scenario->world) == status ? ofs_world_error(scenario->world)
                                                                              : ofs_status_text(status);
        ofs_scenario_refuse(scenario, source, status, "the rules failed: %s", cause);
    }
    return !scenario->fault.status;
}

void ofs_host_set_up(ofs_scenario *scenario) {
    host *host = host_of(scenario);
    host->is_set_up = true;
    if (host->rules.set_up) {
        check(scenario, NULL, host->rules.set_up(scenario, host->state, host->rules.context));
    }
}

void ofs_host_step(ofs_scenario *scenario, uint64_t tick) {
    const host *host = host_of(scenario);
    if (tick && host->rules.step) {
        check(scenario, NULL, host->rules.step(scenario, host->state, scenario->tick_seconds));
    }
}

bool ofs_host_give_input(ofs_scenario *scenario, const char *name, const ofs_arguments *arguments) {
    const host *host = host_of(scenario);
    return check(scenario, arguments->source, host->rules.input(scenario, host->state, name, arguments));
}

void ofs_host_free(ofs_scenario *scenario) {
    host *host = host_of(scenario);
    if (host->is_set_up && host->rules.tear_down) {
        host->rules.tear_down(host->state);
    }
    if (host->state && scenario->world && !scenario->has_game) {
        (void)ofs_world_remove_listener(scenario->world, scenario);
    }
    free(host->state);
    ofs_shared_names_free(&host->names);
    free(host->suffixes.items);
}

void ofs_read_call_command(loader *loader, const cJSON *object, void *operands) {
    const document *document = loader->document;
    const host *host = host_of(loader->scenario);
    const cJSON *item = ofs_json_need(document, object, "function");
    const char *name = ofs_json_text(document, item);
    size_t *function = operands;
    *function = find_function(&host->rules, name);
    ofs_json_object(document, ofs_json_get(object, "with"));
    if (!host->state) {
        JSON_REFUSE(document, item, "this program has no rules in C, so it cannot call " QUOTED, name);
    } else if (*function == NOT_FOUND) {
        ofs_json_unknown(document, item, (vocabulary){.noun = "function", function_word, &host->rules}, name);
    }
}

ofs_status ofs_perform_call_command(ofs_scenario *scenario, const command *command) {
    const host *host = host_of(scenario);
    const ofs_rules_function *function = &host->rules.functions[*(const size_t *)command->operands];
    const ofs_arguments arguments = {scenario, command->source, ofs_json_get(command->source, "with")};
    if (!host->is_set_up) {
        return ofs_scenario_refuse(scenario, command->source, OFS_ERROR_STATE, "the rules have not been set up yet");
    }
    check(scenario, command->source, function->call(scenario, host->state, &arguments));
    return scenario->fault.status;
}

void *ofs_rules_state(const ofs_scenario *scenario) {
    return scenario && settings_of(scenario) ? host_of(scenario)->state : NULL;
}

ofs_status ofs_rules_fail(ofs_scenario *scenario, const char *cause) {
    return scenario ? ofs_scenario_refuse(scenario, NULL, OFS_ERROR_STATE, "%s", cause ? cause : "the rules failed")
                    : OFS_ERROR_ARGUMENT;
}
