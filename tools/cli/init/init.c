// `offstage init`
#include "init/studio.h"

static exit_status init(int argc, char **argv) {
    ofs_scenario_def scenario;
    init_scenario_def(&scenario);
    const char *output = NULL;
    const cli_option options[] = {
        {"profile", take_profile, .place = &scenario},
        {"size", take_size, .place = &scenario},
        {"output", take_text, (void *)&output, .letter = 'o'},
        {0},
    };
    command_line line;
    if (!parse_command_line(&init_subcommand, options, argc, argv, &line)) {
        return line.status;
    }
    return init_studio_files(line.operand_count ? line.operands[0] : ".", output, &scenario);
}

const subcommand init_subcommand = {
    .name = "init",
    .synopsis = "init [FOLDER]",
    .summary = "write the first scenarios for a folder",
    .most_operands = 1,
    .operands = "one folder",
    .help = "Usage: offstage init [FOLDER] [OPTION...]\n"
            "\n"
            "Writes a scenario for each Cocos Studio file in FOLDER, which plays all its clips. It replaces no file.\n"
            "\n"
            "  --profile P           the profile of the scenarios\n"
            "  --size WxH            lay Studio files out for a screen of that size\n"
            "  -o, --output FOLDER   where the scenarios go (default: beside each Studio file)\n",
    .perform = init,
};
