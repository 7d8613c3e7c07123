// XML files as trees. It accepts the slips that cocos2d-x accepts, as far as libxml2 can recover from them, and reads
// nothing but the bytes that it is given.
#ifndef OFS_HARNESS_XML_H
#define OFS_HARNESS_XML_H

#include "support/input.h"

enum {
    MAX_XML_DEPTH = 250,
    MAX_XML_ELEMENTS = 4000000,
};

typedef struct xml_element {
    const char *name;
    const char *const *attributes; // Name, value, name, value and so on, then NULL.
    text characters;               // Use xml_text().
    size_t text_offset;            // How much of its parent's text comes before it.
    unsigned long line, column;
    const char *damage; // If the parser had to drop part of the text or of an attribute, the message for that.
    struct xml_element *parent, *first_child, *last_child, *next;
} xml_element;

// Returns the root, or NULL with a fault that starts with `name`. Whoever reads the text or the attributes of an
// element must first ask ofs_xml_is_intact().
xml_element *ofs_xml_parse_damaged(span bytes, const char *name, fault *fault);
bool ofs_xml_is_intact(const xml_element *element, const char *name, fault *fault);

// The same, but it refuses a file in which any element is damaged.
xml_element *ofs_xml_parse(span bytes, const char *name, fault *fault);

void ofs_xml_free(xml_element *root);

// These accept a NULL element, and return NULL if there is no such thing.
const char *ofs_xml_attribute(const xml_element *element, const char *name);
const xml_element *ofs_xml_child(const xml_element *element, const char *name);
// The next sibling with the same name.
const xml_element *ofs_xml_next(const xml_element *element);

// The text directly inside the element.
static inline const char *xml_text(const xml_element *element) {
    return element && element->characters.items ? element->characters.items : "";
}

#endif
