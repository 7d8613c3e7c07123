#include "json/values.h"

#include <stdlib.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

enum {
    LOWER_CASE_BIT = 0x20,
};

bool ofs_json_mismatch(const document *document, const cJSON *item, const char *wanted) {
    if (cJSON_IsString(item)) {
        return JSON_REFUSE(document, item, "must be %s, not the text " QUOTED, wanted, item->valuestring);
    }
    if (cJSON_IsNumber(item)) {
        return JSON_REFUSE(document, item, "must be %s, not %s", wanted, ofs_double_text(item->valuedouble).digits);
    }
    if (cJSON_IsArray(item)) {
        return JSON_REFUSE(document, item, "must be %s, not a list of %d", wanted, cJSON_GetArraySize(item));
    }
    const char *found = cJSON_IsBool(item) ? cJSON_IsTrue(item) ? "true" : "false" : "null";
    return JSON_REFUSE(document, item, "must be %s, not %s", wanted, cJSON_IsObject(item) ? "an object" : found);
}

bool ofs_json_object(const document *document, const cJSON *item) {
    return item && (cJSON_IsObject(item) || ofs_json_mismatch(document, item, "an object"));
}

bool ofs_json_keys(const document *document, const cJSON *item, vocabulary keys) {
    if (!ofs_json_object(document, item)) {
        return false;
    }
    bool seen[MAX_KEYS] = {false};
    FOR_EACH_ITEM(member, item->child) {
        size_t index = ofs_find_word(keys, member->string);
        if (index == NOT_FOUND) {
            return ofs_json_unknown(document, member, keys, member->string);
        }
        if (seen[index]) {
            return JSON_REFUSE(document, member, "duplicate key " QUOTED, member->string);
        }
        seen[index] = true;
    }
    return true;
}

bool ofs_json_listed_keys(const document *document, const cJSON *item, const char *const *keys) {
    return ofs_json_keys(document, item, ofs_word_list("key", keys));
}

void ofs_json_append_keys(const char *keys[MAX_KEYS], const char *const *more) {
    size_t count = 0;
    while (keys[count]) {
        count++;
    }
    while (more && *more) {
        keys[count++] = *more++;
    }
    keys[count] = NULL;
}

const cJSON *ofs_json_get(const cJSON *object, const char *key) {
    FOR_EACH_ITEM(member, object->child) {
        int initial = member->string[0] | LOWER_CASE_BIT; // It rules out most keys, unless it may start "CC".
        if ((initial == (key[0] | LOWER_CASE_BIT) || initial == 'c') && ofs_is_word(member->string, key)) {
            return member;
        }
    }
    return NULL;
}

const cJSON *ofs_json_need(const document *document, const cJSON *object, const char *key) {
    const cJSON *member = ofs_json_get(object, key);
    if (!member) {
        JSON_REFUSE(document, object, "the key \"%s\" is missing", key);
    }
    return member;
}

const cJSON *ofs_json_selector(const document *document, const cJSON *object, const char *key) {
    const char *const keys[] = {key, NULL};
    FOR_EACH_ITEM(member, ofs_json_get(object, key) ? NULL : object->child) {
        if (ofs_suggest_name(member->string, keys, 1)) {
            ofs_json_unknown(document, member, ofs_word_list("key", keys), member->string);
        }
    }
    return ofs_json_need(document, object, key);
}

const cJSON *ofs_json_list(const document *document, const cJSON *item) {
    return item && (cJSON_IsArray(item) || ofs_json_mismatch(document, item, "a list")) ? item->child : NULL;
}

double ofs_json_number(const document *document, const cJSON *item, range range, double fallback) {
    if (!item) {
        return fallback;
    }
    if (!cJSON_IsNumber(item)) {
        ofs_json_mismatch(document, item, range.whole ? "a whole number" : "a number");
        return fallback;
    }
    double value = item->valuedouble;
    // The shortest digits of the largest float are a little above it, and round to it.
    if (fabs(value) > FLT_MAX && fabs(value) < 0x1.ffffffp127) {
        value = copysign(FLT_MAX, value);
    }
    if (value >= range.minimum && value <= range.maximum && (!range.whole || value == floor(value))) {
        return value;
    }
    if (fabs(value) > FLT_MAX) {
        JSON_REFUSE(document, item, "the number is too large for a float");
        return fallback;
    }
    char wanted[128];
    bool open_ended = range.maximum == FLT_MAX;
    (void)snprintf(wanted, sizeof wanted, "%sfrom %s %s%s", range.whole ? "a whole number " : "",
                   ofs_double_text(range.minimum).digits, open_ended ? "up" : "to ",
                   open_ended ? "" : ofs_double_text(range.maximum).digits);
    ofs_json_mismatch(document, item, wanted);
    return fallback;
}

