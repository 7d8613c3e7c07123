// What both kinds of `offstage init` need to write a scenario.
#ifndef OFS_CLI_INIT_WRITING_H
#define OFS_CLI_INIT_WRITING_H

#include "cli.h"
#include "support/text.h"

// Adds the way from the folder of one file to that of another. Both folders must exist.
bool add_way(text *way, const char *from_file, const char *to_file);

#endif
