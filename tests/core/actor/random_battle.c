#include "random_battle.h"

#include <math.h>
#include <string.h>

static const char *const names[] = {"0", "1", "2", "3", "4", "5"}; // Of teams, and of archetypes.

static float any_of(rng *d, double low, double high) {
    return (float)between(d, low, high);
}

static ofs_attack_def random_attack(rng *d) {
    static const float angles[] = {30, 90, 200, 360};
    ofs_attack_def def = attack_def(any_of(d, 50, 500));
    def.critical_chance = any_of(d, 0, 0.5);
    def.min_range = one_in(d, 4) ? 60 : 0;
    def.max_range = one_in(d, 20) ? 1e30F : 50.0F * (float)below(d, 6);
    def.angle = PICK(d, angles);
    def.knock = any_of(d, -20, 200);
    def.duration = one_in(d, 2) ? any_of(d, 0, 1.5) : 0;
    def.speed = one_in(d, 2) ? any_of(d, 0, 900) : 0;
    def.knock_mode = (ofs_knock_mode)below(d, 2);
    def.effect = one_in(d, 2) ? "spark" : NULL;
    return def;
}

static void add_random_archetype(battle *b, rng *d, const char *name, const char *team) {
    static const float radii[] = {50, 50, 50, 35, 70, 25, 12, 0, 0.01F, 300};
    static const float sights[] = {5000, 5000, 300, 1e38F, 0};
    const ofs_attack_def normal = random_attack(d);
    const ofs_attack_def special = random_attack(d);
    ofs_archetype_def def = fighter_def(team);
    def.hp = any_of(d, 100, 1200);
    def.radius = one_in(d, 60) ? 1e6F : PICK(d, radii);
    def.mass = any_of(d, 10, 1000);
    def.max_speed = one_in(d, 5) ? 0 : any_of(d, 100, 600);
    def.deceleration = one_in(d, 10) ? 0 : 1275;
    def.sight = PICK(d, sights);
    def.think_period = any_of(d, 0.05, 1.5);
    def.attack_range = any_of(d, 50, 400);
    def.attack_period = any_of(d, 0.3, 1.5);
    def.special_chance = 0.3F;
    def.knocked_by = (ofs_knocked_by)below(d, 2);
    def.corpse = one_in(d, 4) ? OFS_CORPSE_REMOVE : OFS_CORPSE_POOL;
    def.cone = (ofs_cone)below(d, 3);
    def.hurt_effect = one_in(d, 2) ? "number" : NULL;
    def.normal = &normal;
    def.special = one_in(d, 2) ? &special : NULL;
    def.think = one_in(d, 5) ? "think" : NULL;
    ofs_arena_add_archetype(b->world, name, &def);
}

static ofs_point random_point(const battle *b, rng *d) {
    static const double outliers[] = {1e5, 1e9, 1e12, 1e30};
    double side = one_in(d, 40) ? PICK(d, outliers) : b->side;
    double x = between(d, -side / 2, side / 2);
    double y = between(d, -side / 2, side / 2);
    return b->grain > 0 ? (ofs_point){(float)(round(x / b->grain) * b->grain), (float)(round(y / b->grain) * b->grain)}
                        : (ofs_point){(float)x, (float)y};
}

static ofs_node any_fighter(const battle *b, rng *d) {
    return b->fighters[below(d, b->fighter_count)];
}

static ofs_node add_fighter(battle *b, rng *d) {
    ofs_node actor = ofs_node_create(b->world);
    ofs_point at = random_point(b, d);
    uint32_t flags = one_in(d, 3) ? (uint32_t)below(d, 8) : 0;
    const char *archetype = PICK(d, names);
    ofs_node_set_position(b->world, actor, at.x, at.y);
    ofs_node_attach(b->world, actor, b->scene);
    ofs_node_make_actor(b->world, actor, archetype, 45.0F * (float)below(d, 8), flags);
    return actor;
}

static void disturb_node(battle *b, rng *d, ofs_node actor, ofs_point at) {
    ofs_world *world = b->world;
    switch (below(d, 7)) {
    case 0:
        ofs_node_destroy(world, actor);
        break;
    case 1:
        ofs_node_remove(world, actor, one_in(d, 2));
        break;
    case 2:
        ofs_node_pause(world, actor);
        break;
    case 3:
        ofs_node_resume(world, actor);
        ofs_node_attach(world, actor, b->scene);
        break;
    case 4:
        ofs_node_run(world, actor, ofs_move_to(world, 0.5, at.x, at.y));
        break;
    case 5:
        add_fighter(b, d);
        break;
    default:
        ofs_node_set_position(world, actor, at.x, at.y);
    }
}

