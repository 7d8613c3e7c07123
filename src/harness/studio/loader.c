// The tree of a file, and the nodes that are not widgets. Properties are set in the engine's order.
#include "studio/loader.h"

#include "game/nodes/particles.h"
#include "game/nodes/sprite.h"
#include "game/nodes/tile_map.h"
#include "game/ui/layout_component.h"
#include "game/ui/list_view.h"
#include "game/view.h"
#include "studio/component.h"
#include "studio/timeline.h"

#include <stdlib.h>

const cc_class ofs_bone_class = {"ccs.BoneNode", .base = &ofs_node_class};
const cc_class ofs_skeleton_class = {"ccs.SkeletonNode", .base = &ofs_bone_class};

typedef struct loading {
    game *game;
    script_handler callback;
    size_t nodes, nesting;
    const loaded_file *open[MAX_STUDIO_NESTING]; // The files whose nodes are being made.
} loading;

static bool has_failed(const loading *loading) {
    return loading->game->crash.status || ofs_game_has_halted(loading->game);
}

void ofs_studio_set_identity(cc_node *node, const studio_node *options, const studio_file *file) {
    game *game = node->ref.game;
    ofs_store_text(game, &node->name, *options->name ? options->name : NULL);
    node->tag = options->tag;
    cc_extension_data *data = ofs_cc_node_attachment(node, &ofs_extension_data_class);
    if (!data && (data = ofs_component_create(game, &ofs_extension_data_class))) {
        ofs_add_component(node, &data->component.ref);
    }
    if (data) {
        data->action_tag = options->action_tag;
        data->file = file;
        ofs_store_text(game, &data->custom_property, *options->custom_property ? options->custom_property : NULL);
    }
}

static int edge_of(const char *word, const char *low, const char *high) {
    if (strcmp(word, low) == 0) {
        return EDGE_LOW;
    }
    if (strcmp(word, high) == 0) {
        return EDGE_HIGH;
    }
    return strcmp(word, "BothEdge") == 0 ? EDGE_BOTH : EDGE_NONE;
}

void ofs_studio_set_layout(cc_node *node, const studio_layout *layout) {
    cc_layout_component *component = layout->is_present ? ofs_layout_component_bind(node) : NULL;
    if (!component) {
        return;
    }
    for (layout_axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        bool is_x = axis == AXIS_X;
        ofs_layout_component_use_position_percent(component, axis, is_x ? layout->percent_x : layout->percent_y);
        ofs_layout_component_set_position_percent(component, axis, is_x ? layout->position.x : layout->position.y);
        ofs_layout_component_use_size_percent(component, axis, is_x ? layout->percent_width : layout->percent_height);
        ofs_layout_component_set_size_percent(component, axis, is_x ? layout->size.x : layout->size.y);
        ofs_layout_component_set_stretch(component, axis, is_x ? layout->stretch_width : layout->stretch_height);
    }
    ofs_layout_component_set_edge(component, AXIS_X, edge_of(layout->horizontal_edge, "LeftEdge", "RightEdge"));
    ofs_layout_component_set_edge(component, AXIS_Y, edge_of(layout->vertical_edge, "BottomEdge", "TopEdge"));
    component->axes[AXIS_X].low_margin = layout->left;
    component->axes[AXIS_X].high_margin = layout->right;
    component->axes[AXIS_Y].low_margin = layout->bottom;
    component->axes[AXIS_Y].high_margin = layout->top;
}

static float unless(float value, float usual, float present) {
    return value == usual ? present : value;
}

