#include "game/nodes/sprite_3d.h"

#include "game/matrix.h"
#include "game/nodes/loading.h"

#include <offstage/maths.h>

#include <stdlib.h>

// A file that has been read. It stays in the cache for as long as the game lasts.
typedef struct loaded_model {
    cc_ref ref;
    model model;
    const char *path;
    object_table animations; // By the name that was asked for.
} loaded_model;

static void destroy_model(cc_ref *object) {
    ofs_model_free(&((loaded_model *)object)->model);
    ofs_table_free(&((loaded_model *)object)->animations);
}

static void destroy_mesh(cc_ref *object) {
    ofs_store_text(object->game, &((cc_mesh *)object)->name, NULL);
}

static void destroy_sprite(cc_ref *object) {
    cc_sprite_3d *sprite = (cc_sprite_3d *)object;
    for (size_t i = 0; i < sprite->meshes.count; i++) {
        ofs_ref_release(sprite->meshes.items[i]);
    }
    VECTOR_FREE(sprite->meshes);
    ofs_table_free(&sprite->attach_nodes);
}

static ofs_rect bounding_box(cc_node *node) {
    const box_3d box = ofs_sprite_3d_box((cc_sprite_3d *)node);
    return (ofs_rect){box.min[0], box.min[1], box.max[0] - box.min[0], box.max[1] - box.min[1]};
}

static const cc_class model_class = {.name = "cc.Bundle3D", .base = &ofs_ref_class, .destroy = destroy_model};
static const cc_class model_cache_class = {
    .name = "cc.Bundle3DCache", .base = &ofs_ref_class, .destroy = ofs_object_cache_destroy};
const cc_class ofs_animation_3d_class = {.name = "cc.Animation3D", .base = &ofs_ref_class};
const cc_class ofs_mesh_class = {.name = "cc.Mesh", .base = &ofs_ref_class, .destroy = destroy_mesh};
const cc_class ofs_sprite_3d_class = {
    .name = "cc.Sprite3D", .base = &ofs_node_class, .destroy = destroy_sprite, .bounding_box = bounding_box};
const cc_class ofs_attach_node_class = {.name = "cc.AttachNode", .base = &ofs_node_class};
const cc_class ofs_billboard_class = {.name = "cc.BillBoard", .base = &ofs_sprite_class};
const cc_class ofs_light_class = {.name = "cc.BaseLight", .base = &ofs_node_class};
const cc_class ofs_direction_light_class = {.name = "cc.DirectionLight", .base = &ofs_light_class};
const cc_class ofs_point_light_class = {.name = "cc.PointLight", .base = &ofs_light_class};
const cc_class ofs_spot_light_class = {.name = "cc.SpotLight", .base = &ofs_light_class};
const cc_class ofs_ambient_light_class = {.name = "cc.AmbientLight", .base = &ofs_light_class};

static loaded_model *load_model(game *game, const char *name) {
    const game_file *file = ofs_need_file(game, name);
    object_cache *cache = file ? ofs_singleton(game, &model_cache_class, sizeof *cache) : NULL;
    loaded_model *loaded = cache ? ofs_table_get(&cache->table, file->path) : NULL;
    if (loaded || !cache) {
        return loaded;
    }
    text content = {0};
    fault fault = {0};
    if (ofs_load_file(game, file, &content) && (loaded = ofs_ref_create(game, &model_class, sizeof *loaded))) {
        loaded->path = file->path;
        saved_locale locale = ofs_enter_c_locale();
        ofs_model_parse(&loaded->model, (span){content.items, content.count}, file->path, &fault);
        ofs_leave_c_locale(locale);
    }
    free(content.items);
    return ofs_report_fault(game, &fault) && loaded && ofs_table_set(game, &cache->table, file->path, loaded) ? loaded
                                                                                                              : NULL;
}

