// Laying a rich text out in lines. Its labels and sprites are its inner parts.
#include "game/nodes/label.h"
#include "game/ui/geometry.h"
#include "game/ui/rich_text.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct line {
    size_t end; // In `parts`.
    float width, height;
    float empty_height;
} line;

typedef struct flow {
    cc_rich_text *rich;
    game *game;
    bool wraps;
    float width;
    node_list parts;
    VECTOR_OF(line) lines;
} flow;

static line *last_line(const flow *flow) {
    return &flow->lines.items[flow->lines.count - 1];
}

static bool start_line(flow *flow, float empty_height) {
    return ofs_game_allocated(
        flow->game, VECTOR_ADD(flow->lines, ((line){.end = flow->parts.count, .empty_height = empty_height})));
}

static float space_left(const flow *flow) {
    return flow->width - last_line(flow)->width;
}

static void add_part(flow *flow, cc_node *part, const cc_rich_element *element) {
    if (ofs_game_allocated(flow->game, VECTOR_ADD(flow->parts, part))) {
        const cc_size size = ofs_cc_node_size(part);
        line *line = last_line(flow);
        line->end = flow->parts.count;
        line->width += size.width;
        line->height = larger(line->height, size.height);
        SET_NODE(part, ofs_node_set_opacity, element->color.alpha);
    }
}

static void add_node(flow *flow, cc_node *node, const cc_rich_element *element) {
    if (flow->wraps && ofs_cc_node_size(node).width > space_left(flow)) {
        start_line(flow, flow->rich->font_size);
    }
    add_part(flow, node, element);
}

static void add_image(flow *flow, const cc_rich_element *element) {
    cc_sprite *sprite =
        (element->is_frame ? ofs_sprite_of_frame_name : ofs_sprite_of_file)(flow->game, or_empty(element->string));
    if (sprite) {
        const cc_size own = ofs_cc_node_size(&sprite->node);
        ofs_cc_node_set_size(&sprite->node, (cc_size){element->width == -1 ? own.width : (float)element->width,
                                                      element->height == -1 ? own.height : (float)element->height});
        add_node(flow, &sprite->node, element);
    }
}

// Has the label show the first `size` bytes, and returns its width.
static float show_start(cc_label *label, char *string, size_t size) {
    char cut = string[size];
    string[size] = '\0';
    ofs_label_set_string(label, string);
    string[size] = cut;
    return ofs_cc_node_size(&label->node).width;
}

static bool is_in_word(char byte) {
    return (unsigned char)byte < 0x80 && isalnum((unsigned char)byte);
}

// The next place after `at` where a line may break.
static size_t next_break(const flow *flow, const char *string, size_t at, size_t size) {
    at += ofs_characters_size(string + at, 1);
    while (flow->rich->wrap_mode == 0 && at < size && is_in_word(string[at])) {
        at++;
    }
    return at < size ? at : size;
}

// How many bytes go on this line. A line that is still empty takes at least one word.
static size_t fitting_size(const flow *flow, cc_label *label, char *string, size_t size) {
    size_t fitting = 0;
    while (fitting < size) {
        size_t next = next_break(flow, string, fitting, size);
        if (show_start(label, string, next) > space_left(flow)) {
            return fitting || last_line(flow)->width > 0 ? fitting : next;
        }
        fitting = next;
    }
    return size;
}

static void add_text(flow *flow, const cc_rich_element *element) {
    char *rest = element->string;
    while (rest && *rest && !ofs_game_has_halted(flow->game)) {
        cc_label *label = ofs_label_create(flow->game);
        if (!label) {
            return;
        }
        ofs_label_set_any_font(label, or_empty(element->font_name), element->font_size);
        label->text_color.rgb = element->color.rgb;
        size_t size = flow->wraps ? fitting_size(flow, label, rest, strcspn(rest, "\n")) : strlen(rest);
        if (size) {
            show_start(label, rest, size);
            add_part(flow, &label->node, element);
        }
        rest += size;
        if (*rest) {
            start_line(flow, element->font_size);
            rest += *rest == '\n';
        }
    }
}

static void add_element(flow *flow, const cc_rich_element *element) {
    if (element->type == RICH_TEXT) {
        add_text(flow, element);
    } else if (element->type == RICH_IMAGE) {
        add_image(flow, element);
    } else if (element->type == RICH_NEW_LINE) {
        start_line(flow, flow->rich->font_size);
    } else if (element->node) {
        add_node(flow, element->node, element);
    }
}

static float height_of_line(const flow *flow, size_t index) {
    const line *line = &flow->lines.items[index];
    bool is_empty = line->end == (index ? line[-1].end : 0);
    if (!flow->wraps) {
        return line->height;
    }
    return (is_empty ? line->empty_height : line->height) + (index ? flow->rich->vertical_space : 0);
}

// Without wrapping, the engine adds up the widths of all lines, and puts the first line at the bottom of the size.
static void place_lines(const flow *flow) {
    cc_node *node = &flow->rich->widget.node;
    cc_size size = {flow->wraps ? flow->width : 0, 0};
    for (size_t i = 0; i < flow->lines.count; i++) {
        size.width += flow->wraps ? 0 : flow->lines.items[i].width;
        size.height += height_of_line(flow, i);
    }
    float top = flow->wraps ? size.height : 0;
    for (size_t i = 0, part = 0; i < flow->lines.count; i++) {
        const line *line = &flow->lines.items[i];
        ofs_point at = {(size.width - line->width) * (float)flow->rich->alignment / 2, top};
        top -= height_of_line(flow, i);
        at.y = flow->wraps ? top : at.y;
        for (; part < line->end; part++) {
            cc_node *child = flow->parts.items[part];
            ofs_cc_node_set_anchor(child, (ofs_point){0});
            ofs_cc_node_set_position(child, at);
            at.x += ofs_cc_node_size(child).width;
            ofs_cc_node_add_inner(node, child, 1);
        }
    }
    flow->rich->widget.custom_size = size;
    ofs_cc_node_set_size(node, size);
}

static void remove_parts(cc_node *node) {
    for (cc_node *part = ofs_cc_node_first_part(node); part && part->parent == node;) {
        cc_node *next = ofs_cc_node_next_part(part);
        if (part->inner) {
            ofs_cc_node_erase_child(node, part, true);
            part->inner = false;
        }
        part = next;
    }
}

void ofs_rich_text_format(cc_rich_text *rich) {
    if (!rich->needs_format) {
        return;
    }
    cc_widget *widget = &rich->widget;
    flow flow = {rich, game_of_widget(widget), !widget->ignores_size, .width = widget->custom_size.width};
    rich->needs_format = false;
    remove_parts(&widget->node);
    if (start_line(&flow, rich->font_size)) {
        for (size_t i = 0; i < rich->elements.count; i++) {
            add_element(&flow, rich->elements.items[i]);
        }
        place_lines(&flow);
    }
    VECTOR_FREE(flow.parts);
    VECTOR_FREE(flow.lines);
}
