// `offstage atlas`
#include "cli.h"

static bool print_frame(const char *bytes, size_t size, void *context) {
    (void)context;
    return fwrite(bytes, 1, size, stdout) == size;
}

static void print_problem(const char *text, void *context) {
    *(exit_status *)context = EXIT_DIFFERENT;
    (void)fflush(stdout);
    print_line(stderr, "offstage: ", text);
}

static exit_status atlas(int argc, char **argv) {
    bool check = false;
    const cli_option options[] = {{"check", take_flag, .place = &check}, {0}};
    command_line line;
    if (!parse_command_line(&atlas_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    exit_status status = EXIT_FINE;
    char message[OFS_MESSAGE_SIZE];
    if (ofs_atlas_describe(input_path(line.operands[0]), print_frame, check ? print_problem : NULL, &status, message,
                           sizeof message)) {
        return complain("%s", message);
    }
    return status;
}

const subcommand atlas_subcommand = {
    .name = "atlas",
    .synopsis = "atlas FILE.plist",
    .summary = "print the frames of a sprite atlas, and check its picture",
    .min_operands = 1,
    .max_operands = 1,
    .operands = "one plist file",
    .help = "Usage: offstage atlas FILE.plist [--check]\n"
            "\n"
            "Prints the frames of a sprite atlas as lines of JSON, in the order of their names.\n"
            "\n"
            "  --check  also report a missing or damaged picture, and frames that are empty or lie outside it,\n"
            "           on standard error, and then exit with 1\n",
    .perform = atlas,
};
