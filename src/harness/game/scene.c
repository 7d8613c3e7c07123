#include "game/scene.h"

#include "game/camera.h"

#include <offstage/director.h>

static void destroy_scene(cc_ref *object) {
    cc_scene *scene = (cc_scene *)object;
    for (size_t i = 0; i < scene->cameras.count; i++) {
        scene->cameras.items[i]->scene = NULL;
    }
    VECTOR_FREE(scene->cameras);
    ofs_ref_hold(&scene->default_camera, NULL);
}

static void remove_all_but_camera(cc_node *node, bool cleanup) {
    cc_camera *camera = ((cc_scene *)node)->default_camera;
    ofs_cc_node_erase_all_children(node, cleanup);
    if (camera && !camera->node.parent) {
        ofs_cc_node_insert_child(node, &camera->node);
    }
}

const cc_class ofs_scene_class = {
    .name = "cc.Scene",
    .base = &ofs_node_class,
    .destroy = destroy_scene,
    .remove_all_children = remove_all_but_camera,
};

void *ofs_cc_scene_create(game *game, const cc_class *kind, size_t size) {
    cc_scene *scene = ofs_cc_node_wrap(game, kind, size, ofs_scene_create(game->world));
    cc_camera *camera = scene ? ofs_camera_create(game) : NULL;
    if (!camera) {
        return NULL;
    }
    SET_NODE(&scene->node, ofs_node_set_ignore_anchor, true);
    ofs_ref_hold(&scene->default_camera, camera);
    ofs_cc_node_insert_child(&scene->node, &camera->node);
    return scene;
}

cc_scene *ofs_cc_node_scene(const cc_node *node) {
    cc_node *root = node->parent;
    while (root && root->parent) {
        root = root->parent;
    }
    return cast_to(root, &ofs_scene_class);
}

shown_scenes ofs_shown_scenes(game *game) {
    ofs_director_state state = {0};
    ofs_director_read(game->world, &state, sizeof state);
    return (shown_scenes){ofs_cc_node_of(game, state.in_transition ? state.incoming : state.scene),
                          ofs_cc_node_of(game, state.outgoing)};
}
