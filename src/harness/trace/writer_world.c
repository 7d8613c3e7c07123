// Recording a world that the host drives. Every named node is read in every tick: the list of changed nodes can be
// taken only once, and the host may want it.
#include "trace/writer.h"

static size_t object_of(const ofs_writer *writer, ofs_node node) {
    size_t index = ofs_node_index(node);
    size_t number = node.id && index < writer->node_objects.count ? writer->node_objects.items[index] : NOT_FOUND;
    return number != NOT_FOUND && writer->nodes.items[number].id == node.id ? number : NOT_FOUND;
}

static const char *name_of(const void *context, ofs_node node) {
    const ofs_writer *writer = context;
    size_t number = object_of(writer, node);
    return number == NOT_FOUND ? NULL : writer->delta_table.entries.items[number].name;
}

static bool give_name(ofs_writer *writer, const ofs_world *world, ofs_node node, size_t number) {
    const char *name = writer->delta_table.entries.items[number].name;
    ofs_node *holder = &writer->nodes.items[number];
    if (!world || !ofs_node_is_valid(world, node)) {
        return ofs_writer_refuse(writer, OFS_ERROR_HANDLE, "the node to be named " QUOTED " is not in the world", name);
    }
    if (holder->id == node.id) {
        return true;
    }
    if (name_of(writer, node)) {
        return ofs_writer_refuse(writer, OFS_ERROR_NAME, "the node to be named " QUOTED " is " QUOTED " already", name,
                                 name_of(writer, node));
    }
    if (ofs_node_is_valid(world, *holder) || same_name(name, TRANSITION_NAME)) {
        return ofs_writer_refuse(writer, OFS_ERROR_NAME, "the name " QUOTED " is taken", name);
    }
    while (writer->node_objects.count <= ofs_node_index(node)) {
        if (!VECTOR_ADD(writer->node_objects, NOT_FOUND)) {
            return ofs_fault_of_memory(&writer->fault);
        }
    }
    writer->node_objects.items[ofs_node_index(node)] = number;
    *holder = node;
    return true;
}

ofs_status ofs_writer_name_node(ofs_writer *writer, const ofs_world *world, ofs_node node, const char *name) {
    size_t number = writer_status(writer) ? NOT_FOUND : ofs_writer_object(writer, name);
    if (number != NOT_FOUND) {
        give_name(writer, world, node, number);
    }
    return writer_status(writer);
}

static void record_node(ofs_writer *writer, ofs_world *world, size_t number) {
    ofs_node node = writer->nodes.items[number];
    entry *entry = ofs_delta_table_touch(&writer->delta_table, number, ofs_node_is_valid(world, node));
    if (!entry->is_present) {
        writer->nodes.items[number] = (ofs_node){0};
        return;
    }
    const record before = entry->now;
    ofs_observe_node(&writer->observer, node, &before, &entry->now);
    if (!entry->now.actor.state) {
        entry->now.actor = before.actor; // A host may keep its own `hp` or `state` on a plain node.
    }
    ofs_status status = ofs_node_world_transform(world, node, &entry->now.world);
    if (status) {
        ofs_writer_refuse(writer, status, "node " QUOTED ": %s", entry->name, ofs_world_error(world));
    }
}

static void record_director(ofs_writer *writer) {
    bool was_in_transition = writer->in_transition;
    record transition;
    writer->line.scene = ofs_observe_director(&writer->observer, &writer->in_transition, &transition);
    size_t number = writer->in_transition || was_in_transition ? ofs_writer_object(writer, TRANSITION_NAME) : NOT_FOUND;
    if (number != NOT_FOUND) {
        ofs_delta_table_touch(&writer->delta_table, number, writer->in_transition)->now = transition;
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
    writer->observer = (observer){world, name_of, writer, true, writer->observer.texts, &writer->fault};
    for (size_t number = 0; number < writer->nodes.count; number++) {
        if (writer->nodes.items[number].id) {
            record_node(writer, world, number);
        }
    }
    record_director(writer);
    return ofs_writer_end_tick(writer);
}
