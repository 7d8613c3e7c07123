// The changes to a node's fields.
#include "studio/changes.h"
#include "studio/fields.h"

#define IS_FIELD(field, member) ((field)->offset == offsetof(studio_node, member))

bool ofs_same_numbers(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (fabs((double)a[i] - b[i]) > 0.00006 + 0.0000003 * fabsf(a[i])) {
            return false;
        }
    }
    return true;
}

bool ofs_same_resource(const studio_resource *a, const studio_resource *b) {
    return strcmp(a->path, b->path) == 0 && (!*a->path || strcmp(a->plist, b->plist) == 0);
}

void ofs_add_numbers(text *line, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_add(line, i ? ", " : "");
        text_add(line, i == 0 && count > 1 ? "(" : "");
        text_add_float(line, values[i] + 0.0F);
    }
    text_add(line, count > 1 ? ")" : "");
}

void ofs_add_resource(text *line, const studio_resource *resource) {
    if (!*resource->path) {
        text_add(line, "none");
        return;
    }
    ofs_text_add_quoted(line, resource->path);
    if (resource->is_frame) {
        ofs_text_format(line, " of %s", resource->plist);
    }
}

// The editor also writes what has no effect, such as the margins of a node that is pinned to no edge.
static bool has_effect(const studio_node *node, const studio_field *field) {
    const studio_layout *layout = &node->layout;
    const struct {
        size_t offset;
        bool applies;
    } conditions[] = {
        {offsetof(studio_node, layout.position.x), layout->percent_x},
        {offsetof(studio_node, layout.position.y), layout->percent_y},
        {offsetof(studio_node, layout.size.x), layout->percent_width},
        {offsetof(studio_node, layout.size.y), layout->percent_height},
        {offsetof(studio_node, layout.left), *layout->horizontal_edge && *layout->horizontal_edge != 'R'},
        {offsetof(studio_node, layout.right), *layout->horizontal_edge && *layout->horizontal_edge != 'L'},
        {offsetof(studio_node, layout.top), *layout->vertical_edge && strcmp(layout->vertical_edge, "BottomEdge") != 0},
        {offsetof(studio_node, layout.bottom), *layout->vertical_edge && *layout->vertical_edge != 'T'},
        {offsetof(studio_node, callback_name), studio_is_widget(node->kind)},
        {offsetof(studio_node, callback_type), studio_is_widget(node->kind)},
        {offsetof(studio_node, frame_event), false},
        {offsetof(studio_node, scale9_size), false},
        {offsetof(studio_node, cap_insets), node->scale9},
        {offsetof(studio_node, outline_color), node->has_outline},
        {offsetof(studio_node, outline_size), node->has_outline},
        {offsetof(studio_node, shadow_color), node->has_shadow},
        {offsetof(studio_node, shadow_offset.x), node->has_shadow},
        {offsetof(studio_node, shadow_offset.y), node->has_shadow},
    };
    for (size_t i = 0; i < LENGTH_OF(conditions); i++) {
        if (conditions[i].offset == field->offset) {
            return conditions[i].applies;
        }
    }
    return true;
}

// 0 for a field that is not made of floats.
static size_t float_count(studio_type type) {
    static const size_t counts[STUDIO_RESOURCE + 1] = {
        [STUDIO_FLOAT] = 1, [STUDIO_PAIR] = 2, [STUDIO_BLEND_FUNCTION] = 2, [STUDIO_RECT] = 4};
    return counts[type];
}

// A .csd names a nested .csd, and a .csb the .csb that is made from it.
static bool same_stem(const char *a, const char *b) {
    const char *dot = strrchr(a, '.');
    return strlen(a) == strlen(b) && memcmp(a, b, dot ? (size_t)(dot - a) : strlen(a)) == 0;
}

