// Telling the host's listeners. These do nothing in a world that has halted. After any of them, anything may have
// changed.
#ifndef OFS_RUNTIME_LISTENERS_H
#define OFS_RUNTIME_LISTENERS_H

#include <offstage/callback.h>

void ofs_call_input(ofs_world *world);
void ofs_call_draw(ofs_world *world);
void ofs_call_node_destroyed(ofs_world *world, ofs_node handle);
void ofs_call_playback_ended(ofs_world *world, ofs_playback playback, uint64_t argument, bool finished);
void ofs_call_root_had_turn(ofs_world *world, ofs_node handle);
void ofs_call_warning(ofs_world *world, const char *text);

// The engine asserts `when`, and its release build goes on. A lenient world warns, and the result is true.
bool ofs_survive_assertion(ofs_world *world, const char *when);

// The engine crashes when `subject` does `what`. That halts the world, unless it is lenient. `culprit` may be null.
void ofs_engine_crashes(ofs_world *world, ofs_node culprit, const char *subject, const char *what);

// Calls one function of each listener that has it, for as long as `wanted` holds.
#define CALL_LISTENERS(wanted, function, ...)                                                                          \
    for (uint32_t i = 0; i < world->registry.listeners.count && (wanted); i++) {                                       \
        const ofs_listener_def *listener = &world->registry.listeners.items[i];                                        \
        if (listener->function && ofs_begin_callback(world)) {                                                         \
            listener->function(__VA_ARGS__, listener->context);                                                        \
            world->callback_depth--;                                                                                   \
        }                                                                                                              \
    }

#endif
