// `offstage ease --check`
#ifndef OFS_CLI_CHECK_H
#define OFS_CLI_CHECK_H

#include "cli.h"

// Prints what each easing in the file is, and its findings. EXIT_DIFFERENT if one has a fault.
exit_status check_easings(const char *operand, ofs_profile profile);

#endif
