// Every call that the harness and the command make to the operating system, but for threads, which are in threads.h.
// A port implements this header in one file, as posix.c does. Paths are UTF-8 with forward slashes.
// A function that fails sets errno.
#ifndef OFS_HARNESS_PLATFORM_H
#define OFS_HARNESS_PLATFORM_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Paths

typedef enum path_type {
    PATH_MISSING,     // Or it cannot be reached: see errno.
    PATH_BROKEN_LINK, // A symbolic link to nothing.
    PATH_FILE,
    PATH_FOLDER,
    PATH_SPECIAL, // A pipe, a device or a socket. Opening it may block, and it can be read only once.
} path_type;

typedef struct path_info {
    path_type type;
    uint64_t size;
    int64_t modified;     // In nanoseconds. Only a change in it has a meaning.
    uint64_t identity[2]; // Equal for two paths of the same file or folder.
} path_info;

// It follows links.
path_info ofs_path_info(const char *path);

static inline bool path_is_file(const char *path) {
    return ofs_path_info(path).type == PATH_FILE;
}

static inline bool path_is_folder(const char *path) {
    return ofs_path_info(path).type == PATH_FOLDER;
}

static inline bool path_exists(const char *path) {
    return ofs_path_info(path).type >= PATH_FILE;
}

bool ofs_is_link(const char *path);

// The absolute path with no links in it, or NULL. Free it.
char *ofs_real_path(const char *path);

// Whether a name matches a shell pattern, in which `*` also matches slashes.
bool ofs_matches_pattern(const char *pattern, const char *name);

// Files and folders

// As fopen(), tmpfile() and open_memstream().
FILE *ofs_open_file(const char *path, const char *mode);
FILE *ofs_open_temporary_file(void);
FILE *ofs_open_memory_file(char **bytes, size_t *size);

// 0 if it is not known, as for a pipe.
uint64_t ofs_open_file_size(FILE *file);

// A path by which this process can open the file again.
typedef struct short_path {
    char text[32];
} short_path;
short_path ofs_open_file_path(FILE *file);

// Of a link, it removes the link.
bool ofs_remove_file(const char *path);

// It is true if the folder is already there. The parent must exist.
bool ofs_make_folder(const char *path);

// Calls `add` with each name in the folder but "." and "..", in any order, until that returns false.
// files.h has a sorted list and a recursive walk.
bool ofs_read_folder(const char *path, bool (*add)(const char *name, void *context), void *context);

// Replacing a file

// The new content goes to a draft beside the file, and the draft then takes the file's name and permissions. So the
// file is replaced whole or not at all. A link is followed. A pipe, a device or an open stream is written in place.
typedef struct replacement {
    FILE *file;
    struct draft *draft; // NULL when writing in place.
} replacement;

bool ofs_replacement_begin(replacement *replacement, const char *path);

// Closes the file, and keeps or discards the draft. False if anything could not be written.
bool ofs_replacement_end(replacement *replacement, bool keep);

// Whether the path stands for a stream that this process has open, such as /dev/stdout or /dev/fd/3.
bool ofs_is_open_stream(const char *path);

// Other programs

enum {
    STATUS_NOT_FOUND = 127,
};

// Set the members up to `time_limit`, and leave the rest zero.
typedef struct program_run {
    const char *const *arguments; // The first is looked for in PATH. They end with NULL.
    const char *folder;           // Where it runs; "" is the present one.
    const char *variable;         // An environment variable, which gets the path of an empty temporary file.
    double time_limit;            // Seconds.

    int status, signal;
    bool timed_out;
    FILE *output, *errors; // What it wrote to its standard streams.
    FILE *result;          // What it left at that path, or NULL.
} program_run;

// Runs a program with no shell and no input. What it has started is ended with it. False if it could not be started.
bool ofs_run_program(program_run *run);
void ofs_program_run_close(program_run *run);

// The process

// For a program's main(); a library must not call it. From then on Ctrl-C removes the drafts of all threads, and a
// closed pipe or a limit on file size is an ordinary write error.
void ofs_handle_signals(void);

// For a command that runs until it is stopped: the first Ctrl-C or SIGTERM only sets the flag, and the second ends the
// process.
void ofs_catch_stop_requests(atomic_bool *flag);

// "HOST-PID", which no other running process has.
void ofs_process_name(char *name, size_t size);

bool ofs_is_terminal(FILE *stream);
size_t ofs_processor_count(void);
double ofs_seconds_now(void); // Since some time in the past.
void ofs_sleep(double seconds);

// The host may have set a locale with a decimal comma. These switch the calling thread to the C locale and back.
typedef struct saved_locale {
    void *handle;
} saved_locale;
saved_locale ofs_enter_c_locale(void);
void ofs_leave_c_locale(saved_locale previous);

#endif
