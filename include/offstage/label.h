// Finding out which action wrote a value.
#ifndef OFFSTAGE_LABEL_H
#define OFFSTAGE_LABEL_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// The same action, with a number of yours that is not 0. On a composite it goes to the leaves and instants that have
/// none. Labels pass to reverses. Actions with different labels are not shared, so label them only to investigate.
OFS_API ofs_action ofs_labelled(ofs_world *world, uint32_t label, ofs_action action);

/// What an action writes is a set of bits: 1 << ofs_property, and these.
enum {
    OFS_WRITES_VISIBLE = 1 << 16,
    OFS_WRITES_FRAME = 1 << 17,
    OFS_WRITES_ORBIT = 1 << 18,
    OFS_WRITES_FLIP = 1 << 19,
    OFS_WRITES_PARENT = 1 << 20,
};

/// It must not call the world.
typedef void ofs_written_fn(ofs_node node, uint32_t label, uint32_t writes, void *context);

/// Sets the one function that hears of labelled actions: at least once in each tick in which one works on a node. Of
/// two that write the same thing, the one that takes effect later is heard last. It slows ticks down. NULL removes it.
OFS_API ofs_status ofs_world_on_written(ofs_world *world, ofs_written_fn *function, void *context);

OFS_END_DECLS

#endif
