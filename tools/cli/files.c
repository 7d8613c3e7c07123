// The command's files: reading one up to a limit, and writing one whole or not at all.
#include "cli.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_DRAFTS = 10000, // That killed processes of this one's number may have left.
};

static char draft_path[PATH_MAX]; // For the signal handler; empty while there is no draft.

const char *input_path(const char *operand) {
    return strcmp(operand, "-") == 0 ? "/dev/stdin" : operand;
}

exit_status read_file(const char *operand, size_t most, file_bytes *bytes) {
    FILE *file = fopen(input_path(operand), "rb");
    FILE *memory = file ? open_memstream(&bytes->start, &bytes->size) : NULL;
    bool sound = memory;
    while (sound && most && !feof(file)) {
        char piece[BUFSIZ];
        size_t size = fread(piece, 1, most < sizeof piece ? most : sizeof piece, file);
        sound = !ferror(file) && fwrite(piece, 1, size, memory) == size;
        most -= size;
    }
    sound = memory && fclose(memory) == 0 && sound;
    exit_status status = sound ? EXIT_FINE : complain("%s: cannot read: %s", operand, strerror(errno));
    if (file) {
        (void)fclose(file);
    }
    return status;
}

static void abandon_draft(int number) {
    (void)unlink(draft_path);
    (void)raise(number);
}

static void catch_interruptions(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction once = {.sa_handler = abandon_draft, .sa_flags = SA_RESETHAND};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction present;
        if (sigaction(numbers[i], NULL, &present) == 0 && present.sa_handler != SIG_IGN) {
            (void)sigaction(numbers[i], &once, NULL);
        }
    }
}

bool is_same_file(const char *first_path, const char *second_path) {
    struct stat first;
    struct stat second;
    return first_path && second_path && stat(first_path, &first) == 0 && stat(second_path, &second) == 0 &&
           S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

exit_status spare_inputs(const ofs_scenario *scenario, const char *path, const char *output) {
    for (size_t i = 0; ofs_scenario_file(scenario, i); i++) {
        if (is_same_file(path, ofs_scenario_file(scenario, i))) {
            return complain("%s: %s would overwrite %s", path, output,
                            i ? "a file that the scenario reads" : "the scenario");
        }
    }
    return EXIT_FINE;
}

bool write_piece(const char *bytes, size_t size, void *context) {
    return fwrite(bytes, 1, size, context) == size;
}

static exit_status cannot_write(const char *path) {
    return complain("%s: cannot write: %s", path, strerror(errno));
}

static exit_status fill_and_close(FILE *file, const char *path, fill_fn *fill, void *context) {
    if (!file) {
        return cannot_write(path);
    }
    exit_status status = fill(file, context);
    // A draft must be on the disk before it takes the place of the file.
    bool written = fflush(file) == 0 && !ferror(file) && (!draft_path[0] || fsync(fileno(file)) == 0);
    written &= fclose(file) == 0;
    return written || status == EXIT_BAD ? status : cannot_write(path);
}

static FILE *open_draft(const char *destination) {
    const char *slash = strrchr(destination, '/');
    int folder_size = slash ? (int)(slash - destination) + 1 : 0;
    FILE *file = NULL;
    unsigned attempt = 0;
    do {
        (void)snprintf(draft_path, sizeof draft_path, "%.*s.offstage-%ld-%u.tmp", folder_size, destination,
                       (long)getpid(), attempt++);
        file = fopen(draft_path, "wbx");
    } while (!file && errno == EEXIST && attempt < MAX_DRAFTS);
    return file;
}

exit_status write_file(const char *path, fill_fn *fill, void *context) {
    if (strcmp(path, "-") == 0) {
        return fill(stdout, context);
    }
    struct stat old;
    char resolved[PATH_MAX];
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return fill_and_close(fopen(path, "wb"), path, fill, context);
    }
    if (exists && (!realpath(path, resolved) || access(path, W_OK) != 0)) {
        return cannot_write(path);
    }
    const char *destination = exists ? resolved : path;
    catch_interruptions();
    FILE *file = open_draft(destination);
    if (file && exists) {
        (void)fchmod(fileno(file), old.st_mode & 0777); // Some file systems have no modes.
    }
    exit_status status = fill_and_close(file, path, fill, context);
    if (status != EXIT_BAD && rename(draft_path, destination) != 0) {
        status = cannot_write(path);
    }
    if (file && status == EXIT_BAD) {
        (void)unlink(draft_path);
    }
    draft_path[0] = '\0';
    return status;
}
