// The texture cache. Part of the harness library.
#ifndef OFFSTAGE_TEXTURE_H
#define OFFSTAGE_TEXTURE_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

OFS_END_DECLS

#endif
