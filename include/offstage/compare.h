// Comparing traces by meaning. message.h has the rules for messages.
#ifndef OFFSTAGE_COMPARE_H
#define OFFSTAGE_COMPARE_H

#include <offstage/base.h>
#include <offstage/message.h>
#include <offstage/scenario.h>

OFS_BEGIN_DECLS

enum {
    OFS_TOLERANCE_KEPT = -1, ///< In place of a tolerance: what an earlier entry, or the scenario, says.
};

/// Two finite numbers agree if they are at most `absolute` apart, or at most `relative` times the larger one's size.
/// In a list, an entry for a field wins over one for all, and a later one over an earlier.
typedef struct ofs_tolerance {
    const char *field; ///< A field, or a key of events. NULL stands for all that do not hold whole numbers.
    double absolute, relative;
} ofs_tolerance;

typedef struct ofs_compare_def {
    size_t size;
    double tolerance;                ///< How far apart two floats may be, unless a list says otherwise. Default: 0.
    const ofs_tolerance *tolerances; ///< Default: none.
    size_t tolerance_count;
    /// Hears the diagnosis of a difference: one line that names it, then lines that start with a space. Default: NULL.
    ofs_note_fn *report;
    void *context; ///< For `report`.
} ofs_compare_def;

/// Fills in the defaults. Pass `sizeof *def` as `size`.
OFS_API void ofs_compare_def_init(ofs_compare_def *def, size_t size);

/// Compares two trace files by meaning. `def` may be NULL for the defaults. If both can be read and they differ, the
/// status is OFS_OK, `*same` is false, and `message` names the first difference. Traces that record no node, or no
/// field, in common are never the same.
OFS_API ofs_status ofs_traces_compare(const char *first_path, const char *second_path, const ofs_compare_def *def,
                                      bool *same, char *message, size_t message_size);

/// The same for the runs of two scenarios, or of one under two profiles. The first one's tolerances come before those
/// of `def`.
OFS_API ofs_status ofs_scenarios_compare(const ofs_scenario_def *first, const ofs_scenario_def *second,
                                         const ofs_compare_def *def, bool *same, char *message, size_t message_size);

/// The list that the scenario's "tolerance" stands for. It lasts as long as the scenario.
OFS_API const ofs_tolerance *ofs_scenario_tolerances(const ofs_scenario *scenario, size_t *count);

OFS_END_DECLS

#endif
