// The elements of a rich text, and its XML markup.
#include "game/ui/rich_text.h"

#include "assets/xml.h"

#include <stdlib.h>

static void destroy_element(cc_ref *object) {
    cc_rich_element *element = (cc_rich_element *)object;
    ofs_store_text(object->game, &element->string, NULL);
    ofs_store_text(object->game, &element->font_name, NULL);
    ofs_ref_hold((void *)&element->node, NULL);
}

const cc_class ofs_rich_element_class = {
    .name = "ccui.RichElement", .base = &ofs_ref_class, .destroy = destroy_element};

const cc_class ofs_rich_element_classes[] = {
    [RICH_TEXT] = {.name = "ccui.RichElementText", .base = &ofs_rich_element_class},
    [RICH_IMAGE] = {.name = "ccui.RichElementImage", .base = &ofs_rich_element_class},
    [RICH_NODE] = {.name = "ccui.RichElementCustomNode", .base = &ofs_rich_element_class},
    [RICH_NEW_LINE] = {.name = "ccui.RichElementNewLine", .base = &ofs_rich_element_class},
};

cc_rich_element *ofs_rich_element_create(game *game, rich_element_type type, cc_color4 color) {
    cc_rich_element *element = ofs_ref_create(game, &ofs_rich_element_classes[type], sizeof *element);
    if (element) {
        element->type = type;
        element->color = color;
        element->width = element->height = -1;
    }
    return element;
}

void ofs_rich_text_request_format(cc_rich_text *rich) {
    rich->needs_format = true;
    ofs_widget_invalidate(&rich->widget);
}

void ofs_rich_text_insert(cc_rich_text *rich, cc_rich_element *element, size_t index) {
    game *game = game_of_widget(&rich->widget);
    if (index > rich->elements.count) {
        ofs_game_crash(game, "the index is past the last of %zu elements, which crashes the engine",
                       rich->elements.count);
    } else if (element && ofs_game_allocated(game, VECTOR_ADD(rich->elements, element))) {
        cc_rich_element **place = rich->elements.items + index;
        memmove((void *)(place + 1), (void *)place, (rich->elements.count - 1 - index) * sizeof(cc_rich_element *));
        *place = ofs_ref_retain(element);
        ofs_rich_text_request_format(rich);
    }
}

void ofs_rich_text_remove(cc_rich_text *rich, size_t index) {
    if (index < rich->elements.count) {
        cc_rich_element *element = rich->elements.items[index];
        VECTOR_REMOVE(rich->elements, index);
        ofs_ref_release(element);
        ofs_rich_text_request_format(rich);
    }
}

static void destroy_rich_text(cc_ref *object) {
    cc_rich_text *rich = (cc_rich_text *)object;
    for (size_t i = 0; i < rich->elements.count; i++) {
        ofs_ref_release(rich->elements.items[i]);
    }
    VECTOR_FREE(rich->elements);
    ofs_store_text(object->game, &rich->font_name, NULL);
}

const cc_class ofs_rich_text_class = {.name = "ccui.RichText", .base = &ofs_widget_class, .destroy = destroy_rich_text};

static void place_parts(cc_widget *widget) {
    ofs_rich_text_format((cc_rich_text *)widget);
}

cc_rich_text *ofs_rich_text_create(game *game) {
    static const widget_functions functions = {.create = ofs_widget_create, .place_parts = place_parts};
    cc_rich_text *rich = ofs_widget_allocate(game, &ofs_rich_text_class, sizeof *rich, &functions);
    if (rich) {
        rich->needs_format = true;
        rich->font_size = 12;
        rich->font_color = (ofs_color){255, 255, 255};
        ofs_store_text(game, &rich->font_name, "Verdana");
    }
    return rich;
}

ofs_color ofs_color_of_text(const char *string) {
    size_t length = strlen(string);
    if (*string != '#' || (length != 4 && length != 7 && length != 9)) {
        return (ofs_color){255, 255, 255};
    }
    unsigned long value = strtoul(string + 1, NULL, 16) >> (length == 9 ? 8 : 0);
    if (length == 4) {
        return (ofs_color){(uint8_t)((value >> 8 & 15) * 17), (uint8_t)((value >> 4 & 15) * 17),
                           (uint8_t)((value & 15) * 17)};
    }
    return (ofs_color){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value};
}

