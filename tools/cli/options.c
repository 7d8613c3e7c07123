// Reading a subcommand's options.
#include "cli.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_PROFILES = 16,
    MAX_OPTIONS = 32,
    MAX_OPTION_SIZE = 32,
    OPERAND = 1,           // What getopt_long() returns for an argument that is no option.
    FIRST_LONG_ONLY = 256, // What getopt_long() returns for the first option, if that has no letter.
};

exit_status print_version(void) {
    printf("offstage %s\n", ofs_version());
    return EXIT_FINE;
}

exit_status refuse_word(const char *noun, const char *typed, const char *const *names, size_t count,
                        const char *advice) {
    const char *nearest = ofs_suggest_name(typed, names, count);
    return nearest ? complain("unknown %s \"%s\"; did you mean \"%s\"?", noun, typed, nearest)
                   : complain("unknown %s \"%s\"; %s", noun, typed, advice);
}

exit_status take_profile(const cli_option *option, const char *value) {
    ofs_scenario_def *def = option->place;
    const char *names[MAX_PROFILES];
    char advice[512] = "the profiles are";
    size_t count = 0;
    for (; count < MAX_PROFILES && (names[count] = ofs_profile_name((ofs_profile)count)); count++) {
        if (strcasecmp(value, names[count]) == 0) {
            def->profile = (ofs_profile)count;
            def->has_profile = true;
            return EXIT_FINE;
        }
        size_t used = strlen(advice);
        (void)snprintf(advice + used, sizeof advice - used, "%s %s", count ? "," : "", names[count]);
    }
    return refuse_word("profile", value, names, count, advice);
}

exit_status take_size(const cli_option *option, const char *value) {
    ofs_scenario_def *def = option->place;
    char *middle = NULL;
    char *end = NULL;
    long width = strtol(value, &middle, 10);
    long height = *middle && strchr("xX,", *middle) ? strtol(middle + 1, &end, 10) : 0;
    if (width < 1 || width > 100000 || height < 1 || height > 100000 || *end) {
        return complain("--size must be a width and a height from 1 to 100000, such as 1136x640, not \"%s\"", value);
    }
    def->screen_width = (float)width;
    def->screen_height = (float)height;
    return EXIT_FINE;
}

exit_status take_fps(const cli_option *option, const char *value) {
    ofs_scenario_def *def = option->place;
    ofs_world_def world;
    ofs_world_def_init(&world, sizeof world);
    char *end = NULL;
    world.fps = def->fps = strtod(value, &end);
    if (end == value || *end) {
        return complain("--fps must be a number such as 30 or 59.94, not \"%s\"", value);
    }
    const char *problem = ofs_world_def_problem(&world);
    return problem ? complain("--%s, not \"%s\"", problem, value) : EXIT_FINE;
}

exit_status take_tolerance(const cli_option *option, const char *value) {
    char *end = NULL;
    double tolerance = *(double *)option->place = strtod(value, &end);
    if (end == value || *end || tolerance < 0 || !isfinite(tolerance)) {
        return complain("--%s must be a number from 0 up, such as 0.001, not \"%s\"", option->name, value);
    }
    return EXIT_FINE;
}

exit_status take_whole(const cli_option *option, const char *value) {
    char *end = NULL;
    int64_t number = *(int64_t *)option->place = strtoll(value, &end, 10);
    if (end == value || *end || number < option->min || number > option->max) {
        return complain("--%s must be a whole number from %lld to %lld, not \"%s\"", option->name,
                        (long long)option->min, (long long)option->max, value);
    }
    return EXIT_FINE;
}

exit_status take_text(const cli_option *option, const char *value) {
    *(const char **)option->place = value;
    return *value ? EXIT_FINE : complain("--%s needs a value that is not empty", option->name);
}

exit_status take_flag(const cli_option *option, const char *value) {
    (void)value;
    *(bool *)option->place = true;
    return EXIT_FINE;
}

