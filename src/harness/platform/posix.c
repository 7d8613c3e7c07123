// platform.h for Linux and other POSIX systems.
#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40,
    MAX_DRAFT_ATTEMPTS =
        10000, // Other threads have drafts, and killed processes with this one's id may have left some.
    NANOSECONDS = 1000000000,
};

path_info ofs_path_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        int cause = errno;
        path_type type = ofs_is_link(path) ? PATH_BROKEN_LINK : PATH_MISSING;
        errno = cause;
        return (path_info){.type = type};
    }
    path_type other = S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_SPECIAL;
    return (path_info){
        .type = S_ISREG(status.st_mode) ? PATH_FILE : other,
        .size = (uint64_t)status.st_size,
        .modified = (int64_t)((uint64_t)status.st_mtim.tv_sec * NANOSECONDS + (uint64_t)status.st_mtim.tv_nsec),
        .identity = {status.st_dev, status.st_ino},
    };
}

bool ofs_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

char *ofs_real_path(const char *path) {
    return realpath(path, NULL);
}

bool ofs_matches_pattern(const char *pattern, const char *name) {
    return fnmatch(pattern, name, 0) == 0;
}

FILE *ofs_open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

FILE *ofs_open_temporary_file(void) {
    return tmpfile();
}

FILE *ofs_open_memory_file(char **bytes, size_t *size) {
    return open_memstream(bytes, size);
}

uint64_t ofs_open_file_size(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

short_path ofs_open_file_path(FILE *file) {
    short_path path;
    (void)snprintf(path.text, sizeof path.text, "/dev/fd/%d", fileno(file));
    return path;
}

bool ofs_remove_file(const char *path) {
    return unlink(path) == 0;
}

bool ofs_make_folder(const char *path) {
    return mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path));
}

bool ofs_read_folder(const char *path, bool (*add)(const char *name, void *context), void *context) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    const struct dirent *entry = NULL;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry &&
             (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 || add(entry->d_name, context)));
    int cause = errno;
    (void)closedir(folder);
    errno = cause;
    return !entry && !cause;
}

// The descriptor that a path such as /dev/stdout leads to, or -1.
static int descriptor_of(const char *path) {
    char step[PATH_MAX];
    char target[PATH_MAX];
    (void)snprintf(step, sizeof step, "%s", path);
    for (int links = 0; links < MAX_LINKS; links++) {
        size_t name = (size_t)(path_file_name(step) - step);
        ssize_t size = readlink(step, target, sizeof target - 1);
        if (size < 0) {
            break;
        }
        if (ofs_in_same_folder(step, "/dev/fd/0")) {
            return (int)strtol(step + name, NULL, 10);
        }
        size_t start = target[0] == '/' ? 0 : name;
        (void)snprintf(step + start, sizeof step - start, "%.*s", (int)size, target);
    }
    return -1;
}

bool ofs_is_open_stream(const char *path) {
    return descriptor_of(path) >= 0;
}

typedef struct draft {
    struct draft *next;
    pid_t child; // The process group of a program that writes it, or 0.
    char destination[PATH_MAX];
    char path[PATH_MAX];
} draft;

// The drafts of all threads, for the signal handler.
static draft *drafts;
static atomic_flag drafts_lock = ATOMIC_FLAG_INIT;

// Signals are blocked meanwhile, so the handler never waits for a lock that its own thread holds.
static sigset_t lock_drafts(void) {
    sigset_t all;
    sigset_t previous;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, &previous);
    while (atomic_flag_test_and_set(&drafts_lock)) {
    }
    return previous;
}

static void unlock_drafts(const sigset_t *previous) {
    atomic_flag_clear(&drafts_lock);
    (void)pthread_sigmask(SIG_SETMASK, previous, NULL);
}

// Not mkstemp(), whose files ignore the umask.
static FILE *create_draft(draft *draft) {
    int folder_size = (int)(path_file_name(draft->destination) - draft->destination);
    FILE *file = NULL;
    unsigned attempt = 0;
    const sigset_t signals = lock_drafts();
    do {
        (void)snprintf(draft->path, sizeof draft->path, "%.*s.offstage-%ld-%u.tmp", folder_size, draft->destination,
                       (long)getpid(), attempt++);
        file = fopen(draft->path, "wbx");
    } while (!file && errno == EEXIST && attempt < MAX_DRAFT_ATTEMPTS);
    if (file) {
        draft->next = drafts;
        drafts = draft;
    }
    unlock_drafts(&signals);
    return file;
}

