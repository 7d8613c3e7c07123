// Typed reading of a document. Each reader takes NULL for an item that is left out, and then gives the fallback. It
// does the same after noting a fault, so a caller may read several values before it asks json_is_ok().
#ifndef OFS_HARNESS_VALUES_H
#define OFS_HARNESS_VALUES_H

#include "support/name_set.h"
#include "json/document.h"

#include <float.h>

typedef struct range {
    double minimum, maximum;
    bool whole;
} range;

#define ANY_FLOAT ((range){-FLT_MAX, FLT_MAX, false})
#define ANY_BYTE ((range){0, UINT8_MAX, true})
#define ANY_INT32 ((range){INT32_MIN, INT32_MAX, true})
#define ANY_COUNT ((range){0, 9007199254740991.0, true})
#define ANY_SECONDS ((range){0, OFS_MAX_SECONDS, false})

enum {
    MAX_KEYS = 64,
};

#define FOR_EACH_ITEM(child, first) for (const cJSON *(child) = (first); child; (child) = (child)->next)

// Notes that the item is not `wanted`, which reads like "a number". Returns false.
bool ofs_json_mismatch(const document *document, const cJSON *item, const char *wanted);

// Whether it is there and is an object.
bool ofs_json_object(const document *document, const cJSON *item);

// The same, and its keys are among `keys`, each at most once.
bool ofs_json_keys(const document *document, const cJSON *item, vocabulary keys);
bool ofs_json_listed_keys(const document *document, const cJSON *item, const char *const *keys);

// Both lists end with NULL, and `more` may be NULL itself.
void ofs_json_append_keys(const char *keys[MAX_KEYS], const char *const *more);

// A member of an object, or NULL. For ofs_json_need() that is a fault.
const cJSON *ofs_json_get(const cJSON *object, const char *key);
const cJSON *ofs_json_need(const document *document, const cJSON *object, const char *key);

// ofs_json_need() for the key that decides which others are allowed, and so is read before they are checked.
const cJSON *ofs_json_selector(const document *document, const cJSON *object, const char *key);

// The first item of a list, or NULL.
const cJSON *ofs_json_list(const document *document, const cJSON *item);

double ofs_json_number(const document *document, const cJSON *item, range range, double fallback);

// From `min_count` to `max_count` numbers in a list; where one is enough, it may stand bare. Returns how many, or 0.
size_t ofs_json_numbers(const document *document, const cJSON *item, range range, size_t min_count, size_t max_count,
                        double *numbers);

// A JSON number holds only 53 bits, so a seed may also be hexadecimal text. The fallback is 0.
uint64_t ofs_json_seed(const document *document, const cJSON *item);

// Text of 16 hexadecimal digits. The fallback is 0.
uint64_t ofs_json_hash(const document *document, const cJSON *item);

ofs_color ofs_json_color(const document *document, const cJSON *item, ofs_color fallback);
bool ofs_json_flag(const document *document, const cJSON *item, bool fallback);

// The fallback is "".
const char *ofs_json_text(const document *document, const cJSON *item);

// The number of a word of the vocabulary, or NOT_FOUND.
size_t ofs_json_word(const document *document, const cJSON *item, vocabulary words);

// The same for a name that the user has declared, which must be spelled as it was then.
size_t ofs_json_known_name(const document *document, const cJSON *item, const name_set *names, const char *noun);

// Adds the key of an object's member to the names, which refuses a second one like it. False after any fault.
bool ofs_json_declare_key(const document *document, const cJSON *member, name_set *names);

// Refuses any version of a format but 1.
bool ofs_json_version(const document *document, const cJSON *item, const char *format);

#endif
