#include "play.h"
void listen_to_actors(play *play) {
    (void)play;
}
void build_battle(play *play) {
    (void)play;
}
void command_actor(play *play) {
    (void)play;
}
