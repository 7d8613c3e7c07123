// The system of keyframes and their players. A world gets it with its first keyframes.
#ifndef OFS_CLIP_CLIPS_H
#define OFS_CLIP_CLIPS_H

#include "runtime/system.h"

const system_class *ofs_clip_system(void);

#endif
