#include "assets/xml.h"

#include "platform/threads.h"

#include <libxml/globals.h>
#include <libxml/parser.h>
#include <stdlib.h>
#include <strings.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError parser_error;
#else
typedef xmlError parser_error;
#endif

// What libxml2 reports of each attribute.
enum {
    ATTRIBUTE_NAME,
    ATTRIBUTE_PREFIX,
    ATTRIBUTE_URI,
    ATTRIBUTE_VALUE,
    ATTRIBUTE_END,
    ATTRIBUTE_FIELDS
};

typedef struct reader {
    xmlParserCtxt *parser;
    const char *name;
    fault fault;
    unsigned long skipped_lines;
    xml_element *root, *open;
    int depth, element_count;
    const char *tag_damage; // Of the start tag that is being read.
} reader;

static reader *reader_of(void *parser) {
    return ((xmlParserCtxt *)parser)->_private;
}

static void refuse(reader *r, ofs_status status, const char *cause) {
    const xmlParserInput *at = r->parser->input;
    ofs_fault(&r->fault, status, "%.1200s:%lu:%d: %.*s", r->name, (at ? (unsigned long)at->line : 1) + r->skipped_lines,
              at ? at->col : 1, (int)strcspn(cause, "\n"), cause);
}

// Returns whether to go on. Until it is told that the file is well formed again, libxml2 2.9 drops every "&amp;".
static bool resume(reader *r) {
    r->parser->wellFormed = 1;
    if (r->fault.status) {
        xmlStopParser(r->parser);
    }
    return !r->fault.status;
}

// The parser is at the end of the start tag.
static void place_at_tag(const reader *r, xml_element *element) {
    const xmlParserInput *input = r->parser->input;
    element->line = (unsigned long)input->line + r->skipped_lines;
    element->column = (unsigned long)input->col;
    for (const xmlChar *at = input->cur; at > input->base && *at != '<'; at--) {
        element->line -= at[-1] == '\n';
        element->column -= element->column > 1;
    }
}

static const char *append(char **end, const xmlChar *start, size_t size) {
    char *copy = memcpy(*end, start, size);
    copy[size] = '\0';
    *end += size + 1;
    return copy;
}

// One allocation holds the element, its list of attributes and their texts.
static xml_element *make_element(const xmlChar *name, size_t count, const xmlChar *const *attributes) {
    size_t list_size = (2 * count + 1) * sizeof(char *);
    size_t size = sizeof(xml_element) + list_size + strlen((const char *)name) + 1;
    for (size_t i = 0; i < count; i++) {
        const xmlChar *const *fields = attributes + i * ATTRIBUTE_FIELDS;
        size += strlen((const char *)fields[ATTRIBUTE_NAME]) + 2;
        size += (size_t)(fields[ATTRIBUTE_END] - fields[ATTRIBUTE_VALUE]);
    }
    xml_element *element = calloc(1, size);
    if (!element) {
        return NULL;
    }
    const char **list = (const char **)(element + 1);
    char *end = (char *)list + list_size;
    element->attributes = list;
    element->name = append(&end, name, strlen((const char *)name));
    for (size_t i = 0; i < count; i++) {
        const xmlChar *const *fields = attributes + i * ATTRIBUTE_FIELDS;
        *list++ = append(&end, fields[ATTRIBUTE_NAME], strlen((const char *)fields[ATTRIBUTE_NAME]));
        *list++ = append(&end, fields[ATTRIBUTE_VALUE], (size_t)(fields[ATTRIBUTE_END] - fields[ATTRIBUTE_VALUE]));
    }
    return element;
}

static void on_start(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri, int namespace_count,
                     const xmlChar **namespaces, int count, int default_count, const xmlChar **attributes) {
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)default_count;
    reader *r = reader_of(parser);
    if (r->depth == MAX_XML_DEPTH) {
        refuse(r, OFS_ERROR_LIMIT, "the elements are nested too deeply");
    } else if (r->element_count++ == MAX_XML_ELEMENTS) {
        refuse(r, OFS_ERROR_LIMIT, "an XML file can have at most 4000000 elements");
    }
    if (!resume(r)) {
        return;
    }
    xml_element *element = make_element(name, (size_t)count, attributes);
    if (!element) {
        ofs_fault_of_memory(&r->fault);
        return;
    }
    place_at_tag(r, element);
    element->damage = r->tag_damage;
    element->parent = r->open;
    if (r->open) {
        *(r->open->last_child ? &r->open->last_child->next : &r->open->first_child) = element;
        r->open->last_child = element;
        element->text_offset = r->open->characters.count;
    } else {
        r->root = element;
    }
    r->tag_damage = NULL;
    r->open = element;
    r->depth++;
}

