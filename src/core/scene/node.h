// How nodes are stored. The values that batches write are in columns. The other values that most nodes use are in the
// node's record. The rest are in *extras*, which a node gets when it first needs them.
#ifndef OFS_SCENE_NODE_H
#define OFS_SCENE_NODE_H

#include "math/kernels.h"
#include "runtime/system.h"

#include <offstage/node.h>

// What a leaf action can write: a bit for each ofs_property, and three more. Snapshots hold these bits, so they never
// move, and the percent's comes last.
typedef uint16_t channel_mask;
#define CHANNEL(property) ((channel_mask)((property) == OFS_PROPERTY_PERCENT ? CHANNEL_PERCENT : 1 << (property)))
enum {
    PROPERTY_COUNT = OFS_PROPERTY_PERCENT + 1,
    CHANNEL_POSITION = 1 << OFS_PROPERTY_POSITION,
    CHANNEL_BLINK = 1 << 10,
    CHANNEL_FRAME = 1 << 11,
    CHANNEL_ORBIT = 1 << 12,
    CHANNEL_PERCENT = 1 << 13,
    CHANNEL_COUNT = 14,
};

// The last hook of its visit that a node has had.
typedef enum node_phase {
    PHASE_OUT,
    PHASE_ENTERED,
    PHASE_SETTLED,
    PHASE_LEAVING,
} node_phase;

enum {
    ALPHA = 3, // After red, green and blue.
};

typedef struct node_color {
    uint8_t rgba[4];
} node_color;

typedef struct node {
    uint32_t generation;
    bool alive : 1;
    bool internal : 1; // The library's own: it has no hooks and no handle.
    bool scene : 1;
    bool running : 1;
    bool paused : 1;
    unsigned phase : 2;
    bool detaching : 1; // The hooks of its removal are under way.
    bool visible : 1;
    bool blinked : 1; // Under `standard`, a Blink hides it.
    bool flip_x : 1;
    bool flip_y : 1;
    bool ignore_anchor : 1;
    bool cascade_opacity : 1;
    bool cascade_color : 1;
    bool needs_draw : 1; // Drawing it, or something below it, would change the order of children.
    bool changed : 1;    // It is in the store's `changed`.
    pool_ref extras;
    node_id parent;
    float_pair anchor, size;
    uint8_t displayed[4]; // Unless the profile derives it.
    float scale_z;        // Unless the profile keeps it separate, in the extras.
    uint32_t action_count;
    // A tick needs nothing from here on.
    node_id first_child;
    node_id next, previous; // The first child's `previous` is the last.
    int32_t z_order;
    uint32_t arrival; // Orders siblings of equal z.
    uint32_t frame;
    unsigned unsorted : 1; // Its children are out of order.
    unsigned pins : 31;    // Actions that name it. Its slot is not reused while there are any, so they need no checks.
} node;

// What an OrbitCamera leaves behind: rows of a view matrix, applied about a pivot.
typedef struct orbit_view {
    float rows[3][4];
    float_pair pivot;
} orbit_view;

typedef struct node_extras {
    float z, value, percent;
    float scale_z; // Under `standard`.
    float_pair rotation_3d, skew;
    bool mirrored[2]; // In x and y: ScaleTo negates its goal.
    bool has_orbit;
    bool stale_below; // In the engines, a descendant's displayed opacity is out of line with its parent's.
    orbit_view orbit;
    pool_ref playbacks;     // Its actions that have a handle.
    uint32_t update;        // Its place among the updates, plus 1.
    uint32_t director_refs; // How often the director retains it.
    uint32_t stack_refs;    // How often it is on the stack.
    pool_ref transition;    // What it is the transition node of.
} node_extras;

enum {
    COLUMN_COUNT = OFS_PROPERTY_SCALE + 1, // Position, rotation and scale: two floats each.
    NODES_PER_PAGE = 256,
    CACHED_NODES = 4096, // A world with no more stays in the processor's caches without prefetching.
};

// A copy of all that the transform of a plain node needs from its record, at a quarter of the size. Reading transforms
// in bulk makes these, and whatever changes one of the fields must call node_forget_transform_cache().
typedef struct transform_cache {
    uint32_t stamp; // Of the node's handle.
    node_id parent; // NO_TRANSFORM_CACHE if there is no copy.
    float_pair anchor, size;
} transform_cache;

#define NO_TRANSFORM_CACHE UINT32_MAX

typedef struct family_link {
    node_id parent, child;
} family_link;

typedef struct node_page {
    node *records;
} node_page;

typedef struct node_store {
    ARRAY_OF(node_page) pages; // Records never move.
    ARRAY_OF(float_pair) columns[COLUMN_COUNT];
    ARRAY_OF(node_color) colors;
    ARRAY_OF(transform_cache) transform_caches;
    ARRAY_OF(uint64_t) births; // How many nodes were made before each. The hash goes by that, not by slots.
    uint64_t birth_count;
    uint32_t count; // Slots, used or not.
    node_id unused; // Linked by `next`.
    node_id dead,
        last_dead; // Likewise, oldest first. They are not reused until no caller can still be looking at them.
    uint32_t arrivals;
    bool has_mirrored; // A node may be mirrored.
    bool has_depth;    // A node may have had a z.
    bool tracks_changes;
    index_array changed;
    ARRAY_OF(family_link)
    walk; // A stack of the children that hooks have yet to reach. Child 0 is the end of a parent's.
    node_extras no_extras, lost_extras;
} node_store;

#endif
