// The engine's Ref: an object with a class and a reference count.
//
// An object is destroyed the moment its count reaches 0, as in the engine, but its memory stays until the tick ends.
// So C code may still read an object after a script's handler has freed it. Retaining or releasing it does nothing.
#ifndef OFS_GAME_REF_H
#define OFS_GAME_REF_H

#include "support/text.h"
#include "support/vector.h"

#include <offstage/callback.h>

typedef struct game game;
typedef struct cc_ref cc_ref;
typedef struct cc_node cc_node;
struct look;
struct ofs_node_state;

typedef struct cc_class {
    const char *name; // As Lua knows it: "cc.Sprite".
    const struct cc_class *base;

    // Each class of an object has these called, the most derived first.
    void (*destroy)(cc_ref *object);                   // Releases and frees what this class added.
    void (*before_hook)(cc_node *node, ofs_hook hook); // Before the children get the hook.
    void (*after_hook)(cc_node *node, ofs_hook hook);  // After the children and the script's handler.
    void (*lose_child)(cc_node *node, cc_node *child); // A child has left it, in whatever way.

    // The virtual functions of nodes. NULL inherits the base's. BASE_FUNCTION() finds the one that is overridden.
    void (*add_child)(cc_node *node, cc_node *child);
    void (*remove_child)(cc_node *node, cc_node *child, bool cleanup);
    void (*remove_all_children)(cc_node *node, bool cleanup);
    cc_node *(*container)(cc_node *node); // The node whose children getChildren() lists: itself, but in a scroll view.
    void (*set_position)(cc_node *node, ofs_point position);
    void (*set_size)(cc_node *node, float width, float height);
    void (*set_anchor)(cc_node *node, ofs_point anchor);
    ofs_rect (*bounding_box)(cc_node *node);
    void (*visit)(cc_node *node);       // When the node is drawn, before its children are.
    const char *(*text)(cc_node *node); // For traces; "" if it has none.
    void (*set_text)(cc_node *node, const char *text);
    const char *(*frame)(cc_node *node); // For traces: the cache's name for its sprite frame, or NULL.
    // For traces, if the engine's colours, opacities or size are not the world's. It is not inherited.
    void (*adjust_state)(cc_node *node, struct ofs_node_state *state);
    void (*look)(cc_node *node, struct look *look); // For the viewer: see look.h. Node has none, so it may be NULL.

    bool visits_when_hidden; // It is not inherited.
} cc_class;

// The first member of every object.
struct cc_ref {
    const cc_class *kind;
    game *game;
    uint64_t serial; // Counts from 1 in the order of creation.
    uint32_t count;
    uint32_t script_count; // How much of `count` comes from a script's retain().
    int script_value;      // The script's own value for the object, or 0.
    bool destroyed;
    cc_ref *previous, *next;
};

extern const cc_class ofs_ref_class;

// Makes an object that is all zeros but for its cc_ref, and autoreleases it. NULL if the game has halted for it.
void *ofs_ref_create(game *game, const cc_class *kind, size_t size);

// The game's one object of this class, such as a cache. It starts as all zeros and lasts as long as the game.
void *ofs_singleton(game *game, const cc_class *kind, size_t size);

// All of these accept NULL. Those that return a pointer return `object`.
void *ofs_ref_retain(void *object);
void ofs_ref_release(void *object);
void *ofs_ref_autorelease(void *object);

// Retains `object`, stores it in the pointer at `field`, and releases what was there.
void ofs_ref_hold(void *field, void *object);

bool ofs_is_a(const void *object, const cc_class *kind);

// The object if it is of that class, or else NULL.
static inline void *cast_to(void *object, const cc_class *kind) {
    return ofs_is_a(object, kind) ? object : NULL;
}

// The class's name without its namespace: "Sprite".
const char *ofs_class_short_name(const cc_class *kind);

// The nearest of `kind` and its bases that has the function at `offset`.
const cc_class *ofs_class_with_function(const cc_class *kind, size_t offset);
#define CLASS_FUNCTION(kind, function) (ofs_class_with_function(kind, offsetof(cc_class, function))->function)
#define BASE_FUNCTION(kind, function) CLASS_FUNCTION((kind).base, function)

// Stores a copy of `value`, which may be NULL, and frees what was there.
void ofs_store_text(game *game, char **field, const char *value);

// For the game itself.
typedef struct ref_pool {
    cc_ref *living, *destroyed;
    size_t size; // How many are in the two lists.
    uint64_t created;
    VECTOR_OF(cc_ref *) autoreleased;
    VECTOR_OF(cc_ref *) singletons;
} ref_pool;

void ofs_ref_pool_drain(game *game);
void ofs_ref_pool_free(game *game);

#endif