static void on_end(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    reader *r = reader_of(parser);
    if (resume(r) && r->open) {
        r->open = r->open->parent;
        r->depth--;
    }
}

static void on_text(void *parser, const xmlChar *characters, int length) {
    reader *r = reader_of(parser);
    if (resume(r) && r->open) {
        text_add_bytes(&r->open->characters, (const char *)characters, (size_t)length);
        (void)ofs_text_string(&r->open->characters);
        if (r->open->characters.failed) {
            ofs_fault_of_memory(&r->fault);
        }
    }
}

// With no declarations there are no entities, so nothing is fetched and nothing expands.
static void on_doctype(void *parser, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id) {
    (void)name, (void)public_id, (void)system_id;
    reader *r = reader_of(parser);
    if (*r->parser->input->cur == '[') {
        refuse(r, OFS_ERROR_FORMAT, "<!DOCTYPE> has declarations of its own, which are not read");
    }
    resume(r);
}

// Whether the tree is what it would be without the error.
static bool is_harmless(const reader *r, const parser_error *error) {
    switch (error->code) {
    case XML_ERR_RESERVED_XML_NAME: // The declaration is not the first thing in the file.
    case XML_ERR_HYPHEN_IN_COMMENT:
    case XML_ERR_VERSION_MISSING:
    case XML_ERR_UNKNOWN_VERSION:
    case XML_ERR_STANDALONE_VALUE:
    case XML_ERR_ATTRIBUTE_REDEFINED:
        return true;
    case XML_ERR_INVALID_CHAR: // Bytes that are not UTF-8 stay as they are.
        return error->message && strstr(error->message, "not proper UTF-8");
    case XML_ERR_DOCUMENT_END:
        return r->root && *r->parser->input->cur != '<';
    default:
        return error->domain == XML_FROM_NAMESPACE || error->level == XML_ERR_WARNING ||
               (error->domain == XML_FROM_PARSER && r->parser->nameNr == 0 && !r->root &&
                r->parser->instate == XML_PARSER_START);
    }
}

// NULL unless the error loses characters and leaves the structure whole.
static const char *damage_of(const reader *r, const parser_error *error) {
    const xmlParserInput *input = r->parser->input;
    switch (error->code) {
    case XML_ERR_NAME_REQUIRED:
        if (input->cur == input->base || input->cur[-1] != '&') {
            return NULL;
        }
        // fall through
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
        return "has a bare \"&\"; write it as \"&amp;\"";
    case XML_ERR_UNDECLARED_ENTITY:
    case XML_WAR_UNDECLARED_ENTITY:
        return "has an entity that XML does not know; write the character itself, or \"&amp;\" for the \"&\"";
    case XML_ERR_INVALID_CHAR:
    case XML_ERR_INVALID_CHARREF:
    case XML_ERR_INVALID_DEC_CHARREF:
    case XML_ERR_INVALID_HEX_CHARREF:
        return "has a character that XML does not allow";
    case XML_ERR_MISPLACED_CDATA_END:
        return "has \"]]>\"; write its \">\" as \"&gt;\"";
    case XML_ERR_INVALID_ENCODING:
        return "is not in UTF-8; save the file as UTF-8";
    default:
        return NULL;
    }
}

static void on_error(void *context, parser_error *error) {
    reader *r = context;
    if (error->code == XML_ERR_NO_MEMORY || !r->parser->input) {
        ofs_fault_of_memory(&r->fault);
        return;
    }
    if (r->fault.status || (error->code != XML_WAR_UNDECLARED_ENTITY && is_harmless(r, error))) {
        return;
    }
    const char *damage = damage_of(r, error);
    if (damage && r->parser->instate == XML_PARSER_ATTRIBUTE_VALUE) {
        r->tag_damage = damage;
    } else if (damage && r->open) {
        r->open->damage = damage;
    } else if (r->parser->input->cur >= r->parser->input->end && error->code != XML_ERR_TAG_NAME_MISMATCH) {
        refuse(r, OFS_ERROR_FORMAT, "the file is cut short");
    } else {
        char cause[200];
        (void)snprintf(cause, sizeof cause, "bad XML: %s", error->message ? error->message : "");
        refuse(r, OFS_ERROR_FORMAT, ofs_is_utf8(cause) ? cause : "bad XML");
    }
}

