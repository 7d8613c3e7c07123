// Keeping a page, a report or a plot from taking the place of a file of another kind.
#ifndef OFS_CLI_DESTINATION_H
#define OFS_CLI_DESTINATION_H

#include "cli.h"

// Each is take_text() for a file of that kind to write.
take_fn take_html_path, take_svg_path, take_junit_path;

// Whether writing to both would lose one. Neither need be there yet. False for NULL.
bool is_same_destination(const char *first_path, const char *second_path);

#endif
