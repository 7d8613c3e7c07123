// 3D models, as far as a game's logic can see them: their tree of nodes, the boxes of their meshes and the durations
// of their animations. The calling thread's locale must be "C".
#ifndef OFS_HARNESS_MODEL_H
#define OFS_HARNESS_MODEL_H

#include "support/input.h"
#include "support/name_set.h"

enum {
    MAX_MODEL_DEPTH = 200,
    MAX_MODEL_NODES = 65536,
};

typedef struct box_3d {
    float min[3], max[3];
} box_3d;

// The box that has no point yet.
#define EMPTY_BOX ((box_3d){{99999, 99999, 99999}, {-99999, -99999, -99999}})

static inline void box_include(box_3d *box, const float point[3]) {
    for (int i = 0; i < 3; i++) {
        box->min[i] = point[i] < box->min[i] ? point[i] : box->min[i];
        box->max[i] = point[i] > box->max[i] ? point[i] : box->max[i];
    }
}

typedef struct model_part {
    box_3d box;
    bool is_skinned;
} model_part;

// The nodes are listed depth first, each before its children.
typedef struct model_node {
    const char *name;
    float transform[16]; // By columns.
    size_t first_part, part_count;
    size_t child_count;
    size_t end;       // The place after its last descendant.
    bool is_skeleton; // It, or one of its descendants, is a bone.
} model_node;

typedef struct model_animation {
    const char *name;
    float duration;
} model_animation;

typedef struct model {
    VECTOR_OF(model_node) nodes;
    VECTOR_OF(model_part) parts;
    VECTOR_OF(model_animation) animations;
    shared_names names;
} model;

// The extension of `name` tells the format: .c3b, .c3t or .obj. Free the model even if this fails.
bool ofs_model_parse(model *model, span file, const char *name, fault *fault);
void ofs_model_free(model *model);

// For the readers of the three formats.
typedef struct model_reader {
    model *model;
    const char *name;
    fault *fault;
    int version; // The 7 of 0.7.
    shared_names mesh_names;
    VECTOR_OF(box_3d) mesh_boxes; // By the number of the name.
} model_reader;

bool ofs_read_c3b(model_reader *r, span file);
bool ofs_read_c3t(model_reader *r, span file);
bool ofs_read_obj(model_reader *r, span file);

// These return false after a fault.
bool ofs_model_refuse(const model_reader *r, const char *cause);
bool ofs_model_add_mesh(model_reader *r, const char *name, box_3d box);
bool ofs_model_add_animation(const model_reader *r, const char *name, float duration);
// Add a node, then its parts, then its children, and then end it. `transform` may be NULL.
bool ofs_model_add_node(const model_reader *r, const char *name, const float *transform, int depth);
bool ofs_model_add_part(const model_reader *r, const char *mesh, bool is_skinned);
void ofs_model_end_node(const model_reader *r, size_t place, bool is_only_root);
// The one node of a file from before there were nodes.
bool ofs_model_add_plain_node(const model_reader *r);

#endif
