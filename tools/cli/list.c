// `offstage list`
#include "cli.h"
#include "curve.h"
#include "support/text.h"

#include <strings.h>

enum {
    NAME_WIDTH = 26,
    METHOD_WIDTH = 56,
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

#ifdef OFS_HAVE_LUA
static void note_method(const ofs_lua_method *method, void *context) {
    static const char *const words[] = {"simulated", "seen", "unsupported"};
    char name[128];
    (void)snprintf(name, sizeof name, "%s:%s", method->class_name, method->name);
    bool takes_any = strcmp(method->arguments, "(...)") == 0 || !*method->arguments;
    ofs_text_format(context, "%-*s %s%s%s%c", METHOD_WIDTH, name, words[method->support], takes_any ? "" : " ",
                    takes_any ? "" : method->arguments, '\0');
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static exit_status print_lua(void) {
    text all = {0};
    VECTOR_OF(const char *) lines = {0};
    ofs_lua_list_methods(note_method, &all);
    for (size_t start = 0; start < all.count && !all.failed; start += strlen(all.items + start) + 1) {
        all.failed = !VECTOR_ADD(lines, all.items + start);
    }
    if (lines.count && !all.failed) {
        qsort((void *)lines.items, lines.count, sizeof *lines.items, compare_lines);
        for (size_t i = 0; i < lines.count; i++) {
            (void)puts(lines.items[i]);
        }
    }
    VECTOR_FREE(lines);
    free(all.items);
    return all.failed ? complain("out of memory") : EXIT_FINE;
}
#else
static exit_status print_lua(void) {
    return complain("this offstage was built without LuaJIT");
}
#endif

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
    if (wanted && strcasecmp(wanted, "lua") == 0) {
        return print_lua();
    }
    for (size_t i = 0; i < count; i++) {
        if (!wanted) {
            printf("%s%s:\n", i ? "\n" : "", kinds[i]);
            printers[i](def.profile);
        } else if (strcasecmp(wanted, kinds[i]) == 0) {
            printers[i](def.profile);
            return EXIT_FINE;
        }
    }
    return wanted ? refuse_word("list", wanted, kinds, count,
                                "the lists are actions, easings, transitions, profiles and lua")
                  : EXIT_FINE;
}

const subcommand list_subcommand = {
    .name = "list",
    .synopsis = "list [KIND]",
    .summary = "name the actions, easings, transitions, profiles or Lua methods",
    .max_operands = 1,
    .operands = "at most one kind of thing",
    .help = "Usage: offstage list [actions|easings|transitions|profiles|lua] [--profile P]\n"
            "\n"
            "Names the things of one kind, or of the first four. Each line starts with a name.\n"
            "A Lua method is simulated, or only seen or heard (\"seen\"), or unsupported.\n"
            "\n"
            "  --profile P  leave out what that profile's engine lacks\n",
    .perform = list,
};