static void give_order(battle *b, rng *d, ofs_node actor) {
    ofs_world *world = b->world;
    const ofs_point at = random_point(b, d);
    const ofs_attack_def attack = random_attack(d);
    const float facing = any_of(d, -400, 400);
    switch (below(d, 10)) {
    case 0:
        ofs_actor_set_ai(world, actor, !one_in(d, 3));
        ofs_actor_set_march(world, actor, one_in(d, 2));
        break;
    case 1:
        ofs_actor_enter(world, actor, (ofs_actor_state)below(d, 3));
        ofs_actor_turn_to(world, actor, facing);
        break;
    case 2:
        ofs_actor_move_to(world, actor, at.x, at.y, any_of(d, 0, 100));
        break;
    case 3:
        ofs_actor_chase(world, actor, any_fighter(b, d));
        break;
    case 4:
        ofs_actor_attack(world, actor, one_in(d, 2));
        break;
    case 5:
        ofs_actor_hurt(world, actor, &attack, at.x, at.y, facing);
        break;
    case 6:
    case 7:
        ofs_actor_spawn(world, PICK(d, names), at.x, at.y, facing, NULL);
        break;
    default:
        disturb_node(b, d, actor, at);
    }
}

static void on_think(ofs_world *world, const ofs_call *call, void *b) {
    rng d = {ofs_world_random_bits(world)};
    ofs_node enemy = {0};
    ofs_actor_nearest_enemy(world, call->node, &enemy);
    ofs_actor_chase(world, call->node, enemy);
    if (one_in(&d, 8)) {
        give_order(b, &d, one_in(&d, 2) ? call->node : enemy);
    }
}

static void on_event(ofs_world *world, const ofs_actor_event *event, void *context) {
    battle *b = context;
    const uint64_t parts[] = {event->type, event->node.id, event->by.id, (uint64_t)event->damage,
                              event->name ? strlen(event->name) : 0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        b->heard = roll(&(rng){b->heard + parts[i]});
    }
    b->event_counts[event->type]++;
    rng d = {ofs_world_random_bits(world)};
    if (one_in(&d, 25)) {
        give_order(b, &d, one_in(&d, 2) ? event->node : event->by);
    }
}

void battle_begin(battle *b, uint64_t seed, size_t most_fighters, const ofs_allocator *allocator) {
    static const ofs_profile profiles[] = {OFS_PROFILE_STANDARD, OFS_PROFILE_STANDARD, GAME, OFS_PROFILE_COCOS2DX_4_0};
    static const double spacings[] = {0, 40, 120, 120, 250, 250, 2000};
    rng d = {seed};
    ofs_world_def def = world_def(PICK(&d, profiles), 10);
    def.seed = seed;
    def.handle_salt = 1;
    def.allocator = allocator ? *allocator : def.allocator;
    *b = (battle){.seed = seed, .fighter_count = 1 + (size_t)below(&d, most_fighters)};
    b->side = PICK(&d, spacings) * sqrt((double)b->fighter_count);
    b->grain = one_in(&d, 3) ? 50 : 0;
    if (ofs_world_create(&def, &b->world)) {
        return;
    }
    ofs_world_register_callback(b->world, "think", on_think, b);
    ofs_world_on_actor_event(b->world, on_event, b);
    if (one_in(&d, 2)) {
        float side = (float)b->side;
        ofs_arena_set_bounds(b->world, &(ofs_rect){-side / 2, -side / 3, side, side});
    }
    size_t team_count = 2 + (size_t)below(&d, 3);
    for (size_t i = 0; i < team_count; i++) {
        ofs_arena_add_team(b->world, names[i]);
    }
    // The last archetype comes in the middle of the battle.
    for (size_t i = 0; i + 1 < COUNT_OF(names); i++) {
        add_random_archetype(b, &d, names[i], names[i % team_count]);
    }
    b->scene = ofs_scene_create(b->world);
    for (size_t i = 0; i < b->fighter_count; i++) {
        b->fighters[i] = add_fighter(b, &d);
    }
    ofs_director_push(b->world, b->scene, NULL);
    ofs_world_settle(b->world);
}

ofs_status battle_step(battle *b) {
    uint64_t tick = ofs_world_tick(b->world);
    rng d = {b->seed << 20 | tick};
    if (tick == 15) {
        add_random_archetype(b, &d, names[COUNT_OF(names) - 1], names[0]);
    }
    for (int left = below(&d, 4); left > 0; left--) {
        give_order(b, &d, any_fighter(b, &d));
    }
    uint64_t before = ofs_world_work(b->world);
    ofs_status status = ofs_world_step(b->world);
    b->work = ofs_world_work(b->world) - before;
    return status;
}

uint64_t battle_hash(const battle *b) {
    uint64_t hash = 0;
    assert_int_equal(ofs_world_hash(b->world, &hash), OFS_OK);
    return hash;
}
