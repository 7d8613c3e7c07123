// Declared inputs. Giving one fills the placeholders in its commands, which are then read and performed like any
// others.
#include "replay/settings.h"

#include <stdlib.h>

static bool is_command(const cJSON *parent, const cJSON *item) {
    return cJSON_IsArray(parent) && cJSON_IsObject(item) && ofs_json_get(item, "do");
}

static void add_placeholder(const document *document, declared_input *input, cJSON *item, bool runs_later) {
    static const char *const fixed_keys[] = {"do", "type", "name", NULL};
    size_t index = item->valuestring[0] == '$' ? ofs_find_parameter(input, item->valuestring + 1) : NOT_FOUND;
    if (index == NOT_FOUND) {
        return;
    }
    input->parameters.items[index].is_used = true;
    if (runs_later) {
        JSON_REFUSE(document, item, "a parameter cannot be used in commands that run later");
    } else if (item->string && ofs_find_word(ofs_word_list("key", fixed_keys), item->string) != NOT_FOUND) {
        JSON_REFUSE(document, item, "a parameter cannot stand for a \"do\", a \"type\" or a \"name\"");
    } else if (!VECTOR_ADD(input->placeholders, ((placeholder){item, item->valuestring, .parameter = index}))) {
        ofs_fault_of_memory(document->fault);
    }
}

static void find_placeholders(const document *document, declared_input *input, const cJSON *within, bool runs_later) {
    for (cJSON *item = within->child; item; item = item->next) {
        if (cJSON_IsString(item)) {
            add_placeholder(document, input, item, runs_later);
        }
        find_placeholders(document, input, item, runs_later || is_command(within, item));
    }
}

static void read_commands(const document *document, declared_input *input, bool goes_to_host) {
    FOR_EACH_ITEM(command, ofs_json_list(document, input->commands)) {
        const cJSON *word = ofs_json_object(document, command) ? ofs_json_get(command, "do") : NULL;
        if (word && ofs_is_word(ofs_json_text(document, word), "input")) {
            JSON_REFUSE(document, command, "an input cannot give another");
        }
        find_placeholders(document, input, command, false);
    }
    for (size_t i = 0; i < input->parameters.count && !goes_to_host; i++) {
        if (!input->parameters.items[i].is_used) {
            JSON_REFUSE(document, input->commands, "no command uses the parameter \"$%.200s\"",
                        input->parameters.items[i].name);
        }
    }
}

static void read_input(const document *document, const cJSON *object, declared_input *input, bool goes_to_host) {
    static const char *const keys[] = {"description", "params", "commands", "cooldown", "limit", NULL};
    if (!ofs_json_listed_keys(document, object, keys)) {
        return;
    }
    ofs_json_text(document, ofs_json_get(object, "description"));
    ofs_read_parameters(document, ofs_json_get(object, "params"), input);
    input->cooldown = (uint64_t)ofs_json_number(document, ofs_json_get(object, "cooldown"), ANY_TICK, 0);
    input->limit = (uint64_t)ofs_json_number(document, ofs_json_get(object, "limit"), ANY_COUNT, ANY_COUNT.maximum);
    input->commands = goes_to_host ? ofs_json_get(object, "commands") : ofs_json_need(document, object, "commands");
    read_commands(document, input, goes_to_host);
}

void ofs_declare_inputs(loader *loader) {
    const document *document = loader->document;
    replay_settings *settings = settings_of(loader->scenario);
    const cJSON *object = ofs_json_get(document->root, "inputs");
    FOR_EACH_ITEM(item, ofs_json_object(document, object) ? object->child : NULL) {
        if (enough_memory(loader, VECTOR_ROOM(settings->inputs, 1)) &&
            ofs_json_declare_key(document, item, &settings->input_names)) {
            declared_input *input = &settings->inputs.items[settings->inputs.count++];
            *input = (declared_input){.name = item->string, .source = item};
            read_input(document, item, input, settings->host.rules.input != NULL);
        }
    }
}

void ofs_free_inputs(replay_settings *settings) {
    for (size_t i = 0; i < settings->inputs.count; i++) {
        declared_input *input = &settings->inputs.items[i];
        for (size_t k = 0; k < input->parameters.count; k++) {
            ofs_name_set_free(&input->parameters.items[k].choices);
        }
        free(input->parameters.items);
        free(input->placeholders.items);
    }
    free(settings->inputs.items);
    ofs_name_set_free(&settings->input_names);
}

static void fill_placeholder(placeholder *placeholder, const parameter *parameter, const double *numbers) {
    cJSON *item = placeholder->item;
    switch (parameter->kind) {
    case PARAMETER_FLAG:
        item->type = numbers[0] != 0 ? cJSON_True : cJSON_False;
        break;
    case PARAMETER_CHOICE:
        item->valuestring = (char *)parameter->choices.names.items[(size_t)numbers[0]];
        break;
    case PARAMETER_POINT:
        placeholder->coordinates[0] =
            (cJSON){.type = cJSON_Number, .valuedouble = numbers[0], .next = &placeholder->coordinates[1]};
        placeholder->coordinates[1] = (cJSON){.type = cJSON_Number, .valuedouble = numbers[1]};
        item->type = cJSON_Array;
        item->child = placeholder->coordinates;
        break;
    default:
        item->type = cJSON_Number;
        item->valuedouble = numbers[0];
    }
}

