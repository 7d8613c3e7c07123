// Records what the viewer shows beyond a trace: how nodes look, their order, touches and keys, and the script's lines.
//
// It is written like a trace, and packed like one. A node's field `look` is an index into a table of distinct looks.
// tools/viewer/model/looks.js reads it.
#ifndef OFS_HARNESS_VIEW_LOOKS_H
#define OFS_HARNESS_VIEW_LOOKS_H

#include "scenario/scenario.h"
#include "view/packer.h"
#include "view/pieces.h"
#include "view/projection.h"

// What has been written of a node so far.
typedef struct shown_node {
    ofs_node handle; // A node's number is used again after it is gone.
    size_t rank;     // Among all names, in the order in which they appeared.
    bool is_back;    // A node of this name was there before, and the page may still have its fields.
    size_t look;     // NOT_FOUND if the page draws a box.
    uint64_t order;  // A hash of the order of its children, or 0 if the page can work that out.
    float global_z;
    projection projection;
} shown_node;

// A child in the order of drawing. The parent has an entry too, with a `number` of NOT_FOUND.
typedef struct drawn_child {
    size_t number;
    int32_t z_order;
} drawn_child;

typedef struct looks_recorder {
    ofs_scenario *scenario;
    const recorder *recorder;
    piece_writer pieces;
    projector projector;
    shared_names table;
    shared_names names;
    VECTOR_OF(shown_node) nodes; // By number.
    VECTOR_OF(drawn_child) children;
    text fields, changes, events; // Of one node, of all nodes, and the events of this tick.
    packer packer;
} looks_recorder;

// Starts to listen to the scenario's touches. Memory that runs out is a fault of the scenario.
void ofs_looks_open(looks_recorder *looks, ofs_scenario *scenario, const recorder *recorder, const ofs_view_def *def);

// Call it after each tick has been traced. `shown` is what that trace records.
bool ofs_looks_record(looks_recorder *looks, const selection *shown);

// Adds `,"looks":{"has_script":FLAG,"table":[...],"changes":PACKED}` to `index`, unless there is nothing to say.
void ofs_looks_write(const looks_recorder *looks, text *index, text *bytes);

// Stops listening too. All zeros is fine.
void ofs_looks_free(looks_recorder *looks);

#endif
