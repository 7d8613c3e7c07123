// Saving and loading the runner of `standard`.
#ifndef OFS_EXACT_SAVING_H
#define OFS_EXACT_SAVING_H

#include "action/saving.h"

void ofs_exact_archive(archive *archive);
void ofs_exact_archive_node(archive *archive, node_id id);
void ofs_exact_archive_node_extras(archive *archive, node_id id);

// When a wakeup is set for, if it is set. It must have its order.
void ofs_archive_wakeup(archive *archive, pool_ref ref);
// What a running leaf captured. It must know its action.
void ofs_archive_captured(archive *archive, pool_ref leaf_ref);
void ofs_archive_running_leaf(archive *archive, pool_ref leaf_ref);
void ofs_archive_rewind_player(archive *archive, pool_ref instance_ref);

#endif