cc_animation_3d *ofs_animation_3d_of_file(game *game, const char *name, const char *animation) {
    loaded_model *loaded = load_model(game, name);
    cc_animation_3d *found = loaded ? ofs_table_get(&loaded->animations, animation) : NULL;
    for (size_t i = 0; loaded && !found && i < loaded->model.animations.count; i++) {
        const model_animation *listed = &loaded->model.animations.items[i];
        if ((!*animation || strcmp(listed->name, animation) == 0) &&
            (found = ofs_ref_create(game, &ofs_animation_3d_class, sizeof *found))) {
            found->duration = listed->duration;
            ofs_table_set(game, &loaded->animations, animation, found);
        }
    }
    if (loaded && !found) {
        ofs_game_warn(game, "%.600s has no animation " QUOTED, name, animation);
    }
    return found;
}

cc_sprite_3d *ofs_sprite_3d_create(game *game) {
    return ofs_cc_node_create(game, &ofs_sprite_3d_class, sizeof(cc_sprite_3d));
}

static void set_name(cc_node *node, const model_node *source) {
    ofs_store_text(node->ref.game, &node->name, *source->name ? source->name : NULL);
}

static void set_transform(cc_node *node, const model_node *source) {
    cc_matrix matrix;
    memcpy(matrix.m, source->transform, sizeof matrix.m);
    ofs_cc_node_set_matrix(node, &matrix);
}

static void add_mesh(cc_sprite_3d *sprite, const model_node *source, const model_part *part) {
    game *game = sprite->node.ref.game;
    cc_mesh *mesh = ofs_ref_create(game, &ofs_mesh_class, sizeof *mesh);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
    if (mesh && ofs_game_allocated(game, VECTOR_ADD(sprite->meshes, mesh))) {
        ofs_ref_retain(mesh);
        ofs_store_text(game, &mesh->name, source->name);
        mesh->box = part->box;
        mesh->is_visible = true;
    }
}

// A Sprite3D for a part, or a plain node for NULL.
static cc_node *add_child_for(cc_node *parent, const model_node *source, const model_part *part) {
    game *game = parent->ref.game;
    cc_node *child =
        part ? (cc_node *)ofs_sprite_3d_create(game) : ofs_cc_node_create(game, &ofs_node_class, sizeof *child);
    if (child) {
        set_name(child, source);
        set_transform(child, source);
        if (part) {
            add_mesh((cc_sprite_3d *)child, source, part);
        }
        ofs_cc_node_add_child(parent, child);
    }
    return child;
}

// A part that is skinned, or whose node has no siblings, goes into the sprite itself. Any other becomes a child.
static void build_node(cc_sprite_3d *sprite, cc_node *parent, size_t place, bool is_alone) {
    const model *model = sprite->model;
    const model_node *source = &model->nodes.items[place];
    cc_node *made = source->part_count ? NULL : add_child_for(parent, source, NULL);
    for (size_t i = 0; i < source->part_count; i++) {
        const model_part *part = &model->parts.items[source->first_part + i];
        if (is_alone) {
            set_name(parent, source);
        }
        if (is_alone || part->is_skinned) {
            made = &sprite->node;
            add_mesh(sprite, source, part);
            set_transform(made, source);
        } else {
            made = add_child_for(parent, source, part);
        }
    }
    for (size_t child = place + 1; made && child < source->end; child = model->nodes.items[child].end) {
        build_node(sprite, made, child, source->child_count == 1);
    }
}

// What a model has hung on its bones.
static void attach_parts(cc_sprite_3d *sprite, size_t root) {
    const model *model = sprite->model;
    for (size_t place = root; place < model->nodes.items[root].end; place++) {
        const model_node *bone = &model->nodes.items[place];
        cc_node *holder = bone->part_count ? ofs_sprite_3d_attach_node(sprite, bone->name) : NULL;
        for (size_t i = 0; holder && i < bone->part_count; i++) {
            add_child_for(holder, bone, &model->parts.items[bone->first_part + i]);
        }
    }
}

#define FOR_EACH_ROOT(root, model)                                                                                     \
    for (size_t root = 0; (root) < (model)->nodes.count; (root) = (model)->nodes.items[root].end)

