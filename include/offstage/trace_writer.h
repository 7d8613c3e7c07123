// Writing traces of your own objects, with no world. harness.h has the rules for messages.
#ifndef OFFSTAGE_TRACE_WRITER_H
#define OFFSTAGE_TRACE_WRITER_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

OFS_END_DECLS

#endif
