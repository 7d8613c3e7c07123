// Reading a .csd, the XML that the editor saves. It gives what publishing it as a .csb would.
#include "assets/xml.h"
#include "platform/platform.h"
#include "studio/flatbuffer.h"
#include "studio/reading.h"

#include <stdlib.h>

enum {
    MAX_NAME_SIZE = 32, // Of an element or an attribute in fields.c.
};

static float float_of(const char *value, float absent) {
    double number = value ? strtod(value, NULL) : absent;
    return fabs(number) <= 0x1.fffffep127 ? (float)number : 0;
}

static int32_t whole_of(const char *value, int32_t absent) {
    return value ? (int32_t)(uint32_t)strtoll(value, NULL, 10) : absent;
}

static bool flag_of(const char *value, bool absent) {
    return value ? strcmp(value, "True") == 0 : absent;
}

static int32_t word_of(const char *value, const char *const *words) {
    for (int32_t i = 0; value && words[i]; i++) {
        if (strcmp(value, words[i]) == 0) {
            return i;
        }
    }
    return 0;
}

static const char *keep(studio_reader *reader, const char *value) {
    return value ? ofs_studio_keep_text(reader, value, strlen(value)) : "";
}

static size_t count_children(const xml_element *element) {
    size_t count = 0;
    for (const xml_element *child = element ? element->first_child : NULL; child; child = child->next) {
        count++;
    }
    return count;
}

static studio_resource read_resource(studio_reader *reader, const xml_element *element) {
    const char *type = ofs_xml_attribute(element, "Type");
    studio_resource resource = {keep(reader, ofs_xml_attribute(element, "Path")), "", false};
    if (type && strcmp(type, "Normal") != 0 && strcmp(type, "Default") != 0) {
        resource.is_frame = true;
        resource.plist = keep(reader, ofs_xml_attribute(element, "Plist"));
        ofs_studio_add_atlas(reader, resource.plist);
    }
    return resource;
}

static studio_color read_color(const xml_element *element, int32_t absent) {
    return (studio_color){
        (uint8_t)whole_of(ofs_xml_attribute(element, "A"), 255),
        (uint8_t)whole_of(ofs_xml_attribute(element, "R"), absent),
        (uint8_t)whole_of(ofs_xml_attribute(element, "G"), absent),
        (uint8_t)whole_of(ofs_xml_attribute(element, "B"), absent),
    };
}

// Copies the next part of a field's `xml` to `name`, and returns the rest; or NULL after the last.
static const char *take_name(const char *path, char name[MAX_NAME_SIZE]) {
    size_t size = strcspn(path, "/");
    memcpy(name, path, size);
    name[size] = '\0';
    return path[size] ? path + size + 1 : NULL;
}

// The attributes that hold the field. Those that are absent stay NULL.
static void find_values(const xml_element *element, const studio_field *field, const char *values[4]) {
    char name[MAX_NAME_SIZE];
    const char *rest = take_name(field->xml, name);
    if (!rest) {
        values[0] = ofs_xml_attribute(element, name);
    }
    const xml_element *holder = rest && *name ? ofs_xml_child(element, name) : element;
    for (size_t i = 0; rest; i++) {
        rest = take_name(rest, name);
        values[i] = ofs_xml_attribute(holder, name);
    }
}

static void read_field(studio_reader *reader, const xml_element *element, const studio_field *field, void *value) {
    const char *values[4] = {0};
    find_values(element, field, values);
    int32_t absent = (int32_t)field->csd_default[0];
    switch (field->type) {
    case STUDIO_FLAG:
        *(bool *)value = flag_of(values[0], absent != 0);
        break;
    case STUDIO_BYTE:
        *(uint8_t *)value = (uint8_t)whole_of(values[0], absent);
        break;
    case STUDIO_WHOLE:
        *(int32_t *)value = field->words ? word_of(values[0], field->words) : whole_of(values[0], absent);
        break;
    case STUDIO_STRING:
        *(const char **)value = keep(reader, values[0] ? values[0] : field->csd_text);
        break;
    case STUDIO_FLOAT:
        *(float *)value = float_of(values[0], field->csd_default[0]);
        break;
    case STUDIO_PAIR:
    case STUDIO_BLEND_FUNCTION:
        *(ofs_point *)value =
            (ofs_point){float_of(values[0], field->csd_default[0]), float_of(values[1], field->csd_default[1])};
        break;
    case STUDIO_RECT:
        *(ofs_rect *)value =
            (ofs_rect){float_of(values[0], 0), float_of(values[1], 0), float_of(values[2], 0), float_of(values[3], 0)};
        break;
    case STUDIO_RGBA:
    case STUDIO_RGB:
        *(studio_color *)value = read_color(ofs_xml_child(element, field->xml), absent);
        ((studio_color *)value)->a |= field->type == STUDIO_RGB ? 255 : 0;
        break;
    case STUDIO_RESOURCE:
        *(studio_resource *)value = read_resource(reader, ofs_xml_child(element, field->xml));
        break;
    }
}