cc_sprite_3d *ofs_sprite_3d_of_file(game *game, const char *name) {
    const loaded_model *loaded = load_model(game, name);
    cc_sprite_3d *sprite = loaded ? ofs_sprite_3d_create(game) : NULL;
    if (!sprite) {
        return NULL;
    }
    const model *model = sprite->model = &loaded->model;
    sprite->path = loaded->path;
    size_t plain_roots = 0;
    FOR_EACH_ROOT(root, model) {
        plain_roots += !model->nodes.items[root].is_skeleton;
    }
    FOR_EACH_ROOT(root, model) {
        if (!model->nodes.items[root].is_skeleton) {
            build_node(sprite, &sprite->node, root, plain_roots == 1);
        }
    }
    FOR_EACH_ROOT(root, model) {
        if (model->nodes.items[root].is_skeleton) {
            attach_parts(sprite, root);
        }
    }
    ofs_rect box = bounding_box(&sprite->node);
    ofs_cc_node_set_size(&sprite->node, (cc_size){box.width, box.height});
    return sprite;
}

box_3d ofs_sprite_3d_own_box(const cc_sprite_3d *sprite) {
    box_3d own = EMPTY_BOX;
    for (size_t i = 0; i < sprite->meshes.count; i++) {
        const cc_mesh *mesh = sprite->meshes.items[i];
        if (mesh->is_visible && mesh->box.min[0] <= mesh->box.max[0]) {
            box_include(&own, mesh->box.min);
            box_include(&own, mesh->box.max);
        }
    }
    return own;
}

box_3d ofs_sprite_3d_box(const cc_sprite_3d *sprite) {
    const box_3d own = ofs_sprite_3d_own_box(sprite);
    box_3d placed = EMPTY_BOX;
    const cc_matrix matrix = ofs_cc_node_world_matrix(&sprite->node);
    for (int i = 0; i < 8 && sprite->meshes.count; i++) {
        cc_vec3 corner = {(i & 1 ? own.max : own.min)[0], (i & 2 ? own.max : own.min)[1],
                          (i & 4 ? own.max : own.min)[2]};
        corner = ofs_matrix_apply(&matrix, corner);
        box_include(&placed, (const float[]){corner.x, corner.y, corner.z});
    }
    return placed;
}

static bool has_bone(const model *model, const char *bone) {
    FOR_EACH_ROOT(root, model) {
        for (size_t i = root; model->nodes.items[root].is_skeleton && i < model->nodes.items[root].end; i++) {
            if (strcmp(model->nodes.items[i].name, bone) == 0) {
                return true;
            }
        }
    }
    return false;
}

cc_node *ofs_sprite_3d_attach_node(cc_sprite_3d *sprite, const char *bone) {
    game *game = sprite->node.ref.game;
    cc_node *node = ofs_table_get(&sprite->attach_nodes, bone);
    game->work += !node && sprite->model ? sprite->model->nodes.count / 8 : 0;
    if (!node && sprite->model && has_bone(sprite->model, bone) &&
        (node = ofs_cc_node_create(game, &ofs_attach_node_class, sizeof *node))) {
        ofs_table_set(game, &sprite->attach_nodes, bone, node);
        ofs_cc_node_add_child(&sprite->node, node);
    }
    return node;
}

void ofs_sprite_3d_remove_attach_node(cc_sprite_3d *sprite, const char *bone) {
    const object_table *table = &sprite->attach_nodes;
    for (size_t i = 0; i < table->objects.count; i++) {
        cc_node *node = table->objects.items[i];
        if (!bone || strcmp(table->names.set.names.items[i], bone) == 0) {
            ofs_ref_hold((void *)&table->objects.items[i], NULL);
            ofs_cc_node_remove_child(&sprite->node, node, true);
        }
    }
}

cc_light *ofs_light_create(game *game, const cc_class *kind, ofs_color color) {
    cc_light *light = ofs_cc_node_create(game, kind, sizeof *light);
    if (light) {
        light->is_enabled = true;
        light->flag = 1;
        light->intensity = 1;
        SET_NODE(&light->node, ofs_node_set_color, color);
    }
    return light;
}

void ofs_light_set_direction(cc_light *light, cc_vec3 direction) {
    float across = sqrtf(direction.x * direction.x + direction.z * direction.z);
    SET_NODE(&light->node, ofs_node_set_rotation_3d, -((float)ofs_atan2(-direction.y, across) * DEGREES_PER_RADIAN),
             (float)ofs_atan2(-direction.x, -direction.z) * DEGREES_PER_RADIAN, 0);
}
