// Plist values converted as the engines convert them: what is missing (NULL) or malformed is zero. The calling thread's
// locale must be "C".
#ifndef OFS_HARNESS_PLIST_VALUES_H
#define OFS_HARNESS_PLIST_VALUES_H

#include "assets/plist.h"

double ofs_plist_number(const plist_value *value);
float ofs_plist_float(const plist_value *value);
// The whole part, which need not fit an int.
double ofs_plist_whole(const plist_value *value);
bool ofs_plist_bool(const plist_value *value);
// From "{x,y}".
ofs_point ofs_plist_point(const plist_value *value);
// From "{{x,y},{width,height}}".
ofs_rect ofs_plist_rect(const plist_value *value);

#endif
