// A small world for tests, whose nodes are named by letters and whose events are written down.
#ifndef TESTS_FIXTURE_H
#define TESTS_FIXTURE_H

#include <offstage/offstage.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// A program's argument, if it has one, is a pattern that picks tests by name.
#define RUN_TESTS(tests, argc, argv)                                                                                   \
    (cmocka_set_test_filter((argc) > 1 ? (argv)[1] : NULL), cmocka_run_group_tests(tests, NULL, NULL))

// Scene S is pushed and holds a, b and c. Scene T holds d, scene U holds e, and f has no parent.
#define CAST "abcdefSTU"

enum {
    CAST_SIZE = sizeof CAST - 1,
    PLAIN_NODE_COUNT = 6,
    PROFILE_COUNT = OFS_PROFILE_COCOS2DX_1_0 + 1,
    TRANSITION_COUNT = OFS_TRANSITION_PROGRESS_OUT_IN + 1,
    SECOND = OFS_FLICKS_PER_SECOND,
    EVENT_CALL = OFS_HOOK_CLEANUP + 1,
};

typedef struct event {
    int kind; // An ofs_hook, or EVENT_CALL for a CallFunc, a timer or an update.
    char who;
    uint64_t argument;
    int64_t flicks;
    double dt;
} event;

typedef struct fixture fixture;

// The world also has the frames f0 to f3 (10, 20, 30 and 40 wide), the callback "note", which writes an event down, the
// easing "cubed", and a leaf for each property, "add0" to "add9", which adds its state times progress squared.
struct fixture {
    ofs_world *world;
    ofs_profile profile;
    ofs_node nodes[CAST_SIZE];
    event *events;
    size_t event_count, event_capacity;
    void (*react)(fixture *s, event heard); // Optional: called inside every callback and hook.
    void *context;
};

ofs_world_def world_def(ofs_profile profile, double fps);

// Tick 0 has not been played yet.
fixture *fixture_create(const ofs_world_def *def);

// Tick 0 has been played, and its events forgotten.
fixture *fixture_start(ofs_profile profile, double fps);
fixture *standard_fixture(void);
void fixture_destroy(fixture *s);

// cmocka tests that hand `check` a started fixture at 60 fps: of `standard`, or of each profile in turn.
typedef struct fixture_test {
    void (*check)(fixture *s);
    int profile_count;
    int profile;
} fixture_test;

#define ON_STANDARD(check)                                                                                             \
    {                                                                                                                  \
#check, run_on_stages, NULL, report_profile, &(fixture_test) {                                                 \
            check, 1, 0                                                                                                \
        }                                                                                                              \
    }
#define ON_EVERY_PROFILE(check)                                                                                        \
    {                                                                                                                  \
#check, run_on_stages, NULL, report_profile, &(fixture_test) {                                                 \
            check, PROFILE_COUNT, 0                                                                                    \
        }                                                                                                              \
    }

void run_on_stages(void **state);
int report_profile(void **state);

ofs_node node(const fixture *s, char who);
char letter_of(const fixture *s, ofs_node subject); // '?' for a stranger, or null.
ofs_node_state state_of(fixture *s, char who);
ofs_director_state director_of(fixture *s);

// Builds an action from text such as "Sequence(#7 MoveBy(1, 100 0) CallFunc(3))". Commas part the catalogue's
// parameters, and spaces the items of one. #7 is a tag, and CallFunc(3) calls "note" with 3. Cubed(ACTION) is the
// custom easing, and Add(DURATION, PROPERTY, AMOUNT) a custom leaf.
ofs_action action(fixture *s, const char *text);
size_t action_type(const char *name);

ofs_status try_run(fixture *s, char who, const char *text);
ofs_status try_schedule(fixture *s, char who, const char *name, uint64_t argument, double interval, double delay,
                        int64_t repeat);
ofs_transition_def transition(ofs_transition_type type, double duration);
void step(fixture *s, int ticks);

// These return the events since the last call, as "3@0.5 4@1" (argument and seconds) and as "enter:a exit:b".
const char *take_calls(fixture *s);
const char *take_hooks(fixture *s);

#define assert_ok(s, call) check_status((s)->world, (call), OFS_OK, "", __FILE__, __LINE__)
#define assert_refused(s, call, status, cause) check_status((s)->world, (call), status, cause, __FILE__, __LINE__)
#define assert_near(actual, expected, margin) check_near(actual, expected, margin, #actual, __FILE__, __LINE__)
#define assert_exact(actual, expected) assert_near(actual, expected, 0)
#define run(s, who, text) assert_ok(s, try_run(s, who, text))
#define advance(s, seconds) assert_ok(s, ofs_world_advance((s)->world, seconds))
#define settle(s) assert_ok(s, ofs_world_settle((s)->world))

void check_status(const ofs_world *world, ofs_status actual, ofs_status expected, const char *cause, const char *file,
                  int line);
void check_near(double actual, double expected, double margin, const char *what, const char *file, int line);

#endif
