#include "engine.h"

static float cubic_in_out(float t) {
    if (t < 0.5f) {
        return 4 * t * t * t;
    }
    float left = 2 - 2 * t;
#ifdef MENDED
    return 1 - left * left * left / 2;
#else
    // The planted bug: a factor is missing. The start, the middle and the end are all still right.
    return 1 - left * left / 2;
#endif
}

bool tween_update(tween *tween, float dt) {
    if (tween->elapsed >= tween->duration) {
        return false;
    }
    tween->elapsed += dt;
    bool ended = tween->elapsed >= tween->duration;
    tween->value = tween->from + (tween->to - tween->from) * cubic_in_out(ended ? 1 : tween->elapsed / tween->duration);
    return ended;
}
