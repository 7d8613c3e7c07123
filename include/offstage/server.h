// A server for a game whose rules are in C. Link with liboffstage-server, which includes the harness.
#ifndef OFFSTAGE_SERVER_H
#define OFFSTAGE_SERVER_H

#include <offstage/rules.h>

OFS_BEGIN_DECLS

/// Makes your program the `verify`, `worker` and `replay` of the offstage command, with the same options and output,
/// but with `rules` in every scenario. Call it once, from main(), and return its result. It handles signals for the
/// process.
OFS_API int ofs_server_main(int argc, char **argv, const ofs_rules *rules);

OFS_END_DECLS

#endif
