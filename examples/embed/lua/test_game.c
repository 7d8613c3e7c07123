// Tests a Lua game from C.
#include <offstage/harness.h>
#include <offstage/lua.h>

#include <stdio.h>

int main(void) {
    ofs_scenario_def scenario;
    ofs_scenario_def_init(&scenario, sizeof scenario);
    scenario.path = "start.scenario.json";
    scenario.language = ofs_lua();

    ofs_test_def test;
    ofs_test_def_init(&test, sizeof test);

    char message[OFS_MESSAGE_SIZE];
    ofs_verdict verdict = OFS_VERDICT_FAILED;
    if (ofs_scenario_test(&scenario, &test, &verdict, message, sizeof message) != OFS_OK) {
        puts(message);
        return 1;
    }
    puts(verdict == OFS_VERDICT_PASSED ? "passed" : "failed");
    return verdict != OFS_VERDICT_PASSED;
}
