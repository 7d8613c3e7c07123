#include "trace/observer.h"

#include <offstage/actor.h>
#include <offstage/director.h>

static inline const char *lasting(observer *observer, const char *text, const char *before) {
    return same_name(text, before) ? before : ofs_lasting_name(&observer->texts, text, observer->fault);
}

static void observe_actor(observer *observer, ofs_node node, const actor_record *before, actor_record *now) {
    ofs_actor_info info;
    if (ofs_actor_read(observer->world, node, &info, sizeof info) || !info.archetype) {
        return;
    }
    *now = (actor_record){.state = ofs_actor_state_name(info.state),
                          .target = observer->name_of(observer->context, info.target),
                          .clip = lasting(observer, info.clip, before->clip),
                          .hp = (float)info.hp,
                          .speed = (float)info.speed,
                          .facing = (float)info.facing};
}

void ofs_observe_node(observer *observer, ofs_node node, const record *before, record *now) {
    ofs_node_read(observer->world, node, &now->state, sizeof now->state);
    now->state.frame = lasting(observer, now->state.frame, before->state.frame);
    now->parent = observer->name_of(observer->context, now->state.parent);
    now->percent = 0;
    now->actor = (actor_record){0};
    if (observer->may_have_actors) {
        observe_actor(observer, node, &before->actor, &now->actor);
    }
}

const char *ofs_observe_director(const observer *observer, bool *in_transition, record *transition) {
    ofs_director_state director;
    ofs_director_read(observer->world, &director, sizeof director);
    if (director.in_transition || *in_transition) {
        *transition = ofs_default_record();
        transition->state.opacity = director.opacity;
        transition->percent = director.percent;
    }
    *in_transition = director.in_transition;
    return director.in_transition ? TRANSITION_NAME : observer->name_of(observer->context, director.scene);
}