size_t ofs_json_numbers(const document *document, const cJSON *item, range range, size_t min_count, size_t max_count,
                        double *numbers) {
    if (!item) {
        return 0;
    }
    if (max_count == 1 || (min_count == 1 && cJSON_IsNumber(item))) {
        numbers[0] = ofs_json_number(document, item, range, 0);
        return 1;
    }
    size_t count = cJSON_IsArray(item) ? (size_t)cJSON_GetArraySize(item) : 0;
    if (count < min_count || count > max_count) {
        char wanted[128];
        size_t shortest = min_count == 1 ? 2 : min_count;
        const char *bare = min_count == 1 ? "a number or " : "";
        if (shortest == max_count) {
            (void)snprintf(wanted, sizeof wanted, "%sa list of %zu numbers", bare, max_count);
        } else {
            (void)snprintf(wanted, sizeof wanted, "%sa list of %zu to %zu numbers", bare, shortest, max_count);
        }
        ofs_json_mismatch(document, item, wanted);
        return 0;
    }
    FOR_EACH_ITEM(number, item->child) {
        *numbers++ = ofs_json_number(document, number, range, 0);
    }
    return count;
}

uint64_t ofs_json_seed(const document *document, const cJSON *item) {
    if (!cJSON_IsString(item)) {
        return (uint64_t)ofs_json_number(document, item, ANY_COUNT, 0);
    }
    const char *text = item->valuestring;
    size_t digits = text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? strspn(text + 2, HEX_DIGITS) : 0;
    if (digits < 1 || digits > 16 || text[2 + digits]) {
        ofs_json_mismatch(document, item, "a whole number, or \"0x\" and up to 16 hexadecimal digits");
    }
    return strtoull(text, NULL, 16);
}

uint64_t ofs_json_hash(const document *document, const cJSON *item) {
    const char *digits = cJSON_IsString(item) ? item->valuestring : "";
    if (item && (strspn(digits, HEX_DIGITS) != 16 || digits[16])) {
        ofs_json_mismatch(document, item, "text of 16 hexadecimal digits");
    }
    return strtoull(digits, NULL, 16);
}

ofs_color ofs_json_color(const document *document, const cJSON *item, ofs_color fallback) {
    double parts[3] = {fallback.r, fallback.g, fallback.b};
    ofs_json_numbers(document, item, ANY_BYTE, 3, 3, parts);
    return (ofs_color){(uint8_t)parts[0], (uint8_t)parts[1], (uint8_t)parts[2]};
}

bool ofs_json_flag(const document *document, const cJSON *item, bool fallback) {
    bool given = item && (cJSON_IsBool(item) || ofs_json_mismatch(document, item, "true or false"));
    return given ? cJSON_IsTrue(item) : fallback;
}

const char *ofs_json_text(const document *document, const cJSON *item) {
    return item && (cJSON_IsString(item) || ofs_json_mismatch(document, item, "text")) ? item->valuestring : "";
}

size_t ofs_json_word(const document *document, const cJSON *item, vocabulary words) {
    const char *typed = ofs_json_text(document, item);
    size_t index = ofs_find_word(words, typed);
    if (item && index == NOT_FOUND) {
        ofs_json_unknown(document, item, words, typed);
    }
    return index;
}

size_t ofs_json_known_name(const document *document, const cJSON *item, const name_set *names, const char *noun) {
    const char *name = ofs_json_text(document, item);
    size_t number = ofs_name_set_find(names, name);
    if (number == NOT_FOUND) {
        ofs_json_unknown(document, item, ofs_name_set_words(names, noun), name);
    }
    return number;
}

bool ofs_json_declare_key(const document *document, const cJSON *member, name_set *names) {
    if (ofs_name_set_find(names, member->string) != NOT_FOUND) {
        return JSON_REFUSE(document, member, "duplicate key " QUOTED, member->string);
    }
    return json_is_ok(document) && (ofs_name_set_add(names, member->string) || ofs_fault_of_memory(document->fault));
}

bool ofs_json_version(const document *document, const cJSON *item, const char *format) {
    double version = ofs_json_number(document, item, ANY_FLOAT, 1);
    if (version != 1) {
        JSON_REFUSE(document, item, "this is version %s of the %s format, and Offstage %s reads only version 1",
                    ofs_double_text(version).digits, format, ofs_version());
    }
    return json_is_ok(document);
}
