// Texture2D, TextureCache and Image.
#include "nodes.h"

#include "game/nodes/loading.h"

DEFINE_GETTER(get_content_size, ofs_cc_texture_size, return_size)

static int create_texture(method_call *call) {
    return return_object(call, ofs_cc_texture_create(call->game, 0, 0));
}

static int get_size_in_pixels(method_call *call) {
    const cc_texture *texture = call->self;
    return return_size(call, (cc_size){(float)texture->width, (float)texture->height});
}

static const char *path_of(const cc_texture *texture) {
    return texture && texture->file ? texture->file->path : "";
}

DEFINE_GETTER(get_path, path_of, return_text)

// OpenGL's number for it, which games use to tell textures apart.
static int get_name(method_call *call) {
    return return_number(call, (double)((cc_ref *)call->self)->serial);
}

static int generate_mipmap(method_call *call) {
    ((cc_texture *)call->self)->has_mipmaps = true;
    return RETURN_SELF;
}

static int set_default_format(method_call *call) {
    cc_texture_cache *cache = ofs_cc_texture_cache(call->game);
    if (cache) {
        cache->default_pixel_format = arg_int(call, 1);
    }
    return RETURN_SELF;
}

static int get_default_format(method_call *call) {
    const cc_texture_cache *cache = ofs_cc_texture_cache(call->game);
    return return_number(call, cache ? cache->default_pixel_format : 0);
}

// An Image is a texture that is in no cache.
static const cc_class image_class = {.name = "cc.Image", .base = &ofs_ref_class};

static int init_with_image(method_call *call) {
    const cc_texture *image = arg_optional_object(call, 1, &image_class);
    return return_flag(call, image && image->file && ofs_cc_texture_read(call->self, image->file));
}

static const method texture_methods[] = {
    STATIC("new", "", create_texture),
    METHOD("initWithImage", "o[n", init_with_image),
    METHOD("getContentSize", "", get_content_size),
    METHOD("getContentSizeInPixels", "", get_size_in_pixels),
    FIELD_GETTER("getPixelsWide", cc_texture, width),
    FIELD_GETTER("getPixelsHigh", cc_texture, height),
    METHOD("getPath", "", get_path),
    METHOD("getName", "", get_name),
    SEEN_GETTER("hasPremultipliedAlpha", cc_texture, is_premultiplied),
    SEEN_GETTER("getPixelFormat", cc_texture, pixel_format),
    SEEN_GETTER("hasMipmaps", cc_texture, has_mipmaps),
    SEEN("generateMipmap", "", generate_mipmap),
    SEEN_PROPERTY("setMaxS", "getMaxS", "n", cc_texture, max_s),
    SEEN_PROPERTY("setMaxT", "getMaxT", "n", cc_texture, max_t),
    SEEN_STATIC("setDefaultAlphaPixelFormat", "n", set_default_format),
    SEEN_STATIC("getDefaultAlphaPixelFormat", "", get_default_format),
    REMEMBERED("setAlphaTexture", "getAlphaTexture", "o", "nil"),
    REMEMBERED("setGLProgram", "getGLProgram", "o", "nil"),
    IGNORED("setAliasTexParameters setAntiAliasTexParameters setTexParameters releaseGLTexture drawAtPoint drawInRect"),
    UNSUPPORTED("initWithString getStringForFormat getBitsPerPixelForFormat getAlphaTextureName getDescription"),
    END_OF_METHODS,
};

static int create_image(method_call *call) {
    return return_object(call, ofs_ref_create(call->game, &image_class, sizeof(cc_texture)));
}

static int read_image(method_call *call) {
    const game_file *file = ofs_need_file(call->game, arg_text(call, 1));
    return return_flag(call, file && ofs_cc_texture_read(call->self, file));
}

static int set_pvr_premultiplied(method_call *call) {
    cc_texture_cache *cache = ofs_cc_texture_cache(call->game);
    if (cache) {
        cache->premultiplies_pvr = arg_flag(call, 1);
    }
    return RETURN_SELF;
}

static const method image_methods[] = {
    STATIC("new", "", create_image),
    METHOD("initWithImageFile", "s", read_image),
    FIELD_GETTER("getWidth", cc_texture, width),
    FIELD_GETTER("getHeight", cc_texture, height),
    METHOD("getFilePath", "", get_path),
    SEEN_GETTER("hasPremultipliedAlpha", cc_texture, is_premultiplied),
    SEEN_STATIC("setPVRImagesHavePremultipliedAlpha", "b", set_pvr_premultiplied),
    IGNORED_STATIC("setPNGPremultipliedAlphaEnabled"),
    ROW("saveToFile", "s[b", ofs_lua_constant, OFS_LUA_SEEN, FORM_METHOD, 0, "true"),
    UNSUPPORTED("hasAlpha isCompressed getBitPerPixel getFileType getNumberOfMipmaps getRenderFormat"),
    END_OF_METHODS,
};

