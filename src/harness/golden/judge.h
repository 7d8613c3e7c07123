// Checks a scenario's expectations while it plays.
#ifndef OFS_HARNESS_JUDGE_H
#define OFS_HARNESS_JUDGE_H

#include "trace/recorder.h"

typedef struct finding finding;

typedef struct judge {
    const recorder *recorder;
    finding *findings; // Those of values first, by tick; then those of events; then the rest.
    size_t count, next_value, first_of_events;
} judge;

// Refuses an expectation that the run will never reach. Free it even if this fails.
bool ofs_judge_init(judge *judge, const recorder *recorder);
void ofs_judge_free(judge *judge);

// Call after each tick has been recorded.
void ofs_judge_tick(judge *judge, uint64_t tick);

// After the last tick: adds a line, ended by a zero byte, for each expectation that does not hold.
void ofs_judge_conclude(judge *judge, text *failures);

#endif
