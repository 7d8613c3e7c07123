// Parsing with cJSON, and the checks that it leaves out. The result is the same with every version of cJSON.
#include "platform/platform.h"
#include "platform/threads.h"
#include "json/syntax.h"

#include <ctype.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    LONGEST_PLAIN_NUMBER = 63, // Some versions of cJSON read no more characters of a number.
};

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

// cJSON reads a \u with bad digits as zero, and cuts a text short at a zero.
static const char *escape_problem(span source, size_t at) {
    if (has_at(source, at, "\\u0000")) {
        return "text cannot contain \\u0000";
    }
    size_t digits = 0;
    while (digits < 4 && at + 2 + digits < source.size && isxdigit((unsigned char)source.bytes[at + 2 + digits])) {
        digits++;
    }
    bool is_known = at + 1 == source.size ||
                    (has_at(source, at, "\\u") ? digits == 4 : strchr("\"\\/bfnrt", source.bytes[at + 1]) != NULL);
    return is_known ? NULL : "a bad escape; if this is a Windows path, write / or \\\\ between its folders";
}

static bool is_number_character(char byte) {
    return (byte >= '0' && byte <= '9') || byte == '.' || byte == '-' || byte == '+' || byte == 'e' || byte == 'E';
}

// cJSON passes any bytes through. `*has_long_number` may also be set by a long row of digits in a text.
static bool check_characters(const document *document, span source, bool *has_long_number) {
    if (has_at(source, 0, "\xFF\xFE") || has_at(source, 0, "\xFE\xFF") ||
        (source.size >= 2 && !source.bytes[0] != !source.bytes[1])) {
        return refuse_at(document, source, 0, "the file is UTF-16 or UTF-32; save it as UTF-8");
    }
    size_t number_size = 0;
    for (size_t at = 0; at < source.size; at++) {
        unsigned char byte = (unsigned char)source.bytes[at];
        number_size = is_number_character((char)byte) ? number_size + 1 : 0;
        *has_long_number |= number_size > LONGEST_PLAIN_NUMBER;
        if (byte >= 0x80) {
            size_t size = ofs_wide_character_size(source.bytes + at, source.size - at);
            if (!size) {
                return refuse_at(document, source, at, "this is not UTF-8; save the file as UTF-8");
            }
            at += size - 1;
        } else if (byte < ' ' && !is_space((char)byte)) {
            return refuse_at(document, source, at, "a control character, which JSON does not allow");
        } else if (byte == '\\') {
            const char *problem = escape_problem(source, at);
            if (problem) {
                return refuse_at(document, source, at, problem);
            }
            at += has_at(source, at, "\\\\");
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

// Writes the same value with few digits, and spaces in place of the rest. The text ends with a zero byte.
static void shorten_number(char *number, size_t size) {
    const char after = number[size];
    number[size] = '\0';
    char *end = NULL;
    double value = strtod(number, &end);
    number[size] = after;
    char digits[NUMBER_TEXT_SIZE];
    int length = isfinite(value) ? snprintf(digits, sizeof digits, "%.17g", value)
                                 : snprintf(digits, sizeof digits, "%s1e999", value < 0 ? "-" : "");
    if (end - number > length) {
        memset(number, ' ', (size_t)(end - number));
        memcpy(number, digits, (size_t)length);
    }
}

// NULL when memory runs out.
static char *copy_with_short_numbers(span source) {
    char *copy = strndup(source.bytes, source.size);
    bool in_text = false;
    for (size_t at = 0; copy && at < source.size; at++) {
        size_t size = !in_text && (copy[at] == '-' || isdigit((unsigned char)copy[at])) ? 1 : 0;
        while (size && is_number_character(copy[at + size])) {
            size++;
        }
        if (size > LONGEST_PLAIN_NUMBER) {
            shorten_number(copy + at, size);
        }
        in_text ^= copy[at] == '"';
        at += size ? size - 1 : copy[at] == '\\';
    }
    return copy;
}

static void parse(document *document, syntax_check *check) {
    const span source = check->source;
    // Some versions read one byte past a comma at the end.
    size_t size = source.size;
    while (size && (source.bytes[size - 1] == ',' || is_space(source.bytes[size - 1]))) {
        size--;
    }
    const char *end = NULL;
    take_parser_lock();
    document->root = cJSON_ParseWithLengthOpts(source.bytes, size, &end, false);
    if (!document->root) {
        ofs_find_syntax_error(check);
    }
    lock_release(&parser_lock);
    size_t used = document->root ? (size_t)(end - source.bytes) : source.size;
    if (skip_space(source, used) != source.size) {
        check->at = skip_space(source, used);
        ofs_syntax_error(check, explain_rest(document, source, used));
    }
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
    bool has_long_number = false;
    if (!check_characters(document, source, &has_long_number)) {
        return false;
    }
    while (is_space(source.bytes[source.size - 1])) {
        source.size--;
    }
    saved_locale previous = ofs_enter_c_locale();
    char *copy = has_long_number ? copy_with_short_numbers(source) : NULL;
    syntax_check check = {.source = {copy ? copy : source.bytes, source.size}};
    if (copy || !has_long_number) {
        parse(document, &check);
    }
    free(copy);
    ofs_leave_c_locale(previous);
    if (check.cause) {
        return refuse_at(document, source, check.at, check.cause);
    }
    return document->root || ofs_fault_of_memory(document->fault);
}
