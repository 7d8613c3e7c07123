// Saving and loading the stack of scenes and the transitions.
#ifndef OFS_DIRECTOR_SAVING_H
#define OFS_DIRECTOR_SAVING_H

#include "scene/saving.h"

// The director's section of a snapshot.
void ofs_archive_director(archive *archive);
// A scene or a transition node that the director retains, or 0.
void ofs_archive_scene(archive *archive, node_id *id);
void ofs_archive_transition_def(archive *archive, ofs_transition_def *def);

#endif
