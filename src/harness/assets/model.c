#include "assets/model.h"

#include <stdlib.h>
#include <strings.h>

static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};

bool ofs_model_refuse(const model_reader *r, const char *cause) {
    return ofs_fault(r->fault, OFS_ERROR_FORMAT, "%.1200s: %s", r->name, cause);
}

bool ofs_model_add_mesh(model_reader *r, const char *name, box_3d box) {
    size_t number = ofs_share_name(&r->mesh_names, name, r->fault);
    return number != NOT_FOUND &&
           (number < r->mesh_boxes.count || VECTOR_ADD(r->mesh_boxes, box) || ofs_fault_of_memory(r->fault));
}

bool ofs_model_add_animation(const model_reader *r, const char *name, float duration) {
    if (!isfinite(duration)) {
        return ofs_model_refuse(r, "the length of an animation is not a number");
    }
    const model_animation animation = {ofs_lasting_name(&r->model->names, name, r->fault), duration};
    return (animation.name && VECTOR_ADD(r->model->animations, animation)) || ofs_fault_of_memory(r->fault);
}

bool ofs_model_add_node(const model_reader *r, const char *name, const float *transform, int depth) {
    if (depth == MAX_MODEL_DEPTH || r->model->nodes.count == MAX_MODEL_NODES) {
        return ofs_fault(r->fault, OFS_ERROR_LIMIT, "%.1200s: a model can have at most %d nodes, in %d levels", r->name,
                         MAX_MODEL_NODES, MAX_MODEL_DEPTH);
    }
    model_node node = {.name = ofs_lasting_name(&r->model->names, name, r->fault), .first_part = r->model->parts.count};
    memcpy(node.transform, transform ? transform : identity, sizeof node.transform);
    return (node.name && VECTOR_ADD(r->model->nodes, node)) || ofs_fault_of_memory(r->fault);
}

bool ofs_model_add_part(const model_reader *r, const char *mesh, bool is_skinned) {
    size_t number = ofs_name_set_find(&r->mesh_names.set, mesh);
    const model_part part = {number == NOT_FOUND ? EMPTY_BOX : r->mesh_boxes.items[number], is_skinned};
    r->model->nodes.items[r->model->nodes.count - 1].part_count++;
    return VECTOR_ADD(r->model->parts, part) || ofs_fault_of_memory(r->fault);
}

void ofs_model_end_node(const model_reader *r, size_t place, bool is_only_root) {
    model_node *nodes = r->model->nodes.items;
    model_node *node = &nodes[place];
    node->end = r->model->nodes.count;
    for (size_t child = place + 1; child < node->end; child = nodes[child].end) {
        node->child_count++;
        node->is_skeleton |= nodes[child].is_skeleton;
    }
    bool is_skinned = false;
    for (size_t i = 0; i < node->part_count; i++) {
        is_skinned |= r->model->parts.items[node->first_part + i].is_skinned;
    }
    // Older converters had already applied these transforms to the vertices.
    if (r->version <= 6 && (is_skinned || is_only_root)) {
        memcpy(node->transform, identity, sizeof identity);
    }
}

bool ofs_model_add_plain_node(const model_reader *r) {
    if (!ofs_model_add_node(r, "", NULL, 0) || !ofs_model_add_part(r, "", false)) {
        return false;
    }
    ofs_model_end_node(r, 0, true);
    return true;
}

bool ofs_model_parse(model *model, span file, const char *name, fault *fault) {
    *model = (struct model){0};
    model_reader r = {.model = model, .name = name, .fault = fault};
    const char *dot = strrchr(name, '.');
    const char *extension = dot ? dot : "";
    bool good = false;
    if (strcasecmp(extension, ".c3b") == 0) {
        good = ofs_read_c3b(&r, file);
    } else if (strcasecmp(extension, ".c3t") == 0) {
        good = ofs_read_c3t(&r, without_bom(file));
    } else if (strcasecmp(extension, ".obj") == 0) {
        good = ofs_read_obj(&r, without_bom(file));
    } else {
        ofs_model_refuse(&r, "the name of a model must end with .c3b, .c3t or .obj");
    }
    ofs_shared_names_free(&r.mesh_names);
    free(r.mesh_boxes.items);
    return good;
}

void ofs_model_free(model *model) {
    free(model->nodes.items);
    free(model->parts.items);
    free(model->animations.items);
    ofs_shared_names_free(&model->names);
}
