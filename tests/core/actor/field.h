// A fixture with the teams "red" and "blue", on which tests place actors by hand.
#ifndef TESTS_FIELD_H
#define TESTS_FIELD_H

#include "seeds.h"

#define GAME OFS_PROFILE_COCOS2DX_3_17

// The defaults, with clips: half a second to wind up, half a second to follow through, and 0.2 s of being knocked.
ofs_archetype_def fighter_def(const char *team);
ofs_attack_def attack_def(float damage);

// It has the archetypes "red" and "blue" of fighter_def(), whose corpses are pooled. Tick 0 has been played.
fixture *field_start(ofs_profile profile);
void add_archetype(fixture *s, const char *name, const ofs_archetype_def *def);

// A new actor in the running scene, facing +x.
ofs_node enlist(fixture *s, const char *archetype, float x, float y, uint32_t flags);
void hurt(fixture *s, ofs_node victim, float damage); // From 100 to its left.

ofs_actor_info info_of(fixture *s, ofs_node actor);
ofs_node_state place_of(fixture *s, ofs_node actor);

// Plays ticks, and counts the events of a type. It takes over the world's listener.
size_t count_events(fixture *s, int ticks, ofs_actor_event_type type);

#endif
