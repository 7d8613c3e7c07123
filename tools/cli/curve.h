// An easing as a function of time, measured by playing it.
#ifndef OFS_CLI_CURVE_H
#define OFS_CLI_CURVE_H

#include "cli.h"

#include <offstage/catalogue.h>

enum {
    MAX_CURVE_NUMBERS = 4,
    CURVE_TEXT_SIZE = 256,
};

typedef struct curve {
    size_t type; // In the catalogue.
    ofs_profile profile;
    const char *parameter; // "rate", "period", "points" or NULL.
    double numbers[MAX_CURVE_NUMBERS];
    size_t number_count;
    char problem[CURVE_TEXT_SIZE]; // Why a measurement failed, if one has. It and all later ones give NaN.
} curve;

typedef struct motion {
    double position, velocity, acceleration;
} motion;

typedef struct curve_text {
    char text[CURVE_TEXT_SIZE];
} curve_text;

bool is_easing(const ofs_action_info *action);

const char *name_of(const curve *curve);
curve_text settings_of(const curve *curve); // Such as "rate 2", or "".

// The engines compute in floats, and `standard` in doubles.
bool is_single_precision(const curve *curve);

// Time and position go from 0 to 1.
double position_at(curve *curve, double t);
motion motion_at(curve *curve, double t);

#endif
