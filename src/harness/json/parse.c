// Parsing with cJSON, the checks that it leaves out, and the cause of a syntax error, which it does not give.
#include "platform/platform.h"
#include "platform/threads.h"
#include "json/document.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define SPELLED(number) #number
#define SPELLED_VALUE(macro) SPELLED(macro)

// Every parse writes a global of cJSON's.
static thread_lock parser_lock = THREAD_LOCK_INIT;

// A line takes less time to parse than a thread takes to fall asleep and wake.
static void take_parser_lock(void) {
    for (int tries = 0; tries < 4000; tries++) {
        if (lock_try(&parser_lock)) {
            return;
        }
    }
    lock_take(&parser_lock);
}

static bool has_at(span source, size_t at, const char *bytes) {
    size_t size = strlen(bytes);
    return source.size - at >= size && memcmp(source.bytes + at, bytes, size) == 0;
}

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static size_t skip_space(span source, size_t at) {
    while (at < source.size && is_space(source.bytes[at])) {
        at++;
    }
    return at;
}

bool ofs_json_is_blank(span source) {
    source = without_bom(source);
    return skip_space(source, 0) == source.size;
}

json_digest ofs_json_digest(span source) {
    source = without_bom(source);
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    char tokens[1024];
    size_t held = 0;
    size_t values = 1;
    bool in_text = false;
    bool escaped = false;
    for (size_t at = 0; at < source.size; at++) {
        char byte = source.bytes[at];
        in_text ^= byte == '"' && !escaped;
        escaped = byte == '\\' && !escaped;
        values += !in_text && (byte == ',' || byte == '[' || byte == '{');
        tokens[held] = byte;
        held += in_text || !is_space(byte);
        if (held == sizeof tokens) {
            XXH3_64bits_update(&state, tokens, held);
            held = 0;
        }
    }
    XXH3_64bits_update(&state, tokens, held);
    return (json_digest){XXH3_64bits_digest(&state), values};
}

static bool refuse_at(const document *document, span source, size_t at, const char *cause) {
    size_t line = document->line ? document->line : 1;
    size_t column = 1;
    for (size_t i = 0; i < at; i++) {
        bool new_line = source.bytes[i] == '\n' && !document->line;
        line += new_line;
        column = new_line ? 1 : column + (((unsigned char)source.bytes[i] & 0xC0) != 0x80);
    }
    return ofs_fault(document->fault, OFS_ERROR_FORMAT, "%s:%zu:%zu: %s", document->name, line, column, cause);
}

// cJSON passes any bytes through, and cuts a string short at a zero.
static bool check_characters(const document *document, span source) {
    if (has_at(source, 0, "\xFF\xFE") || has_at(source, 0, "\xFE\xFF") ||
        (source.size >= 2 && !source.bytes[0] != !source.bytes[1])) {
        return refuse_at(document, source, 0, "the file is UTF-16 or UTF-32; save it as UTF-8");
    }
    for (size_t at = 0; at < source.size; at++) {
        unsigned char byte = (unsigned char)source.bytes[at];
        if (byte >= 0x80) {
            size_t size = ofs_wide_character_size(source.bytes + at, source.size - at);
            if (!size) {
                return refuse_at(document, source, at, "this is not UTF-8; save the file as UTF-8");
            }
            at += size - 1;
        } else if (byte < ' ' && !is_space((char)byte)) {
            return refuse_at(document, source, at, "a control character, which JSON does not allow");
        } else if (byte == '\\') {
            if (has_at(source, at, "\\u0000")) {
                return refuse_at(document, source, at, "text cannot contain \\u0000");
            }
            at += has_at(source, at, "\\\\");
        }
    }
    return true;
}

// A second, slower reading of JSON that cJSON has refused. cJSON's own position can be a token away from the cause.
typedef struct syntax_check {
    span source;
    size_t at;
    const char *cause;
} syntax_check;

static bool conclude(syntax_check *syntax_check, const char *expectation) {
    static const struct {
        const char *start, *cause;
    } common_mistakes[] = {
        {"//", "JSON has no comments"},
        {"/*", "JSON has no comments"},
        {"#", "JSON has no comments"},
        {"'", "text needs double quotes"},
        {"\xE2\x80\x9C", "text needs straight double quotes, not curly ones"},
        {"\xE2\x80\x9D", "text needs straight double quotes, not curly ones"},
        {"\xC2\xA0", "a no-break space, where JSON allows only a plain one"},
        {"\xE2\x88\x92", "a typographic minus, where JSON needs \"-\""},
        {"NaN", "JSON has no bare NaN; in a trace or an expectation it is the text \"NaN\""},
        {"Infinity", "JSON has no bare Infinity; in a trace or an expectation it is the text \"Infinity\""},
        {"```", "a Markdown fence, which is not JSON"},
        {"<<<<<<<", "a merge conflict that is not resolved"},
    };
    syntax_check->cause =
        syntax_check->at == syntax_check->source.size ? "the JSON ends too early; was it cut short?" : expectation;
    for (size_t i = 0; i < LENGTH_OF(common_mistakes); i++) {
        if (has_at(syntax_check->source, syntax_check->at, common_mistakes[i].start)) {
            syntax_check->cause = common_mistakes[i].cause;
        }
    }
    return false;
}

