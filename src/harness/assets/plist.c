#include "assets/plist.h"
#include "support/file_kind.h"

#include <offstage/atlas.h>

#include <expat.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    plist_file *file;
    XML_Parser parser;
    bool stopped;
    unsigned long skipped_lines;
    plist_value *open; // The innermost value whose end tag is still to come.
    int depth;
    bool in_key;
    char *key;  // Waits for its value.
    char *text; // Of the open key or value.
    size_t text_length, text_capacity;
} reader;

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

static plist_value present_place(const reader *r) {
    return (plist_value){.line = XML_GetCurrentLineNumber(r->parser) + r->skipped_lines,
                         .column = XML_GetCurrentColumnNumber(r->parser) + 1};
}

// `element` may be NULL. Expat can call a handler again after it is stopped, so each begins by checking for that.
static void stop(reader *r, ofs_status status, const char *element, const char *cause) {
    plist_value place = present_place(r);
    if (element) {
        ofs_plist_fault(r->file, &place, status, "<%.200s> %s", element, cause);
    } else {
        ofs_plist_fault(r->file, &place, status, "%s", cause);
    }
    r->stopped = true;
    XML_StopParser(r->parser, XML_FALSE);
}

static bool wants_text(const reader *r) {
    return r->in_key || (r->open && r->open->kind != PLIST_DICT && r->open->kind != PLIST_ARRAY);
}

static bool wants_key(const reader *r) {
    return r->open && r->open->kind == PLIST_DICT && !r->key;
}

static void open_value(reader *r, plist_kind kind) {
    plist_value *value = malloc(sizeof *value);
    if (!value) {
        stop(r, OFS_ERROR_MEMORY, NULL, "out of memory");
        return;
    }
    *value = present_place(r);
    value->kind = kind;
    value->key = r->key;
    value->parent = r->open;
    plist_value **last = r->open ? &r->open->last_child : &r->file->root;
    value->previous = *last;
    *last = value;
    r->key = NULL;
    r->open = value;
    r->depth++;
}

static void start_value(reader *r, const char *element) {
    plist_kind kind = PLIST_DICT;
    while (kind <= PLIST_DATE && strcmp(kind_names[kind], element) != 0) {
        kind++;
    }
    if (kind > PLIST_DATE) {
        stop(r, OFS_ERROR_FORMAT, element, "is not a plist value");
    } else if (wants_key(r)) {
        stop(r, OFS_ERROR_FORMAT, element, "needs a <key> before it");
    } else if (!r->open && r->file->root) {
        stop(r, OFS_ERROR_FORMAT, element, "is a second value at the top, where a plist has one");
    } else if (r->depth == OFS_MAX_ATLAS_DEPTH) {
        stop(r, OFS_ERROR_LIMIT, element, "is nested too deeply");
    } else {
        open_value(r, kind);
    }
}

static void XMLCALL on_start(void *context, const char *element, const char **attributes) {
    (void)attributes;
    reader *r = context;
    if (r->stopped || (!r->file->root && strcmp(element, "plist") == 0)) {
        return;
    }
    if (wants_text(r)) {
        stop(r, OFS_ERROR_FORMAT, element, "is where only text can be");
    } else if (strcmp(element, "key") != 0) {
        start_value(r, element);
    } else if (wants_key(r)) {
        r->in_key = true;
    } else {
        stop(r, OFS_ERROR_FORMAT, element, "is where a value should be");
    }
}

static void XMLCALL on_text(void *context, const char *text, int length) {
    reader *r = context;
    if (r->stopped || !wants_text(r)) {
        return;
    }
    size_t needed = r->text_length + (size_t)length;
    if (needed > r->text_capacity) {
        char *grown = realloc(r->text, 2 * needed);
        if (!grown) {
            stop(r, OFS_ERROR_MEMORY, NULL, "out of memory");
            return;
        }
        r->text = grown;
        r->text_capacity = 2 * needed;
    }
    memcpy(r->text + r->text_length, text, (size_t)length);
    r->text_length = needed;
}

static char *take_text(reader *r) {
    char *text = strndup(r->text ? r->text : "", r->text_length);
    r->text_length = 0;
    if (!text) {
        stop(r, OFS_ERROR_MEMORY, NULL, "out of memory");
    }
    return text;
}

static void XMLCALL on_end(void *context, const char *element) {
    reader *r = context;
    if (r->stopped || !r->open) {
        return;
    }
    if (r->in_key) {
        r->key = take_text(r);
        r->in_key = false;
    } else if (r->key) {
        stop(r, OFS_ERROR_FORMAT, element, "ends with a key that has no value");
    } else {
        r->open->text = wants_text(r) ? take_text(r) : NULL;
        r->open = r->open->parent;
        r->depth--;
    }
}

