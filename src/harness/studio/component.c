#include "studio/component.h"

#include "game/ui/layout_component.h"

#include <stdlib.h>

static void destroy_component(cc_ref *object) {
    free(((cc_component *)object)->name);
}

static void destroy_extension_data(cc_ref *object) {
    free(((cc_extension_data *)object)->custom_property);
}

static void destroy_audio(cc_ref *object) {
    free(((cc_audio_component *)object)->file);
}

const cc_class ofs_component_class = {"cc.Component", &ofs_ref_class, .destroy = destroy_component};
const cc_class ofs_extension_data_class = {"ccs.ComExtensionData", &ofs_component_class,
                                           .destroy = destroy_extension_data};
const cc_class ofs_audio_component_class = {"ccs.ComAudio", &ofs_component_class, .destroy = destroy_audio};

void *ofs_component_create(game *game, const cc_class *kind) {
    size_t size = kind == &ofs_extension_data_class ? sizeof(cc_extension_data) : sizeof(cc_audio_component);
    cc_component *component = ofs_ref_create(game, kind, size);
    if (component) {
        component->enabled = true;
    }
    return component;
}

const char *ofs_component_name(const cc_component *component) {
    if (component->name) {
        return component->name;
    }
    if (component->ref.kind == &ofs_extension_data_class) {
        return "ComExtensionData";
    }
    return component->ref.kind == &ofs_audio_component_class ? "CCComAudio" : "";
}

// Both are NULL for an attachment that is no component.
static const char *name_of(cc_ref *object) {
    if (ofs_is_a(object, &ofs_layout_component_class)) {
        return "__ui_layout";
    }
    return ofs_is_a(object, &ofs_component_class) ? ofs_component_name((cc_component *)object) : NULL;
}

static ofs_node *owner_of(cc_ref *object) {
    if (ofs_is_a(object, &ofs_layout_component_class)) {
        return &((cc_layout_component *)object)->owner;
    }
    return ofs_is_a(object, &ofs_component_class) ? &((cc_component *)object)->owner : NULL;
}

cc_ref *ofs_find_component(const cc_node *node, const char *name) {
    for (size_t i = 0; i < node->attachments.count; i++) {
        const char *own = name_of(node->attachments.items[i]);
        if (own && strcmp(own, name) == 0) {
            return node->attachments.items[i];
        }
    }
    return NULL;
}

bool ofs_add_component(cc_node *node, cc_ref *component) {
    const char *class_name = component->kind->name;
    ofs_node *owner = owner_of(component);
    if (!owner) {
        ofs_game_crash(node->ref.game, "a %s is not a component", class_name);
        return false;
    }
    if (ofs_find_component(node, name_of(component))) {
        ofs_game_warn(node->ref.game, "the node has a component called " QUOTED " already", name_of(component));
        return false;
    }
    *owner = node->handle;
    ofs_cc_node_attach(node, component);
    return true;
}

bool ofs_remove_component(cc_node *node, cc_ref *component) {
    ofs_node *owner = component ? owner_of(component) : NULL;
    if (!owner || owner->id != node->handle.id) {
        return false;
    }
    *owner = (ofs_node){0};
    ofs_cc_node_detach(node, component);
    return true;
}

void ofs_remove_all_components(cc_node *node) {
    for (size_t i = node->attachments.count; i > 0; i--) {
        ofs_remove_component(node, node->attachments.items[i - 1]);
    }
}
