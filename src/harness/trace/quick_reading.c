// Reads the lines of a trace as Offstage writes them, several times faster than a general JSON parser does.
//
// It gives up on anything else, such as a space, an escape or an error. The reader then parses that line in the usual
// way. Values that have been stored by then do no harm, because the line sets them again.
#include "platform/platform.h"
#include "trace/reader.h"

#include <stdlib.h>

enum {
    LONGEST_TEXT = 255,
    MAX_EXACT_DIGITS = 15,
    MAX_EXACT_POWER = 22,
};

// The line ends with a line feed, which stops every loop below.
typedef struct scanner {
    const char *at, *end;
} scanner;

static inline bool take(scanner *scanner, char byte) {
    bool found = *scanner->at == byte;
    scanner->at += found;
    return found;
}

static inline bool take_word(scanner *scanner, const char *word) {
    size_t size = strlen(word);
    bool found = (size_t)(scanner->end - scanner->at) > size && memcmp(scanner->at, word, size) == 0;
    scanner->at += found ? size : 0;
    return found;
}

static inline size_t take_digits(scanner *scanner, uint64_t *number) {
    const char *start = scanner->at;
    const char *at = start;
    uint64_t sum = *number;
    for (; *at >= '0' && *at <= '9'; at++) {
        sum = sum * 10 + (uint64_t)(*at - '0');
    }
    *number = sum;
    scanner->at = at;
    return (size_t)(at - start);
}

