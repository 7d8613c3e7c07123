// One run of a game that is being explored, and what went wrong in it.
#ifndef OFS_HARNESS_PLAY_H
#define OFS_HARNESS_PLAY_H

#include "explore/base_scenario.h"
#include "explore/bot.h"

#include <stdatomic.h>

typedef enum finding_kind {
    FINDING_ERROR,
    FINDING_ASSERTION,
    FINDING_NON_FINITE,
    FINDING_RULE,
    FINDING_HALT,        // The script does not return, or the engine would crash in its own code.
    FINDING_UNSUPPORTED, // This and the kinds after it are not counted as the game's bugs.
    FINDING_GROWTH,
    FINDING_NO_RESPONSE,
} finding_kind;

// It owns its texts.
typedef struct finding {
    finding_kind kind;
    char *key;         // Equal for the same fault in any run, such as "src/menu.lua:12".
    char *message;     // Its first line says what happened; a traceback may follow.
    char *expectation; // As JSON: what fails while the fault is there.
    uint64_t tick;
} finding;

typedef VECTOR_OF(finding) finding_list;

void ofs_finding_free(finding *finding);

// A line, a scene or a button, in the tick in which a run first reached it.
typedef struct feature {
    uint64_t id, tick;
} feature;

typedef struct play {
    // What to play.
    const base_scenario *base;
    uint64_t seed, last_tick;
    input_list inputs;
    bot *bot;                   // It adds inputs after those that are given. It may be NULL.
    const finding *wanted;      // If set, the run ends when this happens again.
    uint64_t instruction_limit; // 0 keeps the scenario's.
    ofs_line_fn *line_reached;  // If set, the run also notes its features, growth and lack of response.
    void *line_context;
    const atomic_bool *stopping; // Once it is set, the run ends after the tick.

    // What came of it.
    finding_list findings;
    VECTOR_OF(feature) features;
    uint64_t ticks_played;
    bool has_ended;     // The game has closed itself.
    bool was_refused;   // An input could not be given, such as a tap on a node that is not there.
    uint64_t late_hash; // Of the states in the ticks from ofs_late_tick() on.
    bool has_late_click;
    fault fault; // Why no run is possible.
} play;

void ofs_play(play *play);
void ofs_play_free(play *play);

// NULL if the run has no such finding.
const finding *ofs_play_finding(const play *play, finding_kind kind, const char *key);

// Adds a finding unless the run has it already. `key` and the texts are copied.
void ofs_play_note(play *play, finding_kind kind, const char *key, const char *message, const char *expectation);

// Where the last stretch of a run starts: the one in which a lack of response is looked for.
uint64_t ofs_late_tick(const base_scenario *base);

// explore_run.c. Lets the play's bot go on from its inputs. If the bot closes the game, it tries again without that.
void ofs_explore_run(play *play);

// shrink.c. Makes the inputs as few, short and early as it can, and names their targets, while the finding still
// happens. It updates the finding's tick and message.
void ofs_shrink(const base_scenario *base, uint64_t seed, input_list *inputs, finding *finding,
                const atomic_bool *stopping);

#endif