static int add_image(method_call *call) {
    if (call->overload == 0) {
        return return_object(call, ofs_add_image(call->game, arg_text(call, 1)));
    }
    const cc_texture *image = arg_object(call, 1, &image_class);
    object_table *textures = &((cc_texture_cache *)call->self)->textures;
    cc_texture *texture = ofs_table_get(textures, arg_text(call, 2));
    if (!texture && image->file && (texture = ofs_cc_texture_create(call->game, 0, 0))) {
        ofs_cc_texture_read(texture, image->file);
        ofs_table_set(call->game, textures, arg_text(call, 2), texture);
    }
    return return_object(call, texture);
}

static int add_image_async(method_call *call) {
    ofs_add_image_async(call->game, arg_text(call, 1), arg_handler(call, 2));
    return 0;
}

static int unbind_image_async(method_call *call) {
    ofs_unbind_image_async(call->game, call->count ? arg_text(call, 1) : NULL);
    return RETURN_SELF;
}

static int get_texture(method_call *call) {
    return return_object(call, ofs_cached_texture(call->game, arg_text(call, 1)));
}

static int get_file_path(method_call *call) {
    return return_text(call, path_of(arg_texture(call, 1)));
}

static int remove_for_key(method_call *call) {
    ofs_remove_cached_texture(call->game, arg_text(call, 1));
    return RETURN_SELF;
}

static bool is_same(const void *object, const void *context) {
    return object == context;
}

static int remove_texture(method_call *call) {
    ofs_table_remove_if(&((cc_texture_cache *)call->self)->textures, is_same, arg_texture(call, 1));
    return RETURN_SELF;
}

static int remove_textures(method_call *call) {
    ofs_table_remove_if(&((cc_texture_cache *)call->self)->textures, call->method->number ? ofs_is_unused : NULL, NULL);
    return RETURN_SELF;
}

static int reload_texture(method_call *call) {
    cc_texture *texture = ofs_add_image(call->game, arg_text(call, 1));
    return return_flag(call, texture && ofs_cc_texture_read(texture, texture->file));
}

static int rename_texture(method_call *call) {
    cc_texture *texture = ofs_cached_texture(call->game, arg_text(call, 1));
    const game_file *file = texture ? ofs_need_file(call->game, arg_text(call, 2)) : NULL;
    if (file && ofs_cc_texture_read(texture, file)) {
        ofs_ref_autorelease(ofs_ref_retain(texture));
        ofs_remove_cached_texture(call->game, arg_text(call, 1));
        ofs_table_set(call->game, &((cc_texture_cache *)call->self)->textures, file->path, texture);
    }
    return RETURN_SELF;
}

static int describe_textures(method_call *call) {
    const object_table *textures = &((cc_texture_cache *)call->self)->textures;
    luaL_Buffer lines;
    luaL_buffinit(call->state, &lines);
    for (size_t i = 0; i < textures->objects.count; i++) {
        const cc_texture *texture = textures->objects.items[i];
        if (texture) {
            lua_pushfstring(call->state, "\"%s\" rc=%d %d x %d\n", textures->names.set.names.items[i],
                            (int)texture->ref.count, texture->width, texture->height);
            luaL_addvalue(&lines);
        }
    }
    luaL_pushresult(&lines);
    return 1;
}

static const method cache_methods[] = {
    METHOD("addImage", "s|os", add_image),
    METHOD("addImageAsync", "sf", add_image_async),
    METHOD("unbindImageAsync", "s", unbind_image_async),
    METHOD("unbindAllImageAsync", "", unbind_image_async),
    METHOD("getTextureForKey", "s", get_texture),
    METHOD("getTextureFilePath", "o", get_file_path),
    METHOD("removeTextureForKey", "s", remove_for_key),
    METHOD("removeTexture", "o", remove_texture),
    METHOD_WITH("removeAllTextures", "", remove_textures, false, NULL),
    METHOD_WITH("removeUnusedTextures", "", remove_textures, true, NULL),
    METHOD("reloadTexture", "s", reload_texture),
    METHOD("renameTextureWithKey", "ss", rename_texture),
    SEEN("getCachedTextureInfo getDescription", "", describe_textures),
    REMEMBERED_STATIC("setETC1AlphaFileSuffix", "getETC1AlphaFileSuffix", "s", "'@alpha'"),
    UNSUPPORTED("new waitForQuit"),
    END_OF_METHODS,
};

const class_binding ofs_lua_textures[] = {
    {&ofs_texture_class, texture_methods},
    {&image_class, image_methods},
    {&ofs_texture_cache_class, cache_methods},
    END_OF_CLASSES,
};
