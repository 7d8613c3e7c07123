// Recording, playing back and verifying replay logs. message.h has the rules for messages; docs/replay.md the formats.
#ifndef OFFSTAGE_REPLAY_H
#define OFFSTAGE_REPLAY_H

#include <offstage/base.h>
#include <offstage/message.h>
#include <offstage/scenario.h>
#include <offstage/trace.h>

OFS_BEGIN_DECLS

enum {
    OFS_MAX_LOG_NAME_BYTES = 200, ///< The length of a log's `scenario` and of its `id`.
    OFS_MAX_INPUTS_PER_TICK = 256,
};

/// Plays a scenario for a client, and keeps the log.
typedef struct ofs_recording ofs_recording;

typedef struct ofs_recording_def {
    size_t size;
    /// The scenario's name on the server, such as "levels/one". Default: NULL, which takes the name of its file without
    /// the folder and ".scenario.json".
    const char *name;
    const char *id;               ///< Any text, which the verdict repeats. Default: NULL, for none.
    uint64_t checkpoint_interval; ///< In ticks, from 1 up. Default: 60.
    bool has_seed;
    uint64_t seed; ///< Replaces the scenario's if `has_seed` is set.
} ofs_recording_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_recording_def_init(ofs_recording_def *def, size_t size);

/// Resets the scenario, which must outlive the recording, and plays tick 0. From here on read its world as you like,
/// but change and step it only through the recording. `def` may be NULL. A world with an update or a callback of your
/// own that the match would lose is refused: see rules.h. On failure `*recording` is NULL.
OFS_API ofs_status ofs_recording_start(ofs_scenario *scenario, const ofs_recording_def *def, ofs_recording **recording,
                                       char *message, size_t message_size);

/// Gives a declared input in the next tick. `with` is a JSON object of its parameters, or NULL if it has none. An input
/// that breaks the scenario's rules is refused and changes nothing, so the match may go on.
OFS_API ofs_status ofs_recording_input(ofs_recording *recording, const char *input, const char *with, char *message,
                                       size_t message_size);

/// Plays the next tick, of 1 / fps seconds. OFS_ERROR_STATE once the match is over.
OFS_API ofs_status ofs_recording_step(ofs_recording *recording, char *message, size_t message_size);

/// Plays the next tick with a frame's real length, which is clamped to the bounds of the scenario's `replay.dt`. A
/// recording either steps or advances, not both.
OFS_API ofs_status ofs_recording_advance(ofs_recording *recording, double seconds, char *message, size_t message_size);

/// Whether the match is over, by the scenario's `replay.over`, by its rules or because its last tick has been played.
OFS_API bool ofs_recording_is_over(const ofs_recording *recording);

/// The log of the ticks so far: one line with its line end, which lasts until the next call. Recording may go on.
OFS_API ofs_status ofs_recording_log(ofs_recording *recording, const char **log, char *message, size_t message_size);

/// Frees the recording and its log, but not its scenario. NULL is fine.
OFS_API void ofs_recording_destroy(ofs_recording *recording);

/// Plays logs that it does not trust, one after another. Each thread needs a replayer of its own.
typedef struct ofs_replayer ofs_replayer;

/// Give `folder` or `scenario`. The limits are for each log, and from 1 up.
typedef struct ofs_replayer_def {
    size_t size;
    const char *folder;     ///< Holds NAME.scenario.json for a log's NAME. Each file is loaded once, when first needed.
    ofs_scenario *scenario; ///< Is reset for every log; see `name`. It must outlive the replayer.
    size_t max_bytes;       ///< Default: 32 MiB.
    uint64_t max_ticks;     ///< Default: 1,000,000.
    uint64_t max_inputs;    ///< Default: 100,000.
    uint64_t max_work;      ///< In units of ofs_world_work(). Default: 100,000,000.
    /// The name of `scenario`: a log of any other is rejected. Default: NULL, which plays a log whatever it says, and
    /// takes the verdict's `scenario` from the scenario's file. Give a name if that is not NAME.scenario.json, or the
    /// verdict can only repeat the log's.
    const char *name;
    const ofs_script_language *language; ///< For the scenarios of `folder`, as in ofs_scenario_def.
    const ofs_rules *rules;              ///< The same.
    bool shows_work;                     ///< Adds "work" to the verdict of each log that is played.
} ofs_replayer_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_replayer_def_init(ofs_replayer_def *def, size_t size);

