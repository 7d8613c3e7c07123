// Reads the tests' notation for actions (see fixture.h), through the catalogue.
#include "fixture.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PARAMS = 8,
    MAX_ITEMS = 12,
    MAX_WORD = 32
};

typedef struct items {
    double numbers[MAX_ITEMS];
    ofs_action actions[MAX_ITEMS];
    char words[MAX_ITEMS][MAX_WORD];
    const char *names[MAX_ITEMS];
} items;

static void read_word(const char **text, char word[MAX_WORD]) {
    size_t length = 0;
    while (isalnum((unsigned char)**text) && length < MAX_WORD - 1) {
        word[length++] = *(*text)++;
    }
    word[length] = 0;
    assert_true(length > 0);
}

static double read_number(const char **text) {
    char *end = NULL;
    double number = strtod(*text, &end);
    assert_true(end != *text);
    *text = end;
    return number;
}

static ofs_action read_action(fixture *s, const char **text);

// An item's first character tells its kind: a capital or # for an action, a small letter for a node or a frame.
static ofs_arg read_arg(fixture *s, const char **text, items *room) {
    ofs_arg arg = {.numbers = room->numbers, .actions = room->actions, .names = room->names};
    for (; *text += strspn(*text, " "), **text != ',' && **text != ')'; arg.count++) {
        assert_true(arg.count < MAX_ITEMS);
        if (isupper((unsigned char)**text) || **text == '#') {
            room->actions[arg.count] = read_action(s, text);
        } else if (islower((unsigned char)**text)) {
            read_word(text, room->words[arg.count]);
            room->names[arg.count] = room->words[arg.count];
            arg.node = node(s, room->words[arg.count][0]);
        } else {
            room->numbers[arg.count] = read_number(text);
        }
    }
    return arg;
}

size_t action_type(const char *name) {
    size_t type = 0;
    while (ofs_catalogue_action(type) && strcmp(ofs_catalogue_action(type)->name, name) != 0) {
        type++;
    }
    if (!ofs_catalogue_action(type)) {
        fail_msg("the catalogue has no %s", name);
    }
    return type;
}

static ofs_action read_action(fixture *s, const char **text) {
    if (**text == '#') {
        ++*text;
        int32_t tag = (int32_t)read_number(text);
        ++*text;
        return ofs_tagged(s->world, tag, read_action(s, text));
    }
    char name[MAX_WORD];
    read_word(text, name);
    items room[MAX_PARAMS] = {0};
    ofs_arg args[MAX_PARAMS] = {0};
    size_t count = 0;
    if (**text == '(') {
        for (; *(*text)++ != ')'; count++) {
            args[count] = read_arg(s, text, &room[count]);
        }
    }
    if (strcmp(name, "Cubed") == 0) {
        return ofs_ease_custom(s->world, "cubed", room[0].actions[0]);
    }
    if (strcmp(name, "Add") == 0) {
        (void)snprintf(name, sizeof name, "add%d", (int)room[1].numbers[0]);
        return ofs_custom_action(s->world, name, room[0].numbers[0], room[2].numbers, sizeof(double));
    }
    if (strcmp(name, "CallFunc") == 0) {
        room[0].names[0] = "note";
        args[0].argument = (uint64_t)room[0].numbers[0];
    }
    return ofs_catalogue_build(s->world, action_type(name), args, count);
}

ofs_action action(fixture *s, const char *text) {
    ofs_action result = read_action(s, &text);
    assert_string_equal(text, "");
    return result;
}
