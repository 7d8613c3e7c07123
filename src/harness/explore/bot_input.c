#include "explore/bot_input.h"

static void write_target(text *json, const bot_input *input) {
    if (input->by_name) {
        text_add(json, ", \"node\": ");
        ofs_text_add_quoted(json, input->target);
    } else {
        ofs_text_format(json, ", \"at\": [%d, %d]", input->from[0], input->from[1]);
    }
}

void ofs_write_input(text *json, const bot_input *input, bool with_tick) {
    static const char commands[][5] = {"tap", "drag", "type", "key", "key", "key"};
    text_add(json, "{");
    if (with_tick) {
        ofs_text_format(json, "\"tick\": %u, ", input->tick);
    }
    ofs_text_format(json, "\"do\": \"%s\"", commands[input->kind]);
    if (input->kind >= INPUT_KEY) {
        ofs_text_format(json, ", \"code\": %d", input->key);
    } else {
        write_target(json, input);
    }
    if (input->kind > INPUT_KEY) {
        ofs_text_format(json, ", \"phase\": \"%s\"", input->kind == INPUT_KEY_DOWN ? "pressed" : "released");
    } else if (input->kind == INPUT_TYPE) {
        text_add(json, ", \"text\": ");
        ofs_text_add_quoted(json, input->typed);
    } else if (input->kind == INPUT_DRAG) {
        ofs_text_format(json, ", \"by\": [%d, %d], \"ticks\": %u", input->to[0] - input->from[0],
                        input->to[1] - input->from[1], input->ticks);
    } else if (input->kind == INPUT_TAP && input->ticks > 1) {
        ofs_text_format(json, ", \"ticks\": %u", input->ticks);
    }
    text_add(json, "}");
}

bool ofs_copy_inputs(input_list *copy, const input_list *inputs, size_t count) {
    copy->count = 0;
    if (!VECTOR_ROOM(*copy, count)) {
        return false;
    }
    for (; copy->count < count; copy->count++) {
        copy->items[copy->count] = inputs->items[copy->count];
    }
    return true;
}

size_t ofs_inputs_up_to(const input_list *inputs, uint64_t tick) {
    size_t count = 0;
    while (count < inputs->count && inputs->items[count].tick <= tick) {
        count++;
    }
    return count;
}