// The engine skips each usual value, so the root of a nested file keeps its own there.
static void set_plain_options(cc_node *node, const studio_node *options, const studio_file *file) {
    const ofs_node_state before = ofs_cc_node_state(node);
    ofs_studio_set_identity(node, options, file);
    ofs_cc_node_set_position(node, options->position);
    SET_NODE(node, ofs_node_set_scale_xy, unless(options->scale.x, 1, before.scale_x),
             unless(options->scale.y, 1, before.scale_y));
    if (options->rotation.x != 0 || options->rotation.y != 0) {
        SET_NODE(node, ofs_node_set_rotation_skew, options->rotation.x, options->rotation.y);
    }
    if (options->anchor.x != 0.5F || options->anchor.y != 0.5F || cures_defects(node->ref.game)) {
        ofs_cc_node_set_anchor(node, options->anchor);
    }
    if (options->z_order) {
        ofs_cc_node_set_z_order(node, options->z_order);
    }
    SET_NODE(node, ofs_node_set_visible, options->visible && before.visible);
    ofs_cc_node_set_size(node, studio_size(options->size));
    if (options->opacity != UINT8_MAX) {
        SET_NODE(node, ofs_node_set_opacity, options->opacity);
    }
    SET_NODE(node, ofs_node_set_color, studio_rgb(options->color));
    ofs_cc_node_set_cascade(node, true);
    ofs_studio_set_layout(node, &options->layout);
}

static void set_sprite_options(cc_sprite *sprite, const studio_node *options, const studio_file *file) {
    game *game = sprite->node.ref.game;
    found_picture picture = ofs_studio_find_picture(game, &options->pictures[0], file->is_source);
    if (picture.name && picture.is_frame) {
        ofs_sprite_set_frame(sprite, ofs_find_sprite_frame(game, picture.name));
    } else if (picture.name) {
        ofs_sprite_set_file(sprite, picture.name);
    }
    sprite->blend = studio_blend(options->blend.x, options->blend.y);
    if (options->color.a != UINT8_MAX) {
        SET_NODE(&sprite->node, ofs_node_set_opacity, options->color.a);
    }
    SET_NODE(&sprite->node, ofs_node_set_flip, options->flip_x, options->flip_y);
}

static void add_audio(cc_node *node, const studio_node *options) {
    game *game = node->ref.game;
    cc_audio_component *audio = ofs_component_create(game, &ofs_audio_component_class);
    if (audio) {
        ofs_store_text(game, &audio->component.name, "playable_extension");
        ofs_store_text(game, &audio->file, options->pictures[0].path);
        audio->loops = options->loops;
        ofs_add_component(node, &audio->component.ref);
    }
}

// NULL if the node is to be a plain one.
static cc_node *create_own_class(game *game, const studio_node *options) {
    const studio_resource *resource = &options->pictures[0];
    cc_particles *particles = NULL;
    switch (options->kind) {
    case STUDIO_SPRITE:
        return (cc_node *)ofs_sprite_create(game);
    case STUDIO_PARTICLES:
        particles = ofs_studio_has_file(game, resource) ? ofs_particles_of_file(game, resource->path) : NULL;
        if (particles) {
            particles->position_type = 2; // Grouped.
        }
        return (cc_node *)particles;
    case STUDIO_MAP:
        return ofs_studio_has_file(game, resource)
                   ? (cc_node *)ofs_tile_map_of_file(game, &ofs_tile_map_class, resource->path)
                   : NULL;
    case STUDIO_BONE:
        return ofs_cc_node_create(game, &ofs_bone_class, sizeof(cc_node));
    case STUDIO_SKELETON:
        return ofs_cc_node_create(game, &ofs_skeleton_class, sizeof(cc_node));
    case STUDIO_OTHER:
        ofs_game_warn(game, "the node " QUOTED " is of the class %.60s, and loads as a plain node", options->name,
                      options->class_name);
        return NULL;
    default:
        return NULL;
    }
}

static cc_node *create_plain(game *game, const studio_node *options, const studio_file *file) {
    cc_node *own = create_own_class(game, options);
    cc_node *node = own ? own : ofs_cc_node_create(game, &ofs_node_class, sizeof(cc_node));
    if (!node) {
        return NULL;
    }
    cc_size natural_size = ofs_cc_node_size(node);
    set_plain_options(node, options, file);
    if (own && options->kind == STUDIO_SPRITE) {
        set_sprite_options((cc_sprite *)node, options, file);
    } else if (own && options->kind == STUDIO_MAP) {
        ofs_cc_node_set_size(node, natural_size);
    } else if (options->kind == STUDIO_AUDIO) {
        add_audio(node, options);
    }
    return node;
}

static cc_node *create_root(loading *loading, loaded_file *file);

