#include "random_play.h"

#include <stdlib.h>

static const double speeds[] = {0, 0.25, 0.5, 1, 1, 1.1, 2, 2.7};
static const char *const timer_names[] = {"first", "second"};

static ofs_status set_something(play *p, ofs_node subject) {
    ofs_world *world = p->fixture->world;
    int choice = below(&p->rng, 16);
    float x = (float)below(&p->rng, 200) / 3;
    float y = (float)below(&p->rng, 200) / -7;
    uint8_t level = (uint8_t)below(&p->rng, 256);
    narrate("set %d: %g %g %d", choice, x, y, level);
    switch (choice) {
    case 0:
        return ofs_node_set_rotation(world, subject, x);
    case 1:
        return ofs_node_set_rotation_3d(world, subject, x, y, x);
    case 2:
        return ofs_node_set_scale_xy(world, subject, x / 32, y / 16);
    case 3:
        return ofs_node_set_skew(world, subject, x, y);
    case 4:
        return ofs_node_set_anchor(world, subject, x / 64, y / 64);
    case 5:
        return ofs_node_set_size(world, subject, x, -y);
    case 6:
        return ofs_node_set_opacity(world, subject, level);
    case 7:
        return ofs_node_set_color(world, subject, (ofs_color){level, 100, 200});
    case 8:
        return ofs_node_set_cascade_opacity(world, subject, level > 64);
    case 9:
        return ofs_node_set_cascade_color(world, subject, level > 64);
    case 10:
        return ofs_node_set_visible(world, subject, level > 128);
    case 11:
        return ofs_node_set_z_order(world, subject, level % 3);
    case 12:
        return ofs_node_set_frame(world, subject, level > 128 ? "f3" : "f1");
    case 13:
        return ofs_node_set_value(world, subject, x);
    default:
        return ofs_node_set_position(world, subject, x, y);
    }
}

static ofs_status run_something(play *p, char who) {
    tree grown;
    random_tree(&p->rng, p->style, 1 + below(&p->rng, 4), &grown);
    int32_t tag = below(&p->rng, 4);
    narrate("run #%d %s", tag, grown.text);
    ofs_action built = action(p->fixture, grown.text);
    if (grown.text[0] != '#') {
        built = ofs_tagged(p->fixture->world, tag, built);
    }
    return ofs_node_run(p->fixture->world, node(p->fixture, who), built);
}

static ofs_status schedule_something(play *p, char who) {
    rng *d = &p->rng;
    bool each_tick = (p->style & WITH_TICK_BOUND) && one_in(d, 3);
    if (each_tick && one_in(d, 2)) {
        narrate("schedule an update");
        return ofs_node_schedule_update(p->fixture->world, node(p->fixture, who), "note", 200, below(d, 3));
    }
    const char *name = PICK(d, timer_names);
    double interval = each_tick ? 0 : random_seconds(d);
    double delay = one_in(d, 3) ? random_seconds(d) : 0;
    int repeat = one_in(d, 2) ? below(d, 3) : OFS_REPEAT_FOREVER;
    narrate("schedule %s, interval %g, delay %g, repeat %d", name, interval, delay, repeat);
    return try_schedule(p->fixture, who, name, 100, interval, delay, repeat);
}

void random_scene_change(fixture *s, rng *d) {
    char who = CAST[PLAIN_NODE_COUNT + below(d, CAST_SIZE - PLAIN_NODE_COUNT)];
    double duration = one_in(d, 8) ? 0 : random_seconds(d);
    ofs_transition_def def = transition((ofs_transition_type)below(d, TRANSITION_COUNT), duration);
    def.backwards = def.type == OFS_TRANSITION_PAGE_TURN && one_in(d, 2);
    const ofs_transition_def *effect = one_in(d, 3) ? NULL : &def;
    int choice = below(d, 8);
    // Popping the last scene would leave little to see.
    if (choice < 2 && director_of(s).depth > (one_in(d, 8) ? 0 : 1)) {
        narrate(choice ? "pop" : "pop to root");
        (void)(choice ? ofs_director_pop : ofs_director_pop_to_root)(s->world);
    } else {
        narrate("%s %c, %s %g", choice < 5 ? "push" : "replace", who,
                effect ? ofs_catalogue_transition(def.type)->name : "plain", duration);
        (void)(choice < 5 ? ofs_director_push : ofs_director_replace)(s->world, node(s, who), effect);
    }
}

static ofs_status destroy_or_create(play *p, size_t index) {
    fixture *s = p->fixture;
    if (ofs_node_is_valid(s->world, s->nodes[index])) {
        narrate("destroy");
        return ofs_node_destroy(s->world, s->nodes[index]);
    }
    narrate("create");
    if (index >= PLAIN_NODE_COUNT) {
        s->nodes[index] = ofs_scene_create(s->world);
        return OFS_OK;
    }
    s->nodes[index] = ofs_node_create(s->world);
    (void)ofs_node_set_frame(s->world, s->nodes[index], "f0");
    return ofs_node_attach(s->world, s->nodes[index], PICK(&p->rng, s->nodes));
}

static ofs_status direct_something(play *p) {
    ofs_world *world = p->fixture->world;
    int choice = below(&p->rng, 12);
    double scale = PICK(&p->rng, speeds);
    if (choice < 3) {
        narrate("time scale %g", scale);
        return ofs_world_set_time_scale(world, scale);
    }
    if (choice < 7) {
        narrate(choice == 3 ? "pause the director" : "resume the director");
        return choice == 3 ? ofs_director_pause(world) : ofs_director_resume(world);
    }
    random_scene_change(p->fixture, &p->rng);
    return OFS_OK;
}

