// Floats as JSON numbers, in any locale.
#ifndef OFS_HARNESS_FLOAT_TEXT_H
#define OFS_HARNESS_FLOAT_TEXT_H

#include <stddef.h>

enum {
    OFS_FLOAT_TEXT_SIZE = 24
};

// Writes the fewest digits that read back to the finite `value`, whether they are read as a float or as a double that
// is then rounded; of several such numbers, the closest. Sizes below 1e-04 and from 1e+16 get an exponent, and minus
// zero is "0". Returns the length. `text` needs OFS_FLOAT_TEXT_SIZE bytes, any of which may be written, and gets no
// terminator.
size_t ofs_float_text(float value, char *text);

#endif
