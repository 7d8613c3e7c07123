// The options of every subcommand.
#include "cli.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_JOBS = 1024,
    MOST_PROFILES = 16,
};

static const struct option all_options[] = {
    {"profile", required_argument, NULL, 'P'}, {"fps", required_argument, NULL, 'R'},
    {"ticks", required_argument, NULL, 'T'},   {"full", no_argument, NULL, 'F'},
    {"output", required_argument, NULL, 'o'},  {"update", no_argument, NULL, 'U'},
    {"jobs", required_argument, NULL, 'j'},    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},       {"within", required_argument, NULL, 'W'},
};

enum {
    OPTION_COUNT = sizeof all_options / sizeof *all_options,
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

static exit_status take_profile(ofs_scenario_def *def, const char *value) {
    const char *names[MOST_PROFILES];
    char advice[512] = "the profiles are";
    size_t count = 0;
    for (; count < MOST_PROFILES && (names[count] = ofs_profile_name((ofs_profile)count)); count++) {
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

static exit_status take_fps(ofs_scenario_def *def, const char *value) {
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

static exit_status take_tolerance(ofs_compare_def *def, const char *value) {
    char *end = NULL;
    def->tolerance = strtod(value, &end);
    bool valid = end != value && !*end && def->tolerance >= 0 && isfinite(def->tolerance);
    return valid ? EXIT_FINE : complain("--within must be a number from 0 up, such as 0.001, not \"%s\"", value);
}

static exit_status take_whole(const char *option, const char *value, long least, long most, int64_t *result) {
    char *end = NULL;
    *result = strtoll(value, &end, 10);
    if (end == value || *end || *result < least || *result > most) {
        return complain("%s must be a whole number from %ld to %ld, not \"%s\"", option, least, most, value);
    }
    return EXIT_FINE;
}

static exit_status take(arguments *arguments, int letter, const char *value) {
    switch (letter) {
    case 'P':
        return take_profile(&arguments->scenario, value);
    case 'R':
        return take_fps(&arguments->scenario, value);
    case 'W':
        return take_tolerance(&arguments->compare, value);
    case 'T':
        return take_whole("--ticks", value, 0, OFS_MAX_TICKS, &arguments->scenario.ticks);
    case 'j':
        return take_whole("--jobs", value, 1, MOST_JOBS, &arguments->jobs);
    case 'o':
        arguments->output = value;
        return *value ? EXIT_FINE : complain("-o needs the name of a file");
    case 'F':
        arguments->full = true;
        return EXIT_FINE;
    default:
        arguments->update = true;
        return EXIT_FINE;
    }
}

static exit_status refuse_option(const subcommand *subcommand, const struct option *options, const char *argument) {
    char spellings[OPTION_COUNT][16];
    const char *names[OPTION_COUNT];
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

// getopt_long() takes abbreviations, which any new option could break. `typed` is one that it took.
static exit_status refuse_abbreviation(const subcommand *subcommand, const struct option *options, const char *typed) {
    char name[16];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    for (const struct option *option = options; option->name; option++) {
        if (strcmp(name + 2, option->name) == 0) {
            return EXIT_FINE;
        }
    }
    return refuse_option(subcommand, options, name);
}

exit_status parse_and_perform(const subcommand *subcommand, int argc, char **argv) {
    struct option options[OPTION_COUNT + 1] = {{0}};
    for (size_t i = 0, count = 0; i < OPTION_COUNT; i++) {
        if (strchr(subcommand->options, all_options[i].val) || strchr("hV", all_options[i].val)) {
            options[count++] = all_options[i];
        }
    }
    char short_options[8];
    (void)snprintf(short_options, sizeof short_options, ":h%s%s", strchr(subcommand->options, 'o') ? "o:" : "",
                   strchr(subcommand->options, 'j') ? "j:" : "");

    arguments arguments = {0};
    ofs_scenario_def_init(&arguments.scenario, sizeof arguments.scenario);
    ofs_compare_def_init(&arguments.compare, sizeof arguments.compare);
    for (int letter = 0, index = -1; (letter = getopt_long(argc, argv, short_options, options, &index)) != -1;
         index = -1) {
        const char *typed = argv[optind - (optarg == argv[optind - 1] ? 2 : 1)];
        bool is_long = letter == ':' ? typed[1] == '-' : letter != '?' && index >= 0;
        if (is_long && refuse_abbreviation(subcommand, options, typed)) {
            return EXIT_BAD;
        }
        switch (letter) {
        case 'h':
            (void)fputs(subcommand->help, stdout);
            return EXIT_FINE;
        case 'V':
            return print_version();
        case ':':
            return complain("%s needs a value", typed);
        case '?':
            return refuse_option(subcommand, options, typed);
        default:
            if (take(&arguments, letter, optarg)) {
                return EXIT_BAD;
            }
        }
    }
    arguments.operands = argv + optind;
    arguments.operand_count = argc - optind;
    if (arguments.operand_count < subcommand->least_operands || arguments.operand_count > subcommand->most_operands) {
        return complain("%s takes %s, and was given %d; see `offstage %s --help`", subcommand->name,
                        subcommand->operands, arguments.operand_count, subcommand->name);
    }
    return subcommand->perform(&arguments);
}
