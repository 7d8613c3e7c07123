// A file is replaced whole or not at all, by a host's writer and by a scenario's trace alike.
#include "trace_kit.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define FOLDER "replaced"
#define GOLDEN FOLDER "/golden"
#define PIPE FOLDER "/pipe"
#define OLD "the old golden"

enum {
    TICKS = 10000, // Enough for several pieces.
};

// Each writes a long trace. `write` may be NULL.
typedef ofs_status producer(const char *path, ofs_write_fn *write, void *context, note *message);

static ofs_status by_host(const char *path, ofs_write_fn *write, void *context, note *message) {
    const ofs_writer_def def = {.size = sizeof def, .path = path, .write = write, .context = context, .host = ""};
    ofs_writer *writer = NULL;
    ofs_status status = ofs_writer_open(&def, &writer, message->text, sizeof message->text);
    for (int tick = 0; tick <= TICKS; tick++) {
        ofs_writer_set_number(writer, "a", "x", tick);
        ofs_writer_end_tick(writer);
    }
    return status ? status : ofs_writer_close(writer, message->text, sizeof message->text);
}

static ofs_status by_scenario(const char *path, ofs_write_fn *write, void *context, note *message) {
    ofs_scenario *scenario = load_quoted(ONE_NODE(10000, RUNNING("{'type':'RepeatForever','action':" SLIDE "}"), ""));
    const ofs_trace_def def = {.size = sizeof def, .path = path, .write = write, .context = context};
    ofs_status status = ofs_scenario_trace(scenario, &def, message->text, sizeof message->text);
    ofs_scenario_destroy(scenario);
    return status;
}

static producer *const producers[] = {by_host, by_scenario};

// Returns how many there were. None may pass for a whole trace.
static size_t remove_drafts(void) {
    glob_t found = {0};
    size_t count = glob(FOLDER "/.offstage-*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(ofs_trace_normalize(found.gl_pathv[i], NULL, NULL, NULL, 0), OFS_ERROR_FORMAT);
        assert_int_equal(unlink(found.gl_pathv[i]), 0);
    }
    globfree(&found);
    return count;
}

static int prepare(void **state) {
    (void)state;
    (void)mkdir(FOLDER, 0777);
    remove_drafts();
    write_file(GOLDEN, OLD);
    return signal(SIGPIPE, SIG_IGN) == SIG_ERR || signal(SIGXFSZ, SIG_IGN) == SIG_ERR;
}

static void assert_golden_is_kept(size_t drafts) {
    const note golden = read_file(GOLDEN);
    assert_string_equal(golden.text, OLD);
    assert_int_equal(remove_drafts(), drafts);
}

static void a_whole_trace_takes_the_place(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(producers); i++) {
        note message;
        write_file(GOLDEN, OLD);
        assert_int_equal(producers[i](GOLDEN, NULL, NULL, &message), OFS_OK);
        assert_int_equal(ofs_trace_normalize(GOLDEN, NULL, NULL, NULL, 0), OFS_OK);
        assert_int_equal(remove_drafts(), 0);
    }
}

// A limit on the size of files fails a write as a full disk does: in the middle, or only for the very last byte.
static void a_full_disk_loses_nothing(void **state) {
    (void)state;
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    for (size_t i = 0; i < 2 * COUNT(producers); i++) {
        note message;
        struct stat whole;
        assert_int_equal(producers[i / 2](FOLDER "/whole", NULL, NULL, &message), OFS_OK);
        assert_int_equal(stat(FOLDER "/whole", &whole), 0);
        const struct rlimit scarce = {i % 2 ? (rlim_t)whole.st_size - 1 : 1000, usual.rlim_max};
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &scarce), 0);
        ofs_status status = producers[i / 2](GOLDEN, NULL, NULL, &message);
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
        assert_int_equal(status, OFS_ERROR_FILE);
        assert_contains(message.text, GOLDEN ": cannot write: ");
        assert_golden_is_kept(0);
    }
}

static bool write_to_descriptor(const char *bytes, size_t size, void *descriptor) {
    return write(*(int *)descriptor, bytes, size) == (ssize_t)size;
}

static bool close_descriptor(const char *bytes, size_t size, void *descriptor) {
    (void)bytes;
    return size && close(*(int *)descriptor) == 0;
}

static void a_closed_pipe_is_an_error_and_loses_nothing(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(producers); i++) {
        note message;
        int ends[2];
        assert_int_equal(pipe(ends) || close(ends[0]), 0);
        assert_int_equal(producers[i](GOLDEN, write_to_descriptor, &ends[1], &message), OFS_ERROR_FILE);
        assert_int_equal(close(ends[1]), 0);
        assert_golden_is_kept(0);

        (void)mkfifo(PIPE, 0666);
        int reading_end = open(PIPE, O_RDONLY | O_NONBLOCK);
        assert_true(reading_end >= 0);
        assert_int_equal(producers[i](PIPE, close_descriptor, &reading_end, &message), OFS_ERROR_FILE);
        assert_contains(message.text, PIPE ": cannot write: ");
        assert_int_equal(unlink(PIPE), 0);
    }
}

static bool die_at_second_piece(const char *bytes, size_t size, void *pieces) {
    (void)bytes;
    return size && (++*(int *)pieces < 2 || raise(SIGKILL) == 0);
}

static void a_kill_loses_nothing(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(producers); i++) {
        pid_t child = fork();
        if (child == 0) {
            note message;
            int pieces = 0;
            _exit((int)producers[i](GOLDEN, die_at_second_piece, &pieces, &message));
        }
        int status = 0;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(WIFSIGNALED(status));
        assert_golden_is_kept(1);
    }
}

static void a_discarded_or_misused_writer_loses_nothing(void **state) {
    (void)state;
    const ofs_writer_def def = {.size = sizeof def, .path = GOLDEN, .host = ""};
    ofs_writer *writer = NULL;
    assert_int_equal(ofs_writer_open(&def, &writer, NULL, 0), OFS_OK);
    write_sample(writer);
    ofs_writer_discard(writer);
    assert_golden_is_kept(0);

    assert_int_equal(ofs_writer_open(&def, &writer, NULL, 0), OFS_OK);
    write_sample(writer);
    ofs_writer_set_text(writer, "hero", "x", "far");
    assert_int_equal(ofs_writer_close(writer, NULL, 0), OFS_ERROR_ARGUMENT);
    assert_golden_is_kept(0);

    note message;
    assert_int_equal(by_host(FOLDER "/absent/golden", NULL, NULL, &message), OFS_ERROR_FILE);
    assert_contains(message.text, FOLDER "/absent/golden: cannot write: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_whole_trace_takes_the_place, prepare),
        cmocka_unit_test_setup(a_full_disk_loses_nothing, prepare),
        cmocka_unit_test_setup(a_closed_pipe_is_an_error_and_loses_nothing, prepare),
        cmocka_unit_test_setup(a_kill_loses_nothing, prepare),
        cmocka_unit_test_setup(a_discarded_or_misused_writer_loses_nothing, prepare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