static bool finish_draft(draft *finished, bool keep) {
    int cause = errno;
    const sigset_t signals = lock_drafts();
    bool kept = keep && rename(finished->path, finished->destination) == 0;
    if (!kept) {
        cause = keep ? errno : cause;
        (void)unlink(finished->path);
    }
    draft **link = &drafts;
    while (*link != finished) {
        link = &(*link)->next;
    }
    *link = finished->next;
    unlock_drafts(&signals);
    free(finished);
    errno = cause;
    return kept;
}

// Opening the path again would start at the beginning of a log that the shell appends to.
static FILE *share_descriptor(int descriptor) {
    int copy = dup(descriptor);
    FILE *file = copy < 0 ? NULL : fdopen(copy, "wb");
    if (copy >= 0 && !file) {
        (void)close(copy);
        errno = EBADF;
    }
    return file;
}

static bool find_destination(draft *draft, const char *path, bool exists) {
    if (exists) {
        return realpath(path, draft->destination) && access(path, W_OK) == 0;
    }
    errno = ENAMETOOLONG;
    return snprintf(draft->destination, sizeof draft->destination, "%s", path) < PATH_MAX;
}

bool ofs_replacement_begin(replacement *replacement, const char *path) {
    *replacement = (struct replacement){0};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    int descriptor = descriptor_of(path);
    if (descriptor >= 0 || (exists && !S_ISREG(old.st_mode))) {
        replacement->file = descriptor >= 0 ? share_descriptor(descriptor) : fopen(path, "wb");
        return replacement->file != NULL;
    }
    draft *draft = calloc(1, sizeof *draft);
    errno = draft ? errno : ENOMEM;
    replacement->file = draft && find_destination(draft, path, exists) ? create_draft(draft) : NULL;
    if (!replacement->file) {
        free(draft);
        return false;
    }
    replacement->draft = draft;
    if (exists) {
        (void)fchmod(fileno(replacement->file), old.st_mode & 0777); // Some file systems have no modes.
    }
    return true;
}

bool ofs_replacement_end(replacement *replacement, bool keep) {
    FILE *file = replacement->file;
    draft *draft = replacement->draft;
    *replacement = (struct replacement){0};
    // A draft must be on the disk before it takes the place of the file.
    bool written = fflush(file) == 0 && !ferror(file) && (!draft || !keep || fsync(fileno(file)) == 0);
    written &= fclose(file) == 0;
    bool kept = !draft || finish_draft(draft, keep && written);
    return written && (kept || !keep);
}

extern char **environ;

// This process's variables, with `setting` in place of any of its name. Free the list.
static char **environment_with(char *setting) {
    size_t count = 0;
    while (environ[count]) {
        count++;
    }
    char **list = calloc(count + 2, sizeof *list);
    size_t kept = 0;
    for (size_t i = 0; list && i <= count; i++) {
        if (i == count || strncmp(environ[i], setting, strcspn(setting, "=") + 1) != 0) {
            list[kept++] = i == count ? setting : environ[i];
        }
    }
    return list;
}

// Other threads may have held locks at the fork, so this allocates nothing.
static _Noreturn void become_program(const program_run *run, char **environment, const sigset_t *signals) {
    static const int changed_signals[] = {SIGPIPE, SIGXFSZ, SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof changed_signals / sizeof *changed_signals; i++) {
        (void)signal(changed_signals[i], SIG_DFL);
    }
    (void)sigprocmask(SIG_SETMASK, signals, NULL);
    environ = environment;
    int nothing = open("/dev/null", O_RDONLY);
    if (setpgid(0, 0) == 0 && nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
        dup2(fileno(run->output), STDOUT_FILENO) >= 0 && dup2(fileno(run->errors), STDERR_FILENO) >= 0 &&
        (!*run->folder || chdir(run->folder) == 0)) {
        (void)execvp(run->arguments[0], (char *const *)run->arguments);
    }
    _exit(errno == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_FOUND - 1);
}

