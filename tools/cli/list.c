// `offstage list`
#include "cli.h"
#include "curve.h"

#include <strings.h>

enum {
    NAME_WIDTH = 26,
};

static void print_entry(const char *name, const char *description) {
    printf("%-*s%s\n", *description ? NAME_WIDTH : 0, name, description);
}

static void print_catalogue(ofs_profile profile, bool easings) {
    const ofs_action_info *action = NULL;
    for (size_t type = 0; (action = ofs_catalogue_action(type)); type++) {
        if (is_easing(action) == easings && ofs_catalogue_has_action(profile, type)) {
            print_entry(action->name, action->summary);
        }
    }
}

static void print_actions(ofs_profile profile) {
    print_catalogue(profile, false);
}

static void print_easings(ofs_profile profile) {
    print_catalogue(profile, true);
}

static const char *keys_of(const ofs_transition_info *transition) {
    if (transition->takes_orientation) {
        return "Takes an orientation.";
    }
    if (transition->takes_color) {
        return "Takes a color.";
    }
    return transition->takes_backwards ? "Can go backwards." : "";
}

static void print_transitions(ofs_profile profile) {
    const ofs_transition_info *transition = NULL;
    for (ofs_transition_type type = 0; (transition = ofs_catalogue_transition(type)); type++) {
        if (ofs_catalogue_has_transition(profile, type)) {
            print_entry(transition->name, keys_of(transition));
        }
    }
}

static void print_profiles(ofs_profile chosen) {
    (void)chosen;
    for (ofs_profile profile = 0; ofs_profile_name(profile); profile++) {
        print_entry(ofs_profile_name(profile), profile == OFS_PROFILE_STANDARD
                                                   ? "Exact time; the default."
                                                   : "What that engine does, defects included.");
    }
}

static exit_status list(int argc, char **argv) {
    static const char *const kinds[] = {"actions", "easings", "transitions", "profiles"};
    static void (*const printers[])(ofs_profile) = {print_actions, print_easings, print_transitions, print_profiles};
    const size_t count = sizeof kinds / sizeof *kinds;
    ofs_scenario_def def;
    ofs_scenario_def_init(&def, sizeof def);
    const cli_option options[] = {
        {"profile", take_profile, .place = &def},
        {0},
    };
    command_line line;
    if (!parse_command_line(&list_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    const char *wanted = line.operands[0];
    for (size_t i = 0; i < count; i++) {
        if (!wanted) {
            printf("%s%s:\n", i ? "\n" : "", kinds[i]);
            printers[i](def.profile);
        } else if (strcasecmp(wanted, kinds[i]) == 0) {
            printers[i](def.profile);
            return EXIT_FINE;
        }
    }
    return wanted
               ? refuse_word("list", wanted, kinds, count, "the lists are actions, easings, transitions and profiles")
               : EXIT_FINE;
}

const subcommand list_subcommand = {
    .name = "list",
    .synopsis = "list [KIND]",
    .summary = "name the actions, easings, transitions and profiles",
    .most_operands = 1,
    .operands = "at most one kind of thing",
    .help = "Usage: offstage list [actions|easings|transitions|profiles] [--profile P]\n"
            "\n"
            "Names the things of one kind, or of all four. Each line starts with a name.\n"
            "\n"
            "  --profile P  leave out what that profile's engine lacks\n",
    .perform = list,
};