// One multiplication or division of two exact doubles is rounded just as strtod() rounds.
static bool take_number(scanner *scanner, double *number) {
    static const double powers[MAX_EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const char *start = scanner->at;
    bool is_negative = take(scanner, '-');
    uint64_t digits = 0;
    size_t whole = take_digits(scanner, &digits);
    size_t decimals = take(scanner, '.') ? take_digits(scanner, &digits) : 0;
    int power = -(int)decimals;
    if (take(scanner, 'e')) {
        bool is_small = !take(scanner, '+') && take(scanner, '-');
        uint64_t exponent = 0;
        size_t size = take_digits(scanner, &exponent);
        whole = size && size <= 3 ? whole : 0;
        power += is_small ? -(int)(exponent % 1000) : (int)(exponent % 1000);
    }
    if (!whole || scanner->at - start > NUMBER_TEXT_SIZE) {
        return false;
    }
    if (whole + decimals > MAX_EXACT_DIGITS || abs(power) > MAX_EXACT_POWER) {
        saved_locale previous = ofs_enter_c_locale();
        *number = strtod(start, NULL);
        ofs_leave_c_locale(previous);
    } else {
        *number = power < 0 ? (double)digits / powers[-power] : (double)digits * powers[power];
        *number = is_negative ? -*number : *number;
    }
    return true;
}

static bool take_text(scanner *scanner, char text[LONGEST_TEXT + 1]) {
    if (!take(scanner, '"')) {
        return false;
    }
    size_t size = 0;
    unsigned char all_bits = 0;
    for (unsigned char byte = 0; (byte = (unsigned char)scanner->at[size]) != '"'; size++) {
        if (byte < ' ' || byte == '\\' || size == LONGEST_TEXT) {
            return false;
        }
        text[size] = (char)byte;
        all_bits |= byte;
    }
    text[size] = '\0';
    scanner->at += size + 1;
    return all_bits < 0x80 || ofs_is_utf8(text);
}

static bool take_numbers(scanner *scanner, size_t field, field_value *value) {
    const range range = ofs_field_range(field);
    size_t width = ofs_field_width(field);
    for (size_t i = 0; i < width; i++) {
        double *number = &value->numbers[i];
        if ((width > 1 && !take(scanner, i ? ',' : '[')) || !take_number(scanner, number) ||
            !(*number >= range.minimum && *number <= range.maximum) || (range.whole && *number != floor(*number))) {
            return false;
        }
    }
    return width == 1 || take(scanner, ']');
}

static bool take_value(trace_reader *reader, scanner *scanner, size_t field, field_value *value) {
    field_kind kind = ofs_field_kind(field);
    if (kind < KIND_FLAG) {
        return take_numbers(scanner, field, value);
    }
    if (kind == KIND_FLAG) {
        value->numbers[0] = take_word(scanner, "true");
        return value->numbers[0] != 0 || take_word(scanner, "false");
    }
    char text[LONGEST_TEXT + 1];
    bool is_null = kind == KIND_NAME && take_word(scanner, "null");
    value->name =
        !is_null && take_text(scanner, text) ? ofs_lasting_name(reader->names, text, reader->document.fault) : NULL;
    return is_null || value->name;
}

// The keys come in the order of the table of fields.
static bool take_fields(trace_reader *reader, scanner *scanner, traced_node *node) {
    if (!take(scanner, '{') || node->own.count) {
        return false;
    }
    for (size_t next = 0; !take(scanner, '}');) {
        if (next && !take(scanner, ',')) {
            return false;
        }
        size_t field = ofs_take_field_key(&scanner->at, scanner->end, next);
        field_value value;
        if (field == FIELD_WORLD && reader->skips_world) {
            const char *close = memchr(scanner->at, ']', (size_t)(scanner->end - scanner->at));
            scanner->at = close ? close + 1 : scanner->at;
        } else if (field != NOT_FOUND && take_value(reader, scanner, field, &value)) {
            ofs_field_store(field, &node->record, &value);
        } else {
            return false;
        }
        next = field + 1;
    }
    return true;
}

static bool skip_record(scanner *scanner) {
    bool in_text = false;
    if (take_word(scanner, "null")) {
        return true;
    }
    for (; *scanner->at != '\n' && *scanner->at != '\\' && (in_text || *scanner->at != '}'); scanner->at++) {
        in_text ^= *scanner->at == '"';
    }
    return take(scanner, '}');
}

static bool take_node(trace_reader *reader, scanner *scanner) {
    char name[LONGEST_TEXT + 1];
    if (!take_text(scanner, name) || !take(scanner, ':')) {
        return false;
    }
    if (reader->wants && !reader->wants(reader->wants_context, ofs_name_set_find(&reader->names->set, name))) {
        return skip_record(scanner);
    }
    traced_node *node = ofs_reader_mention(reader, name);
    if (!node || node->line == reader->document.line) {
        return false;
    }
    begin_record(reader, node, !take_word(scanner, "null"));
    return !node->present || take_fields(reader, scanner, node);
}

// The events go through the JSON parser, as an object of their own.
static bool take_events(trace_reader *reader, const scanner *scanner) {
    text *rest = &reader->rest_of_line;
    text_clear(rest);
    text_add(rest, "{");
    text_add_bytes(rest, scanner->at, (size_t)(scanner->end - scanner->at));
    fault ignored;
    ignored.status = OFS_OK;
    document events = {.name = "", .root = reader->document.root, .fault = &ignored};
    bool ok = !rest->failed && ofs_json_parse(&events, (span){rest->items, rest->count});
    reader->document.root = events.root;
    const cJSON *list = ok ? events.root->child : NULL;
    if (!list || list->next || strcmp(list->string, "events") != 0) {
        return false;
    }
    FOR_EACH_ITEM(item, ofs_json_list(&events, list)) {
        ofs_event_read_into(&reader->events, &events, item);
    }
    return !ignored.status;
}

static bool take_tick(scanner *scanner, uint64_t *tick) {
    *tick = 0;
    size_t digits = take_word(scanner, "{\"tick\":") ? take_digits(scanner, tick) : 0;
    return digits && digits <= MAX_EXACT_DIGITS && take_word(scanner, ",\"nodes\":{");
}

bool ofs_quick_tick(span line, uint64_t *tick) {
    return line.size && line.bytes[line.size - 1] == '\n' &&
           take_tick(&(scanner){line.bytes, line.bytes + line.size}, tick);
}

bool ofs_quick_apply(trace_reader *reader, span line) {
    scanner scanner = {line.bytes, line.bytes + line.size};
    uint64_t tick = 0;
    bool ok = take_tick(&scanner, &tick) && take_node(reader, &scanner);
    while (ok && take(&scanner, ',')) {
        ok = take_node(reader, &scanner);
    }
    if (!ok || !take(&scanner, '}')) {
        return false;
    }
    if (take(&scanner, ',')) {
        return take_events(reader, &scanner);
    }
    return take(&scanner, '}') && (*scanner.at == '\n' || (take(&scanner, '\r') && *scanner.at == '\n'));
}
