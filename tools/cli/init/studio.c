#include "init/studio.h"

#include "golden/discover.h"
#include "init/writing.h"
#include "studio/scenario_text.h"

#include <stdlib.h>

#define SCENARIO_SUFFIX ".scenario.json"

typedef struct job {
    const char *path, *output;
    const ofs_scenario_def *options;
    size_t written, kept;
} job;

static void add_destination(text *destination, const job *job, const char *file) {
    const char *below = file;
    if (job->output) {
        const char *given = job->path + (strncmp(job->path, "./", 2) == 0 ? 1 + strspn(job->path + 1, "/") : 0);
        size_t skipped = strcmp(given, ".") == 0 ? 0 : strlen(given);
        below = path_is_folder(job->path) ? file + skipped + strspn(file + skipped, "/") : path_file_name(file);
        text_add(destination, job->output);
        text_add(destination, job->output[strlen(job->output) - 1] == '/' ? "" : "/");
    }
    text_add_bytes(destination, below, strlen(below) - strlen(".csb"));
    text_add(destination, SCENARIO_SUFFIX);
}

static exit_status write_scenario(job *job, const char *file, const char *destination) {
    const ofs_scenario_def *options = job->options;
    char *folder = join_path(destination, (size_t)(path_file_name(destination) - destination), ".");
    text way = {0};
    text json = {0};
    fault fault = {0};
    if (!folder || !ofs_make_folders(folder) || !add_way(&way, destination, file)) {
        ofs_fault_of_errno(&fault, destination, "write");
    } else {
        const studio_scenario_def def = {
            .path = file,
            .every_clip = true,
            .width = options->screen_width,
            .height = options->screen_height,
            .profile = options->has_profile ? ofs_profile_name(options->profile) : NULL,
            .way_back = ofs_text_string(&way),
        };
        ofs_studio_scenario_text(&def, &json, &fault);
    }
    exit_status status = EXIT_FINE;
    if (!fault.status) {
        status = write_file(destination, FILE_SCENARIO, fill_with_text, &json);
        job->written += !status;
        if (!status) {
            print_line(stdout, "wrote ", destination);
        }
    } else if (fault.status != OFS_ERROR_UNSUPPORTED) {
        status = complain("%s", fault.text);
    }
    free(folder);
    free(way.items);
    free(json.items);
    return status;
}

// The files are sorted, so of a .csb and its .csd the .csb gets the scenario.
static bool is_source_of(const char *file, const char *previous) {
    return strlen(file) == strlen(previous) && strncmp(file, previous, strlen(file) - strlen("csd")) == 0;
}

exit_status init_studio_files(const char *path, const char *output, const ofs_scenario_def *options) {
    job job = {path, output, options, 0, 0};
    suite files = {0};
    exit_status status = discover(FIND_STUDIO_FILES, (char *[]){(char *)path, NULL}, &(filter_list){0}, &files);
    bool has_files = !status;
    for (size_t i = 0; has_files && i < files.count; i++) {
        const char *file = files.cases[i].file;
        if (i > 0 && is_source_of(file, files.cases[i - 1].file)) {
            continue;
        }
        text destination = {0};
        add_destination(&destination, &job, file);
        const char *name = ofs_text_string(&destination);
        if (destination.failed) {
            status = complain("out of memory");
        } else if (ofs_path_info(name).type != PATH_MISSING) {
            job.kept++;
            print_line(stdout, "kept  ", name);
        } else if (write_scenario(&job, file, name)) {
            status = EXIT_BAD;
        }
        free(destination.items);
    }
    if (has_files) {
        printf("%zu written, %zu kept", job.written, job.kept);
        print_text(stdout, ". To record their goldens: offstage test --update ", output ? output : path);
        (void)putchar('\n');
    }
    suite_free(&files);
    return status;
}
