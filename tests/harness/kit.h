// What the tests of the harness share. JSON and expected text are written with ' for ", to spare the backslashes.
#ifndef OFS_TESTS_HARNESS_KIT_H
#define OFS_TESTS_HARNESS_KIT_H

#include <offstage/harness.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

// A scenario whose scene "s" has the one child "a". `node` and `rest` are more keys, each with a comma before it.
#define ONE_NODE(ticks, node, rest)                                                                                    \
    "{'ticks':" #ticks ",'scenes':[{'name':'s','children':[{'name':'a'" node "}]}]" rest "}"
#define RUNNING(action) ",'run':[" action "]"
#define SLIDE "{'type':'MoveBy','duration':1,'by':[60,0]}"

typedef struct note {
    char text[16384];
} note;

note quoted(const char *text);

// `part` is quoted first.
void assert_contains(const char *text, const char *part);
void assert_lacks(const char *text, const char *part);

// These two are an ofs_write_fn and an ofs_note_fn, whose context is a note.
bool add_bytes(const char *bytes, size_t size, void *context);
void add_line(const char *text, void *context);

// The def points into `json`.
ofs_scenario_def def_of(const note *json);

// These assert that all goes well.
ofs_scenario *load_with(const ofs_scenario_def *def);
ofs_scenario *load_quoted(const char *json);
uint64_t hash_now(const ofs_scenario *scenario);

// The trace, after any warning. A failure's message follows "error: ".
note trace_with(const ofs_scenario_def *def, bool full);
note trace_of(const char *json);

void write_file(const char *path, const char *text); // It quotes the text.
note read_file(const char *path);

#endif
