// A game's client: it plays one match with frames of uneven length, and prints the log for the server.
//
//     cc client.c $(pkg-config --cflags --libs offstage-harness)
#include <offstage/harness.h>
#include <offstage/offstage.h>

#include <stdio.h>
#include <stdlib.h>

static char message[OFS_MESSAGE_SIZE];

// Stands in for the player, who watches the live world and steers the hare towards the flag.
static ofs_status give_inputs(ofs_recording *recording, const ofs_scenario *scenario, int frame) {
    if (frame % 200 == 30) {
        return ofs_recording_input(recording, "hop", "{\"times\": 2}", message, sizeof message);
    }
    if (frame % 75 != 10) {
        return OFS_OK;
    }
    ofs_node_state hare;
    ofs_node_state flag;
    ofs_node_read(ofs_scenario_world(scenario), ofs_scenario_node(scenario, "hare"), &hare, sizeof hare);
    ofs_node_read(ofs_scenario_world(scenario), ofs_scenario_node(scenario, "flag"), &flag, sizeof flag);
    char with[100];
    (void)snprintf(with, sizeof with, "{\"who\": \"hare\", \"by\": [40, %d], \"seconds\": 1}",
                   flag.y > hare.y ? 5 : -5);
    return ofs_recording_input(recording, "run", with, message, sizeof message);
}

static bool play(ofs_recording *recording, const ofs_scenario *scenario) {
    for (int frame = 1; frame <= 600; frame++) {
        double seconds = frame % 3 ? 0.017 : 0.016; // A game would ask its clock.
        if (give_inputs(recording, scenario, frame) ||
            ofs_recording_advance(recording, seconds, message, sizeof message)) {
            return false;
        }
    }
    const char *log = NULL;
    return !ofs_recording_log(recording, &log, message, sizeof message) && fputs(log, stdout) != EOF;
}

int main(int argc, char **argv) {
    ofs_scenario_def scenario_def;
    ofs_scenario_def_init(&scenario_def, sizeof scenario_def);
    scenario_def.path = argc > 1 ? argv[1] : "race.scenario.json";
    ofs_recording_def def;
    ofs_recording_def_init(&def, sizeof def);
    def.id = "match-1";
    def.seed = 7; // The server deals it, and finds it again in the verdict.
    def.has_seed = true;

    ofs_scenario *scenario = NULL;
    ofs_recording *recording = NULL;
    bool played = !ofs_scenario_load(&scenario_def, &scenario, message, sizeof message) &&
                  !ofs_recording_start(scenario, &def, &recording, message, sizeof message) &&
                  play(recording, scenario);
    if (!played) {
        (void)fprintf(stderr, "%s\n", message);
    }
    ofs_recording_destroy(recording);
    ofs_scenario_destroy(scenario);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
