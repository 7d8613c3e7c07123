// The battle: FantasyWarrior3D's three heroes and four monsters in equal numbers, mingled at a constant density. A
// corpse comes back somewhere else as soon as it is recycled, so the battle never ends.
#include "bench.h"

#include <math.h>

enum {
    SPACING = 200,             // Each actor has a square of the arena this wide.
    WARM_UP_TICKS = 6 * FPS,   // Until the first corpses are back.
    MIN_TICKS = 4 * FPS,       // That are timed.
    MIN_UPDATES = 1000000,     // A small battle is timed for longer.
    TICKS_BETWEEN_COUNTS = 20, // Of the living.
};

typedef struct fighter {
    const char *name;
    float hp, defense, radius, mass, max_speed, turn_speed, acceleration, think_period, attack_range, attack_period;
    float damage, critical_chance, max_range, angle, knock, duration, speed;
} fighter;

enum {
    HERO_COUNT = 3,
    FIGHTER_COUNT = 7,
};

// clang-format off
static const fighter fighters[FIGHTER_COUNT] = {
    {"knight", 1850, 180, 50, 1000, 500, 225,  750, 1.1F,   140, 2.2F,  250, 0.15F, 130,  70,  60, 0,    0},
    {"mage",   1100, 120, 50,  800, 500, 225,  750, 1.33F,  400, 2.67F, 280, 0.05F,  50, 360,  10, 2,    400},
    {"archer", 1200, 130, 50,  800, 500, 360,  750, 1.3F,   450, 2.5F,  200, 0.33F,  30, 360, 100, 1.3F, 900},
    {"piglet",  400,  65, 50,   69, 350, 270,  750, 2.3F,   120, 4.73F, 150, 0.15F, 120,  50,   0, 0,    0},
    {"slime",   300,  65, 35,   20, 150, 270, 9999, 3.3F,    50, 1.5F,  135, 0.13F,  50, 360,   0, 0,    0},
    {"dragon",  600, 130, 50,  100, 300, 180,  250, 1.337F, 350, 5.2F,  400, 0.15F,  40, 360,  50, 1,    350},
    {"rat",    2800, 200, 70,  990, 400, 180,  200, 5.3F,   150, 3,     210, 1,     150, 100, 250, 0,    0},
};
// clang-format on

typedef struct battle {
    ofs_world *world;
    float side;
    size_t hits;
} battle;

static void add_fighter(ofs_world *world, const fighter *kind, bool is_hero) {
    static const ofs_clip clips[] = {{"attack1", 0, 20, 0.7F}, {"attack2", 20, 35, 0.7F}, {"knocked", 0, 6, 0.7F}};
    ofs_attack_def attack;
    ofs_attack_def_init(&attack, sizeof attack);
    attack.damage = kind->damage;
    attack.critical_chance = kind->critical_chance;
    attack.max_range = kind->max_range;
    attack.angle = kind->angle;
    attack.knock = kind->knock;
    attack.duration = kind->duration;
    attack.speed = kind->speed;
    ofs_archetype_def def;
    ofs_archetype_def_init(&def, sizeof def);
    def.team = is_hero ? "heroes" : "monsters";
    def.hp = kind->hp;
    def.defense = kind->defense;
    def.radius = kind->radius;
    def.mass = kind->mass;
    def.max_speed = kind->max_speed;
    def.turn_speed = kind->turn_speed;
    def.acceleration = kind->acceleration;
    def.think_period = kind->think_period;
    def.attack_range = kind->attack_range;
    def.attack_period = kind->attack_period;
    def.knocked_by = is_hero ? OFS_KNOCKED_BY_CRITICAL : OFS_KNOCKED_BY_ANY;
    def.corpse = OFS_CORPSE_POOL;
    def.clips = clips;
    def.clip_count = sizeof clips / sizeof *clips;
    def.normal = &attack;
    require(ofs_arena_add_archetype(world, kind->name, &def) == OFS_OK, "adding an archetype");
}

static void spawn_anywhere(battle *battle, const char *archetype) {
    float x = battle->side * (float)ofs_world_random(battle->world);
    float y = battle->side * (float)ofs_world_random(battle->world);
    float facing = 360 * (float)ofs_world_random(battle->world);
    require(ofs_actor_spawn(battle->world, archetype, x, y, facing, NULL) == OFS_OK, "spawning");
}

static void on_event(ofs_world *world, const ofs_actor_event *event, void *context) {
    battle *battle = context;
    battle->hits += event->type == OFS_ACTOR_EVENT_HIT;
    ofs_actor_info info;
    if (event->type == OFS_ACTOR_EVENT_RECYCLED && ofs_actor_read(world, event->node, &info, sizeof info) == OFS_OK) {
        spawn_anywhere(battle, info.archetype);
    }
}

static void begin_battle(battle *battle, job job) {
    ofs_world_def def;
    ofs_world_def_init(&def, sizeof def);
    def.profile = job.profile;
    def.fps = FPS;
    require(ofs_world_create(&def, &battle->world) == OFS_OK, "making a world");
    ofs_world *world = battle->world;
    battle->side = SPACING * sqrtf((float)job.nodes);
    ofs_arena_add_team(world, "heroes");
    ofs_arena_add_team(world, "monsters");
    ofs_arena_set_bounds(world, &(ofs_rect){0, 0, battle->side, battle->side});
    for (size_t i = 0; i < FIGHTER_COUNT; i++) {
        add_fighter(world, &fighters[i], i < HERO_COUNT);
    }
    ofs_world_on_actor_event(world, on_event, battle);
    ofs_node scene = ofs_scene_create(world);
    for (size_t i = 0; i < job.nodes; i++) {
        ofs_node node = ofs_node_create(world);
        const char *archetype = fighters[i % FIGHTER_COUNT].name;
        require(ofs_node_attach(world, node, scene) == OFS_OK &&
                    ofs_node_make_actor(world, node, archetype, 0, OFS_ACTOR_POOLED) == OFS_OK,
                "making an actor");
        spawn_anywhere(battle, archetype);
    }
    require(ofs_director_push(world, scene, NULL) == OFS_OK, "starting the scene");
}

static void play_battle(const battle *battle, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        require(ofs_world_step(battle->world) == OFS_OK, "a step");
    }
}

static size_t count_living(const battle *battle) {
    size_t heroes = 0;
    size_t monsters = 0;
    ofs_arena_roster(battle->world, "heroes", NULL, 0, &heroes);
    ofs_arena_roster(battle->world, "monsters", NULL, 0, &monsters);
    return heroes + monsters;
}

// The time is for each living actor, which bears the cost of the corpses too.
figure measure_battle(job job) {
    battle battle = {0};
    begin_battle(&battle, job);
    play_battle(&battle, WARM_UP_TICKS);
    double spent = 0;
    double updates = 0;
    for (size_t ticks = 0; ticks < MIN_TICKS || ticks * job.nodes < MIN_UPDATES; ticks += TICKS_BETWEEN_COUNTS) {
        double start = cpu_nanoseconds();
        play_battle(&battle, TICKS_BETWEEN_COUNTS);
        spent += cpu_nanoseconds() - start;
        updates += (double)count_living(&battle) * TICKS_BETWEEN_COUNTS;
    }
    figure result = {.ns = spent / updates};
    require(battle.hits > job.nodes && ofs_world_hash(battle.world, &result.hash) == OFS_OK, "the fighting");
    ofs_world_destroy(battle.world);
    return result;
}
