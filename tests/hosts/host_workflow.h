// All that a host does with the harness, on one broad scenario.
#ifndef TESTS_HOST_WORKFLOW_H
#define TESTS_HOST_WORKFLOW_H

#include <offstage/harness.h>

// What came of the host workflow. They stop at the first failure.
typedef struct host_workflow {
    const char *golden; // A path that is theirs alone.
    uint64_t digest;    // Of every byte that was written or reported.
    bool failed;
    char message[OFS_MESSAGE_SIZE];
} host_workflow;

void trace_and_resume(host_workflow *e);
void record_and_verify(host_workflow *e);
void update_and_fail_a_golden(host_workflow *e);
void pack_a_view(host_workflow *e);

#endif
