#include "support/words.h"

enum {
    LONGEST_GUESS = 64,
    MOST_LISTED = 20,
};

// Not tolower(), for which "I" is not "i" in Turkish.
static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// What follows `prefix`, or NULL if `typed` does not start with it.
static const char *after(const char *typed, const char *prefix) {
    for (; *prefix; typed++, prefix++) {
        if (folded(*typed) != folded(*prefix)) {
            return NULL;
        }
    }
    return typed;
}

static const char *without(const char *typed, const char *prefix) {
    const char *rest = prefix ? after(typed, prefix) : NULL;
    return rest ? rest : typed;
}

bool ofs_is_word(const char *typed, const char *word) {
    const char *rest = after(without(typed, "cc"), word);
    return rest && !*rest;
}

static const char *listed_word(const void *source, size_t index) {
    return ((const char *const *)source)[index];
}

vocabulary ofs_word_list(const char *noun, const char *const *words) {
    return (vocabulary){.noun = noun, .word = listed_word, .source = words};
}

static const char *bare(vocabulary words, const char *typed) {
    return without(without(typed, "cc"), words.prefix);
}

size_t ofs_find_word(vocabulary words, const char *typed) {
    typed = bare(words, typed);
    const char *word = NULL;
    for (size_t i = 0; (word = words.word(words.source, i)); i++) {
        const char *rest = after(typed, word);
        if (rest && !*rest) {
            return i;
        }
    }
    return NOT_FOUND;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// The slips of typing that lead from one to the other: a letter added, dropped, changed or swapped with the next.
static size_t slips_between(const char *a, size_t a_size, const char *b, size_t b_size) {
    size_t rows[3][LONGEST_GUESS + 1];
    for (size_t i = 0; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t k = 0; k <= b_size; k++) {
            if (i == 0 || k == 0) {
                row[k] = i + k;
                continue;
            }
            row[k] = least(least(above[k], row[k - 1]) + 1, above[k - 1] + (folded(a[i - 1]) != folded(b[k - 1])));
            if (i > 1 && k > 1 && folded(a[i - 1]) == folded(b[k - 2]) && folded(a[i - 2]) == folded(b[k - 1])) {
                row[k] = least(row[k], rows[(i + 1) % 3][k - 2] + 1);
            }
        }
    }
    return rows[a_size % 3][b_size];
}

typedef struct guess {
    const char *typed;
    const char *best;
    size_t slips;
} guess;

static void consider(guess *guess, const char *word) {
    size_t typed_size = strnlen(guess->typed, LONGEST_GUESS + 1);
    size_t word_size = strnlen(word, LONGEST_GUESS + 1);
    if (typed_size > LONGEST_GUESS || word_size > LONGEST_GUESS) {
        return;
    }
    size_t slips = slips_between(guess->typed, typed_size, word, word_size);
    bool cut_short = least(typed_size, word_size) >= 3 && (after(word, guess->typed) || after(guess->typed, word));
    bool likely = cut_short || (slips <= (typed_size + 2) / 3 && slips < typed_size);
    if (likely && (!guess->best || slips < guess->slips)) {
        guess->best = word;
        guess->slips = slips;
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
    guess guess = {.typed = bare(words, typed)};
    size_t count = 0;
    for (const char *word = NULL; (word = words.word(words.source, count)); count++) {
        consider(&guess, word);
    }
    if (guess.best) {
        ofs_text_format(text, "; did you mean " QUOTED "?", guess.best);
        return;
    }
    for (size_t i = 0; i < count && count <= MOST_LISTED; i++) {
        const char *lead = i == 0 ? "; expected " : i + 1 < count ? ", " : " or ";
        ofs_text_format(text, "%s\"%.40s\"", lead, words.word(words.source, i));
    }
}
