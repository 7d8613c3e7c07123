#include "fixture.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void record(fixture *s, int kind, ofs_node subject, uint64_t argument, double dt) {
    event heard = {kind, letter_of(s, subject), argument, ofs_world_flicks(s->world), dt};
    if (s->event_count == s->event_capacity) {
        s->event_capacity = 2 * s->event_capacity + 64;
        event *grown = realloc(s->events, s->event_capacity * sizeof *grown);
        assert_non_null(grown);
        s->events = grown;
    }
    s->events[s->event_count++] = heard;
    if (s->react) {
        s->react(s, heard);
    }
}

static void note_call(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    record(context, EVENT_CALL, call->node, call->argument, call->dt);
}

static void note_hook(ofs_world *world, ofs_node subject, ofs_hook hook, void *context) {
    (void)world;
    record(context, (int)hook, subject, 0, 0);
}

static double cubed(double time, void *context) {
    (void)context;
    return time * time * time;
}

static void add(double progress, const double *start, const void *state, double *values, void *context) {
    (void)context;
    values[0] = start[0] + *(const double *)state * progress * progress;
}

static void register_everything(fixture *s) {
    assert_ok(s, ofs_world_register_callback(s->world, "note", note_call, s));
    assert_ok(s, ofs_world_on_hook(s->world, note_hook, s));
    assert_ok(s, ofs_world_register_easing(s->world, "cubed", cubed, NULL));
    for (int property = 0; property <= OFS_PROPERTY_VALUE; property++) {
        const char name[] = {'a', 'd', 'd', (char)('0' + property), 0};
        assert_ok(s, ofs_world_register_leaf(s->world, name, (ofs_property)property, add, NULL));
    }
    for (int i = 0; i < 4; i++) {
        const char name[] = {'f', (char)('0' + i), 0};
        ofs_frame_def frame;
        ofs_frame_def_init(&frame, sizeof frame);
        frame.name = name;
        frame.width = 10 * (float)(i + 1);
        frame.height = 8;
        frame.rect = (ofs_rect){0, 0, frame.width, frame.height};
        frame.has_anchor = i == 3;
        frame.anchor = (ofs_point){0.25F, 1};
        assert_ok(s, ofs_world_add_frame(s->world, &frame));
    }
}

ofs_world_def world_def(ofs_profile profile, double fps) {
    ofs_world_def def;
    ofs_world_def_init(&def, sizeof def);
    def.profile = profile;
    def.fps = fps;
    return def;
}

fixture *fixture_create(const ofs_world_def *def) {
    fixture *s = calloc(1, sizeof *s);
    assert_non_null(s);
    assert_int_equal(ofs_world_create(def, &s->world), OFS_OK);
    s->profile = def->profile;
    register_everything(s);
    for (size_t i = 0; i < CAST_SIZE; i++) {
        s->nodes[i] = i < PLAIN_NODE_COUNT ? ofs_node_create(s->world) : ofs_scene_create(s->world);
    }
    for (const char *pair = "aSbScSdTeU"; *pair; pair += 2) {
        assert_ok(s, ofs_node_attach(s->world, node(s, pair[0]), node(s, pair[1])));
    }
    assert_ok(s, ofs_director_push(s->world, node(s, 'S'), NULL));
    return s;
}

fixture *fixture_start(ofs_profile profile, double fps) {
    ofs_world_def def = world_def(profile, fps);
    fixture *s = fixture_create(&def);
    settle(s);
    s->event_count = 0;
    return s;
}

fixture *standard_fixture(void) {
    return fixture_start(OFS_PROFILE_STANDARD, 60);
}

void fixture_destroy(fixture *s) {
    assert_int_equal(ofs_world_destroy(s->world), OFS_OK);
    free(s->events);
    free(s);
}

void run_on_stages(void **state) {
    for (fixture_test *test = *state; test->profile < test->profile_count; test->profile++) {
        fixture *s = fixture_start((ofs_profile)test->profile, 60);
        test->check(s);
        fixture_destroy(s);
    }
}

int report_profile(void **state) {
    const fixture_test *test = *state;
    if (test->profile < test->profile_count) {
        print_error("under %s\n", ofs_profile_name((ofs_profile)test->profile));
    }
    return 0;
}

ofs_node node(const fixture *s, char who) {
    const char *cast = CAST;
    return s->nodes[strchr(cast, who) - cast];
}

char letter_of(const fixture *s, ofs_node subject) {
    for (size_t i = 0; i < CAST_SIZE; i++) {
        if (s->nodes[i].id == subject.id) {
            return CAST[i];
        }
    }
    return '?';
}

ofs_node_state state_of(fixture *s, char who) {
    ofs_node_state state;
    assert_ok(s, ofs_node_read(s->world, node(s, who), &state, sizeof state));
    return state;
}

ofs_director_state director_of(fixture *s) {
    ofs_director_state state;
    assert_ok(s, ofs_director_read(s->world, &state, sizeof state));
    return state;
}

ofs_status try_run(fixture *s, char who, const char *text) {
    return ofs_node_run(s->world, node(s, who), action(s, text));
}

ofs_status try_schedule(fixture *s, char who, const char *name, uint64_t argument, double interval, double delay,
                        int64_t repeat) {
    ofs_timer_def def;
    ofs_timer_def_init(&def, sizeof def);
    def.name = name;
    def.callback = "note";
    def.argument = argument;
    def.interval = interval;
    def.delay = delay;
    def.repeat = repeat;
    return ofs_node_schedule(s->world, node(s, who), &def);
}

ofs_transition_def transition(ofs_transition_type type, double duration) {
    ofs_transition_def def;
    ofs_transition_def_init(&def, sizeof def);
    def.type = type;
    def.duration = duration;
    return def;
}

void step(fixture *s, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(s, ofs_world_step(s->world));
    }
}

static const char *take_events(fixture *s, bool calls) {
    static const char *const hook_names[] = {"enter", "entered", "exiting", "exit", "cleanup"};
    static char text[4096];
    size_t length = 0;
    text[1] = 0;
    for (size_t i = 0; i < s->event_count; i++) {
        const event *e = &s->events[i];
        assert_true(length < sizeof text - 64);
        if (calls && e->kind == EVENT_CALL) {
            length +=
                (size_t)snprintf(text + length, 64, " %" PRIu64 "@%.12g", e->argument, (double)e->flicks / SECOND);
        } else if (!calls && e->kind != EVENT_CALL) {
            length += (size_t)snprintf(text + length, 64, " %s:%c", hook_names[e->kind], e->who);
        }
    }
    s->event_count = 0;
    return text + 1;
}

const char *take_calls(fixture *s) {
    return take_events(s, true);
}

const char *take_hooks(fixture *s) {
    return take_events(s, false);
}

void check_status(const ofs_world *world, ofs_status actual, ofs_status expected, const char *cause, const char *file,
                  int line) {
    const char *message = ofs_world_error(world);
    if (actual != expected || (actual != OFS_OK && (!*message || !strstr(message, cause)))) {
        print_error("expected %s \"%s\", got %s \"%s\"\n", ofs_status_text(expected), cause, ofs_status_text(actual),
                    message);
        _fail(file, line);
    }
}

void check_near(double actual, double expected, double margin, const char *what, const char *file, int line) {
    if (!(fabs(actual - expected) <= margin)) {
        print_error("%s is %.17g, not %.17g\n", what, actual, expected);
        _fail(file, line);
    }
}
