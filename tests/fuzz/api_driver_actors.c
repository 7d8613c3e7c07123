// The api driver's calls on actors.
#include "api_driver.h"

// A few of the numbers are changed.
static void vary(api_driver *p, float *const *numbers, size_t count) {
    for (unsigned left = next_byte(p) % 4; left > 0; left--) {
        float *number = numbers[next_byte(p) % count];
        *number = next_float(p);
    }
}

static ofs_attack_def next_attack(api_driver *p) {
    ofs_attack_def def;
    ofs_attack_def_init(&def, sizeof def);
    def.angle = 360;
    def.effect = "spark";
    def.knock_mode = (ofs_knock_mode)(next_byte(p) % 2);
    float *const numbers[] = {&def.damage, &def.critical_chance, &def.min_range, &def.max_range,
                              &def.angle,  &def.knock,           &def.duration,  &def.speed};
    vary(p, numbers, COUNT_OF(numbers));
    return def;
}

static void add_archetype(api_driver *p, const char *name) {
    ofs_clip clips[] = {{"knocked", 0, 5, 1}, {"attack1", 0, 4, 1}, {"attack2", 0, 8, 1}};
    const ofs_attack_def attack = next_attack(p);
    unsigned options = next_byte(p);
    ofs_archetype_def def;
    ofs_archetype_def_init(&def, sizeof def);
    ofs_arena_add_team(p->world, name);
    def.team = name;
    def.clips = clips;
    def.clip_count = COUNT_OF(clips);
    def.normal = &attack;
    def.special = options & 1 ? &attack : NULL;
    def.think = options & 2 ? "a" : NULL;
    def.corpse = options & 4 ? OFS_CORPSE_POOL : OFS_CORPSE_REMOVE;
    def.cone = (ofs_cone)(options / 8 % 3);
    def.think_period = def.attack_period = 0.25F;
    float *const numbers[] = {
        &def.hp,          &def.defense,      &def.radius,        &def.mass,           &def.max_speed,
        &def.turn_speed,  &def.acceleration, &def.deceleration,  &def.sight,          &def.think_period,
        &def.think_timer, &def.attack_range, &def.attack_period, &def.special_chance, &def.recover_time,
        &clips[0].last,   &clips[1].speed,   &clips[2].first};
    vary(p, numbers, COUNT_OF(numbers));
    ofs_arena_add_archetype(p->world, name, &def);
}

void api_driver_act_on_actors(api_driver *p) {
    ofs_world *world = p->world;
    unsigned byte = next_byte(p);
    unsigned option = byte / 16;
    ofs_node actor = PICK(p, p->nodes);
    const char *name = option % 2 ? "a" : "b";
    float x = next_float(p);
    ofs_actor_info info;
    switch (byte % 16) {
    case 0:
        ofs_arena_set_bounds(world, option ? &(ofs_rect){x, -100, next_float(p), 200} : NULL);
        break;
    case 1:
        ofs_actor_spawn(world, name, x, next_float(p), x, NULL);
        break;
    case 2:
        (option % 2 ? ofs_actor_set_ai : ofs_actor_set_march)(world, actor, option > 7);
        break;
    case 3:
        ofs_actor_enter(world, actor, (ofs_actor_state)option);
        break;
    case 4:
        ofs_actor_turn_to(world, actor, x);
        break;
    case 5:
        ofs_actor_move_to(world, actor, x, 0, next_float(p));
        break;
    case 6:
        ofs_actor_chase(world, actor, PICK(p, p->nodes));
        break;
    case 7:
        ofs_actor_attack(world, actor, option % 2);
        break;
    case 8: {
        const ofs_attack_def attack = next_attack(p);
        ofs_actor_hurt(world, actor, &attack, x, 0, x);
        break;
    }
    case 9:
        ofs_actor_read(world, actor, &info, sizeof info);
        ofs_actor_nearest_enemy(world, actor, &info.target);
        break;
    default:
        add_archetype(p, name);
        ofs_node_make_actor(world, actor, name, x, option / 2);
    }
}
