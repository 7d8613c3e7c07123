// cc.Component, the components of Studio files, and a node's methods for them.
#include "binding.h"
#include "studio/component.h"

static int create(method_call *call) {
    return return_object(call, ofs_component_create(call->game, call->kind));
}

static int get_name(method_call *call) {
    return return_text(call, ofs_component_name(call->self));
}

static int get_owner(method_call *call) {
    return return_object(call, ofs_cc_node_of(call->game, ((cc_component *)call->self)->owner));
}

static int add_component(method_call *call) {
    return return_flag(call, ofs_add_component(call->self, arg_object(call, 1, &ofs_ref_class)));
}

static int get_component(method_call *call) {
    return return_object(call, ofs_find_component(call->self, arg_text(call, 1)));
}

static int remove_component(method_call *call) {
    bool is_name = arg_type(call, 1) != LUA_TUSERDATA;
    cc_ref *component =
        is_name ? ofs_find_component(call->self, arg_text(call, 1)) : arg_object(call, 1, &ofs_ref_class);
    return return_flag(call, ofs_remove_component(call->self, component));
}

DEFINE_CALL(remove_all_components, ofs_remove_all_components)

static const method node_methods[] = {
    METHOD("addComponent", "o", add_component),
    METHOD("getComponent", "s", get_component),
    METHOD("removeComponent", "o|s", remove_component),
    METHOD("removeAllComponents", "", remove_all_components),
    END_OF_METHODS,
};

static const method component_methods[] = {
    STATIC("create", "", create),
    METHOD("getName", "", get_name),
    FIELD_SETTER("setName", "s", cc_component, name),
    METHOD("getOwner", "", get_owner),
    FIELD_GETTER("isEnabled", cc_component, enabled),
    FIELD_SETTER("setEnabled", "b", cc_component, enabled),
    CONSTANT("init", "true"),
    IGNORED("onAdd onRemove update"),
    UNSUPPORTED("setOwner"),
    END_OF_METHODS,
};

static const method extension_data_methods[] = {
    STATIC("create createInstance new", "", create),
    FIELD_GETTER("getActionTag", cc_extension_data, action_tag),
    FIELD_SETTER("setActionTag", "n", cc_extension_data, action_tag),
    FIELD_GETTER("getCustomProperty", cc_extension_data, custom_property),
    FIELD_SETTER("setCustomProperty", "s", cc_extension_data, custom_property),
    END_OF_METHODS,
};

static const method audio_methods[] = {
    STATIC("create createInstance", "", create),
    FIELD_GETTER("getFile", cc_audio_component, file),
    FIELD_SETTER("setFile", "s", cc_audio_component, file),
    FIELD_GETTER("isLoop", cc_audio_component, loops),
    FIELD_SETTER("setLoop", "b", cc_audio_component, loops),
    REMEMBERED("setEffectsVolume", "getEffectsVolume", "n", "1"),
    REMEMBERED("setBackgroundMusicVolume", "getBackgroundMusicVolume", "n", "1"),
    IGNORED("start stop endToLua playEffect preloadEffect unloadEffect pauseEffect resumeEffect stopEffect "
            "pauseAllEffects resumeAllEffects stopAllEffects playBackgroundMusic preloadBackgroundMusic "
            "pauseBackgroundMusic resumeBackgroundMusic rewindBackgroundMusic stopBackgroundMusic"),
    UNSUPPORTED("isBackgroundMusicPlaying willPlayBackgroundMusic"),
    END_OF_METHODS,
};

const class_binding ofs_lua_components[] = {
    {&ofs_node_class, node_methods},
    {&ofs_component_class, component_methods},
    {&ofs_extension_data_class, extension_data_methods},
    {&ofs_audio_component_class, audio_methods},
    END_OF_CLASSES,
};
