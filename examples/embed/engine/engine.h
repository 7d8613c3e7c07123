// A tiny tweening engine, which knows nothing of Offstage.
#ifndef ENGINE_H
#define ENGINE_H

#include <stdbool.h>

typedef struct tween {
    float from, to, duration, elapsed;
    float value;
} tween;

// True in the frame in which the tween ends.
bool tween_update(tween *tween, float dt);

#endif
