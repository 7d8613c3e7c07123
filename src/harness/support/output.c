#include "support/output.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(output *output) {
    return ofs_fault_of_errno(output->fault, output->path, "write");
}

static const char *destination(const output *output) {
    return output->resolved ? output->resolved : output->path;
}

// Not mkstemp(), whose files ignore the umask.
static bool open_draft(output *output) {
    const char *path = destination(output);
    const char *slash = strrchr(path, '/');
    int folder_size = slash ? (int)(slash - path) + 1 : 0;
    unsigned attempt = 0;
    do {
        output->draft.count = 0;
        ofs_text_format(&output->draft, "%.*s.offstage-%ld-%u.tmp", folder_size, path, (long)getpid(), attempt++);
        if (output->draft.failed) {
            return ofs_fault_of_memory(output->fault);
        }
        output->file = fopen(ofs_text_string(&output->draft), "wbx");
    } while (!output->file && errno == EEXIST);
    return output->file || cannot_write(output);
}

bool ofs_output_open(output *output, const char *path, fault *fault) {
    *output = (struct output){.path = path, .fault = fault};
    struct stat old;
    if (stat(path, &old) != 0) {
        return open_draft(output);
    }
    if (!S_ISREG(old.st_mode)) {
        output->file = fopen(path, "wb");
        return output->file || cannot_write(output);
    }
    output->resolved = realpath(path, NULL);
    if (!output->resolved || access(path, W_OK) != 0) {
        return cannot_write(output);
    }
    if (!open_draft(output)) {
        return false;
    }
    (void)fchmod(fileno(output->file), old.st_mode & 0777); // Some file systems have no modes.
    return true;
}

bool ofs_output_write(output *output, const char *bytes, size_t size) {
    return fwrite(bytes, 1, size, output->file) == size || cannot_write(output);
}

bool ofs_output_close(output *output) {
    const fault *fault = output->fault;
    if (output->file) {
        const char *draft = output->draft.count ? ofs_text_string(&output->draft) : NULL;
        if (!fault->status && (fflush(output->file) != 0 || (draft && fsync(fileno(output->file)) != 0))) {
            cannot_write(output);
        }
        if (fclose(output->file) != 0 || (draft && !fault->status && rename(draft, destination(output)) != 0)) {
            cannot_write(output);
        }
        if (draft && fault->status) {
            (void)unlink(draft);
        }
    }
    free(output->resolved);
    free(output->draft.items);
    return !fault->status;
}

bool ofs_is_same_file(const char *first_path, const char *second_path) {
    struct stat first;
    struct stat second;
    return stat(first_path, &first) == 0 && stat(second_path, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}
