#include "game/nodes/label.h"

#include "game/view.h"

static void destroy_atlas_node(cc_ref *object) {
    ofs_ref_hold(&((cc_atlas_node *)object)->texture, NULL);
}

const cc_class ofs_atlas_node_class = {.name = "cc.AtlasNode", .base = &ofs_node_class, .destroy = destroy_atlas_node};

void ofs_atlas_node_describe(const cc_atlas_node *atlas, look *look, int index, ofs_point corner, float scale) {
    float width = (float)atlas->item_width;
    float height = (float)atlas->item_height;
    int columns =
        atlas->texture && width >= 1 && scale >= 0.01f ? (int)((float)atlas->texture->width / scale / width) : 0;
    if (columns > 0) {
        int row = index / columns;
        ofs_rect source =
            ofs_rect_times((ofs_rect){(float)(index % columns) * width, (float)row * height, width, height}, scale);
        look->add(look, &(piece){.kind = PIECE_PICTURE,
                                 .box = {corner.x, corner.y, width, height},
                                 .picture = ofs_cc_texture_piece(atlas->texture, source, atlas->blend)});
    }
}

static void destroy_label_atlas(cc_ref *object) {
    ofs_store_text(object->game, &((cc_label_atlas *)object)->string, NULL);
}

static const char *get_atlas_text(cc_node *node) {
    return or_empty(((cc_label_atlas *)node)->string);
}

static void set_atlas_text(cc_node *node, const char *string) {
    ofs_label_atlas_set_string((cc_label_atlas *)node, string);
}

static void describe_label_atlas(cc_node *node, look *look) {
    const cc_label_atlas *label = (cc_label_atlas *)node;
    const char *string = or_empty(label->string);
    for (size_t i = 0; string[i]; i++) {
        ofs_atlas_node_describe(&label->atlas, look, (uint8_t)((uint8_t)string[i] - (unsigned)label->first_code),
                                (ofs_point){(float)i * (float)label->atlas.item_width, 0},
                                node->ref.game->view->content_scale);
    }
}

// With premultiplied alpha, the engine fades the label by darkening the colour that it displays.
static void darken_by_opacity(cc_node *node, ofs_node_state *state) {
    const cc_texture *texture = ((cc_atlas_node *)node)->texture;
    const unsigned share = texture && texture->is_premultiplied ? state->opacity : 255;
    const ofs_color color = state->displayed_color;
    state->displayed_color = (ofs_color){(uint8_t)(color.r * share / 255), (uint8_t)(color.g * share / 255),
                                         (uint8_t)(color.b * share / 255)};
}

const cc_class ofs_label_atlas_class = {
    .name = "cc.LabelAtlas",
    .base = &ofs_atlas_node_class,
    .destroy = destroy_label_atlas,
    .text = get_atlas_text,
    .set_text = set_atlas_text,
    .adjust_state = darken_by_opacity,
    .look = describe_label_atlas,
};

cc_label_atlas *ofs_label_atlas_create(game *game) {
    return ofs_cc_node_create(game, &ofs_label_atlas_class, sizeof(cc_label_atlas));
}

bool ofs_label_atlas_init(cc_label_atlas *label, const char *string, char_map_file map) {
    if (!map.texture) {
        return false;
    }
    ofs_ref_hold(&label->atlas.texture, map.texture);
    label->atlas.item_width = map.width;
    label->atlas.item_height = map.height;
    label->atlas.blend = ofs_cc_texture_blend(map.texture);
    label->first_code = map.first_code;
    ofs_label_atlas_set_string(label, string);
    return true;
}

void ofs_label_atlas_set_string(cc_label_atlas *label, const char *string) {
    cc_node *node = &label->atlas.node;
    if (!node->ref.destroyed) {
        SET_NODE(node, ofs_node_set_size, (float)strlen(string) * (float)label->atlas.item_width,
                 (float)label->atlas.item_height);
        ofs_store_text(node->ref.game, &label->string, string);
    }
}

static void destroy_holder(cc_ref *object) {
    ofs_ref_hold(&((cc_label_holder *)object)->label, NULL);
}

static const char *get_held_text(cc_node *node) {
    const cc_label *label = ((cc_label_holder *)node)->label;
    return label ? or_empty(label->string) : "";
}

static void set_held_text(cc_node *node, const char *string) {
    cc_label_holder *holder = (cc_label_holder *)node;
    if (holder->label) {
        ofs_label_set_string(holder->label, string);
        ofs_label_holder_fit(holder);
    }
}

// LabelBMFont hands any colour to its label, and stays white itself.
static void hand_color_to_label(cc_node *node) {
    const ofs_color white = {255, 255, 255};
    ofs_color color = ofs_cc_node_state(node).color;
    if (color.r != white.r || color.g != white.g || color.b != white.b) {
        SET_NODE(&((cc_label_holder *)node)->label->node, ofs_node_set_color, color);
        SET_NODE(node, ofs_node_set_color, white);
    }
}

const cc_class ofs_label_bmfont_class = {
    .name = "cc.LabelBMFont",
    .base = &ofs_node_class,
    .destroy = destroy_holder,
    .visit = hand_color_to_label,
    .text = get_held_text,
    .set_text = set_held_text,
};

const cc_class ofs_label_ttf_class = {
    .name = "cc.LabelTTF",
    .base = &ofs_node_class,
    .destroy = destroy_holder,
    .text = get_held_text,
    .set_text = set_held_text,
};

cc_label_holder *ofs_label_holder_create(game *game, const cc_class *kind) {
    cc_label_holder *holder = ofs_cc_node_create(game, kind, sizeof *holder);
    cc_label *label = holder ? ofs_label_create(game) : NULL;
    if (!label) {
        return NULL;
    }
    ofs_ref_hold(&holder->label, label);
    SET_NODE(&label->node, ofs_node_set_anchor, 0, 0);
    SET_NODE(&holder->node, ofs_node_set_anchor, 0.5f, 0.5f);
    SET_NODE(&holder->node, ofs_node_set_cascade_opacity, true);
    SET_NODE(&holder->node, ofs_node_set_cascade_color, kind == &ofs_label_ttf_class);
    ofs_cc_node_insert_child(&holder->node, &label->node);
    return holder;
}

void ofs_label_holder_fit(cc_label_holder *holder) {
    if (holder->label) {
        ofs_cc_node_set_size(&holder->node, ofs_cc_node_size(&holder->label->node));
    }
}
