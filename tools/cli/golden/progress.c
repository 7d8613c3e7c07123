// Results on standard output: for a person, as TAP, and as GitHub's annotations.
#include "console.h"
#include "outcome.h"

#include <string.h>

static void print_notes(const outcome *outcome, char *lead) {
    for (char *line = outcome->notes, *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        print_note(line, lead);
        *end = '\n';
    }
}

void print_plain(const outcome *outcome) {
    static const struct {
        const char *lead;
        ink ink;
    } looks[RESULT_COUNT] = {
        [RESULT_PASSED] = {"ok  ", INK_GREEN},  [RESULT_UPDATED] = {"wrote", INK_YELLOW},
        [RESULT_STRAY] = {"stray", INK_YELLOW}, [RESULT_FAILED] = {"FAIL", INK_RED},
        [RESULT_ERROR] = {"FAIL", INK_RED},
    };
    const char *golden = outcome->test->golden;
    print_in(looks[outcome->result].ink, looks[outcome->result].lead);
    print_text(stdout, " ", outcome->result == RESULT_UPDATED ? golden : outcome->name);
    (void)puts(outcome->result == RESULT_PASSED && golden && !path_exists(golden) ? " (expectations only)" : "");
    if (outcome->result == RESULT_ERROR) {
        complain("%.*s", (int)strlen(outcome->notes) - 1, outcome->notes);
    } else {
        print_notes(outcome, (char[]){"    "});
    }
}

// Prints `size` bytes, and those among `special` as `lead` and two hexadecimal digits.
static void print_escaped(const char *text, size_t size, const char *special, const char *lead) {
    for (size_t i = 0; i < size; i++) {
        if (strchr(special, text[i])) {
            printf("%s%02X", lead, (unsigned)text[i]);
        } else {
            (void)putchar(text[i]);
        }
    }
}

// TAP's own escape, \#, is one that meson does not know: a name with "# TODO" in it would hide a failure.
void print_tap(const outcome *outcome, size_t number) {
    printf("%sok %zu - ", has_failed(outcome) ? "not " : "", number);
    print_escaped(outcome->name, strlen(outcome->name), "#", "\\u00");
    (void)puts(outcome->result == RESULT_STRAY ? " # SKIP it has no scenario" : "");
    if (outcome->result == RESULT_UPDATED) {
        print_line(stdout, "# wrote ", outcome->test->golden);
    }
    print_notes(outcome, (char[]){"# "});
}

void print_annotation(const outcome *outcome, const char *command) {
    if (*outcome->notes && *outcome->notes != ' ') { // A remark on a pass is no warning.
        printf("::%s file=", has_failed(outcome) ? "error" : "warning");
        print_escaped(outcome->name, strlen(outcome->name), "%:,", "%");
        printf(",line=1,title=%s::", command);
        print_escaped(outcome->notes, strlen(outcome->notes) - 1, "%\n", "%");
        (void)putchar('\n');
    }
}

summary summary_of(const tally *tally) {
    const size_t *results = tally->results;
    summary summary;
    int size =
        snprintf(summary.text, sizeof summary.text, "%zu passed, %zu failed",
                 results[RESULT_PASSED] + results[RESULT_UPDATED], results[RESULT_FAILED] + results[RESULT_ERROR]);
    if (results[RESULT_STRAY]) {
        (void)snprintf(summary.text + size, sizeof summary.text - (size_t)size, ", %zu stray", results[RESULT_STRAY]);
    }
    return summary;
}