static void read_fields(studio_reader *reader, const xml_element *element, const studio_field *fields,
                        studio_node *node) {
    for (const studio_field *field = fields; field && field->noun; field++) {
        read_field(reader, element, field, studio_field_in(node, field));
    }
}

static const char *class_of(studio_reader *reader, const xml_element *element) {
    const char *type = ofs_xml_attribute(element, "ctype");
    if (!type) {
        return "Node";
    }
    const char *ending = strstr(type, "ObjectData");
    return ofs_studio_keep_text(reader, type, ending ? (size_t)(ending - type) : strlen(type));
}

static void read_node(studio_reader *reader, const xml_element *element, studio_node *node, int depth) {
    const studio_class *row = ofs_studio_start_node(reader, node, class_of(reader, element), depth);
    if (!row) {
        return;
    }
    node->custom_class = keep(reader, ofs_xml_attribute(element, "CustomClassName"));
    node->layout.is_present = true;
    node->states_speed = ofs_xml_attribute(element, "InnerActionSpeed") != NULL;
    read_fields(reader, element, ofs_studio_common_fields, node);
    read_fields(reader, element, ofs_studio_layout_fields, node);
    read_fields(reader, element, row->fields, node);
    read_fields(reader, element, row->more_fields, node);
    const xml_element *children = ofs_xml_child(element, "Children");
    if (!children) {
        return;
    }
    node->children = ofs_studio_allocate(reader, count_children(children), sizeof *node->children);
    for (const xml_element *child = children->first_child; child && !reader->fault->status; child = child->next) {
        read_node(reader, child, &node->children[node->child_count++], depth + 1);
    }
}

static void read_tween(const xml_element *element, ofs_key *key) {
    const xml_element *easing = ofs_xml_child(element, "EasingData");
    const xml_element *points = easing ? easing->first_child : NULL;
    size_t count = 0;
    for (const xml_element *point = points ? points->first_child : NULL; point && count < STUDIO_CURVE_POINTS;
         point = point->next) {
        key->curve[2 * count] = float_of(ofs_xml_attribute(point, "X"), 0);
        key->curve[2 * count + 1] = float_of(ofs_xml_attribute(point, "Y"), 0);
        count++;
    }
    ofs_studio_set_tween(key, flag_of(ofs_xml_attribute(element, "Tween"), true),
                         whole_of(ofs_xml_attribute(easing, "Type"), STUDIO_CUSTOM_EASING), count);
}

static void read_key(studio_reader *reader, const xml_element *element, studio_track *track) {
    static const char *const modes[] = {"LoopAction", "NoLoopAction", "SingleFrame", NULL};
    ofs_key *key = &track->keys[track->key_count];
    key->frame = whole_of(ofs_xml_attribute(element, "FrameIndex"), 0);
    const char *value = ofs_xml_attribute(element, "Value");
    switch (track->property) {
    case STUDIO_INNER_ACTION:
        ofs_studio_set_inner_action(key, word_of(ofs_xml_attribute(element, "InnerActionType"), modes),
                                    keep(reader, ofs_xml_attribute(element, "CurrentAniamtionName")),
                                    whole_of(ofs_xml_attribute(element, "SingleFrameIndex"), 0));
        break;
    case STUDIO_ALPHA:
        key->value[0] = (uint8_t)whole_of(value, 0);
        break;
    case STUDIO_BLEND:
        key->value[0] = float_of(ofs_xml_attribute(element, "Src"), 1);
        key->value[1] = float_of(ofs_xml_attribute(element, "Dst"), 771);
        break;
    case STUDIO_COLOR: {
        studio_color color = read_color(ofs_xml_child(element, "Color"), 0);
        memcpy(key->value, (const float[]){color.r, color.g, color.b}, sizeof key->value);
        break;
    }
    case STUDIO_PICTURE:
        track->pictures[track->key_count] = read_resource(reader, ofs_xml_child(element, "TextureFile"));
        break;
    case STUDIO_EVENT:
        key->text = keep(reader, value);
        break;
    case STUDIO_VISIBLE:
        key->number = flag_of(value, true);
        break;
    case STUDIO_Z_ORDER:
        key->number = whole_of(value, 0);
        break;
    default:
        key->value[0] = float_of(ofs_xml_attribute(element, "X"), 0);
        key->value[1] = float_of(ofs_xml_attribute(element, "Y"), 0);
    }
    if (ofs_studio_properties[track->property].kind <= OFS_TRACK_VALUE) {
        read_tween(element, key);
    }
    track->key_count++;
}

