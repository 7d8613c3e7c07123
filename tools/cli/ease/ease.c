// `offstage ease`
#include "ease/check.h"
#include "ease/findings.h"
#include "ease/svg.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_CURVES = 64,
    MAX_STEPS = 100000,
    SETTING_COUNT = 3,
};

// An option that gives an easing's parameter of the same name.
typedef struct setting {
    const char *name, *example;
    size_t count;
    double numbers[MAX_CURVE_NUMBERS];
    bool is_given, is_used;
} setting;

typedef struct request {
    setting settings[SETTING_COUNT];
    ofs_scenario_def def; // For its profile.
    int64_t steps;
    curve curves[MAX_CURVES];
    size_t count;
} request;

static exit_status take_setting(const cli_option *option, const char *value) {
    setting *setting = option->place;
    setting->is_given = true;
    const char *rest = value;
    for (size_t i = 0; i < setting->count; i++) {
        char *end = NULL;
        setting->numbers[i] = strtod(rest, &end);
        if (end == rest || *end != (i + 1 < setting->count ? ',' : '\0') || !isfinite(setting->numbers[i])) {
            return complain("--%s must be %s, not \"%s\"", option->name, setting->example, value);
        }
        rest = end + 1;
    }
    return EXIT_FINE;
}

// "EaseCubicActionIn" is also "CubicIn".
static curve_text short_name(const char *name) {
    curve_text brief;
    name += strncasecmp(name, "Ease", 4) == 0 ? 4 : 0;
    size_t stem = 0;
    while (name[stem] && strncasecmp(name + stem, "Action", 6) != 0) {
        stem++;
    }
    (void)snprintf(brief.text, sizeof brief.text, "%.*s%s", (int)stem, name, name[stem] ? name + stem + 6 : "");
    return brief;
}

static void add_curve(request *request, size_t type) {
    curve *added = &request->curves[request->count++];
    *added = (curve){.type = type, .profile = request->def.profile};
    for (setting *setting = request->settings; setting < request->settings + SETTING_COUNT; setting++) {
        if (strcmp(ofs_catalogue_action(type)->params[0]->name, setting->name) == 0) {
            setting->is_used = true;
            added->parameter = setting->name;
            added->number_count = setting->count;
            memcpy(added->numbers, setting->numbers, sizeof added->numbers);
        }
    }
}

static exit_status choose_curves(request *request, const char *typed) {
    const bool wants_all = strcasecmp(typed, "all") == 0;
    const char *names[MAX_CURVES];
    size_t count = 0;
    const ofs_action_info *action = NULL;
    for (size_t type = 0; count < MAX_CURVES && (action = ofs_catalogue_action(type)); type++) {
        if (!is_easing(action)) {
            continue;
        }
        // Suggestions are in the form that was typed.
        names[count++] = action->name + (strncasecmp(typed, "Ease", 4) == 0 ? 0 : 4);
        if (wants_all ? ofs_catalogue_has_action(request->def.profile, type)
                      : strcasecmp(short_name(typed).text, short_name(action->name).text) == 0) {
            add_curve(request, type);
        }
    }
    if (!request->count) {
        return refuse_word("easing", typed, names, count, "see `offstage list easings`");
    }
    for (const setting *setting = request->settings; setting < request->settings + SETTING_COUNT; setting++) {
        if (setting->is_given && !setting->is_used) {
            return complain("%s takes no --%s", wants_all ? "this profile" : name_of(request->curves), setting->name);
        }
    }
    return EXIT_FINE;
}

static exit_status report_problem(const request *request) {
    for (size_t i = 0; i < request->count; i++) {
        if (*request->curves[i].problem) {
            return complain("%s", request->curves[i].problem);
        }
    }
    return EXIT_FINE;
}

static void print_number(double number, int decimals) {
    if (isfinite(number)) {
        printf(" %13.*f", decimals, fabs(number) < 0.5 / pow(10, decimals) ? 0 : number); // Not "-0.00".
    } else {
        const char *infinity = number > 0 ? "Infinity" : "-Infinity";
        printf(" %13s", isnan(number) ? "NaN" : infinity);
    }
}

