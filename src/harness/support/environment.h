// The environment variables that switch something on or off.
#ifndef OFS_HARNESS_ENVIRONMENT_H
#define OFS_HARNESS_ENVIRONMENT_H

#include "support/fault.h"

// Whether OFFSTAGE_UPDATE says yes. A value that is no word for yes or no is a fault, and counts as no.
bool ofs_environment_wants_update(fault *fault);

// Whether the variable is set to a word for yes.
bool ofs_environment_flag(const char *name);

// Whether CI is set to anything but a word for no. Some services set it to their own name.
bool ofs_environment_is_ci(void);

#endif