// The child is not reaped until its group has been ended, so that its id cannot have gone to another process.
static void wait_for_program(program_run *run, draft *draft) {
    pid_t child = draft->child;
    double start = ofs_seconds_now();
    siginfo_t info = {0};
    while ((waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 || errno == EINTR) && !info.si_pid &&
           !run->timed_out) {
        double spent = ofs_seconds_now() - start;
        run->timed_out = spent > run->time_limit;
        ofs_sleep(spent < 1 ? 0.001 + spent / 50 : 0.02);
    }
    const sigset_t signals = lock_drafts();
    (void)kill(-child, SIGKILL);
    draft->child = 0;
    unlock_drafts(&signals);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    run->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static bool start_and_wait(program_run *run, draft *draft) {
    char setting[2 * PATH_MAX];
    (void)snprintf(setting, sizeof setting, "%.100s=%s", run->variable, draft->path);
    char **environment = environment_with(setting);
    const sigset_t signals = lock_drafts();
    pid_t child = environment ? fork() : -1;
    if (child == 0) {
        become_program(run, environment, &signals);
    }
    if (child > 0) {
        (void)setpgid(child, child);
        draft->child = child;
    }
    unlock_drafts(&signals);
    free((void *)environment);
    if (child > 0) {
        wait_for_program(run, draft);
        run->result = fopen(draft->path, "rb");
    }
    return child > 0;
}

bool ofs_run_program(program_run *run) {
    const char *folder = getenv("TMPDIR");
    draft *draft = calloc(1, sizeof *draft);
    run->output = tmpfile();
    run->errors = tmpfile();
    FILE *file = NULL;
    if (draft && run->output && run->errors) {
        (void)snprintf(draft->destination, sizeof draft->destination, "%s/",
                       folder && *folder == '/' ? folder : "/tmp");
        file = create_draft(draft);
    }
    bool ok = file && fclose(file) == 0 && start_and_wait(run, draft);
    if (file) {
        finish_draft(draft, false);
    } else {
        free(draft);
    }
    if (!ok) {
        ofs_program_run_close(run);
    }
    return ok;
}

void ofs_program_run_close(program_run *run) {
    int cause = errno;
    FILE **files[] = {&run->output, &run->errors, &run->result};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (*files[i]) {
            (void)fclose(*files[i]);
        }
        *files[i] = NULL;
    }
    errno = cause;
}

// It keeps the lock, so that no thread starts another draft before the process ends.
static void remove_drafts_and_exit(int number) {
    while (atomic_flag_test_and_set(&drafts_lock)) {
    }
    for (const draft *draft = drafts; draft; draft = draft->next) {
        if (draft->child) {
            (void)kill(-draft->child, SIGKILL);
        }
        (void)unlink(draft->path);
    }
    sigset_t only;
    (void)sigemptyset(&only);
    (void)sigaddset(&only, number);
    (void)signal(number, SIG_DFL);
    (void)pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    (void)raise(number);
    _exit(128 + number); // The first process of a container does not die of its own signal.
}

// A signal that the parent ignores, as nohup does, stays ignored.
static void catch_signal(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    struct sigaction present;
    (void)sigfillset(&action.sa_mask);
    if (sigaction(number, NULL, &present) == 0 && present.sa_handler != SIG_IGN) {
        (void)sigaction(number, &action, NULL);
    }
}

void ofs_handle_signals(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    catch_signal(SIGINT, remove_drafts_and_exit);
    catch_signal(SIGTERM, remove_drafts_and_exit);
    catch_signal(SIGHUP, remove_drafts_and_exit);
}

static atomic_bool *stop_flag;

static void request_stop(int number) {
    if (atomic_exchange(stop_flag, true)) {
        remove_drafts_and_exit(number);
    }
}

void ofs_catch_stop_requests(atomic_bool *flag) {
    stop_flag = flag;
    catch_signal(SIGINT, request_stop);
    catch_signal(SIGTERM, request_stop);
}

void ofs_process_name(char *name, size_t size) {
    char host[256] = "";
    (void)gethostname(host, sizeof host - 1);
    (void)snprintf(name, size, "%s-%ld", host, (long)getpid());
}

bool ofs_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

size_t ofs_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : (size_t)count;
}

double ofs_seconds_now(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

void ofs_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    (void)nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * NANOSECONDS)}, NULL);
}

saved_locale ofs_enter_c_locale(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (saved_locale){plain ? uselocale(plain) : NULL};
}

void ofs_leave_c_locale(saved_locale previous) {
    if (previous.handle) {
        freelocale(uselocale(previous.handle));
    }
}
