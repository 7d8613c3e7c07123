#include "support/words.h"

#include <ctype.h>

enum {
    MAX_GUESS_SIZE = 64,
    MAX_LISTED = 40,
};

// Not tolower(), for which "I" is not "i" in Turkish.
static int ascii_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// What follows `prefix`, or NULL if `typed` does not start with it.
static const char *after(const char *typed, const char *prefix) {
    for (; *prefix; typed++, prefix++) {
        if (ascii_lower(*typed) != ascii_lower(*prefix)) {
            return NULL;
        }
    }
    return typed;
}

static const char *without(const char *typed, const char *prefix) {
    const char *rest = prefix ? after(typed, prefix) : NULL;
    return rest ? rest : typed;
}

// The first test rejects most words quickly, by their first letter.
static inline bool is_same(const char *typed, const char *word) {
    const char *rest = (*typed ^ *word) & ~('a' ^ 'A') ? NULL : after(typed, word);
    return rest && !*rest;
}

bool ofs_is_word(const char *typed, const char *word) {
    return is_same(*typed == 'c' || *typed == 'C' ? without(typed, "cc") : typed, word);
}

static const char *listed_word(const void *source, size_t index) {
    return ((const char *const *)source)[index];
}

vocabulary ofs_word_list(const char *noun, const char *const *words) {
    return (vocabulary){.noun = noun, .word = listed_word, .source = words};
}

static const char *without_prefixes(vocabulary words, const char *typed) {
    return without(without(typed, "cc"), words.prefix);
}

size_t ofs_find_word(vocabulary words, const char *typed) {
    typed = without_prefixes(words, typed);
    const char *word = NULL;
    for (size_t i = 0; (word = words.word(words.source, i)); i++) {
        if (is_same(typed, word)) {
            return i;
        }
    }
    return NOT_FOUND;
}

static size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

// A name in small letters and with no separators, so that "stopAll" and "stop_all" are the same.
typedef struct spelling {
    char letters[MAX_GUESS_SIZE + 1];
    size_t size;
} spelling;

static void cut(spelling *name, char *start, size_t size) {
    memmove(start, start + size, strlen(start + size) + 1);
    name->size -= size;
}

// Other libraries call EaseQuadraticActionOut "easeOutQuad". To match the two, drop "action" and move the mode to the
// end.
static spelling respell_easing(spelling name) {
    static const char *const modes[] = {"inout", "in", "out"};
    char *rest = name.letters + strlen("ease");
    char *filler = strstr(rest, "action");
    if (filler) {
        cut(&name, filler, strlen("action"));
    }
    for (size_t i = 0; i < LENGTH_OF(modes); i++) {
        if (after(rest, modes[i])) {
            size_t size = strlen(modes[i]);
            cut(&name, rest, size);
            memcpy(name.letters + name.size, modes[i], size + 1);
            name.size += size;
            break;
        }
    }
    return name;
}

static spelling spell(const char *name) {
    spelling result = {0};
    for (; *name && result.size < MAX_GUESS_SIZE; name++) {
        if (!strchr("_-. ", *name)) {
            result.letters[result.size++] = (char)ascii_lower(*name);
        }
    }
    return result;
}

// Whether `typed` is the last part of `word`, as "3.17" is of "cocos2d-x-3.17", and "hero.png" of "art/hero.png".
static bool is_last_part(const char *typed, const char *word) {
    size_t lead = strlen(word) - strlen(typed); // It overflows if `typed` is longer, and then fails the test below.
    return *typed && lead > 0 && lead < strlen(word) && strchr("-/", word[lead - 1]) && is_same(typed, word + lead);
}

// The number of typing mistakes between two words. One mistake is a letter added, dropped, changed or swapped with the
// next.
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    size_t rows[3][MAX_GUESS_SIZE + 1];
    for (size_t i = 0; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t k = 0; k <= b_size; k++) {
            if (i == 0 || k == 0) {
                row[k] = i + k;
                continue;
            }
            row[k] = min_size(min_size(above[k], row[k - 1]) + 1, above[k - 1] + (a[i - 1] != b[k - 1]));
            if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1]) {
                row[k] = min_size(row[k], rows[(i + 1) % 3][k - 2] + 1);
            }
        }
    }
    return rows[a_size % 3][b_size];
}

