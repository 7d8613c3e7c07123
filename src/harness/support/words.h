// Looking a word up among those that a format allows, and guessing what a wrong one was meant to be.
#ifndef OFS_HARNESS_WORDS_H
#define OFS_HARNESS_WORDS_H

#include "support/text.h"

#define NOT_FOUND SIZE_MAX

typedef struct vocabulary {
    const char *noun;                                      // For messages: "action type".
    const char *(*word)(const void *source, size_t index); // NULL past the last.
    const void *source;
    const char *prefix; // May stand before a word, as "CC" may.
} vocabulary;

// From an array that ends with NULL.
vocabulary ofs_word_list(const char *noun, const char *const *words);

// Whether `typed` is `word` in any letter case, with or without "CC" before it.
bool ofs_is_word(const char *typed, const char *word);

size_t ofs_find_word(vocabulary words, const char *typed);

// Says that `typed` is unknown, and gives the nearest word or, if there are few, all of them.
void ofs_describe_unknown(text *text, vocabulary words, const char *typed);

#endif
