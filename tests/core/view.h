// All that can be seen of a fixture, as plain numbers that can be compared.
#ifndef TESTS_VIEW_H
#define TESTS_VIEW_H

#include "fixture.h"

enum {
    FIELD_COUNT = 40,
    DIRECTOR_ROW = CAST_SIZE
};

typedef struct view {
    double fields[CAST_SIZE + 1][FIELD_COUNT]; // A row for each node (zeros if it is destroyed), then the director's.
} view;

view view_of(fixture *s);

// The number of a field, named as in ofs_node_state, or "world.a" and so on.
size_t field_number(const char *name);
bool field_is_inherited(size_t field);
double field_of(fixture *s, char who, const char *name);

// Prints the first difference. A margin of 0 asks for the same bits; any other is relative beyond 1, and allows one
// level of opacity or colour.
bool views_agree(const view *first, const view *second, double margin);
bool view_is_finite(const view *seen);

#endif