static bool has_in_order(const char *word, const char *letters) {
    for (; *word; word++) {
        letters += *word == *letters;
    }
    return !*letters;
}

typedef enum likeness {
    UNLIKE,
    SIMILAR,   // A few typing mistakes away, or typed with more after it.
    SHORTENED, // Typed with a part left out.
    MISTYPED,  // One typing mistake away.
    RESPELLED, // Only letter case and separators differ.
} likeness;

typedef struct match {
    likeness likeness;
    size_t shared; // The letters that both start with.
    size_t distance;
} match;

static match match_spellings(const char *typed, const char *word, const spelling a, const spelling b) {
    match match = {.distance = edit_distance(a.letters, a.size, b.letters, b.size)};
    while (match.shared < a.size && a.letters[match.shared] == b.letters[match.shared]) {
        match.shared++;
    }
    bool starts_alike = match.shared > 0 && min_size(strlen(typed), strlen(word)) >= 3;
    bool close = match.distance < a.size && match.distance <= (a.size < 5 ? 1U : a.size < 13 ? 2U : 3U);
    // A different digit more often means another version than a typing mistake.
    bool renumbered =
        a.size == b.size && isdigit((uint8_t)a.letters[match.shared]) && isdigit((uint8_t)b.letters[match.shared]);
    if (close && match.distance <= 1 && !renumbered) {
        match.likeness = match.distance ? MISTYPED : RESPELLED;
    } else if (is_last_part(typed, word) ||
               (starts_alike &&
                (match.shared == a.size || (2 * a.size >= b.size && has_in_order(b.letters, a.letters))))) {
        match.likeness = SHORTENED;
    } else if (close || (starts_alike && match.shared == b.size)) {
        match.likeness = SIMILAR;
    }
    return match;
}

static bool is_better(match a, match b) {
    if (a.likeness != b.likeness) {
        return a.likeness > b.likeness;
    }
    return a.shared != b.shared ? a.shared > b.shared : a.distance < b.distance;
}

static match match_of(const char *typed, const char *word) {
    const spelling a = spell(typed);
    const spelling b = spell(word);
    const match plain = match_spellings(typed, word, a, b);
    if (!after(a.letters, "ease") || !after(b.letters, "ease")) {
        return plain;
    }
    const match respelled = match_spellings(typed, word, respell_easing(a), respell_easing(b));
    return is_better(respelled, plain) ? respelled : plain;
}

typedef struct guess {
    const char *typed;
    const char *best;
    match match;
} guess;

static void consider(guess *guess, const char *word) {
    if (strnlen(guess->typed, MAX_GUESS_SIZE + 1) > MAX_GUESS_SIZE ||
        strnlen(word, MAX_GUESS_SIZE + 1) > MAX_GUESS_SIZE) {
        return;
    }
    const match match = match_of(guess->typed, word);
    if (match.likeness != UNLIKE && is_better(match, guess->match)) {
        guess->best = word;
        guess->match = match;
    }
}

const char *ofs_suggest_name(const char *typed, const char *const *names, size_t count) {
    guess guess = {.typed = typed};
    for (size_t i = 0; typed && names && i < count; i++) {
        if (names[i]) {
            consider(&guess, names[i]);
        }
    }
    return guess.best;
}

void ofs_describe_unknown(text *text, vocabulary words, const char *typed) {
    ofs_text_format(text, "unknown %s " QUOTED, words.noun, typed);
    guess guess = {.typed = without_prefixes(words, typed)};
    size_t count = 0;
    for (const char *word = NULL; (word = words.word(words.source, count)); count++) {
        consider(&guess, word);
    }
    if (guess.best) {
        ofs_text_format(text, "; did you mean " QUOTED "?", guess.best);
        return;
    }
    for (size_t i = 0; i < count && count <= MAX_LISTED; i++) {
        const char *lead = i == 0 ? "; expected " : i + 1 < count ? ", " : " or ";
        ofs_text_format(text, "%s\"%.40s\"", lead, words.word(words.source, i));
    }
}
