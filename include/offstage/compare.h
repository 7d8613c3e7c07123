// Comparing traces by meaning. harness.h has the rules for messages.
#ifndef OFFSTAGE_COMPARE_H
#define OFFSTAGE_COMPARE_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

OFS_END_DECLS

#endif
