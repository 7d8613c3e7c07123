// The results as JUnit XML.
#include "outcome.h"

#include <string.h>

static void write_text(FILE *file, const char *lead, const char *text, size_t size) {
    (void)fputs(lead, file);
    for (size_t i = 0; i < size; i++) {
        if (strchr("<>&\"", text[i])) {
            (void)fprintf(file, "&#%d;", text[i]);
        } else {
            (void)putc(text[i], file);
        }
    }
}

static void write_case(FILE *file, const outcome *outcome) {
    static const char *const elements[RESULT_COUNT] = {[RESULT_STRAY] = "skipped",
                                                       [RESULT_SKIPPED] = "skipped",
                                                       [RESULT_FAILED] = "failure",
                                                       [RESULT_ERROR] = "error"};
    write_text(file, "    <testcase classname=\"offstage\" name=\"", outcome->name, strlen(outcome->name));
    write_text(file, "\" file=\"", outcome->name, strlen(outcome->name));
    (void)fprintf(file, "\" time=\"%.3f\"", outcome->seconds);
    const char *element = elements[outcome->result];
    if (!element && !*outcome->notes && !outcome->has_only_expectations) {
        (void)fputs("/>\n", file);
        return;
    }
    if (element) {
        (void)fprintf(file, ">\n      <%s", element);
        write_text(file, " message=\"", outcome->notes, strcspn(outcome->notes, "\n"));
    }
    write_text(file, element ? "\">" : ">\n      <system-out>", outcome->notes, strlen(outcome->notes));
    (void)fputs(outcome->has_only_expectations ? "expectations only: it has no golden\n" : "", file);
    (void)fprintf(file, "</%s>\n    </testcase>\n", element ? element : "system-out");
}

exit_status fill_junit(FILE *file, void *context) {
    const reports *reports = context;
    double seconds = 0;
    for (size_t i = 0; i < reports->count; i++) {
        seconds += reports->outcomes[i].seconds;
    }
    char totals[160];
    (void)snprintf(totals, sizeof totals,
                   "name=\"offstage\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"", reports->count,
                   reports->results[RESULT_FAILED], reports->results[RESULT_ERROR], seconds);
    (void)fprintf(file,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  <testsuite %s skipped=\"%zu\">\n",
                  totals, totals, reports->results[RESULT_STRAY] + reports->results[RESULT_SKIPPED]);
    for (size_t i = 0; i < reports->count; i++) {
        write_case(file, &reports->outcomes[i]);
    }
    (void)fputs("  </testsuite>\n</testsuites>\n", file);
    return EXIT_FINE;
}
