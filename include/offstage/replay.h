// Recording, playing back and verifying replay logs. harness.h has the rules for messages.
#ifndef OFFSTAGE_REPLAY_H
#define OFFSTAGE_REPLAY_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

OFS_END_DECLS

#endif
