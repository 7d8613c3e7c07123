// `offstage init`
#include "init/game.h"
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
    const char *path = line.operand_count ? line.operands[0] : ".";
    return is_lua_game(path) ? init_lua_game(path, output, &scenario) : init_studio_files(path, output, &scenario);
}

const subcommand init_subcommand = {
    .name = "init",
    .synopsis = "init [FOLDER]",
    .summary = "write the first scenarios for a game or a folder",
    .max_operands = 1,
    .operands = "one folder",
    .help = "Usage: offstage init [FOLDER] [OPTION...]\n"
            "\n"
            "If FOLDER is a Lua game, this writes tests/start.scenario.json in it, and tries it. It also lists the\n"
            "calls in the game's code that Offstage does not support. A game has src/main.lua, main.lua, or a\n"
            "config.json that names its first script. You can also give that script in place of FOLDER.\n"
            "\n"
            "Otherwise it writes a scenario for each Cocos Studio file in FOLDER, which plays all its clips.\n"
            "It replaces no file.\n"
            "\n"
            "  --profile P           the profile of the scenarios\n"
            "  --size WxH            the size of the device's screen\n"
            "  -o, --output FOLDER   where the scenarios go (default: tests/ in a game, or beside each Studio file)\n",
    .perform = init,
};
