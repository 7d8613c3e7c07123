// All that a host does with the harness, on one broad scenario.
#ifndef TESTS_ERRANDS_H
#define TESTS_ERRANDS_H

#include <offstage/harness.h>

// What came of the errands. They stop at the first failure.
typedef struct errands {
    const char *golden; // A path that is theirs alone.
    uint64_t digest;    // Of every byte that was written or reported.
    bool failed;
    char message[OFS_MESSAGE_SIZE];
} errands;

void trace_and_resume(errands *e);
void record_and_verify(errands *e);
void update_and_fail_a_golden(errands *e);

#endif
