// The nodes of a world that a trace speaks of, each with a name and a number.
//
// A scenario declares its nodes at load. A game makes and drops nodes while it plays, so their numbers are used again,
// and an endless game needs no more memory than a short one.
#ifndef OFS_HARNESS_NODE_TABLE_H
#define OFS_HARNESS_NODE_TABLE_H

#include "trace/fields.h"

// The number that stands for the running transition, which is no node of the world.
#define TRANSITION_NUMBER (NOT_FOUND - 1)

// What a game says of a node, in place of the world or beyond it.
typedef struct game_fields {
    size_t parent;               // Its number, or NOT_FOUND.
    const char *frame, *picture; // They must last as long as the table.
    char *text;                  // NULL for "". Set it with ofs_node_table_set_text().
    bool is_adjusted;            // The engine's values for this node are those below, and not the world's.
    ofs_color color, displayed_color;
    uint8_t opacity, displayed_opacity;
    float width, height;
    uint32_t callfuncs;
} game_fields;

typedef struct named_node {
    const char *name; // NULL while the number is free.
    ofs_node handle;
    uint32_t plain_size; // The name's length if JSON needs no escape in it; otherwise 0.
    bool is_present;     // It is in the trace now.
    bool is_scene;
    bool is_touched;
    bool owns_name;
    game_fields *game; // NULL for a plain node.
} named_node;

// Starts as all zeros.
typedef struct node_table {
    named_node *items;
    size_t count, room;
    VECTOR_OF(uint32_t) numbers; // By ofs_node_index().
    VECTOR_OF(uint32_t) touched; // The nodes that have changed in a way that the world does not know of.
    VECTOR_OF(uint32_t) dropped; // Their numbers become free at the next ofs_node_table_recycle().
    VECTOR_OF(uint32_t) free_numbers;
    VECTOR_OF(char *) old_texts; // They are freed then too.
    bool is_in_use;              // Someone has yet to write the changes of earlier ticks, so nothing is recycled.
} node_table;

// Adds a node that is not present yet, with a name that outlasts the table. NOT_FOUND when memory runs out.
size_t ofs_node_table_add(node_table *table, const char *name);

// The same for a node that a game has made. The name is copied.
size_t ofs_node_table_add_copy(node_table *table, const char *name);

// These are false when memory runs out. The handle may be null.
bool ofs_node_table_set_handle(node_table *table, size_t number, ofs_node handle);
bool ofs_node_table_add_game_fields(node_table *table, size_t number);
bool ofs_node_table_set_text(node_table *table, size_t number, const char *text);
bool ofs_node_table_drop(node_table *table, size_t number); // The node is gone for good.

// Call it after changing `is_present` or the game's fields. It cannot fail.
void ofs_node_table_touch(node_table *table, size_t number);

// Call it before a tick. It frees what has been dropped or replaced in earlier ones.
void ofs_node_table_recycle(node_table *table);

// The number of the node with that name, present or not; or NOT_FOUND. It looks at every node.
size_t ofs_node_table_search(const node_table *table, const char *name);

void ofs_node_table_free(node_table *table);

// NOT_FOUND for the null handle, and for a node that has no name.
static inline size_t number_in_table(const node_table *table, ofs_node node) {
    size_t index = ofs_node_index(node);
    if (!node.id || index >= table->numbers.count) {
        return NOT_FOUND;
    }
    size_t number = table->numbers.items[index];
    return table->items[number].handle.id == node.id ? number : NOT_FOUND;
}

// NULL for NOT_FOUND.
static inline const char *name_of_number(const node_table *table, size_t number) {
    return number < table->count ? table->items[number].name : number == TRANSITION_NUMBER ? TRANSITION_NAME : NULL;
}

static inline const char *name_in_table(const node_table *table, ofs_node node) {
    return name_of_number(table, number_in_table(table, node));
}

#endif