static bool comes_next(syntax_check *syntax_check, const char *token) {
    syntax_check->at = skip_space(syntax_check->source, syntax_check->at);
    return has_at(syntax_check->source, syntax_check->at, token);
}

static bool take(syntax_check *syntax_check, const char *token) {
    bool found = comes_next(syntax_check, token);
    syntax_check->at += found ? strlen(token) : 0;
    return found;
}

// Anything but a list or an object is left to cJSON.
static bool examine_scalar(syntax_check *syntax_check) {
    bool is_text = comes_next(syntax_check, "\"");
    const char *start = syntax_check->source.bytes + syntax_check->at;
    size_t size = syntax_check->source.size - syntax_check->at;
    const char *end = NULL;
    cJSON *value = cJSON_ParseWithLengthOpts(start, size, &end, false);
    if (!value) {
        return conclude(syntax_check, is_text ? "this text has a bad escape or no closing quote"
                                              : "expected a number, \"text\", true, false, null, a list or an object");
    }
    cJSON_Delete(value);
    if (is_text && memchr(start, '\n', (size_t)(end - start))) {
        return conclude(syntax_check, "this text has no closing quote on its line");
    }
    syntax_check->at += (size_t)(end - start);
    return true;
}

static bool examine_key(syntax_check *syntax_check) {
    if (!comes_next(syntax_check, "\"")) {
        return conclude(syntax_check, "expected a key in double quotes");
    }
    return examine_scalar(syntax_check) &&
           (take(syntax_check, ":") || conclude(syntax_check, "expected \":\" after the key"));
}

static bool examine(syntax_check *syntax_check, int depth) {
    bool is_object = take(syntax_check, "{");
    if (!is_object && !take(syntax_check, "[")) {
        return examine_scalar(syntax_check);
    }
    if (depth == CJSON_NESTING_LIMIT) {
        return conclude(syntax_check,
                        "lists and objects can be nested at most " SPELLED_VALUE(CJSON_NESTING_LIMIT) " deep");
    }
    const char *close = is_object ? "}" : "]";
    for (bool first = true; !take(syntax_check, close); first = false) {
        if (!first && !take(syntax_check, ",")) {
            return conclude(syntax_check, is_object ? "expected \",\" or \"}\"" : "expected \",\" or \"]\"");
        }
        size_t after_comma = syntax_check->at;
        if (!first && comes_next(syntax_check, close)) {
            syntax_check->at = after_comma - 1;
            return conclude(syntax_check, "JSON allows no comma after the last item");
        }
        if ((is_object && !examine_key(syntax_check)) || !examine(syntax_check, depth + 1)) {
            return false;
        }
    }
    return true;
}

// For what follows a whole value, which ends at `end`.
static const char *explain_rest(const document *document, span source, size_t end) {
    bool has_another = has_at(source, skip_space(source, end), "{");
    if ((document->line || has_another) && has_at(source, end, "\r") && !has_at(source, end, "\r\n")) {
        return "a line ends with CR alone; save the file with LF or CRLF";
    }
    return has_another ? "more follows the end of the JSON: another object, and only one is taken at a time"
                       : "more follows the end of the JSON";
}

bool ofs_json_parse(document *document, span source) {
    cJSON_Delete(document->root);
    document->root = NULL;
    if (source.size > OFS_MAX_JSON_BYTES) {
        return ofs_json_fault(document, NULL, OFS_ERROR_LIMIT, "the JSON can have at most %d MiB",
                              OFS_MAX_JSON_BYTES >> 20);
    }
    if (ofs_json_is_blank(source)) {
        return JSON_REFUSE(document, NULL, "the file is empty");
    }
    source = without_bom(source);
    if (!check_characters(document, source)) {
        return false;
    }
    while (is_space(source.bytes[source.size - 1])) {
        source.size--;
    }
    syntax_check syntax_check = {.source = source};
    const char *end = NULL;
    saved_locale previous = ofs_enter_c_locale();
    take_parser_lock();
    document->root = cJSON_ParseWithLengthOpts(source.bytes, source.size, &end, false);
    if (!document->root) {
        examine(&syntax_check, 0);
    }
    lock_release(&parser_lock);
    ofs_leave_c_locale(previous);

    if (document->root && end != source.bytes + source.size) {
        syntax_check.at = skip_space(source, (size_t)(end - source.bytes));
        conclude(&syntax_check, explain_rest(document, source, (size_t)(end - source.bytes)));
    }
    if (syntax_check.cause) {
        return refuse_at(document, source, syntax_check.at, syntax_check.cause);
    }
    return document->root || ofs_fault_of_memory(document->fault);
}
