// The harness library: scenarios, traces, golden tests and atlases. Link with liboffstage-harness.
//
// A call that can fail takes `message` and `message_size`, and writes one line there: the file, the place in it and the
// cause, or "" on success. `message` may be NULL. Messages quote the user's text as it is, so escape them for a
// terminal. Calls on different scenarios may run on different threads.
#ifndef OFFSTAGE_HARNESS_H
#define OFFSTAGE_HARNESS_H

#include <offstage/atlas.h>
#include <offstage/compare.h>
#include <offstage/golden.h>
#include <offstage/replay.h>
#include <offstage/scenario.h>
#include <offstage/texture.h>
#include <offstage/trace.h>
#include <offstage/trace_writer.h>

#endif
