// The viewer as one HTML file, for `offstage view` and `offstage test --report`.
#ifndef OFS_CLI_PAGE_H
#define OFS_CLI_PAGE_H

#include "cli.h"

// Where a trace comes from: a file, a scenario that is played again, or neither.
typedef struct page_trace {
    const char *path;
    const ofs_scenario_def *scenario;
    ofs_view_scope scope; // Of the scenario.
} page_trace;

typedef struct page_case {
    const char *title;
    const char *diagnosis; // Lines of plain text, or NULL. Each line that is not indented names a failure.
    page_trace run, golden;
    const ofs_tolerance *tolerances; // They come after those of the run's scenario.
    size_t tolerance_count;
    bool omits_art; // Leaves out pictures and fonts.
} page_case;

// A page is a beginning, any number of cases and an end. Only one page may be open at a time. An error in writing is
// left in the stream.
void begin_page(FILE *page, const char *title);

// False if a trace stops early or cannot be read. The page then shows what there is of it, and says why, as does
// `message`, which has OFS_MESSAGE_SIZE bytes or is NULL.
bool add_case(FILE *page, const page_case *shown, char *message);

// `summary`, such as "12 passed, 2 failed", heads the list of cases. With NULL there is no list.
void end_page(FILE *page, const char *summary);

#endif
