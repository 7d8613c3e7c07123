// The table of transitions.
#ifndef OFS_DIRECTOR_RECIPES_H
#define OFS_DIRECTOR_RECIPES_H

#include "runtime/profile.h"

#include <offstage/catalogue.h>

struct transition_builder;

typedef struct recipe {
    ofs_transition_info info;
    void (*play)(const struct transition_builder *builder);
    float x, y;   // For a move or a slide: the side that `in` comes from. For a flip: angle_x of `in` and of `out`.
    bool variant; // A slide, a flip that zooms, or the progress that counts up.
    feature feature;
} recipe;

// NULL if there is no such type.
const recipe *ofs_recipe(ofs_transition_type type);

// Whether the engines only pause the transition's actions when it exits. Those of the others go with their helper node.
bool ofs_recipe_outlasts_exit(ofs_transition_type type);

#endif
