// Records another engine's objects and events, with no world, and tests them against a golden.
#include "engine.h"

#include <offstage/harness.h>

#include <stdio.h>

enum {
    FPS = 32,
    TICKS = 40,
};

static void record(ofs_writer *writer) {
    tween slide = {.from = 40, .to = 440, .duration = 1, .value = 40};
    ofs_writer_set_scene(writer, "menu");
    ofs_writer_set_number(writer, "panel", "y", 160);
    ofs_writer_set_number(writer, "panel", "width", 30);
    ofs_writer_set_number(writer, "panel", "height", 30);
    for (int tick = 0; tick <= TICKS; tick++) {
        if (tick > 0 && tween_update(&slide, 1.0f / FPS)) {
            ofs_writer_event(writer, "arrived", "panel");
        }
        ofs_writer_set_number(writer, "panel", "x", slide.value);
        ofs_writer_set_number(writer, "panel", "elapsed", slide.elapsed); // A field of the engine's own.
        ofs_writer_end_tick(writer);
    }
}

int main(void) {
    ofs_writer_def trace;
    ofs_writer_def_init(&trace, sizeof trace);
    trace.host = "tiny engine";
    trace.fps = FPS;

    // This engine's last bits may differ from one compiler to the next.
    const ofs_tolerance tolerance = {.field = "x", .absolute = 0.001};
    ofs_test_def test;
    ofs_test_def_init(&test, sizeof test);
    test.tolerances = &tolerance;
    test.tolerance_count = 1;

    ofs_golden *golden = ofs_golden_begin("menu.golden.jsonl", &test, &trace);
    record(ofs_golden_writer(golden));
    char report[OFS_MESSAGE_SIZE];
    bool passed = ofs_golden_end(golden, report, sizeof report);
    puts(passed ? "passed" : report);
    return !passed;
}
