// Results on the console: for a person, as TAP, and as GitHub's annotations.
#include "console.h"
#include "outcome.h"

#include <string.h>

enum {
    MAX_ANNOTATIONS = 10, // GitHub shows no more errors than this for one step, and as many warnings.
    MAX_NAMED = 50,
};

static const char *remark_on(const outcome *outcome) {
    return outcome->has_only_expectations ? " (expectations only)" : "";
}

static void print_lines(const outcome *outcome, const char *lead) {
    for (char *line = outcome->notes, *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        print_note(line, (void *)lead);
        *end = '\n';
    }
}

void print_notes(const outcome *outcome, const char *lead) {
    if (outcome->result == RESULT_ERROR) {
        complain("%.*s", (int)strlen(outcome->notes) - 1, outcome->notes);
    } else {
        print_lines(outcome, lead);
    }
}

void print_plain(const outcome *outcome) {
    static const struct {
        const char *lead;
        ink ink;
    } looks[RESULT_COUNT] = {
        [RESULT_PASSED] = {"ok  ", INK_GREEN},  [RESULT_UPDATED] = {"wrote", INK_YELLOW},
        [RESULT_STRAY] = {"stray", INK_YELLOW}, [RESULT_FAILED] = {"FAIL", INK_RED},
        [RESULT_ERROR] = {"FAIL", INK_RED},     [RESULT_SKIPPED] = {"skip", INK_YELLOW},
    };
    print_in(looks[outcome->result].ink, looks[outcome->result].lead);
    print_text(console(), " ", outcome->result == RESULT_UPDATED ? outcome->golden : outcome->name);
    (void)fprintf(console(), "%s\n", remark_on(outcome));
    print_notes(outcome, "    ");
}

// Prints `size` bytes, and those among `special` as `lead` and two hexadecimal digits.
static void print_escaped(const char *text, size_t size, const char *special, const char *lead) {
    for (size_t i = 0; i < size; i++) {
        if (strchr(special, text[i])) {
            (void)fprintf(console(), "%s%02X", lead, (unsigned)text[i]);
        } else {
            (void)putc(text[i], console());
        }
    }
}

// TAP's own escape, \#, is one that meson does not know: a name with "# TODO" in it would hide a failure.
void print_tap(const outcome *outcome, size_t number) {
    (void)fprintf(console(), "%sok %zu - ", has_failed(outcome) ? "not " : "", number);
    print_escaped(outcome->name, strlen(outcome->name), "#", "\\u00");
    (void)fprintf(console(), "%s\n",
                  outcome->result == RESULT_STRAY     ? " # SKIP it has no scenario"
                  : outcome->result == RESULT_SKIPPED ? " # SKIP it has no new run"
                                                      : remark_on(outcome));
    if (outcome->result == RESULT_UPDATED) {
        print_line(console(), "# wrote ", outcome->golden);
    }
    print_lines(outcome, "# ");
}

// A remark on a pass is no warning.
static bool has_annotation(const outcome *outcome, bool as_error) {
    return *outcome->notes && *outcome->notes != ' ' && has_failed(outcome) == as_error;
}

// The last annotation that GitHub shows says how many more there are.
static void print_annotations_of_level(const reports *reports, bool as_error) {
    const char *level = as_error ? "error" : "warning";
    size_t total = 0;
    for (size_t i = 0; i < reports->count; i++) {
        total += has_annotation(&reports->outcomes[i], as_error);
    }
    size_t whole = total > MAX_ANNOTATIONS ? MAX_ANNOTATIONS - 1 : total;
    for (size_t i = 0, seen = 0; i < reports->count && seen < whole + MAX_NAMED; i++) {
        const outcome *outcome = &reports->outcomes[i];
        if (!has_annotation(outcome, as_error)) {
            continue;
        }
        if (seen < whole) {
            (void)fprintf(console(), "::%s file=", level);
            print_escaped(outcome->name, strlen(outcome->name), "%:,", "%");
            (void)fprintf(console(), ",line=1,title=%s::", reports->title);
            print_escaped(outcome->notes, strlen(outcome->notes) - 1, "%\n", "%");
            (void)putc('\n', console());
        } else {
            if (seen == whole) {
                (void)fprintf(console(), "::%s title=%s::%zu more tests %s, which the log shows in full:", level,
                              reports->title, total - whole, as_error ? "failed" : "have warnings");
            }
            (void)fputs("%0A", console());
            print_escaped(outcome->name, strlen(outcome->name), "%", "%");
        }
        seen++;
    }
    (void)fputs(total > whole ? "\n" : "", console());
}

void print_annotations(const reports *reports) {
    print_annotations_of_level(reports, true);
    print_annotations_of_level(reports, false);
}

summary summary_of(const reports *reports) {
    const size_t *results = reports->results;
    summary summary;
    int size =
        snprintf(summary.text, sizeof summary.text, "%zu passed, %zu failed",
                 results[RESULT_PASSED] + results[RESULT_UPDATED], results[RESULT_FAILED] + results[RESULT_ERROR]);
    if (results[RESULT_STRAY]) {
        size += snprintf(summary.text + size, sizeof summary.text - (size_t)size, ", %zu stray", results[RESULT_STRAY]);
    }
    if (results[RESULT_SKIPPED]) {
        (void)snprintf(summary.text + size, sizeof summary.text - (size_t)size, ", %zu skipped",
                       results[RESULT_SKIPPED]);
    }
    return summary;
}