static void read_tracks(studio_reader *reader, const xml_element *element, studio_animation *animation) {
    animation->duration = whole_of(ofs_xml_attribute(element, "Duration"), 0);
    animation->speed = float_of(ofs_xml_attribute(element, "Speed"), 0);
    animation->tracks = ofs_studio_allocate(reader, count_children(element), sizeof *animation->tracks);
    for (const xml_element *child = element->first_child; child && !reader->fault->status; child = child->next) {
        const char *property = ofs_xml_attribute(child, "Property");
        if (!property || !*property) {
            continue;
        }
        studio_track *track = &animation->tracks[animation->track_count++];
        track->action_tag = whole_of(ofs_xml_attribute(child, "ActionTag"), 0);
        bool has_keys = ofs_studio_start_track(reader, track, property, count_children(child));
        for (const xml_element *key = has_keys ? child->first_child : NULL; key; key = key->next) {
            read_key(reader, key, track);
        }
    }
}

static void read_clips(studio_reader *reader, const xml_element *element, studio_animation *animation) {
    animation->clips = ofs_studio_allocate(reader, count_children(element), sizeof *animation->clips);
    for (const xml_element *clip = element->first_child; clip && animation->clips; clip = clip->next) {
        animation->clips[animation->clip_count++] = (ofs_frame_range){
            keep(reader, ofs_xml_attribute(clip, "Name")),
            whole_of(ofs_xml_attribute(clip, "StartIndex"), 0),
            whole_of(ofs_xml_attribute(clip, "EndIndex"), 0),
        };
    }
}

static bool is_too_old(const char *version) {
    return version && (strncmp(version, "2.0.", 4) == 0 || strncmp(version, "1.", 2) == 0);
}

static void read_document(studio_reader *reader, const xml_element *root) {
    const char *version = ofs_xml_attribute(ofs_xml_child(root, "PropertyGroup"), "Version");
    const xml_element *content = ofs_xml_child(ofs_xml_child(root, "Content"), "Content");
    const xml_element *tree = ofs_xml_child(content, "ObjectData");
    if (is_too_old(version)) {
        ofs_fault(reader->fault, OFS_ERROR_FORMAT,
                  "%s: this is a file of Cocos Studio %.20s. Open and save it with Cocos Studio 2.1 or later",
                  reader->name, version);
    } else if (!tree) {
        ofs_fault(reader->fault, OFS_ERROR_FORMAT,
                  "%s: this is not a .csd of Cocos Studio: <%.60s> holds no <ObjectData>", reader->name, root->name);
    }
    for (const xml_element *part = tree ? content->first_child : NULL; part && !reader->fault->status;
         part = part->next) {
        if (part == tree) {
            read_node(reader, tree, &reader->file->root, 1);
        } else if (strcmp(part->name, "Animation") == 0 && !reader->file->animation.tracks) {
            read_tracks(reader, part, &reader->file->animation);
        } else if (strcmp(part->name, "AnimationList") == 0 && !reader->file->animation.clips) {
            read_clips(reader, part, &reader->file->animation);
        }
    }
}

void ofs_read_csd(studio_reader *reader, span bytes) {
    flatbuffer buffer = {.bytes = bytes};
    if (flat_is_present(ofs_flat_table(ofs_flat_root(&buffer), 3))) {
        ofs_fault(reader->fault, OFS_ERROR_FORMAT, "%s: this is a published file, so its name must end with .csb",
                  reader->name);
        return;
    }
    xml_element *root = ofs_xml_parse(bytes, reader->name, reader->fault);
    if (root) {
        saved_locale locale = ofs_enter_c_locale();
        read_document(reader, root);
        ofs_leave_c_locale(locale);
    }
    ofs_xml_free(root);
}
