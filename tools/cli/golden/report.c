// `offstage test --report`
#include "outcome.h"
#include "viewer/page.h"

exit_status fill_report(FILE *page, void *context) {
    const tally *tally = context;
    begin_page(page, tally->command);
    for (size_t i = 0; i < tally->count; i++) {
        const outcome *outcome = &tally->outcomes[i];
        if (!has_failed(outcome)) {
            continue;
        }
        ofs_scenario_def scenario = *tally->scenario;
        scenario.path = outcome->test->scenario;
        const char *golden = outcome->test->golden;
        const page_case shown = {
            .title = outcome->name,
            .diagnosis = outcome->notes,
            .run.scenario = scenario.path ? &scenario : NULL,
            .golden.path = scenario.path && golden && path_exists(golden) ? golden : NULL,
            .tolerances = tally->test->tolerances,
            .tolerance_count = tally->test->tolerance_count,
        };
        (void)add_case(page, &shown, NULL); // What cannot be shown is explained on the page.
    }
    end_page(page, summary_of(tally).text);
    return EXIT_FINE;
}
