#include "field.h"

ofs_archetype_def fighter_def(const char *team) {
    static const ofs_clip clips[] = {{"attack1", 0, 15, 1}, {"attack2", 15, 45, 2}, {"knocked", 0, 6, 1}};
    ofs_archetype_def def;
    ofs_archetype_def_init(&def, sizeof def);
    def.team = team;
    def.clips = clips;
    def.clip_count = COUNT_OF(clips);
    def.attack_period = 2;
    def.corpse = OFS_CORPSE_POOL;
    return def;
}

ofs_attack_def attack_def(float damage) {
    ofs_attack_def def;
    ofs_attack_def_init(&def, sizeof def);
    def.damage = damage;
    return def;
}

void add_archetype(fixture *s, const char *name, const ofs_archetype_def *def) {
    assert_ok(s, ofs_arena_add_archetype(s->world, name, def));
}

fixture *field_start(ofs_profile profile) {
    static const char *const teams[] = {"red", "blue"};
    fixture *s = fixture_start(profile, 60);
    for (size_t i = 0; i < COUNT_OF(teams); i++) {
        assert_ok(s, ofs_arena_add_team(s->world, teams[i]));
        const ofs_archetype_def def = fighter_def(teams[i]);
        add_archetype(s, teams[i], &def);
    }
    return s;
}

ofs_node enlist(fixture *s, const char *archetype, float x, float y, uint32_t flags) {
    ofs_node actor = ofs_node_create(s->world);
    assert_ok(s, ofs_node_set_position(s->world, actor, x, y));
    assert_ok(s, ofs_node_attach(s->world, actor, node(s, 'S')));
    assert_ok(s, ofs_node_make_actor(s->world, actor, archetype, 0, flags));
    return actor;
}

void hurt(fixture *s, ofs_node victim, float damage) {
    const ofs_attack_def attack = attack_def(damage);
    const ofs_node_state place = place_of(s, victim);
    assert_ok(s, ofs_actor_hurt(s->world, victim, &attack, place.x - 100, place.y, 0));
}

ofs_actor_info info_of(fixture *s, ofs_node actor) {
    ofs_actor_info info;
    assert_ok(s, ofs_actor_read(s->world, actor, &info, sizeof info));
    return info;
}

ofs_node_state place_of(fixture *s, ofs_node actor) {
    ofs_node_state state;
    assert_ok(s, ofs_node_read(s->world, actor, &state, sizeof state));
    return state;
}

static void tally_event(ofs_world *world, const ofs_actor_event *event, void *counts) {
    (void)world;
    ((size_t *)counts)[event->type]++;
}

size_t count_events(fixture *s, int ticks, ofs_actor_event_type type) {
    size_t counts[OFS_ACTOR_EVENT_SPAWNED + 1] = {0};
    assert_ok(s, ofs_world_on_actor_event(s->world, tally_event, counts));
    step(s, ticks);
    assert_ok(s, ofs_world_on_actor_event(s->world, NULL, NULL));
    return counts[type];
}
