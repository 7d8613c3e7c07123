// The parameters of an input, and the values that a timeline or a log gives them.
#include "replay/settings.h"

static const char *parameter_word(const void *source, size_t index) {
    const declared_input *input = source;
    return index < input->parameters.count ? input->parameters.items[index].name : NULL;
}

size_t ofs_find_parameter(const declared_input *input, const char *name) {
    for (size_t i = 0; i < input->parameters.count; i++) {
        if (strcmp(input->parameters.items[i].name, name) == 0) {
            return i;
        }
    }
    return NOT_FOUND;
}

static void read_bounds(const document *document, const cJSON *object, parameter *parameter) {
    const range any = parameter->kind == PARAMETER_WHOLE ? ANY_INT32 : ANY_FLOAT;
    size_t count = parameter->kind == PARAMETER_POINT ? 2 : 1;
    double least[2] = {0};
    double most[2] = {0};
    ofs_json_numbers(document, ofs_json_need(document, object, "min"), any, count, count, least);
    ofs_json_numbers(document, ofs_json_need(document, object, "max"), any, count, count, most);
    for (size_t i = 0; i < count; i++) {
        parameter->bounds[i] = (range){least[i], most[i], any.whole};
        if (least[i] > most[i]) {
            JSON_REFUSE(document, object, "\"min\" is above \"max\"");
        }
    }
}

static void read_choices(const document *document, const cJSON *list, parameter *parameter) {
    FOR_EACH_ITEM(item, ofs_json_list(document, list)) {
        const char *name = ofs_json_text(document, item);
        if (ofs_name_set_find(&parameter->choices, name) != NOT_FOUND) {
            JSON_REFUSE(document, item, QUOTED " is in the list twice", name);
        } else if (!ofs_name_set_add(&parameter->choices, name)) {
            ofs_fault_of_memory(document->fault);
        }
    }
    if (!parameter->choices.names.count) {
        JSON_REFUSE(document, list, "a choice needs at least one name");
    }
    parameter->bounds[0] = (range){0, (double)parameter->choices.names.count - 1, true};
}

static void read_parameter(const document *document, const cJSON *object, parameter *parameter) {
    static const char *const kinds[] = {"number", "whole", "point", "flag", "choice", NULL};
    static const char *const bounded_keys[] = {"type", "min", "max", NULL};
    static const char *const flag_keys[] = {"type", NULL};
    static const char *const choice_keys[] = {"type", "of", NULL};
    if (!ofs_json_object(document, object)) {
        return;
    }
    size_t kind =
        ofs_json_word(document, ofs_json_selector(document, object, "type"), ofs_word_list("parameter type", kinds));
    if (kind == NOT_FOUND) {
        return;
    }
    parameter->kind = (parameter_kind)kind;
    if (kind == PARAMETER_FLAG) {
        ofs_json_listed_keys(document, object, flag_keys);
        parameter->bounds[0] = (range){0, 1, true};
    } else if (kind == PARAMETER_CHOICE) {
        ofs_json_listed_keys(document, object, choice_keys);
        read_choices(document, ofs_json_need(document, object, "of"), parameter);
    } else {
        ofs_json_listed_keys(document, object, bounded_keys);
        read_bounds(document, object, parameter);
    }
}

void ofs_read_parameters(const document *document, const cJSON *object, declared_input *input) {
    FOR_EACH_ITEM(item, ofs_json_object(document, object) ? object->child : NULL) {
        if (input->parameters.count == MAX_PARAMETERS) {
            ofs_json_fault(document, object, OFS_ERROR_LIMIT, "an input can have at most %d parameters",
                           MAX_PARAMETERS);
        } else if (!item->string[0] || item->string[0] == '$') {
            JSON_REFUSE(document, item, "a parameter's name cannot be empty; it gets its \"$\" only where it is used");
        } else if (ofs_find_parameter(input, item->string) != NOT_FOUND) {
            JSON_REFUSE(document, item, "duplicate key " QUOTED, item->string);
        } else if (VECTOR_ADD(input->parameters, (parameter){.name = item->string})) {
            read_parameter(document, item, &input->parameters.items[input->parameters.count - 1]);
        } else {
            ofs_fault_of_memory(document->fault);
        }
    }
}

static argument read_argument(const document *document, const cJSON *item, const parameter *parameter) {
    argument argument = {{0}};
    if (parameter->kind == PARAMETER_FLAG) {
        argument.numbers[0] = ofs_json_flag(document, item, false);
    } else if (parameter->kind == PARAMETER_CHOICE) {
        argument.numbers[0] = (double)ofs_json_known_name(document, item, &parameter->choices, "choice");
    } else if (parameter->kind != PARAMETER_POINT) {
        argument.numbers[0] = ofs_json_number(document, item, parameter->bounds[0], 0);
    } else if (ofs_json_numbers(document, item, ANY_FLOAT, 2, 2, argument.numbers)) {
        argument.numbers[0] = ofs_json_number(document, item->child, parameter->bounds[0], 0);
        argument.numbers[1] = ofs_json_number(document, item->child->next, parameter->bounds[1], 0);
    }
    // Minus zero becomes zero: many a program that passes a log on would write it so.
    argument.numbers[0] += 0.0;
    argument.numbers[1] += 0.0;
    return argument;
}

bool ofs_read_arguments(const document *document, const cJSON *owner, const cJSON *with, const declared_input *input,
                        argument *arguments) {
    bool is_given[MAX_PARAMETERS] = {false};
    FOR_EACH_ITEM(item, ofs_json_object(document, with) ? with->child : NULL) {
        size_t index = ofs_find_parameter(input, item->string);
        if (index == NOT_FOUND) {
            const vocabulary names = {.noun = "parameter", .word = parameter_word, .source = input};
            return ofs_json_unknown(document, item, names, item->string);
        }
        if (is_given[index]) {
            return JSON_REFUSE(document, item, "duplicate key " QUOTED, item->string);
        }
        is_given[index] = true;
        arguments[index] = read_argument(document, item, &input->parameters.items[index]);
    }
    for (size_t i = 0; i < input->parameters.count; i++) {
        if (!is_given[i] && input->parameters.items[i].is_optional) {
            arguments[i] = (argument){{0}};
        } else if (!is_given[i]) {
            return JSON_REFUSE(document, with ? with : owner, "the parameter " QUOTED " of " QUOTED " is missing",
                               input->parameters.items[i].name, input->name);
        }
    }
    return json_is_ok(document);
}

static void write_argument(text *text, const parameter *parameter, const double *numbers) {
    switch (parameter->kind) {
    case PARAMETER_FLAG:
        text_add(text, numbers[0] != 0 ? "true" : "false");
        break;
    case PARAMETER_CHOICE:
        ofs_text_add_quoted(text, parameter->choices.names.items[(size_t)numbers[0]]);
        break;
    case PARAMETER_POINT:
        ofs_text_format(text, "[%s,%s]", ofs_double_text(numbers[0]).digits, ofs_double_text(numbers[1]).digits);
        break;
    default:
        text_add(text, ofs_double_text(numbers[0]).digits);
    }
}

void ofs_arguments_write(text *text, const declared_input *input, const argument *arguments) {
    text_add(text, "{");
    for (size_t i = 0; i < input->parameters.count; i++) {
        if (input->parameters.items[i].is_optional && arguments[i].numbers[0] == 0) {
            continue;
        }
        text_add(text, i ? "," : "");
        ofs_text_add_quoted(text, input->parameters.items[i].name);
        text_add(text, ":");
        write_argument(text, &input->parameters.items[i], arguments[i].numbers);
    }
    text_add(text, "}");
}
