// Times a scripted scenario with no trace, and prints one line of JSON.
// usage: offstage-bench-script SCENARIO [TICKS]
// With TICKS it plays on for that long with a tap every third of a second, to show that memory does not grow.
#include "game/input.h"
#include "scripted/scripted.h"

#include <offstage/lua.h>
#include <stdio.h>
#include <time.h>

enum {
    TICKS_BETWEEN_TAPS = 20,
};

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// getrusage() would count the memory of the process that started this one.
static long peak_kilobytes(void) {
    static const char key[] = "VmHWM:";
    long peak = 0;
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) {
        return 0;
    }
    for (char line[256]; fgets(line, sizeof line, status);) {
        peak = strncmp(line, key, strlen(key)) == 0 ? strtol(line + strlen(key), NULL, 10) : peak;
    }
    (void)fclose(status);
    return peak;
}

// The taps go up and down the middle of the window, where the buttons are too.
static void tap(game *game, uint64_t number) {
    cc_size window = game->view->design;
    ofs_point at = {window.width / 2, window.height * (float)(number % 16) / 16};
    ofs_game_touch(game, TOUCH_BEGAN, 0, at);
    ofs_game_touch(game, TOUCH_ENDED, 0, at);
}

static bool play_tick(ofs_scenario *scenario, char *message) {
    if (ofs_scenario_step(scenario, message, OFS_MESSAGE_SIZE) != OFS_OK) {
        return false;
    }
    for (size_t i = 0; i < scenario->events.count; i++) {
        if (scenario->events.items[i].source.traceback) {
            (void)snprintf(message, OFS_MESSAGE_SIZE, "%s", scenario->events.items[i].source.traceback);
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    char message[OFS_MESSAGE_SIZE] = "usage: offstage-bench-script SCENARIO [TICKS]";
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    def.path = argv[argc > 1];
    def.language = ofs_lua();
    ofs_scenario *scenario = NULL;
    double before = cpu_milliseconds();
    bool ok = argc > 1 && ofs_scenario_load(&def, &scenario, message, sizeof message) == OFS_OK && game_of(scenario) &&
              play_tick(scenario, message);
    double started = cpu_milliseconds();

    uint64_t scripted_ticks = ok ? scenario->last_tick : 0;
    uint64_t ticks = argc > 2 ? strtoull(argv[2], NULL, 10) : scripted_ticks;
    double worst = 0;
    double now = started;
    long early_kilobytes = 0;
    for (uint64_t tick = 1; ok && tick <= ticks; tick++) {
        if (tick > scripted_ticks && tick % TICKS_BETWEEN_TAPS == 0) {
            tap(game_of(scenario), tick / TICKS_BETWEEN_TAPS);
        }
        ok = play_tick(scenario, message);
        double last = now;
        now = cpu_milliseconds();
        worst = now - last > worst ? now - last : worst;
        early_kilobytes = tick == ticks / 10 ? peak_kilobytes() : early_kilobytes;
    }
    if (ok) {
        printf("{\"ticks\":%llu,\"start_ms\":%g,\"tick_ms\":%g,\"worst_ms\":%g,\"early_kb\":%ld,\"last_kb\":%ld}\n",
               (unsigned long long)ticks, started - before, (now - started) / (double)ticks, worst, early_kilobytes,
               peak_kilobytes());
    } else {
        (void)fprintf(stderr, "%s\n", message);
    }
    ofs_scenario_destroy(scenario);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
