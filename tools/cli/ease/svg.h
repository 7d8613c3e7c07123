// Curves as pictures. The same curves give the same bytes on every machine.
#ifndef OFS_CLI_SVG_H
#define OFS_CLI_SVG_H

#include "curve.h"

// Position, velocity and acceleration side by side, with the findings under them.
void plot_curve(FILE *svg, curve *curve);

// A small plot of each one's position.
void plot_gallery(FILE *svg, curve *curves, size_t count);

#endif