// Entities that a file declares could make it far larger than its limit.
static void XMLCALL on_doctype(void *context, const char *name, const char *system, const char *public, int declares) {
    (void)name, (void)system, (void)public;
    if (declares) {
        stop(context, OFS_ERROR_FORMAT, "!DOCTYPE", "has declarations of its own, which a plist does not");
    }
}

// `rest` is what the parser had not got through.
static const char *explain(enum XML_Error error, const char *rest) {
    switch (error) {
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
    case XML_ERROR_PARTIAL_CHAR:
    case XML_ERROR_UNCLOSED_CDATA_SECTION:
        return "the file is cut short";
    case XML_ERROR_UNKNOWN_ENCODING:
    case XML_ERROR_INCORRECT_ENCODING:
        return "the encoding that the file declares is unknown or wrong; save it as UTF-8, and declare that";
    case XML_ERROR_INVALID_TOKEN:
        return (*rest & 0x80) && !ofs_wide_character_size(rest, strnlen(rest, 4))
                   ? "the text is in an encoding that the file does not declare; save it as UTF-8"
                   : NULL;
    default:
        return NULL;
    }
}

static void refuse_xml(const reader *r, const char *bytes) {
    enum XML_Error error = XML_GetErrorCode(r->parser);
    XML_Index index = XML_GetCurrentByteIndex(r->parser);
    const char *cause = explain(error, index < 0 ? "" : bytes + index);
    plist_value place = present_place(r);
    if (error == XML_ERROR_NO_MEMORY) {
        ofs_fault_of_memory(r->file->fault);
    } else if (cause) {
        PLIST_REFUSE(r->file, &place, "%s", cause);
    } else {
        PLIST_REFUSE(r->file, &place, "bad XML: %s", XML_ErrorString(error));
    }
}

// `bytes` has a terminator.
static bool parse(plist_file *file, const char *bytes, size_t size) {
    if (strncmp(bytes, "bplist", strlen("bplist")) == 0) {
        return PLIST_REFUSE(file, NULL,
                            "this is a binary plist; convert it to XML with `plutil -convert xml1 FILE` (macOS) or "
                            "`plistutil -i FILE -o OUT` (libplist)");
    }
    // XML allows nothing before its declaration, but the engines allow blank lines. UTF-16 cannot be cut by the byte.
    size_t blank = size - without_bom((span){bytes, size}).size;
    blank += strspn(bytes + blank, " \t\r\n");
    if (blank == size) {
        return PLIST_REFUSE(file, NULL, "the file is empty");
    }
    if (bytes[blank] && bytes[blank] != '<' && (unsigned char)bytes[0] < 0xFE) {
        PLIST_REFUSE(file, NULL, "this is not an XML plist");
        ofs_blame_file_kind(file->fault, file->place, (span){bytes, size}, FILE_PLIST);
        return false;
    }
    blank = bytes[blank] == '<' ? blank : 0;
    reader r = {.file = file, .parser = XML_ParserCreate(NULL)};
    if (!r.parser) {
        return ofs_fault_of_memory(file->fault);
    }
    for (size_t i = 0; i < blank; i++) {
        r.skipped_lines += bytes[i] == '\n';
    }
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetCharacterDataHandler(r.parser, on_text);
    XML_SetStartDoctypeDeclHandler(r.parser, on_doctype);
    bool parsed = XML_Parse(r.parser, bytes + blank, (int)(size - blank), XML_TRUE) == XML_STATUS_OK;
    if (!parsed && !r.stopped) {
        refuse_xml(&r, bytes + blank);
    }
    XML_ParserFree(r.parser);
    free(r.key);
    free(r.text);
    return parsed && !r.stopped;
}

bool ofs_plist_read(plist_file *file, const file_source *source, const char *path, fault *fault) {
    *file = (plist_file){.place = ofs_locate_asset(source, path), .fault = fault};
    if (!file->place) {
        return ofs_fault_of_memory(fault);
    }
    ofs_reading reading = ofs_read_asset(source, path, OFS_MAX_ATLAS_BYTES);
    bool good = reading.failure.status
                    ? ofs_plist_fault(file, NULL, reading.failure.status, "cannot read it: %s", reading.failure.cause)
                    : parse(file, reading.bytes.items, reading.bytes.count);
    free(reading.bytes.items);
    return good;
}

const plist_value *ofs_plist_contents(const plist_file *file, const char *wanted, const char *key) {
    static const char *const kinds[][2] = {
        {"maxParticles", "a particle system"}, {"animations", "a file of animations"}, {"frames", "a sprite atlas"}};
    const plist_value *contents = ofs_plist_get(file->root, key);
    if (contents && contents->kind == PLIST_DICT) {
        return contents;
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
        free(last->key);
        free(last->text);
        free(last);
        last = previous;
    }
}

void ofs_plist_free(plist_file *file) {
    free_values(file->root);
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
