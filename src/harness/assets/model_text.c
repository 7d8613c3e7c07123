// Models in text: fbx-conv's .c3t, which is JSON, and Wavefront's .obj.
#include "assets/model.h"

#include "assets/bytes.h"
#include "json/document.h"

#include <stdlib.h>

typedef VECTOR_OF(float) float_list;

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const char *text_of(const cJSON *object, const char *key) {
    const char *value = cJSON_GetStringValue(member(object, key));
    return value ? value : "";
}

static float float_of(const cJSON *item) {
    return cJSON_IsNumber(item) && fabs(item->valuedouble) < 1e38 ? (float)item->valuedouble : 0;
}

static const cJSON *first_of(const cJSON *object, const char *key) {
    const cJSON *list = member(object, key);
    return list ? list->child : NULL;
}

static void include_vertex(box_3d *box, const float_list *vertices, double offset) {
    if (vertices->items && offset >= 0 && offset + 3 <= (double)vertices->count) {
        box_include(box, vertices->items + (size_t)offset);
    }
}

static bool read_mesh(model_reader *r, const cJSON *mesh) {
    double stride = 0;
    for (const cJSON *attribute = first_of(mesh, "attributes"); attribute; attribute = attribute->next) {
        stride += float_of(member(attribute, "size"));
    }
    float_list vertices = {0};
    bool good = true;
    for (const cJSON *number = first_of(mesh, "vertices"); number && good; number = number->next) {
        good = VECTOR_ADD(vertices, float_of(number)) || ofs_fault_of_memory(r->fault);
    }
    for (const cJSON *part = first_of(mesh, "parts"); part && good; part = part->next) {
        box_3d box = EMPTY_BOX;
        for (const cJSON *index = first_of(part, "indices"); index; index = index->next) {
            include_vertex(&box, &vertices, float_of(index) * stride);
        }
        good = ofs_model_add_mesh(r, text_of(part, "id"), box);
    }
    free(vertices.items);
    return good;
}

static bool read_node(const model_reader *r, const cJSON *node, int depth, bool is_only_root) {
    size_t place = r->model->nodes.count;
    float transform[16];
    size_t count = 0;
    for (const cJSON *number = first_of(node, "transform"); number && count < 16; number = number->next) {
        transform[count++] = float_of(number);
    }
    bool good = ofs_model_add_node(r, text_of(node, "id"), count == 16 ? transform : NULL, depth);
    for (const cJSON *part = first_of(node, "parts"); part && good; part = part->next) {
        good = ofs_model_add_part(r, text_of(part, "meshpartid"), first_of(part, "bones") != NULL);
    }
    for (const cJSON *child = first_of(node, "children"); child && good; child = child->next) {
        good = read_node(r, child, depth + 1, is_only_root);
    }
    if (good) {
        r->model->nodes.items[place].is_skeleton = depth == 0 && cJSON_IsTrue(member(node, "skeleton"));
        ofs_model_end_node(r, place, is_only_root);
    }
    return good;
}

bool ofs_read_c3t(model_reader *r, span file) {
    document json = {.name = r->name, .fault = r->fault};
    bool good = ofs_json_parse(&json, file) &&
                (member(json.root, "version") || ofs_model_refuse(r, "this is not a .c3t model"));
    cJSON *root = json.root;
    const char *version = text_of(root, "version");
    // The oldest files have "1.2", or a list.
    r->version = version[0] == '0' && version[1] == '.' ? (int)(strtoul(version + 2, NULL, 10) % 100) : 1;
    for (const cJSON *mesh = first_of(root, "meshes"); mesh && good; mesh = mesh->next) {
        good = read_mesh(r, mesh);
    }
    const cJSON *first = r->version > 2 ? first_of(root, "nodes") : NULL;
    for (const cJSON *node = first; node && good; node = node->next) {
        good = read_node(r, node, 0, !first->next);
    }
    good = good && (r->version > 2 || ofs_model_add_plain_node(r));
    for (const cJSON *clip = first_of(root, r->version > 2 ? "animations" : "animation"); clip && good;
         clip = clip->next) {
        good = ofs_model_add_animation(r, text_of(clip, "id"), float_of(member(clip, "length")));
    }
    cJSON_Delete(root);
    return good;
}

// Each group, object or run of one material that has faces is a node.
typedef struct obj_reader {
    model_reader *r;
    float_list vertices;
    const char *name;
    box_3d box;
    bool has_faces;
} obj_reader;

static bool end_shape(obj_reader *obj) {
    model *model = obj->r->model;
    if (!obj->has_faces) {
        return true;
    }
    if (!ofs_model_add_node(obj->r, obj->name, NULL, 0) || !ofs_model_add_part(obj->r, "", false)) {
        return false;
    }
    model->parts.items[model->parts.count - 1].box = obj->box;
    ofs_model_end_node(obj->r, model->nodes.count - 1, false);
    obj->box = EMPTY_BOX;
    obj->has_faces = false;
    return true;
}

static bool read_obj_line(obj_reader *obj, char *line) {
    char *rest = line + strcspn(line, " \t");
    size_t word_size = (size_t)(rest - line);
    rest += strspn(rest, " \t");
    line[word_size] = '\0';
    bool good = true;
    if (strcmp(line, "v") == 0) {
        for (int i = 0; i < 3 && good; i++) {
            good = VECTOR_ADD(obj->vertices, strtof(rest, &rest)) || ofs_fault_of_memory(obj->r->fault);
        }
    } else if (strcmp(line, "f") == 0) {
        obj->has_faces = true;
        for (; *rest; rest += strspn(rest, " \t")) {
            double number = (double)strtol(rest, NULL, 10); // From 1, or back from the end.
            include_vertex(&obj->box, &obj->vertices, 3 * number + (number < 0 ? (double)obj->vertices.count : -3));
            rest += strcspn(rest, " \t");
        }
    } else if (strcmp(line, "g") == 0 || strcmp(line, "o") == 0) {
        good = end_shape(obj);
        rest[strcspn(rest, " \t")] = '\0';
        obj->name = rest;
    } else if (strcmp(line, "usemtl") == 0) {
        good = end_shape(obj);
    }
    return good;
}

bool ofs_read_obj(model_reader *r, span file) {
    obj_reader obj = {.r = r, .name = "", .box = EMPTY_BOX};
    char *copy = strndup(file.size ? file.bytes : "", file.size);
    if (!copy) {
        return ofs_fault_of_memory(r->fault);
    }
    bool good = true;
    for (char *rest = copy; good && *rest;) {
        good = read_obj_line(&obj, cut_line(&rest));
    }
    good = good && end_shape(&obj);
    free(obj.vertices.items);
    free(copy);
    return good;
}
