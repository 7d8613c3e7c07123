// Changes of scene. The transitions take turns, and each keeps its turn until it has been seen under way.
#include "play.h"

static ofs_transition_type due_transition(play *play) {
    for (;; play->host.next_transition++) {
        ofs_transition_type type = (ofs_transition_type)play->host.next_transition;
        if (play->host.next_transition >= RELEASED_TRANSITION_TYPES) {
            play->host.next_transition = UINT64_MAX; // To start again at 0.
        } else if (ofs_catalogue_has_transition(play->profile, type)) {
            return type;
        }
    }
}

static ofs_director_state read_director(play *play) {
    ofs_director_state director;
    require(play, ofs_director_read(play->world, &director, sizeof director));
    return director;
}

bool change_scene(play *play) {
    uint64_t *rng = &play->host.rng;
    ofs_director_state director = read_director(play);
    if (!director.scene.id) {
        return false;
    }
    if (director.depth > 1 && one_in(rng, 2)) {
        digest(play, one_in(rng, 3) ? ofs_director_pop_to_root(play->world) : ofs_director_pop(play->world));
        return false;
    }
    ofs_transition_def transition;
    ofs_transition_def_init(&transition, sizeof transition);
    transition.type = due_transition(play);
    transition.duration = roll_real(rng, 0, 1) / 2;
    transition.backwards = ofs_catalogue_transition(transition.type)->takes_backwards && one_in(rng, 2);
    if (ofs_catalogue_transition(transition.type)->takes_orientation) {
        transition.orientation = (ofs_orientation)roll(rng, OFS_ORIENTATION_DOWN + 1);
    }
    ofs_node scene = play->host.nodes[roll(rng, SCENE_COUNT)];
    const ofs_transition_def *chosen = one_in(rng, 8) ? NULL : &transition;
    ofs_status status = one_in(rng, 3) ? ofs_director_push(play->world, scene, chosen)
                                       : ofs_director_replace(play->world, scene, chosen);
    digest(play, status);
    return chosen && status == OFS_OK;
}

void note_transition(play *play) {
    if (read_director(play).in_transition) {
        play->reached_features->profiles[play->profile].transitions[play->host.next_transition++] = true;
    }
}
