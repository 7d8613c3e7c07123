// The engine's Component, and the two kinds that a Studio file gives its nodes. A component is a node's attachment.
#ifndef OFS_HARNESS_STUDIO_COMPONENT_H
#define OFS_HARNESS_STUDIO_COMPONENT_H

#include "game/node.h"

typedef struct cc_component {
    cc_ref ref;
    char *name; // NULL for the usual name of its class.
    ofs_node owner;
    bool enabled;
} cc_component;

// ComExtensionData: what a timeline finds a node by.
typedef struct cc_extension_data {
    cc_component component;
    int action_tag;
    char *custom_property;
    const struct studio_file *file; // Where the node is from, or NULL.
} cc_extension_data;

typedef struct cc_audio_component {
    cc_component component;
    char *file;
    bool loops;
} cc_audio_component;

extern const cc_class ofs_component_class, ofs_extension_data_class, ofs_audio_component_class;

// For any of those classes. NULL if the game has halted.
void *ofs_component_create(game *game, const cc_class *kind);

const char *ofs_component_name(const cc_component *component);

// These also take a LayoutComponent, which is not a cc_component. Adding fails if the node has one of that name.
bool ofs_add_component(cc_node *node, cc_ref *component);
cc_ref *ofs_find_component(const cc_node *node, const char *name);
bool ofs_remove_component(cc_node *node, cc_ref *component);
void ofs_remove_all_components(cc_node *node);

#endif
