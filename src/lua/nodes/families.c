#include "nodes.h"

const class_binding *const ofs_lua_node_families[] = {
    ofs_lua_textures,
    ofs_lua_sprite_frames,
    ofs_lua_animations,
    ofs_lua_sprites,
    ofs_lua_labels,
    ofs_lua_old_labels,
    ofs_lua_color_layers,
    ofs_lua_containers,
    ofs_lua_draw_nodes,
    ofs_lua_particles,
    ofs_lua_tile_maps,
    ofs_lua_sprites_3d,
    ofs_lua_cameras,
    ofs_lua_shaders,
    ofs_lua_geometry,
    ofs_lua_opengl,
    NULL,
};