typedef struct rich_style {
    const char *font_name;
    float font_size;
    ofs_color color;
} rich_style;

static int whole_attribute(const xml_element *tag, const char *name, int absent) {
    const char *value = ofs_xml_attribute(tag, name);
    return value ? (int)strtol(value, NULL, 10) : absent;
}

static rich_style style_within(const xml_element *tag, rich_style style) {
    if (strcmp(tag->name, "font") == 0) {
        const char *face = ofs_xml_attribute(tag, "face");
        const char *color = ofs_xml_attribute(tag, "color");
        style.font_name = face ? face : style.font_name;
        style.color = color ? ofs_color_of_text(color) : style.color;
        style.font_size = ofs_xml_attribute(tag, "size") ? (float)whole_attribute(tag, "size", 0) : style.font_size;
    }
    style.font_size *= strcmp(tag->name, "small") == 0 ? 0.8f : strcmp(tag->name, "big") == 0 ? 1.25f : 1;
    return style;
}

static cc_rich_element *append(cc_rich_text *rich, rich_element_type type, const char *string, rich_style style) {
    game *game = game_of_widget(&rich->widget);
    cc_rich_element *element = ofs_rich_element_create(game, type, (cc_color4){style.color, UINT8_MAX});
    if (element) {
        ofs_store_text(game, &element->string, string);
        ofs_store_text(game, &element->font_name, style.font_name);
        element->font_size = style.font_size;
        ofs_rich_text_insert(rich, element, rich->elements.count);
    }
    return element;
}

// Adds the characters of a tag from `start` to `end`, unless they are only white space.
static void append_text(cc_rich_text *rich, const xml_element *tag, size_t start, size_t end, rich_style style) {
    text piece = {0};
    text_add_bytes(&piece, xml_text(tag) + start, end - start);
    const char *string = ofs_text_string(&piece);
    if (ofs_game_allocated(game_of_widget(&rich->widget), !piece.failed) && string[strspn(string, " \t\r\n")]) {
        append(rich, RICH_TEXT, string, style);
    }
    free(piece.items);
}

static void append_tag(cc_rich_text *rich, const xml_element *tag, rich_style style) {
    style = style_within(tag, style);
    if (strcmp(tag->name, "br") == 0) {
        append(rich, RICH_NEW_LINE, NULL, style);
    }
    const char *picture = strcmp(tag->name, "img") == 0 ? ofs_xml_attribute(tag, "src") : NULL;
    cc_rich_element *image = picture ? append(rich, RICH_IMAGE, picture, (rich_style){.color = {255, 255, 255}}) : NULL;
    if (image) {
        image->width = whole_attribute(tag, "width", -1);
        image->height = whole_attribute(tag, "height", -1);
        image->is_frame = whole_attribute(tag, "type", 0) == 1;
    }
    size_t start = 0;
    for (const xml_element *child = tag->first_child; child; child = child->next) {
        append_text(rich, tag, start, child->text_offset, style);
        append_tag(rich, child, style);
        start = child->text_offset;
    }
    append_text(rich, tag, start, strlen(xml_text(tag)), style);
}

bool ofs_rich_text_add_xml(cc_rich_text *rich, const char *markup) {
    game *game = game_of_widget(&rich->widget);
    text document = {0};
    fault fault = {0};
    ofs_text_format(&document, "<text>%s</text>", markup);
    xml_element *root = ofs_game_allocated(game, !document.failed)
                            ? ofs_xml_parse((span){document.items, document.count}, "the rich text", &fault)
                            : NULL;
    if (root) {
        append_tag(rich, root, (rich_style){rich->font_name, rich->font_size, rich->font_color});
    } else if (ofs_game_allocated(game, fault.status != OFS_ERROR_MEMORY)) {
        ofs_game_warn(game, "%s", fault.text);
    }
    ofs_xml_free(root);
    free(document.items);
    return root != NULL;
}
