// `offstage init` for a folder of Cocos Studio files.
#ifndef OFS_CLI_INIT_STUDIO_H
#define OFS_CLI_INIT_STUDIO_H

#include "cli.h"

// Writes a scenario for each Studio file at or below `path`, and replaces none. They go beside the files, or into
// `output` unless that is NULL. `options` gives the profile and the screen's size, if it has them.
exit_status init_studio_files(const char *path, const char *output, const ofs_scenario_def *options);

#endif
