// The engine's classes of action. Each has the name of the core's type, if the core has it.
#ifndef OFS_GAME_ACTION_CLASSES_H
#define OFS_GAME_ACTION_CLASSES_H

#include "game/ref.h"

// clang-format off
#define EASING_CLASSES(DO, stem, base) DO(stem##In, base) DO(stem##Out, base) DO(stem##InOut, base)

// Each class with its base, but for Action itself.
#define EACH_ACTION_CLASS(DO) \
    DO(FiniteTimeAction, Action) DO(Speed, Action) DO(Follow, Action) \
    DO(ActionInterval, FiniteTimeAction) DO(ActionInstant, FiniteTimeAction) \
    DO(Sequence, ActionInterval) DO(Spawn, ActionInterval) DO(Repeat, ActionInterval) \
    DO(RepeatForever, ActionInterval) DO(TargetedAction, ActionInterval) DO(DelayTime, ActionInterval) \
    DO(MoveBy, ActionInterval) DO(MoveTo, MoveBy) DO(JumpBy, ActionInterval) DO(JumpTo, JumpBy) \
    DO(BezierBy, ActionInterval) DO(BezierTo, BezierBy) \
    DO(CardinalSplineTo, ActionInterval) DO(CardinalSplineBy, CardinalSplineTo) \
    DO(CatmullRomTo, CardinalSplineTo) DO(CatmullRomBy, CardinalSplineBy) \
    DO(RotateTo, ActionInterval) DO(RotateBy, ActionInterval) DO(ScaleTo, ActionInterval) DO(ScaleBy, ScaleTo) \
    DO(SkewTo, ActionInterval) DO(SkewBy, SkewTo) DO(Blink, ActionInterval) \
    DO(FadeTo, ActionInterval) DO(FadeIn, FadeTo) DO(FadeOut, FadeTo) \
    DO(TintTo, ActionInterval) DO(TintBy, ActionInterval) \
    DO(ProgressTo, ActionInterval) DO(ProgressFromTo, ActionInterval) \
    DO(Animate, ActionInterval) DO(Animate3D, ActionInterval) \
    DO(ActionFloat, ActionInterval) DO(ActionTween, ActionInterval) \
    DO(ActionCamera, ActionInterval) DO(OrbitCamera, ActionCamera) \
    DO(Show, ActionInstant) DO(Hide, ActionInstant) DO(ToggleVisibility, ActionInstant) DO(Place, ActionInstant) \
    DO(FlipX, ActionInstant) DO(FlipY, ActionInstant) DO(RemoveSelf, ActionInstant) DO(CallFunc, ActionInstant) \
    DO(ActionEase, ActionInterval) DO(EaseRateAction, ActionEase) DO(EaseElastic, ActionEase) \
    DO(EaseBounce, ActionEase) DO(EaseBezierAction, ActionEase) \
    EASING_CLASSES(DO, Ease, EaseRateAction) EASING_CLASSES(DO, EaseElastic, EaseElastic) \
    EASING_CLASSES(DO, EaseSine, ActionEase) EASING_CLASSES(DO, EaseExponential, ActionEase) \
    EASING_CLASSES(DO, EaseBounce, ActionEase) EASING_CLASSES(DO, EaseBack, ActionEase) \
    EASING_CLASSES(DO, EaseQuadraticAction, ActionEase) EASING_CLASSES(DO, EaseCubicAction, ActionEase) \
    EASING_CLASSES(DO, EaseQuarticAction, ActionEase) EASING_CLASSES(DO, EaseQuinticAction, ActionEase) \
    EASING_CLASSES(DO, EaseCircleAction, ActionEase) \
    DO(GridAction, ActionInterval) DO(Grid3DAction, GridAction) DO(TiledGrid3DAction, GridAction) \
    DO(StopGrid, ActionInstant) DO(ReuseGrid, ActionInstant) \
    DO(Waves3D, Grid3DAction) DO(FlipX3D, Grid3DAction) DO(FlipY3D, FlipX3D) DO(Lens3D, Grid3DAction) \
    DO(Ripple3D, Grid3DAction) DO(Shaky3D, Grid3DAction) DO(Liquid, Grid3DAction) DO(Waves, Grid3DAction) \
    DO(Twirl, Grid3DAction) DO(PageTurn3D, Grid3DAction) \
    DO(ShakyTiles3D, TiledGrid3DAction) DO(ShatteredTiles3D, TiledGrid3DAction) DO(ShuffleTiles, TiledGrid3DAction) \
    DO(FadeOutTRTiles, TiledGrid3DAction) DO(FadeOutBLTiles, FadeOutTRTiles) DO(FadeOutUpTiles, FadeOutTRTiles) \
    DO(FadeOutDownTiles, FadeOutUpTiles) DO(TurnOffTiles, TiledGrid3DAction) DO(WavesTiles3D, TiledGrid3DAction) \
    DO(JumpTiles3D, TiledGrid3DAction) DO(SplitRows, TiledGrid3DAction) DO(SplitCols, TiledGrid3DAction)

#define NUMBER_OF_ACTION_CLASS(name, base) ACTION_CLASS_##name,
enum {
    ACTION_CLASS_Action,
    EACH_ACTION_CLASS(NUMBER_OF_ACTION_CLASS)
    ACTION_CLASS_COUNT,
};
// clang-format on

extern const cc_class ofs_action_classes[ACTION_CLASS_COUNT];

// ACTION_CLASS(MoveBy) is the class cc.MoveBy.
#define ACTION_CLASS(name) (&ofs_action_classes[ACTION_CLASS_##name])

#endif
