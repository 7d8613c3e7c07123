#include "assets/plist.h"
#include "support/file_kind.h"

#include <offstage/atlas.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const kind_names[] = {
    [PLIST_DICT] = "dict",       [PLIST_ARRAY] = "array", [PLIST_STRING] = "string",
    [PLIST_INTEGER] = "integer", [PLIST_REAL] = "real",   [PLIST_TRUE] = "true",
    [PLIST_FALSE] = "false",     [PLIST_DATA] = "data",   [PLIST_DATE] = "date",
};

bool ofs_plist_fault(const plist_file *file, const plist_value *where, ofs_status status, const char *format, ...) {
    char cause[OFS_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return where ? ofs_fault(file->fault, status, "%.1200s:%lu:%lu: %s", file->place, where->line, where->column, cause)
                 : ofs_fault(file->fault, status, "%.1200s: %s", file->place, cause);
}

static bool refuse_element(const plist_file *file, const xml_element *element, ofs_status status, const char *cause) {
    const plist_value place = {.line = element->line, .column = element->column};
    return ofs_plist_fault(file, &place, status, "<%.200s> %s", element->name, cause);
}

static bool add_children(plist_file *file, plist_value *parent, const xml_element *first, int depth);

static bool add_value(plist_file *file, plist_value *parent, plist_value made, const xml_element *element, int depth) {
    bool is_container = made.kind == PLIST_DICT || made.kind == PLIST_ARRAY;
    if (!parent && file->root) {
        return refuse_element(file, element, OFS_ERROR_FORMAT, "is a second value at the top, where a plist has one");
    }
    if (depth == OFS_MAX_ATLAS_DEPTH) {
        return refuse_element(file, element, OFS_ERROR_LIMIT, "is nested too deeply");
    }
    if (!is_container && element->first_child) {
        return refuse_element(file, element->first_child, OFS_ERROR_FORMAT, "is where only text can be");
    }
    plist_value *value = malloc(sizeof *value);
    if (!value) {
        return ofs_fault_of_memory(file->fault);
    }
    plist_value **last = parent ? &parent->last_child : &file->root;
    *value = made;
    value->line = element->line;
    value->column = element->column;
    value->text = is_container ? NULL : xml_text(element);
    value->damaged = element->damage && !is_container ? element : made.damaged;
    value->parent = parent;
    value->previous = *last;
    if (parent) {
        *(*last ? &(*last)->next : &parent->first_child) = value;
    }
    *last = value;
    return add_children(file, value, element->first_child, depth + 1);
}

// As in the engines, a key with no value and an empty element of an unknown kind are passed over.
static bool add_children(plist_file *file, plist_value *parent, const xml_element *first, int depth) {
    bool needs_keys = parent && parent->kind == PLIST_DICT;
    const xml_element *key = NULL;
    bool good = true;
    for (const xml_element *element = first; element && good; element = element->next) {
        plist_kind kind = PLIST_DICT;
        while (kind <= PLIST_DATE && strcmp(kind_names[kind], element->name) != 0) {
            kind++;
        }
        if (strcmp(element->name, "key") == 0) {
            key = needs_keys ? element : NULL;
            good = !element->first_child ||
                   refuse_element(file, element->first_child, OFS_ERROR_FORMAT, "is where only text can be");
        } else if (kind > PLIST_DATE) {
            good = (parent && !element->first_child) ||
                   refuse_element(file, element, OFS_ERROR_FORMAT, "is not a plist value");
        } else if (needs_keys && !key) {
            good = refuse_element(file, element, OFS_ERROR_FORMAT, "needs a <key> before it");
        } else {
            plist_value made = {
                .kind = kind, .key = key ? xml_text(key) : NULL, .damaged = key && key->damage ? key : NULL};
            good = add_value(file, parent, made, element, depth);
            key = NULL;
        }
    }
    return good;
}

static bool parse(plist_file *file, span bytes) {
    if (bytes.size >= strlen("bplist") && memcmp(bytes.bytes, "bplist", strlen("bplist")) == 0) {
        return PLIST_REFUSE(file, NULL,
                            "this is a binary plist; convert it to XML with `plutil -convert xml1 FILE` (macOS) or "
                            "`plistutil -i FILE -o OUT` (libplist)");
    }
    span rest = without_bom(bytes);
    while (rest.size && *rest.bytes && strchr(" \t\r\n", *rest.bytes)) {
        rest = (span){rest.bytes + 1, rest.size - 1};
    }
    if (rest.size && *rest.bytes && *rest.bytes != '<' && (unsigned char)*bytes.bytes < 0xFE) {
        PLIST_REFUSE(file, NULL, "this is not an XML plist");
        ofs_blame_file_kind(file->fault, file->place, bytes, FILE_PLIST);
        return false;
    }
    file->xml = ofs_xml_parse_damaged(bytes, file->place, file->fault);
    return file->xml &&
           add_children(file, NULL, strcmp(file->xml->name, "plist") == 0 ? file->xml->first_child : file->xml, 0);
}

bool ofs_plist_parse(plist_file *file, span bytes, const char *name, fault *fault) {
    *file = (plist_file){.place = strdup(name), .fault = fault};
    return file->place ? parse(file, bytes) : ofs_fault_of_memory(fault);
}

bool ofs_plist_is_intact(const plist_file *file, const plist_value *value) {
    bool intact = !value || !value->damaged || ofs_xml_is_intact(value->damaged, file->place, file->fault);
    for (const plist_value *child = value ? value->last_child : NULL; child && intact; child = child->previous) {
        intact = ofs_plist_is_intact(file, child);
    }
    return intact;
}

bool ofs_plist_read(plist_file *file, const file_source *source, const char *path, fault *fault) {
    *file = (plist_file){.place = ofs_locate_asset(source, path), .fault = fault};
    if (!file->place) {
        return ofs_fault_of_memory(fault);
    }
    ofs_reading reading = ofs_read_asset(source, path, OFS_MAX_ATLAS_BYTES);
    bool good = reading.failure.status
                    ? ofs_plist_fault(file, NULL, reading.failure.status, "cannot read it: %s", reading.failure.cause)
                    : parse(file, (span){reading.bytes.items, reading.bytes.count});
    free(reading.bytes.items);
    return good;
}

const plist_value *ofs_plist_contents(const plist_file *file, const char *wanted, const char *key) {
    static const char *const kinds[][2] = {
        {"maxParticles", "a particle system"}, {"animations", "a file of animations"}, {"frames", "a sprite atlas"}};
    const plist_value *contents = ofs_plist_get(file->root, key);
    if (contents && contents->kind == PLIST_DICT) {
        return ofs_plist_is_intact(file, contents) ? contents : NULL;
    }
    for (size_t i = 0; i < LENGTH_OF(kinds) && !contents; i++) {
        if (ofs_plist_get(file->root, kinds[i][0])) {
            PLIST_REFUSE(file, NULL, "this is %s, not %s", kinds[i][1], wanted);
        }
    }
    PLIST_REFUSE(file, contents ? contents : file->root, "this is not %s: it has no <dict> of \"%s\"", wanted, key);
    return NULL;
}

static void free_values(plist_value *last) {
    while (last) {
        plist_value *previous = last->previous;
        free_values(last->last_child);
        free(last);
        last = previous;
    }
}

void ofs_plist_free(plist_file *file) {
    free_values(file->root);
    ofs_xml_free(file->xml);
    free(file->place);
    *file = (plist_file){0};
}

const plist_value *ofs_plist_get(const plist_value *dict, const char *key) {
    const plist_value *value = dict && dict->kind == PLIST_DICT ? dict->last_child : NULL;
    while (value && strcmp(value->key, key) != 0) {
        value = value->previous;
    }
    return value;
}
