// Actors: random archetypes in three teams, in the first scene of some worlds.
#include "play.h"

enum {
    FIRST_ACTOR = SCENE_COUNT + PLAIN_NODE_COUNT,
};

static const char *const teams[] = {"red", "green", "blue"};
static const char *const archetypes[] = {"knight", "slime", "dragon", "rat"};

static void on_actor_event(ofs_world *world, const ofs_actor_event *event, void *context) {
    play *play = context;
    (void)world;
    digest(play, event->node.id + event->type);
    digest(play, event->by.id + event->critical);
    digest_real(play, event->damage);
    profile_reached_features *seen = &play->reached_features->profiles[play->profile];
    seen->actor_events[event->type] = true;
    seen->actor_states[event->state] |= event->type == OFS_ACTOR_EVENT_STATE;
}

static void think(ofs_world *world, const ofs_call *call, void *context) {
    ofs_node enemy = {0};
    digest(context, ofs_actor_nearest_enemy(world, call->node, &enemy));
    digest(context, ofs_world_random(world) < 0.75 ? ofs_actor_chase(world, call->node, enemy)
                                                   : ofs_actor_turn_to(world, call->node, 100));
}

void listen_to_actors(play *play) {
    require(play, ofs_world_on_actor_event(play->world, on_actor_event, play));
    require(play, ofs_world_register_callback(play->world, "think", think, play));
}

static ofs_attack_def random_attack(uint64_t *rng) {
    ofs_attack_def attack;
    ofs_attack_def_init(&attack, sizeof attack);
    attack.damage = (float)roll_real(rng, 100, 600);
    attack.critical_chance = (float)roll_real(rng, 0, 1);
    attack.max_range = (float)roll_real(rng, 30, 200);
    attack.angle = (float)roll_real(rng, 30, 360);
    attack.knock = (float)roll_real(rng, 0, 100);
    attack.knock_mode = one_in(rng, 2) ? OFS_KNOCK_AWAY : OFS_KNOCK_ALONG;
    attack.effect = one_in(rng, 2) ? "spark" : NULL;
    if (one_in(rng, 3)) {
        attack.duration = (float)roll_real(rng, 0, 2);
        attack.speed = one_in(rng, 4) ? 0 : (float)roll_real(rng, 200, 900);
    }
    return attack;
}

static void add_archetype(play *play, uint32_t number) {
    static const ofs_clip clips[] = {{"knocked", 0, 7, 1}, {"attack1", 8, 13, 1.25f}, {"attack2", 14, 25, 0.75f}};
    uint64_t *rng = &play->host.rng;
    ofs_attack_def normal = random_attack(rng);
    ofs_attack_def special = random_attack(rng);
    ofs_archetype_def def;
    ofs_archetype_def_init(&def, sizeof def);
    def.team = teams[number % COUNT_OF(teams)];
    def.hp = (float)roll_real(rng, 200, 1500);
    def.defense = (float)roll_real(rng, 20, 200);
    def.radius = (float)roll_real(rng, 10, 50);
    def.mass = (float)roll_real(rng, 20, 1000);
    def.max_speed = (float)roll_real(rng, 100, 500);
    def.turn_speed = (float)roll_real(rng, 100, 400);
    def.sight = (float)roll_real(rng, 100, 1000);
    def.think_period = (float)roll_real(rng, 0, 1);
    def.attack_range = (float)roll_real(rng, 50, 300);
    def.attack_period = (float)roll_real(rng, 0, 2);
    def.special_chance = (float)roll_real(rng, 0, 1);
    def.knocked_by = one_in(rng, 2) ? OFS_KNOCKED_BY_ANY : OFS_KNOCKED_BY_CRITICAL;
    def.corpse = one_in(rng, 3) ? OFS_CORPSE_REMOVE : OFS_CORPSE_POOL;
    def.cone = (ofs_cone)roll(rng, OFS_CONE_FOLDED + 1);
    def.think = one_in(rng, 4) ? "think" : NULL;
    def.clips = clips;
    def.clip_count = COUNT_OF(clips);
    def.normal = &normal;
    def.special = &special;
    require(play, ofs_arena_add_archetype(play->world, archetypes[number], &def));
}

void build_battle(play *play) {
    ofs_world *world = play->world;
    uint64_t *rng = &play->host.rng;
    if (!has_actors(play->profile) || !one_in(rng, 3)) {
        return;
    }
    for (uint32_t i = 0; i < COUNT_OF(teams); i++) {
        require(play, ofs_arena_add_team(world, teams[i]));
    }
    for (uint32_t i = 0; i < COUNT_OF(archetypes); i++) {
        add_archetype(play, i);
    }
    require(play, ofs_arena_set_bounds(world, one_in(rng, 2) ? &(ofs_rect){-250, -250, 500, 500} : NULL));
    for (uint32_t i = 0; i < ACTOR_COUNT; i++) {
        ofs_node node = ofs_node_create(world);
        ofs_point place = roll_point(rng, -300, 300);
        float facing = (float)roll_real(rng, -400, 400);
        uint32_t flags = one_in(rng, 3) ? 1U << roll(rng, 3) : 0;
        require(play, ofs_node_attach(world, node, play->host.nodes[0]));
        require(play, ofs_node_set_position(world, node, place.x, place.y));
        require(play, ofs_node_make_actor(world, node, archetypes[i % COUNT_OF(archetypes)], facing, flags));
        play->host.nodes[FIRST_ACTOR + i] = node;
    }
}

bool is_battle(const play *play) {
    return play->host.nodes[FIRST_ACTOR].id != 0;
}

ofs_status command_actor(play *play) {
    ofs_world *world = play->world;
    uint64_t *rng = &play->host.rng;
    ofs_node actor = play->host.nodes[FIRST_ACTOR + roll(rng, ACTOR_COUNT)];
    ofs_point place = roll_point(rng, -300, 300);
    float facing = (float)roll_real(rng, -400, 400);
    ofs_attack_def attack = random_attack(rng);
    switch (roll(rng, 10)) {
    case 0:
        return ofs_actor_turn_to(world, actor, facing);
    case 1:
        return ofs_actor_move_to(world, actor, place.x, place.y, 10);
    case 2:
        return ofs_actor_set_ai(world, actor, one_in(rng, 2));
    case 3:
        return ofs_actor_set_march(world, actor, one_in(rng, 2));
    case 4:
        return ofs_actor_enter(world, actor, (ofs_actor_state)roll(rng, OFS_ACTOR_ATTACKING + 1));
    case 5:
        return ofs_actor_attack(world, actor, one_in(rng, 2));
    case 6:
        return ofs_actor_hurt(world, actor, &attack, place.x, place.y, facing);
    case 7:
        return one_in(rng, 4) ? ofs_node_destroy(world, actor) : ofs_node_run(world, actor, play->host.kept);
    default:
        return ofs_actor_spawn(world, archetypes[roll(rng, COUNT_OF(archetypes))], place.x, place.y, facing, NULL);
    }
}
