// Saving and loading actions.
#ifndef OFS_ACTION_SAVING_H
#define OFS_ACTION_SAVING_H

#include "action/access.h"
#include "scene/saving.h"

// The section of the autoreleased and the kept actions.
void ofs_archive_action_handles(archive *archive);
// A program, or 0. One that is read has gained a reference.
void ofs_archive_program(archive *archive, pool_ref *program);

#endif
