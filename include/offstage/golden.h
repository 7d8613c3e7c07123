// Testing a scenario against its expectations and its golden trace. harness.h has the rules for messages.
#ifndef OFFSTAGE_GOLDEN_H
#define OFFSTAGE_GOLDEN_H

#include <offstage/base.h>
#include <offstage/scenario.h>
#include <offstage/trace.h>

OFS_BEGIN_DECLS

typedef enum ofs_verdict {
    OFS_VERDICT_FAILED = 0,
    OFS_VERDICT_PASSED = 1,
    OFS_VERDICT_UPDATED = 2, ///< The expectations hold, and the golden was written.
} ofs_verdict;

typedef struct ofs_test_def {
    size_t size;
    const char *golden;  ///< The golden trace's path. If NULL, or no file is there, the scenario needs expectations.
    ofs_note_fn *report; ///< Hears each reason for a failure. Default: NULL.
    void *context;       ///< For `report`.
    bool update;         ///< Writes a golden that is missing, malformed or different, if the expectations hold.
    uint8_t reserved[7]; ///< Leaves no padding at the end, so that a later field changes the size.
} ofs_test_def;

OFS_API void ofs_test_def_init(ofs_test_def *def, size_t size);

/// Loads, plays and judges a scenario. A test that merely fails returns OFS_OK; after any other status the verdict is
/// OFS_VERDICT_FAILED, and no file has changed.
OFS_API ofs_status ofs_scenario_test(const ofs_scenario_def *scenario, const ofs_test_def *def, ofs_verdict *verdict,
                                     char *message, size_t message_size);

OFS_END_DECLS

#endif