static exit_status refuse_option(const subcommand *subcommand, const struct option *options, const char *argument) {
    char spellings[MAX_OPTIONS][MAX_OPTION_SIZE];
    const char *names[MAX_OPTIONS];
    size_t count = 0;
    for (; options[count].name; count++) {
        (void)snprintf(spellings[count], sizeof spellings[count], "--%s", options[count].name);
        names[count] = spellings[count];
    }
    char advice[64];
    (void)snprintf(advice, sizeof advice, "see `offstage %s --help`", subcommand->name);
    if (optopt && strncmp(argument, "--", 2) != 0) {
        return complain("unknown option \"-%c\"; %s", optopt, advice);
    }
    return refuse_word("option", argument, names, count, advice);
}

// getopt_long() accepts abbreviations. They are refused, because a new option could change their meaning.
static exit_status refuse_abbreviation(const subcommand *subcommand, const struct option *options, const char *typed) {
    char name[MAX_OPTION_SIZE];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    for (const struct option *option = options; option->name; option++) {
        if (strcmp(name + 2, option->name) == 0) {
            return EXIT_FINE;
        }
    }
    return refuse_option(subcommand, options, name);
}

// A subcommand's options, in the form that getopt_long() takes.
typedef struct getopt_tables {
    struct option options[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 4];
} getopt_tables;

static getopt_tables tables_of(const cli_option *options) {
    // The "-" makes getopt_long() return operands where they stand. Without it, POSIXLY_CORRECT ends the options there.
    getopt_tables tables = {.letters = "-:h"};
    int count = 0;
    for (char *letters = tables.letters + 3; options[count].name; count++) {
        const cli_option *option = &options[count];
        int argument = option->take == take_flag ? no_argument : required_argument;
        tables.options[count] =
            (struct option){option->name, argument, NULL, option->letter ? option->letter : FIRST_LONG_ONLY + count};
        if (option->letter) {
            *letters++ = option->letter;
        }
        if (option->letter && argument == required_argument) {
            *letters++ = ':';
        }
    }
    tables.options[count] = (struct option){"help", no_argument, NULL, 'h'};
    tables.options[count + 1] = (struct option){"version", no_argument, NULL, 'V'};
    return tables;
}

static exit_status take_option(const cli_option *options, const getopt_tables *tables, int letter) {
    int index = 0;
    while (tables->options[index].val != letter) {
        index++;
    }
    return options[index].take(&options[index], optarg);
}

static bool stop(command_line *line, exit_status status) {
    line->status = status;
    return false;
}

bool parse_command_line(const subcommand *subcommand, const cli_option *options, int argc, char **argv,
                        command_line *line) {
    const getopt_tables tables = tables_of(options);
    int operand_count = 0; // They are gathered at the start of `argv`, over arguments that have been read.
    for (int letter = 0, index = -1; (letter = getopt_long(argc, argv, tables.letters, tables.options, &index)) != -1;
         index = -1) {
        if (letter == OPERAND) {
            argv[operand_count++] = optarg;
            continue;
        }
        const char *typed = argv[optind - (optarg == argv[optind - 1] ? 2 : 1)];
        bool is_long = letter == ':' ? typed[1] == '-' : letter != '?' && index >= 0;
        if (is_long && refuse_abbreviation(subcommand, tables.options, typed)) {
            return stop(line, EXIT_BAD);
        }
        switch (letter) {
        case 'h':
            (void)fputs(subcommand->help, stdout);
            return stop(line, EXIT_FINE);
        case 'V':
            return stop(line, print_version());
        case ':':
            return stop(line, complain("%s needs a value", typed));
        case '?':
            return stop(line, refuse_option(subcommand, tables.options, typed));
        default:
            if (take_option(options, &tables, letter)) {
                return stop(line, EXIT_BAD);
            }
        }
    }
    memmove((void *)(argv + operand_count), (void *)(argv + optind), (size_t)(argc - optind + 1) * sizeof *argv);
    *line = (command_line){argv, operand_count + argc - optind, EXIT_FINE};
    if (line->operand_count < subcommand->min_operands || line->operand_count > subcommand->max_operands) {
        return stop(line, complain("%s takes %s, and was given %d; see `offstage %s --help`", subcommand->name,
                                   subcommand->operands, line->operand_count, subcommand->name));
    }
    return true;
}