/// Makes a replayer. On failure `*replayer` is NULL.
OFS_API ofs_status ofs_replayer_create(const ofs_replayer_def *def, ofs_replayer **replayer, char *message,
                                       size_t message_size);

/// Frees the replayer, with the scenarios that it loaded. NULL is fine.
OFS_API void ofs_replayer_destroy(ofs_replayer *replayer);

/// Reads and checks a log, and forgets the one before. Returns its scenario, which is yours only to read until the next
/// log; or NULL if the log is rejected, for which ofs_replayer_finish() gives the cause.
OFS_API ofs_scenario *ofs_replayer_begin(ofs_replayer *replayer, const char *log, size_t log_size);

/// What the game's server knows of a match. A log that differs from it is rejected, with the reason "other_match".
typedef struct ofs_expected_match {
    size_t size;
    const char *id;       ///< Default: NULL, which allows any.
    const char *scenario; ///< The same.
    bool has_seed;
    uint64_t seed; ///< Is compared if `has_seed` is set.
} ofs_expected_match;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_expected_match_init(ofs_expected_match *def, size_t size);

/// ofs_replayer_begin() for a log that must be of that match. `def` may be NULL.
OFS_API ofs_scenario *ofs_replayer_begin_match(ofs_replayer *replayer, const char *log, size_t log_size,
                                               const ofs_expected_match *def);

/// For watching a match: plays the log's next tick, from 0, even after it has diverged. False if no tick was left or
/// the tick failed.
OFS_API bool ofs_replayer_step(ofs_replayer *replayer);

/// Plays the whole of a log that has just been begun, even after it has diverged, and streams the trace.
OFS_API ofs_status ofs_replayer_trace(ofs_replayer *replayer, const ofs_trace_def *def, char *message,
                                      size_t message_size);

/// The numbers never change their meaning.
typedef enum ofs_replay_result {
    OFS_REPLAY_REJECTED = 0, ///< The log cannot be played.
    OFS_REPLAY_DIVERGED = 1, ///< A checkpoint has another hash or outcome than the match.
    OFS_REPLAY_OK = 2,
} ofs_replay_result;

/// Its texts last until the next call on the replayer.
typedef struct ofs_replay_verdict {
    const char *json;       ///< All that is known, with the outcome: a line of `offstage verify`, with its line end.
    const char *cause;      ///< For a person to read; "" if the log is ok.
    uint64_t hash;          ///< The final hash, if the log is ok.
    int64_t last_good_tick; ///< Of the last checkpoint that held, or -1.
    int64_t first_bad_tick; ///< Of the checkpoint that did not, or -1.
    const char *reason;     ///< The `reason` of a rejection, such as "limit"; otherwise "".
} ofs_replay_verdict;

/// Plays what is left of the log, and judges it. `verdict` may be NULL; pass `sizeof *verdict` as `verdict_size`. It
/// cannot fail: even if memory runs out the log is rejected with that cause, and the next one is not affected.
OFS_API ofs_replay_result ofs_replayer_finish(ofs_replayer *replayer, ofs_replay_verdict *verdict, size_t verdict_size);

/// Makes a true log from a draft: a log that needs no key but `scenario`, and whose hashes are ignored. `*log` is one
/// line with its line end, and lasts until the next verdict or recording on the replayer.
OFS_API ofs_status ofs_replayer_record(ofs_replayer *replayer, const char *draft, size_t draft_size,
                                       uint64_t checkpoint_interval, const char **log, char *message,
                                       size_t message_size);

OFS_END_DECLS

#endif