// cocos2d-x ignores the declared encoding, and so does this, except for UTF-16 and ISO-8859-1. NULL keeps the bytes.
static const char *encoding_of(span bytes) {
    static const char latin[] = "ISO-8859-1";
    if (bytes.size >= 2 && (!bytes.bytes[0] || !bytes.bytes[1])) {
        return bytes.bytes[0] ? "UTF-16LE" : "UTF-16BE";
    }
    for (size_t i = 0; i + sizeof latin < bytes.size && bytes.bytes[1] == '?' && bytes.bytes[i] != '>'; i++) {
        if (strncasecmp(bytes.bytes + i, latin, sizeof latin - 1) == 0 &&
            strchr("'\"", bytes.bytes[i + sizeof latin - 1])) {
            return latin;
        }
    }
    return NULL;
}

static void run_parser(reader *r, span bytes) {
    *r->parser->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC,
                                      .internalSubset = on_doctype,
                                      .startElementNs = on_start,
                                      .endElementNs = on_end,
                                      .characters = on_text,
                                      .ignorableWhitespace = on_text};
    r->parser->_private = r;
    // The thread's handler, unlike the parser's, also gets the errors of decoding, which would be printed.
    xmlStructuredErrorFunc hosts_handler = xmlStructuredError;
    void *hosts_context = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(r, on_error);
    xmlFreeDoc(xmlCtxtReadMemory(r->parser, bytes.bytes, (int)bytes.size, NULL, encoding_of(bytes),
                                 XML_PARSE_RECOVER | XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_IGNORE_ENC));
    xmlSetStructuredErrorFunc(hosts_context, hosts_handler);
    if (!r->root || r->open) {
        refuse(r, OFS_ERROR_FORMAT, "the file is cut short");
    }
}

xml_element *ofs_xml_parse_damaged(span bytes, const char *name, fault *fault) {
    static thread_lock first_use = THREAD_LOCK_INIT; // Setting libxml2 up is not safe on two threads at once.
    lock_take(&first_use);
    xmlInitParser();
    lock_release(&first_use);
    reader r = {.name = name};
    // After a blank line the declaration would not count.
    bytes = without_bom(bytes);
    while (bytes.size && bytes.bytes[0] && strchr(" \t\r\n", bytes.bytes[0]) && (bytes.size == 1 || bytes.bytes[1])) {
        r.skipped_lines += bytes.bytes[0] == '\n';
        bytes = (span){bytes.bytes + 1, bytes.size - 1};
    }
    if (bytes.size == 0 || bytes.size > INT_MAX) {
        ofs_fault(fault, OFS_ERROR_FORMAT, "%.1200s: the file is %s", name, bytes.size ? "too large" : "empty");
        return NULL;
    }
    r.parser = xmlNewParserCtxt();
    if (r.parser) {
        run_parser(&r, bytes);
        xmlFreeParserCtxt(r.parser);
    } else {
        ofs_fault_of_memory(&r.fault);
    }
    if (r.fault.status) {
        ofs_fault(fault, r.fault.status, "%s", r.fault.text);
        ofs_xml_free(r.root);
        return NULL;
    }
    return r.root;
}

bool ofs_xml_is_intact(const xml_element *element, const char *name, fault *fault) {
    return !element->damage || ofs_fault(fault, OFS_ERROR_FORMAT, "%.1200s:%lu:%lu: <%.200s> %s", name, element->line,
                                         element->column, element->name, element->damage);
}

static bool are_intact(const xml_element *first, const char *name, fault *fault) {
    for (const xml_element *element = first; element; element = element->next) {
        if (!ofs_xml_is_intact(element, name, fault) || !are_intact(element->first_child, name, fault)) {
            return false;
        }
    }
    return true;
}

xml_element *ofs_xml_parse(span bytes, const char *name, fault *fault) {
    xml_element *root = ofs_xml_parse_damaged(bytes, name, fault);
    if (!are_intact(root, name, fault)) {
        ofs_xml_free(root);
        return NULL;
    }
    return root;
}

void ofs_xml_free(xml_element *root) {
    while (root) {
        xml_element *next = root->next;
        ofs_xml_free(root->first_child);
        free(root->characters.items);
        free(root);
        root = next;
    }
}

const char *ofs_xml_attribute(const xml_element *element, const char *name) {
    for (const char *const *pair = element ? element->attributes : NULL; pair && pair[0]; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

static const xml_element *first_named(const xml_element *element, const char *name) {
    while (element && strcmp(element->name, name) != 0) {
        element = element->next;
    }
    return element;
}

const xml_element *ofs_xml_child(const xml_element *element, const char *name) {
    return element ? first_named(element->first_child, name) : NULL;
}

const xml_element *ofs_xml_next(const xml_element *element) {
    return element ? first_named(element->next, element->name) : NULL;
}
