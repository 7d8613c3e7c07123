// Offstage plays cocos2d-x style animation with no renderer. This header includes the whole core; start at world.h.
#ifndef OFFSTAGE_OFFSTAGE_H
#define OFFSTAGE_OFFSTAGE_H

#include <offstage/action.h>
#include <offstage/action_object.h>
#include <offstage/actor.h>
#include <offstage/base.h>
#include <offstage/callback.h>
#include <offstage/catalogue.h>
#include <offstage/custom.h>
#include <offstage/director.h>
#include <offstage/easing.h>
#include <offstage/frame.h>
#include <offstage/host_action.h>
#include <offstage/keyframes.h>
#include <offstage/label.h>
#include <offstage/maths.h>
#include <offstage/node.h>
#include <offstage/playback.h>
#include <offstage/random.h>
#include <offstage/snapshot.h>
#include <offstage/timer.h>
#include <offstage/transform.h>
#include <offstage/world.h>

#endif
