// Recording a world that the host drives. Every named node is read in every tick: the list of changed nodes can be
// taken only once, and the host may want it.
#include "trace/writer.h"

static bool give_name(ofs_writer *writer, const ofs_world *world, ofs_node node, size_t number) {
    const char *name = writer->nodes.items[number].name;
    const ofs_node *holder = &writer->nodes.items[number].handle;
    if (!world || !ofs_node_is_valid(world, node)) {
        return ofs_writer_refuse(writer, OFS_ERROR_HANDLE, "the node to be named " QUOTED " is not in the world", name);
    }
    if (holder->id == node.id) {
        return true;
    }
    if (name_in_table(&writer->nodes, node)) {
        return ofs_writer_refuse(writer, OFS_ERROR_NAME, "the node to be named " QUOTED " is " QUOTED " already", name,
                                 name_in_table(&writer->nodes, node));
    }
    if (ofs_node_is_valid(world, *holder) || same_name(name, TRANSITION_NAME)) {
        return ofs_writer_refuse(writer, OFS_ERROR_NAME, "the name " QUOTED " is taken", name);
    }
    return ofs_node_table_set_handle(&writer->nodes, number, node) || ofs_fault_of_memory(&writer->fault);
}

ofs_status ofs_writer_name_node(ofs_writer *writer, const ofs_world *world, ofs_node node, const char *name) {
    size_t number = writer_status(writer) ? NOT_FOUND : ofs_writer_object(writer, name);
    if (number != NOT_FOUND) {
        give_name(writer, world, node, number);
    }
    return writer_status(writer);
}

static void find_living_nodes(ofs_writer *writer, const ofs_world *world) {
    for (size_t number = 0; number < writer->nodes.count; number++) {
        named_node *node = &writer->nodes.items[number];
        node->is_present = node->handle.id && ofs_node_is_valid(world, node->handle);
        if (node->handle.id && !node->is_present) {
            node->handle = (ofs_node){0};
            ofs_writer_entry(writer, number, false);
        }
    }
}

// A host may keep the fields of a game's nodes on any node, and its own `hp` or `state` on one that is no actor.
static void copy_record(ofs_writer *writer, size_t number, const record *record) {
    entry *entry = ofs_writer_entry(writer, number, true);
    if (entry) {
        const struct record before = entry->now;
        entry->now = *record;
        entry->now.text = before.text;
        entry->now.picture = before.picture;
        entry->now.state.scale_z = before.state.scale_z;
        entry->now.callfuncs = before.callfuncs;
        entry->now.actor = record->actor.state ? record->actor : before.actor;
    }
}

static void copy_records(ofs_writer *writer) {
    const recorder *recorder = &writer->recorder;
    for (size_t i = 0; i < recorder->visited.count; i++) {
        const record *record = present_record(recorder, recorder->visited.items[i]);
        if (record) {
            copy_record(writer, recorder->visited.items[i], record);
        }
    }
    writer->line.scene = recorder->scene;
    if (recorder->transition.presence != NODE_ABSENT) {
        const record *record = present_record(recorder, TRANSITION_NUMBER);
        entry *entry = ofs_writer_entry(writer, ofs_writer_object(writer, TRANSITION_NAME), record != NULL);
        if (entry && record) {
            entry->now = *record;
        }
    }
}

ofs_status ofs_writer_record_world(ofs_writer *writer, ofs_world *world) {
    if (!ofs_writer_begin(writer)) {
        return writer_status(writer);
    }
    if (!world) {
        ofs_writer_refuse(writer, OFS_ERROR_ARGUMENT, "the world is NULL");
        return writer->fault.status;
    }
    if (writer->line.tick == 0) {
        ofs_world_def def;
        ofs_world_read_def(world, &def, sizeof def);
        writer->header.profile = ofs_profile_name(def.profile);
        writer->header.fps = writer->header.fps != 0 ? writer->header.fps : def.fps;
    }
    recorder *recorder = &writer->recorder;
    recorder->world = world;
    find_living_nodes(writer, world);
    if (ofs_recorder_update(recorder)) {
        copy_records(writer);
    } else if (!writer->fault.status) {
        ofs_writer_refuse(writer, ofs_world_error_status(world), "node " QUOTED ": %s",
                          name_in_table(&writer->nodes, recorder->culprit), ofs_world_error(world));
    }
    return ofs_writer_end_tick(writer);
}
