// The harness library: scenarios, traces, golden tests, replays and assets. Link with liboffstage-harness.
//
// The rules of base.h hold here too, but the cause of a failure is a message: see message.h. Two objects keep it for
// later instead: a texture cache for ofs_texture_cache_error(), and a trace writer for ofs_writer_close(). Different
// objects may be used on different threads.
#ifndef OFFSTAGE_HARNESS_H
#define OFFSTAGE_HARNESS_H

#include <offstage/atlas.h>
#include <offstage/compare.h>
#include <offstage/golden.h>
#include <offstage/message.h>
#include <offstage/replay.h>
#include <offstage/rules.h>
#include <offstage/scenario.h>
#include <offstage/texture.h>
#include <offstage/trace.h>
#include <offstage/trace_writer.h>
#include <offstage/view.h>

#endif
