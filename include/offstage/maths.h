// Elementary functions that give the same bits on every machine, which libm's do not. Angles are radians.
//
// Special values are as in C. The trigonometric functions are within 6 units in the last place of a double, and
// ofs_pow() within 4 + 4·|y·log2 x|, so a result rounded to float is almost always the nearest one.
#ifndef OFFSTAGE_MATHS_H
#define OFFSTAGE_MATHS_H

#include <offstage/base.h>

OFS_BEGIN_DECLS

/// The sine.
OFS_API double ofs_sin(double x);
/// The cosine.
OFS_API double ofs_cos(double x);
/// The tangent.
OFS_API double ofs_tan(double x);
/// The angle of the point (x, y), from -π to π.
OFS_API double ofs_atan2(double y, double x);
/// x to the power y.
OFS_API double ofs_pow(double x, double y);

OFS_END_DECLS

#endif
