// Grid actions change only pixels, so here they only take their time.
#include "actions/actions.h"
#include "game/actions/calls.h"

static int create_effect(method_call *call) {
    return return_leaf(call, ofs_delay_time(call->game->world, arg_duration(call, 1)));
}

static int create_instant(method_call *call) {
    return return_object(call, ofs_idle_instant_create(call->game, call->kind));
}

#define EFFECT(signature) SEEN_STATIC("create", signature, create_effect)
#define AMPLITUDE REMEMBERED("setAmplitude", "getAmplitude", "n", "0")
#define CENTRE REMEMBERED("setPosition", "getPosition", "t", "{x = 0, y = 0}")

const class_binding ofs_lua_grid_actions[] = {
    BIND_ACTION(GridAction, UNSUPPORTED("getGrid")),
    BIND_ACTION(Grid3DAction, UNSUPPORTED("getGridRect")),
    {ACTION_CLASS(TiledGrid3DAction), NULL},
    BIND_ACTION(StopGrid, SEEN_STATIC("create", "", create_instant)),
    BIND_ACTION(ReuseGrid, SEEN_STATIC("create", "n", create_instant), UNSUPPORTED("initWithTimes")),
    BIND_ACTION(Waves3D, EFFECT("ntnn"), AMPLITUDE),
    BIND_ACTION(FlipX3D, EFFECT("n"), UNSUPPORTED("initWithSize")),
    BIND_ACTION(FlipY3D, EFFECT("n")),
    BIND_ACTION(Lens3D, EFFECT("nttn"), CENTRE, REMEMBERED("setLensEffect", "getLensEffect", "n", "0.7"),
                IGNORED("setConcave")),
    BIND_ACTION(Ripple3D, EFFECT("nttnnn"), AMPLITUDE, CENTRE),
    BIND_ACTION(Shaky3D, EFFECT("ntnb")),
    BIND_ACTION(Liquid, EFFECT("ntnn"), AMPLITUDE),
    BIND_ACTION(Waves, EFFECT("ntnnbb"), AMPLITUDE),
    BIND_ACTION(Twirl, EFFECT("nttnn"), AMPLITUDE, CENTRE),
    BIND_ACTION(PageTurn3D, EFFECT("nt")),
    BIND_ACTION(ShakyTiles3D, EFFECT("ntnb")),
    BIND_ACTION(ShatteredTiles3D, EFFECT("ntnb")),
    BIND_ACTION(ShuffleTiles, EFFECT("ntn"), UNSUPPORTED("getDelta")),
    BIND_ACTION(FadeOutTRTiles, EFFECT("nt"), IGNORED("turnOnTile turnOffTile transformTile"), UNSUPPORTED("testFunc")),
    BIND_ACTION(FadeOutBLTiles, EFFECT("nt")),
    BIND_ACTION(FadeOutUpTiles, EFFECT("nt")),
    BIND_ACTION(FadeOutDownTiles, EFFECT("nt")),
    BIND_ACTION(TurnOffTiles, EFFECT("nt[n"), IGNORED("turnOnTile turnOffTile")),
    BIND_ACTION(WavesTiles3D, EFFECT("ntnn"), AMPLITUDE),
    BIND_ACTION(JumpTiles3D, EFFECT("ntnn"), AMPLITUDE),
    BIND_ACTION(SplitRows, EFFECT("nn")),
    BIND_ACTION(SplitCols, EFFECT("nn")),
    END_OF_CLASSES,
};
