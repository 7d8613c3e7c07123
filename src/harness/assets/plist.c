#include "assets/plist.h"

#include <offstage/atlas.h>

#include <errno.h>
#include <expat.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    plist_file *file;
    XML_Parser parser;
    ofs_status status;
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

ofs_status ofs_plist_refuse(const plist_file *file, const plist_value *where, ofs_status status, const char *format,
                            ...) {
    int used = where
                   ? snprintf(file->message, file->message_size, "%s:%lu:%lu: ", file->path, where->line, where->column)
                   : snprintf(file->message, file->message_size, "%s: ", file->path);
    if (used >= 0 && (size_t)used < file->message_size) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(file->message + used, file->message_size - (size_t)used, format, arguments);
        va_end(arguments);
    }
    return status;
}

static plist_value present_place(const reader *r) {
    return (plist_value){.line = XML_GetCurrentLineNumber(r->parser) + r->skipped_lines,
                         .column = XML_GetCurrentColumnNumber(r->parser) + 1};
}

// `element` may be NULL. Expat can call a handler again after it is stopped, so each begins by checking the status.
static void stop(reader *r, ofs_status status, const char *element, const char *cause) {
    plist_value place = present_place(r);
    r->status = element ? ofs_plist_refuse(r->file, &place, status, "<%s> %s", element, cause)
                        : ofs_plist_refuse(r->file, &place, status, "%s", cause);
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
    if (r->status || (!r->file->root && strcmp(element, "plist") == 0)) {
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
    if (r->status || !wants_text(r)) {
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
    if (r->status || !r->open) {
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

// `bytes` has a terminator.
static ofs_status parse(plist_file *file, const char *bytes, size_t size) {
    if (strncmp(bytes, "bplist", strlen("bplist")) == 0) {
        return ofs_plist_refuse(file, NULL, OFS_ERROR_FORMAT, "this is a binary plist; save it as XML");
    }
    reader r = {.file = file, .parser = XML_ParserCreate(NULL)};
    if (!r.parser) {
        return ofs_plist_refuse(file, NULL, OFS_ERROR_MEMORY, "out of memory");
    }
    // XML allows nothing before its declaration, but the engines allow blank lines. UTF-16 cannot be cut by the byte.
    size_t blank = strspn(bytes, " \t\r\n");
    blank = bytes[blank] == '<' ? blank : 0;
    for (size_t i = 0; i < blank; i++) {
        r.skipped_lines += bytes[i] == '\n';
    }
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetCharacterDataHandler(r.parser, on_text);
    XML_SetStartDoctypeDeclHandler(r.parser, on_doctype);
    if (XML_Parse(r.parser, bytes + blank, (int)(size - blank), XML_TRUE) != XML_STATUS_OK && !r.status) {
        enum XML_Error error = XML_GetErrorCode(r.parser);
        bool maybe_encoding = error == XML_ERROR_INVALID_TOKEN || error == XML_ERROR_UNKNOWN_ENCODING;
        plist_value place = present_place(&r);
        r.status = ofs_plist_refuse(file, &place, error == XML_ERROR_NO_MEMORY ? OFS_ERROR_MEMORY : OFS_ERROR_FORMAT,
                                    "bad XML: %s%s", XML_ErrorString(error),
                                    maybe_encoding ? "; is the file a plist, saved as UTF-8?" : "");
    }
    XML_ParserFree(r.parser);
    free(r.key);
    free(r.text);
    return r.status;
}

static ofs_status refuse_for_errno(const plist_file *file) {
    char cause[128] = "";
    int failed = strerror_r(errno, cause, sizeof cause);
    return ofs_plist_refuse(file, NULL, OFS_ERROR_FILE, "cannot read it: %s", failed ? "unknown cause" : cause);
}

static ofs_status read_stream(plist_file *file, FILE *stream) {
    char *bytes = malloc(OFS_MAX_ATLAS_BYTES + 1); // Only the pages that the file fills are touched.
    if (!bytes) {
        return ofs_plist_refuse(file, NULL, OFS_ERROR_MEMORY, "out of memory");
    }
    size_t size = fread(bytes, 1, OFS_MAX_ATLAS_BYTES + 1, stream);
    ofs_status status;
    if (ferror(stream)) {
        status = refuse_for_errno(file);
    } else if (size > OFS_MAX_ATLAS_BYTES) {
        status =
            ofs_plist_refuse(file, NULL, OFS_ERROR_LIMIT, "a plist may have at most %d bytes", OFS_MAX_ATLAS_BYTES);
    } else {
        bytes[size] = '\0';
        status = parse(file, bytes, size);
    }
    free(bytes);
    return status;
}

ofs_status ofs_plist_read(plist_file *file) {
    FILE *stream = fopen(file->path, "rb");
    if (!stream) {
        return refuse_for_errno(file);
    }
    ofs_status status = read_stream(file, stream);
    (void)fclose(stream);
    return status;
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
    file->root = NULL;
}

const plist_value *ofs_plist_get(const plist_value *dict, const char *key) {
    const plist_value *value = dict && dict->kind == PLIST_DICT ? dict->last_child : NULL;
    while (value && strcmp(value->key, key) != 0) {
        value = value->previous;
    }
    return value;
}
