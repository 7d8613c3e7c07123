// What the tests of traces share. As in kit.h, ' stands for ".
#ifndef OFS_TESTS_TRACE_KIT_H
#define OFS_TESTS_TRACE_KIT_H

#include "kit.h"

#include "trace/pair.h"

// The scene "s" with two actors, "a" and "b", who soon fight. `rest` is more keys, each with a comma before it.
#define DUEL(rest)                                                                                                     \
    "{'ticks':12,'fps':4,'arena':{'teams':['red','blue']},'archetypes':{'red':{'team':'red','attack_period':1,"        \
    "'clips':{'knocked':{'frames':[0,3]},'attack1':{'frames':[0,3]},'attack2':{'frames':[0,3]}}},"                     \
    "'blue':{'extends':'red','team':'blue'}},"                                                                         \
    "'scenes':[{'name':'s','children':[{'name':'a','actor':{'archetype':'red'}},"                                      \
    "{'name':'b','position':[120,0],'actor':{'archetype':'blue','facing':180}}]}]" rest "}"

// A number below `bound`.
unsigned pick(uint64_t *seed, unsigned bound);

// An ofs_write_fn whose context is a text.
bool add_to_text(const char *bytes, size_t size, void *context);

// The trace of a loaded scenario, which it destroys. Free the result.
char *trace_and_destroy(ofs_scenario *scenario, bool full, bool hashes);

void assert_quoted_equal(const char *text, const char *expected);

// Where two traces first differ, as "3 a.x", "3 events", "3 scene", "3 hash" or "end"; "" if nowhere; or the fault.
note first_difference(const char *first, const char *second);

// A writer whose trace goes to `trace`. `record` may be NULL.
ofs_writer *open_writer(note *trace, const char *record);

// Uses every kind of call, over three ticks.
void write_sample(ofs_writer *writer);

#endif
