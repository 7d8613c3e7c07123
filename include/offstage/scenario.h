// Scenarios: JSON files that describe scenes, their actions and a timeline. message.h has the rules for messages.
#ifndef OFFSTAGE_SCENARIO_H
#define OFFSTAGE_SCENARIO_H

#include <offstage/base.h>
#include <offstage/message.h>
#include <offstage/script.h>
#include <offstage/texture.h>
#include <offstage/world.h>

OFS_BEGIN_DECLS

enum {

    OFS_MAX_JSON_BYTES = 268435456,     ///< The size of a scenario, or of one line of a trace that is read: 256 MiB.
    OFS_MAX_TICKS = 100000000,          ///< The highest tick of a scenario.
    OFS_MAX_SCENARIO_NODES = 1000000,   ///< The nodes of a scenario, with those of its `add` commands.
    OFS_MAX_SCENARIO_VALUES = 20000000, ///< The numbers, texts, lists and objects in its JSON.
};

/// A world that is built and ready for tick 0, with its timeline and expectations.
typedef struct ofs_scenario ofs_scenario;

typedef struct ofs_rules ofs_rules;

typedef struct ofs_scenario_def {
    size_t size;
    const char *path; ///< The file. With `text` it may be NULL, and only serves for messages and to find assets.
    const char *text; ///< The JSON, if it is in memory. Default: NULL, which reads the file.
    size_t text_size; ///< The length of `text` in bytes, without any NUL at its end.
    /// Replaces the scenario's rate. The timeline, the expectations and the last tick move to the ticks nearest to
    /// their times in seconds. Default: 0, which keeps it.
    double fps;
    int64_t ticks;       ///< Replaces the last tick. Default: -1, which keeps it.
    ofs_profile profile; ///< Replaces the scenario's if `has_profile` is set.
    bool has_profile;
    uint64_t seed;       ///< Replaces the scenario's if `has_seed` is set.
    uint64_t work_limit; ///< As in ofs_world_def. Default: 0, which keeps the world's default.
    bool has_seed;
    bool labelled;      ///< Labels every action (see label.h), for ofs_scenario_label_path(). It costs memory.
    uint32_t workers;   ///< The most threads that decode textures. Default: OFS_DEFAULT_TEXTURE_WORKERS.
    ofs_read_fn *read;  ///< Reads its pictures and plists (see texture.h). Default: NULL, the disk.
    void *read_context; ///< For `read`.
    /// Runs the scenario's "script": see script.h. Default: NULL, which refuses a scenario that has one.
    const ofs_script_language *language;
    /// `path` may be a .csb or .csd of Cocos Studio, which is then played once. This picks a clip of it. Default: NULL,
    /// for all its frames.
    const char *clip;
    float screen_width, screen_height; ///< Lays such a file out for this screen. Default: 0, which keeps its own size.
    /// The game's rules in C: see rules.h. Default: NULL. With them the scenario needs no "scenes", each reset makes a
    /// new world, and it cannot be saved.
    const ofs_rules *rules;
    ofs_line_fn *line_reached; ///< For measuring coverage. It slows scripts down. Default: NULL.
    void *line_context;        ///< For `line_reached`.
} ofs_scenario_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_scenario_def_init(ofs_scenario_def *def, size_t size);

/// Reads and checks the whole scenario, and builds its nodes and actions. On failure `*scenario` is NULL.
OFS_API ofs_status ofs_scenario_load(const ofs_scenario_def *def, ofs_scenario **scenario, char *message,
                                     size_t message_size);

/// Frees the scenario with its world. NULL is fine.
OFS_API void ofs_scenario_destroy(ofs_scenario *scenario);

/// The scenario's world, which it owns. Read and change it as you like, but step it only through the scenario, leave
/// its hook and input functions alone, and destroy none of the scenario's nodes. Nodes of your own are in no trace.
OFS_API ofs_world *ofs_scenario_world(const ofs_scenario *scenario);

/// The node with that name. Null if there is none, or if its `add` command has not been performed.
OFS_API ofs_node ofs_scenario_node(const ofs_scenario *scenario, const char *name);

/// The path of one of the files that the scenario reads or may read, counting from 0, which is its own. NULL past the
/// last. It lasts as long as the scenario.
OFS_API const char *ofs_scenario_file(const ofs_scenario *scenario, size_t index);

typedef struct ofs_scenario_state {
    uint64_t next_tick; ///< The tick that the next step plays: 0 at first.
    uint64_t last_tick;
    uint64_t seed;
    /// XXH3 of the JSON without its BOM and the white space between its tokens. A replay log's `scenario_hash` is made
    /// from this, the profile, the rate and the assets.
    uint64_t content_hash;
} ofs_scenario_state;

/// Fills `state`. Pass `sizeof *state` as `size`.
OFS_API ofs_status ofs_scenario_read(const ofs_scenario *scenario, ofs_scenario_state *state, size_t size);

/// Plays the next tick with its commands: tick 0 first, and on past the last if you wish. After a failure every step
/// fails in the same way, until the scenario is reset or restored.
OFS_API ofs_status ofs_scenario_step(ofs_scenario *scenario, char *message, size_t message_size);

/// The same, for a tick of any length. Tick 0 ignores `seconds`.
OFS_API ofs_status ofs_scenario_advance(ofs_scenario *scenario, double seconds, char *message, size_t message_size);

/// Writes where the action with that label stands in the file, such as `actions.hop.actions[1]`, cut to fit
/// `path_size`.
OFS_API ofs_status ofs_scenario_label_path(const ofs_scenario *scenario, uint32_t label, char *path, size_t path_size);

/// Saves the world (see snapshot.h) with the scenario's own state, after any tick that went well. The snapshot belongs
/// to the scenario, and lasts until the next save. A scenario with a script or Cocos Studio nodes is refused.
OFS_API ofs_status ofs_scenario_save(ofs_scenario *scenario, const void **snapshot, size_t *size, char *message,
                                     size_t message_size);

/// Goes to the end of a snapshot's tick, also after a step has failed. The snapshot may come from another process or
/// machine, but its scenario must have had the same content hash, profile and rate. One that is refused changes
/// nothing.
OFS_API ofs_status ofs_scenario_restore(ofs_scenario *scenario, const void *snapshot, size_t size, char *message,
                                        size_t message_size);

/// Makes the scenario what loading it with `seed` would, without reading it again. Handles stay the same. But a
/// scenario with a script or Cocos Studio nodes gets a new world, and its script runs again.
OFS_API ofs_status ofs_scenario_reset(ofs_scenario *scenario, uint64_t seed, char *message, size_t message_size);

OFS_END_DECLS

#endif