static void print_table(curve *curve, int64_t steps) {
    printf("\n%7s %13s %13s %13s\n", "t", "position", "velocity", "acceleration");
    for (int64_t i = 0; i <= steps; i++) {
        const double t = (double)i / (double)steps;
        const motion motion = motion_at(curve, t);
        printf("%7.*f", steps > 1000 ? 5 : 3, t);
        print_number(motion.position, 6);
        print_number(motion.velocity, 3);
        print_number(motion.acceleration, 1);
        putchar('\n');
    }
    putchar('\n');
}

static void print_curve(curve *curve, int64_t steps) {
    findings found;
    examine_curve(curve, &found);
    if (*curve->problem) {
        return;
    }
    printf("%s%s%s, under %s\n", name_of(curve), curve->parameter ? " with " : "", settings_of(curve).text,
           ofs_profile_name(curve->profile));
    if (steps) {
        print_table(curve, steps);
    }
    const char *indent = steps ? "" : "    ";
    for (size_t i = 0; i < found.count; i++) {
        printf("%s%s: %s\n", indent, found.items[i].kind, found.items[i].text);
    }
    if (!found.count) {
        printf("%sno findings\n", indent);
    }
}

static exit_status fill_picture(FILE *svg, void *context) {
    request *request = context;
    if (request->count == 1) {
        plot_curve(svg, request->curves);
    } else {
        plot_gallery(svg, request->curves, request->count);
    }
    return report_problem(request);
}

static exit_status ease(int argc, char **argv) {
    request request = {
        .settings = {{"rate", "a number such as 2.5", 1, .numbers = {2}},
                     {"period", "a number such as 0.3", 1, .numbers = {0.3}},
                     {"points", "four numbers such as 0,0.9,0.1,1", 4, .numbers = {0, 0.9, 0.1, 1}}},
    };
    ofs_scenario_def_init(&request.def, sizeof request.def);
    const char *output = NULL;
    const char *checked = NULL;
    const cli_option options[] = {
        {"rate", take_setting, .place = &request.settings[0]},
        {"period", take_setting, .place = &request.settings[1]},
        {"points", take_setting, .place = &request.settings[2]},
        {"check", take_text, .place = &checked},
        {"profile", take_profile, .place = &request.def},
        {"steps", take_whole, &request.steps, .min = 1, .max = MAX_STEPS},
        {"output", take_svg_path, &output, .letter = 'o'},
        {0},
    };
    command_line line;
    if (!parse_command_line(&ease_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    if (checked) {
        const setting *settings = request.settings;
        const bool has_setting = settings[0].is_given || settings[1].is_given || settings[2].is_given;
        return line.operand_count || has_setting || request.steps || output
                   ? complain("--check takes no easing's name, and no other option than --profile")
                   : check_easings(checked, request.def.profile);
    }
    if (!line.operand_count) {
        return complain("ease needs %s, or --check FILE", ease_subcommand.operands);
    }
    if (choose_curves(&request, line.operands[0])) {
        return EXIT_BAD;
    }
    if (output) {
        return write_file(output, FILE_SVG, fill_picture, &request);
    }
    for (size_t i = 0; i < request.count; i++) {
        print_curve(&request.curves[i], request.steps || request.count > 1 ? request.steps : 20);
    }
    return report_problem(&request);
}

const subcommand ease_subcommand = {
    .name = "ease",
    .synopsis = "ease NAME",
    .summary = "tabulate or plot an easing, and find its faults",
    .max_operands = 1,
    .operands = "the name of one easing, or all",
    .help = "Usage: offstage ease NAME [--rate R] [--profile P] [OPTION...] [-o FILE]\n"
            "       offstage ease --check FILE [--profile P]\n"
            "\n"
            "Plays an easing, such as EaseSineIn or SineIn, and prints its position, velocity and acceleration\n"
            "with what is odd about it. The name `all` gives every easing's findings, or with -o a gallery.\n"
            "\n"
            "  --check FILE       read another library's easings from JSON, as {\"NAME\": [POSITION, ...]}, and say\n"
            "                     which of ours each one is and what faults it has\n"
            "  --rate R           of EaseIn, EaseOut and EaseInOut (default: 2)\n"
            "  --period P         of the elastic easings (default: 0.3)\n"
            "  --points A,B,C,D   of EaseBezierAction (default: 0,0.9,0.1,1)\n"
            "  --profile P        whose formulas to use (default: standard)\n"
            "  --steps N          divide the table's time into N steps (default: 20)\n"
            "  -o, --output FILE  write a plot as SVG in place of the table\n",
    .perform = ease,
};