static ofs_status command(play *p, size_t index) {
    ofs_world *world = p->fixture->world;
    ofs_node subject = p->fixture->nodes[index];
    static const int reshuffling[] = {5, 5, 6, 6, 17};
    int choice = p->reshuffles && !one_in(&p->rng, 4) ? PICK(&p->rng, reshuffling) : below(&p->rng, 32);
    int number = below(&p->rng, 4);
    int other = below(&p->rng, CAST_SIZE);
    if (p->destroys && (!ofs_node_is_valid(world, subject) ? number > 0 : one_in(&p->rng, 12))) {
        return destroy_or_create(p, index);
    }
    switch (choice) {
    case 0:
        narrate("stop #%d", number);
        return ofs_node_stop_by_tag(world, subject, number);
    case 1:
        narrate("stop all");
        return ofs_node_stop_all(world, subject);
    case 2:
        narrate("pause");
        return ofs_node_pause(world, subject);
    case 3:
    case 4:
        narrate("resume");
        return ofs_node_resume(world, subject);
    case 5:
        narrate("remove, cleanup %d", number % 2);
        return ofs_node_remove(world, subject, number % 2);
    case 6:
    case 7:
    case 8:
        narrate("attach to %c", CAST[other]);
        return ofs_node_attach(world, subject, p->fixture->nodes[other]);
    case 9:
    case 10:
        narrate("speed of #%d %g", number, speeds[other % COUNT_OF(speeds)]);
        return ofs_node_set_speed(world, subject, number, speeds[other % COUNT_OF(speeds)]);
    case 11:
        narrate("unschedule %d", number);
        return number < 2 ? ofs_node_unschedule(world, subject, timer_names[number])
                          : ofs_node_unschedule_update(world, subject);
    case 12:
    case 13:
        return schedule_something(p, CAST[index]);
    default:
        return choice < 18   ? direct_something(p)
               : choice < 22 ? set_something(p, subject)
                             : run_something(p, CAST[index]);
    }
}

void random_command(play *p) {
    size_t index = (size_t)below(&p->rng, one_in(&p->rng, 2) ? 3 : CAST_SIZE);
    narrate("  %.9g %c: ", (double)ofs_world_flicks(p->fixture->world) / SECOND, CAST[index]);
    ofs_status status = command(p, index);
    narrate("%s%s\n", status == OFS_OK ? "" : " -> ", status == OFS_OK ? "" : ofs_world_error(p->fixture->world));
    p->answers = p->answers * 31 + status;
}

void take_sighting(play *p, event heard) {
    if (p->sighting_count == p->sighting_capacity) {
        p->sighting_capacity = 2 * p->sighting_capacity + 32;
        sighting *grown = realloc(p->sightings, p->sighting_capacity * sizeof *grown);
        assert_non_null(grown);
        p->sightings = grown;
    }
    p->sightings[p->sighting_count++] = (sighting){heard, p->answers, view_of(p->fixture)};
}

static void react(fixture *s, event heard) {
    play *p = s->context;
    if (p->watches) {
        take_sighting(p, heard);
    }
    while (p->reactions_left > 0 && one_in(&p->rng, heard.kind == EVENT_CALL ? 2 : 6)) {
        p->reactions_left--;
        narrate("  in event %d of %c:\n  ", heard.kind, heard.who);
        random_command(p);
    }
}

static void give_input(ofs_world *world, uint64_t tick, void *context) {
    play *p = context;
    if (ofs_world_flicks(world) % BEAT == 0) {
        for (int left = below(&p->rng, 4) + (tick == 0 ? 4 : 0); left > 0; left--) {
            random_command(p);
        }
    }
}

void dress(fixture *s) {
    for (size_t i = 0; i < PLAIN_NODE_COUNT; i++) {
        assert_ok(s, ofs_node_set_frame(s->world, s->nodes[i], "f0"));
        assert_ok(s, ofs_node_set_color(s->world, s->nodes[i], (ofs_color){128, 128, 128}));
    }
}

play *play_create(const ofs_world_def *def, uint64_t seed, unsigned style) {
    play *p = calloc(1, sizeof *p);
    assert_non_null(p);
    *p = (play){.fixture = fixture_create(def), .rng = {seed}, .style = style, .reactions_left = 40};
    narrate(" %s at %g fps\n", ofs_profile_name(def->profile), def->fps);
    dress(p->fixture);
    p->fixture->react = react;
    p->fixture->context = p;
    assert_ok(p->fixture, ofs_world_on_input(p->fixture->world, give_input, p));
    return p;
}

void play_destroy(play *p) {
    fixture_destroy(p->fixture);
    free(p->sightings);
    free(p);
}

static bool events_agree(event first, event second) {
    return first.kind == second.kind && first.who == second.who && first.argument == second.argument &&
           first.flicks == second.flicks && first.dt == second.dt;
}

bool plays_agree(const play *first, const play *second) {
    for (size_t i = 0; i < first->sighting_count && i < second->sighting_count; i++) {
        const sighting *pair[] = {&first->sightings[i], &second->sightings[i]};
        if (events_agree(pair[0]->heard, pair[1]->heard) && views_agree(&pair[0]->seen, &pair[1]->seen, 0) &&
            pair[0]->answers == pair[1]->answers) {
            continue;
        }
        for (size_t side = 0; side < 2; side++) {
            event e = pair[side]->heard;
            print_error("sighting %zu: event %d of %c with %d and dt %.17g, at %.11g s\n", i, e.kind, e.who,
                        (int)e.argument, e.dt, (double)e.flicks / SECOND);
        }
        return false;
    }
    return true;
}