// NULL puts back what was written, which the document needs before it is deleted.
static void fill_placeholders(declared_input *input, const argument *arguments) {
    input->filled_with = arguments;
    for (size_t i = 0; i < input->placeholders.count; i++) {
        placeholder *placeholder = &input->placeholders.items[i];
        placeholder->item->type = cJSON_String;
        placeholder->item->valuestring = placeholder->written;
        placeholder->item->child = NULL;
        if (arguments) {
            fill_placeholder(placeholder, &input->parameters.items[placeholder->parameter],
                             arguments[placeholder->parameter].numbers);
        }
    }
}

// Tries both ends of every range and every choice, side by side. All their combinations would be too many.
static void check_input(loader *loader, declared_input *input) {
    size_t test_runs = 2;
    for (size_t test_run = 0; test_run < test_runs && json_is_ok(loader->document); test_run++) {
        argument arguments[MAX_PARAMETERS];
        for (size_t i = 0; i < input->parameters.count; i++) {
            const parameter *parameter = &input->parameters.items[i];
            const range *bounds = parameter->bounds;
            size_t choices = parameter->choices.names.count;
            test_runs = choices > test_runs ? choices : test_runs;
            arguments[i] = choices    ? (argument){{(double)(test_run % choices)}}
                           : test_run ? (argument){{bounds[0].maximum, bounds[1].maximum}}
                                      : (argument){{bounds[0].minimum, bounds[1].minimum}};
        }
        fill_placeholders(input, arguments);
        ofs_check_late(loader, input->commands);
        fill_placeholders(input, NULL);
    }
}

void ofs_check_inputs(loader *loader) {
    replay_settings *settings = settings_of(loader->scenario);
    for (size_t i = 0; i < settings->inputs.count; i++) {
        if (settings->inputs.items[i].commands) {
            check_input(loader, &settings->inputs.items[i]);
        }
    }
}

size_t ofs_find_input(const document *document, const cJSON *item, const replay_settings *settings, const char *name) {
    size_t number = ofs_name_set_find(&settings->input_names, name);
    if (number == NOT_FOUND) {
        ofs_json_unknown(document, item, ofs_name_set_words(&settings->input_names, "input"), name);
    }
    return number;
}

static bool give_to_host(ofs_scenario *scenario, const declared_input *input, const argument *arguments) {
    cJSON values[MAX_PARAMETERS];
    placeholder placeholders[MAX_PARAMETERS];
    size_t count = input->parameters.count;
    for (size_t i = 0; i < count; i++) {
        const parameter *parameter = &input->parameters.items[i];
        values[i] = (cJSON){
            .type = cJSON_String, .string = (char *)parameter->name, .next = i + 1 < count ? &values[i + 1] : NULL};
        placeholders[i].item = &values[i];
        fill_placeholder(&placeholders[i], parameter, arguments[i].numbers);
    }
    const cJSON object = {.type = cJSON_Object, .child = count ? values : NULL};
    return ofs_host_give_input(scenario, input->name, &(ofs_arguments){scenario, input->source, &object});
}

bool ofs_give_input(ofs_scenario *scenario, size_t number, const argument *arguments) {
    declared_input *input = &settings_of(scenario)->inputs.items[number];
    if (input->kind == INPUT_DECLARED &&
        !ofs_event_add(&scenario->events, "input", NULL, (datum[]){datum_text("name", input->name)}, 1)) {
        return ofs_fault_of_memory(&scenario->fault);
    }
    (void)ofs_world_add_work(scenario->world, WORK_OF_INPUT + input->placeholders.count / 4);
    if (input->kind != INPUT_DECLARED) {
        ofs_give_game_input(scenario, input->kind, arguments);
        return !scenario->fault.status;
    }
    const argument *outer = input->filled_with; // A callback that the commands set off may give this input again.
    fill_placeholders(input, arguments);
    bool performed = ofs_scenario_perform_late(scenario, input->commands);
    fill_placeholders(input, outer);
    return performed && (!host_of(scenario)->rules.input || give_to_host(scenario, input, arguments));
}

typedef struct input_operands {
    size_t input;
    argument arguments[MAX_PARAMETERS];
} input_operands;

static void read_input_command(loader *loader, const cJSON *object, void *place) {
    const document *document = loader->document;
    const replay_settings *settings = settings_of(loader->scenario);
    input_operands *operands = place;
    const cJSON *name = ofs_json_need(document, object, "input");
    operands->input = ofs_find_input(document, name, settings, ofs_json_text(document, name));
    if (operands->input != NOT_FOUND) {
        ofs_read_arguments(document, object, ofs_json_get(object, "with"), &settings->inputs.items[operands->input],
                           operands->arguments);
    }
}

static ofs_status perform_input_command(ofs_scenario *scenario, const command *command) {
    const input_operands *operands = command->operands;
    ofs_give_input(scenario, operands->input, operands->arguments);
    return scenario->fault.status;
}

const command_type ofs_input_commands[] = {
    {"input", {"input", "with"}, sizeof(input_operands), .read = read_input_command, .perform = perform_input_command},
    {"call", {"function", "with"}, sizeof(size_t), .read = ofs_read_call_command, .perform = ofs_perform_call_command},
    {0},
};