static bool is_same(const studio_field *field, const void *a, const void *b) {
    switch (field->type) {
    case STUDIO_FLAG:
    case STUDIO_BYTE:
        return memcmp(a, b, 1) == 0;
    case STUDIO_WHOLE:
    case STUDIO_RGBA:
    case STUDIO_RGB:
        return memcmp(a, b, 4) == 0;
    case STUDIO_STRING:
        if (IS_FIELD(field, nested_file)) {
            return same_stem(*(const char *const *)a, *(const char *const *)b);
        }
        return strcmp(*(const char *const *)a, *(const char *const *)b) == 0;
    case STUDIO_RESOURCE:
        return ofs_same_resource(a, b);
    default:
        return ofs_same_numbers(a, b, float_count(field->type));
    }
}

static void add_whole(text *line, const char *const *words, int32_t value) {
    for (int32_t i = 0; words && words[i]; i++) {
        if (i == value) {
            text_add(line, words[i]);
            return;
        }
    }
    ofs_text_add_whole(line, value);
}

static void add_value(text *line, const studio_field *field, const void *value) {
    const studio_color *color = value;
    switch (field->type) {
    case STUDIO_FLAG:
        text_add(line, *(const bool *)value ? "on" : "off");
        break;
    case STUDIO_BYTE:
        ofs_text_add_whole(line, *(const uint8_t *)value);
        break;
    case STUDIO_WHOLE:
        add_whole(line, field->words, *(const int32_t *)value);
        break;
    case STUDIO_RGBA:
    case STUDIO_RGB:
        ofs_add_numbers(line, (const float[]){color->r, color->g, color->b, color->a}, color->a == 255 ? 3 : 4);
        break;
    case STUDIO_STRING:
        ofs_text_add_quoted(line, *(const char *const *)value);
        break;
    case STUDIO_RESOURCE:
        ofs_add_resource(line, value);
        break;
    default:
        ofs_add_numbers(line, value, float_count(field->type));
    }
}

static void describe_fields(comparison *comparison, size_t number, const studio_field *fields) {
    const listed_node *listed = &comparison->after.nodes.items[number];
    const studio_node *before = comparison->before.nodes.items[listed->partner].node;
    for (const studio_field *field = fields; field && field->noun; field++) {
        const void *old_value = studio_field_in(before, field);
        const void *new_value = studio_field_in(listed->node, field);
        bool is_unstated = IS_FIELD(field, nested_speed) && !before->states_speed && !listed->node->states_speed;
        if (is_unstated || !has_effect(listed->node, field) || is_same(field, old_value, new_value)) {
            continue;
        }
        ofs_add_node_path(&comparison->line, &comparison->after, number);
        ofs_text_format(&comparison->line, ": %s changed from ", field->noun);
        add_value(&comparison->line, field, old_value);
        text_add(&comparison->line, " to ");
        add_value(&comparison->line, field, new_value);
        ofs_send_change(comparison);
    }
}

void ofs_describe_field_changes(comparison *comparison, size_t after_number) {
    static const studio_field class_name[] = {
        {.noun = "class", .type = STUDIO_STRING, .offset = offsetof(studio_node, class_name)}, {0}};
    static const studio_field custom_class[] = {
        {.noun = "custom class", .type = STUDIO_STRING, .offset = offsetof(studio_node, custom_class)}, {0}};
    const listed_node *listed = &comparison->after.nodes.items[after_number];
    studio_kind kind = listed->node->kind;
    bool keeps_kind = comparison->before.nodes.items[listed->partner].node->kind == kind;
    const studio_class *row = ofs_studio_class(listed->node->class_name);
    describe_fields(comparison, after_number, !keeps_kind || kind == STUDIO_OTHER ? class_name : NULL);
    describe_fields(comparison, after_number, custom_class);
    describe_fields(comparison, after_number, ofs_studio_common_fields);
    describe_fields(comparison, after_number, ofs_studio_layout_fields);
    describe_fields(comparison, after_number, keeps_kind ? row->fields : NULL);
    describe_fields(comparison, after_number, keeps_kind ? row->more_fields : NULL);
}