// A .csd may nest a file of which only the .csb is at hand.
static loaded_file *open_nested(game *game, const char *name, bool is_source) {
    if (!*name) {
        return NULL;
    }
    char *published = is_source && !ofs_files_find(game, name) ? ofs_studio_path_as(name, "csb") : NULL;
    loaded_file *file = ofs_studio_open(game, published && ofs_files_find(game, published) ? published : name);
    free(published);
    return file;
}

static cc_node *create_nested(loading *loading, const studio_node *options, const studio_file *outer) {
    game *game = loading->game;
    loaded_file *file = open_nested(game, options->nested_file, outer->is_source);
    if (!file) {
        return has_failed(loading) ? NULL : create_plain(game, options, outer);
    }
    for (size_t i = 0; i < loading->nesting; i++) {
        if (loading->open[i] == file) {
            ofs_game_crash(game, "%.500s: the file nests itself, through the node " QUOTED, options->nested_file,
                           options->name);
            return NULL;
        }
    }
    cc_node *node = create_root(loading, file);
    cc_timeline *timeline = node ? ofs_timeline_of_file(game, file) : NULL;
    if (timeline) {
        set_plain_options(node, options, outer);
        ofs_timeline_set_speed(timeline, options->nested_speed);
        ofs_timeline_run(timeline, node);
        ofs_game_check(game, ofs_player_pause_at(game->world, ofs_timeline_player(timeline), 0));
    }
    return node;
}

// A list keeps only widgets, and a page view only layouts.
static void adopt(cc_node *parent, cc_node *child) {
    if (!ofs_is_a(parent, &ofs_list_view_class)) {
        ofs_cc_node_add_child(parent, child);
    } else if (ofs_is_a(child, ofs_is_a(parent, &ofs_page_view_class) ? &ofs_layout_class : &ofs_widget_class)) {
        ofs_list_view_push((cc_list_view *)parent, (cc_widget *)child);
    }
}

static cc_node *create_tree(loading *loading, const studio_node *options, const studio_file *file) {
    game *game = loading->game;
    if (++loading->nodes > MAX_LOADED_NODES) {
        ofs_game_crash(game, "a Studio file can have at most %d nodes, with the files that it nests", MAX_LOADED_NODES);
        return NULL;
    }
    if (*options->custom_class) {
        ofs_game_warn(game, "the node " QUOTED " has the custom class " QUOTED ", and loads as its base class, %.60s",
                      options->name, options->custom_class, options->class_name);
    }
    cc_node *node = NULL;
    if (options->kind == STUDIO_NESTED) {
        node = create_nested(loading, options, file);
    } else {
        node = (studio_is_widget(options->kind) ? ofs_studio_create_widget : create_plain)(game, options, file);
    }
    for (size_t i = 0; node && i < options->child_count && !has_failed(loading); i++) {
        cc_node *child = create_tree(loading, &options->children[i], file);
        if (child && !has_failed(loading)) {
            adopt(node, child);
            CALL_HANDLER(game, loading->callback, OBJECT_VALUE(child));
        }
    }
    return has_failed(loading) ? NULL : node;
}

static cc_node *create_root(loading *loading, loaded_file *file) {
    game *game = loading->game;
    const studio_file *contents = file->contents;
    if (loading->nesting == MAX_STUDIO_NESTING) {
        ofs_game_crash(game, "Studio files can be nested at most %d levels deep", MAX_STUDIO_NESTING);
        return NULL;
    }
    for (size_t i = 0; i < contents->atlases.count; i++) {
        if (!contents->is_source || ofs_files_find(game, contents->atlases.items[i])) {
            ofs_add_sprite_frames(game, contents->atlases.items[i], NULL);
        }
    }
    loading->open[loading->nesting++] = file;
    cc_node *root = create_tree(loading, &contents->root, contents);
    loading->nesting--;
    return root;
}

cc_node *ofs_studio_create_node(game *game, loaded_file *file, script_handler callback) {
    return create_root(&(loading){.game = game, .callback = callback}, file);
}

void ofs_studio_fit_to_screen(cc_node *root) {
    ofs_rect visible = ofs_view_visible_rect(root->ref.game);
    ofs_cc_node_set_size(root, (cc_size){visible.width, visible.height});
    ofs_do_layout(root);
}
