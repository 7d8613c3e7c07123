// Archetypes: their defaults, the checks of a def, and their place in a snapshot.
#include "actor/system.h"

typedef enum number_rule {
    NUMBER_FINITE,
    NUMBER_NOT_NEGATIVE,
    NUMBER_POSITIVE,
    NUMBER_CHANCE,
} number_rule;

typedef struct def_number {
    const char *name;
    size_t offset;
    number_rule rule;
} def_number;

// Snapshots have the numbers in the order of these tables.
#define OF_ARCHETYPE(field) #field, offsetof(ofs_archetype_def, field)
static const def_number archetype_numbers[] = {
    {OF_ARCHETYPE(hp), NUMBER_POSITIVE},
    {OF_ARCHETYPE(defense), NUMBER_FINITE},
    {OF_ARCHETYPE(radius), NUMBER_NOT_NEGATIVE},
    {OF_ARCHETYPE(mass), NUMBER_POSITIVE},
    {OF_ARCHETYPE(max_speed), NUMBER_NOT_NEGATIVE},
    {OF_ARCHETYPE(turn_speed), NUMBER_NOT_NEGATIVE},
    {OF_ARCHETYPE(acceleration), NUMBER_NOT_NEGATIVE},
    {OF_ARCHETYPE(deceleration), NUMBER_NOT_NEGATIVE},
    {OF_ARCHETYPE(sight), NUMBER_NOT_NEGATIVE},
    {OF_ARCHETYPE(think_period), NUMBER_POSITIVE},
    {OF_ARCHETYPE(think_timer), NUMBER_FINITE},
    {OF_ARCHETYPE(attack_range), NUMBER_NOT_NEGATIVE},
    {OF_ARCHETYPE(attack_period), NUMBER_POSITIVE},
    {OF_ARCHETYPE(special_chance), NUMBER_CHANCE},
    {OF_ARCHETYPE(recover_time), NUMBER_NOT_NEGATIVE},
};

#define OF_ATTACK(field) #field, offsetof(ofs_attack_def, field)
static const def_number attack_numbers[] = {
    {OF_ATTACK(damage), NUMBER_NOT_NEGATIVE},   {OF_ATTACK(critical_chance), NUMBER_CHANCE},
    {OF_ATTACK(min_range), NUMBER_FINITE},      {OF_ATTACK(max_range), NUMBER_NOT_NEGATIVE},
    {OF_ATTACK(angle), NUMBER_NOT_NEGATIVE},    {OF_ATTACK(knock), NUMBER_FINITE},
    {OF_ATTACK(duration), NUMBER_NOT_NEGATIVE}, {OF_ATTACK(speed), NUMBER_NOT_NEGATIVE},
};

enum {
    FRAMES_PER_SECOND = 30,
    LONGEST_CLIP = 1000000, // Seconds.
};

static const ofs_attack_def default_attack = {
    .size = sizeof(ofs_attack_def),
    .damage = 800,
    .max_range = 130,
    .angle = 30,
    .knock = 50,
    .wind_up = "attack1",
    .follow_through = "attack2",
};

static const ofs_archetype_def default_archetype = {
    .size = sizeof(ofs_archetype_def),
    .hp = 1000,
    .defense = 100,
    .radius = 50,
    .mass = 100,
    .max_speed = 500,
    .turn_speed = 225,
    .acceleration = 750,
    .deceleration = 1275,
    .sight = 5000,
    .think_period = 1,
    .attack_range = 100,
    .attack_period = 0.01F,
    .recover_time = 0.8F,
};

void ofs_attack_def_init(ofs_attack_def *def, size_t size) {
    ofs_attack_def defaults = default_attack;
    defaults.size = size;
    ofs_copy_struct(def, size, &defaults, sizeof defaults);
}

void ofs_archetype_def_init(ofs_archetype_def *def, size_t size) {
    ofs_archetype_def defaults = default_archetype;
    defaults.size = size;
    ofs_copy_struct(def, size, &defaults, sizeof defaults);
}

static float *number_in(void *def, const def_number *number) {
    return (float *)(void *)((char *)def + number->offset);
}

// `whose` begins the message.
static ofs_status check_def_numbers(ofs_world *world, void *def, const def_number *numbers, size_t count,
                                    const char *whose) {
    static const char *const wanted[] = {"finite", "finite and not negative", "finite and above 0", "from 0 to 1"};
    for (const def_number *number = numbers; number < numbers + count; number++) {
        float value = *number_in(def, number);
        bool holds[] = {true, value >= 0, value > 0, value >= 0 && value <= 1};
        if (!isfinite(value) || !holds[number->rule]) {
            return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%s%s must be %s, not %g", whose, number->name,
                              wanted[number->rule], (double)value);
        }
    }
    return OFS_OK;
}

static ofs_status accept_attack(ofs_world *world, const ofs_attack_def *def, ofs_attack_def *accepted,
                                const char *whose) {
    if (!ACCEPT_DEF(accepted, def, ofs_attack_def_init) && def) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%ssize is wrong: fill the def with ofs_attack_def_init() first",
                          whose);
    }
    if ((unsigned)accepted->knock_mode > OFS_KNOCK_ALONG) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "%sknock_mode does not exist", whose);
    }
    return check_def_numbers(world, accepted, attack_numbers, COUNT_OF(attack_numbers), whose);
}

ofs_status ofs_accept_attack(ofs_world *world, const ofs_attack_def *def, ofs_attack_def *accepted) {
    return accept_attack(world, def, accepted, "the attack's ");
}

static const char *const attack_owners[] = {"the normal attack's ", "the special attack's "};

static bool is_clip_length(float seconds) {
    return seconds >= 0 && seconds <= LONGEST_CLIP;
}

static float seconds_of_clip(const ofs_clip *clip) {
    return (float)((double)(float)(((double)clip->last - clip->first) / FRAMES_PER_SECOND) / clip->speed);
}

static ofs_status check_clips(ofs_world *world, const ofs_archetype_def *def) {
    for (size_t i = 0; i < def->clip_count; i++) {
        const ofs_clip *clip = def->clips ? &def->clips[i] : NULL;
        if (!clip || !clip->name) {
            return ofs_refuse(world, OFS_ERROR_ARGUMENT, "a clip needs a name");
        }
        if (!(clip->speed > 0 && isfinite(clip->speed))) {
            return ofs_refuse(world, OFS_ERROR_ARGUMENT, "the speed of the clip \"%s\" must be above 0, not %g",
                              clip->name, (double)clip->speed);
        }
        if (!is_clip_length(seconds_of_clip(clip))) {
            return ofs_refuse(world, OFS_ERROR_ARGUMENT,
                              "the frames of the clip \"%s\" must be in order, and last at most %d seconds", clip->name,
                              LONGEST_CLIP);
        }
    }
    return OFS_OK;
}

// The last of that name counts, so that a def can extend another by adding to its clips.
static ofs_status time_clip(ofs_world *world, const ofs_archetype_def *def, const char *name, const char *use,
                            float *seconds) {
    for (size_t i = def->clip_count; name && i-- > 0;) {
        if (strcmp(def->clips[i].name, name) == 0) {
            *seconds = seconds_of_clip(&def->clips[i]);
            return OFS_OK;
        }
    }
    return ofs_refuse(world, OFS_ERROR_NAME, "the clip \"%s\" is missing, which %s needs", name ? name : "", use);
}

static ofs_status draft_attack(ofs_world *world, const ofs_archetype_def *def, attack_kind which, attack *draft) {
    const char *use = which == ATTACK_SPECIAL ? "the special attack" : "the normal attack";
    if (accept_attack(world, which == ATTACK_SPECIAL ? def->special : def->normal, &draft->def, attack_owners[which]) ||
        time_clip(world, def, draft->def.wind_up, use, &draft->wind_up_seconds) ||
        time_clip(world, def, draft->def.follow_through, use, &draft->follow_through_seconds)) {
        return refusal(world);
    }
    return OFS_OK;
}

static ofs_status check_archetype_def(ofs_world *world, ofs_archetype_def *def) {
    if ((unsigned)def->knocked_by > OFS_KNOCKED_BY_CRITICAL || (unsigned)def->corpse > OFS_CORPSE_POOL ||
        (unsigned)def->cone > OFS_CONE_FOLDED) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT, "knocked_by, corpse or cone is none of its enum's values");
    }
    return check_def_numbers(world, def, archetype_numbers, COUNT_OF(archetype_numbers), "");
}

// Its texts are still the caller's.
static ofs_status draft_archetype(ofs_world *world, const ofs_archetype_def *def, archetype *draft) {
    draft->def = *def;
    draft->has_special = def->special;
    if (check_archetype_def(world, &draft->def) || check_clips(world, def)) {
        return refusal(world);
    }
    if (!def->team) {
        return ofs_refuse(world, OFS_ERROR_NAME, "an archetype needs a team");
    }
    uint32_t team = ofs_find_in_arena(world, NAMES_OF_TEAMS, def->team);
    if (!team || draft_attack(world, def, ATTACK_NORMAL, &draft->attacks[ATTACK_NORMAL]) ||
        (def->special && draft_attack(world, def, ATTACK_SPECIAL, &draft->attacks[ATTACK_SPECIAL])) ||
        time_clip(world, def, "knocked", "every archetype", &draft->knocked_seconds) ||
        (def->think && !(draft->think = ofs_find_user_function(world, USER_FUNCTION_CALLBACK, def->think)))) {
        return refusal(world);
    }
    draft->team = team - 1;
    draft->def.team = draft->def.think = NULL;
    draft->def.normal = draft->def.special = NULL;
    draft->def.clips = NULL;
    return OFS_OK;
}

static bool keep_texts(ofs_world *world, archetype *draft) {
    ofs_attack_def *normal = &draft->attacks[ATTACK_NORMAL].def;
    ofs_attack_def *special = &draft->attacks[ATTACK_SPECIAL].def;
    const char **texts[] = {&draft->name,      &draft->def.hurt_effect, &normal->effect,
                            &normal->wind_up,  &normal->follow_through, &special->effect,
                            &special->wind_up, &special->follow_through};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (*texts[i] && !(*texts[i] = ofs_keep_text(world, *texts[i]))) {
            return false;
        }
    }
    return true;
}

static bool store_archetype(ofs_world *world, archetype *draft) {
    actor_system *system = world->actors;
    const ofs_allocator *allocator = &world->def.allocator;
    draft->number = system->archetypes.count;
    pool_ref ref = pool_take(&world->pool, sizeof *draft);
    if (!ref || !ARRAY_RESERVE(allocator, system->archetypes, draft->number + 1U) ||
        !ofs_names_put(&system->names, allocator, NAMES_OF_ARCHETYPES, draft->name, draft->number + 1)) {
        return false;
    }
    system->archetypes.items[system->archetypes.count++] = ref;
    *archetype_at(world, draft->number) = *draft;
    system->classes_known = false;
    ofs_fit_index_cells(world, draft);
    return true;
}

ofs_status ofs_arena_add_archetype(ofs_world *world, const char *name, const ofs_archetype_def *def) {
    if (world_status(world)) {
        return world_status(world);
    }
    ofs_archetype_def whole;
    if (!name || !ACCEPT_DEF(&whole, def, ofs_archetype_def_init)) {
        return ofs_refuse(world, OFS_ERROR_ARGUMENT,
                          "an archetype needs a name, and a def that ofs_archetype_def_init() has filled");
    }
    archetype draft = {.name = name};
    if (draft_archetype(world, &whole, &draft)) {
        return refusal(world);
    }
    if (ofs_names_find(&world->actors->names, NAMES_OF_ARCHETYPES, name)) {
        return ofs_refuse(world, OFS_ERROR_NAME, "the arena already has an archetype \"%s\"", name);
    }
    return keep_texts(world, &draft) && store_archetype(world, &draft) ? OFS_OK : ofs_refuse_for_memory(world);
}

static void archive_def_numbers(archive *archive, void *def, const def_number *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        archive_float(archive, number_in(def, &numbers[i]));
    }
    ofs_archive_check(archive, !archive->loading || !check_def_numbers(archive->world, def, numbers, count, ""),
                      "an archetype's numbers");
}

static void archive_clip_length(archive *archive, float *seconds) {
    archive_float(archive, seconds);
    ofs_archive_check(archive, is_clip_length(*seconds), "the length of a clip");
}

static void archive_attack(archive *archive, attack *self) {
    archive_def_numbers(archive, &self->def, attack_numbers, COUNT_OF(attack_numbers));
    self->def.knock_mode = archive_choice(archive, self->def.knock_mode, OFS_KNOCK_ALONG + 1, "an attack");
    ofs_archive_text(archive, &self->def.effect);
    ofs_archive_text(archive, &self->def.wind_up);
    ofs_archive_text(archive, &self->def.follow_through);
    ofs_archive_check(archive, self->def.wind_up && self->def.follow_through, "an attack's clips");
    archive_clip_length(archive, &self->wind_up_seconds);
    archive_clip_length(archive, &self->follow_through_seconds);
}

static void archive_archetype(archive *archive, archetype *kind) {
    ofs_archetype_def *def = &kind->def;
    ofs_archive_text(archive, &kind->name);
    archive_u32(archive, &kind->team);
    ofs_archive_check(archive, kind->name && kind->team < archive->world->actors->teams.count, "an archetype");
    archive_def_numbers(archive, def, archetype_numbers, COUNT_OF(archetype_numbers));
    def->knocked_by = archive_choice(archive, def->knocked_by, OFS_KNOCKED_BY_CRITICAL + 1, "an archetype");
    def->corpse = archive_choice(archive, def->corpse, OFS_CORPSE_POOL + 1, "an archetype");
    def->cone = archive_choice(archive, def->cone, OFS_CONE_FOLDED + 1, "an archetype");
    ofs_archive_text(archive, &def->hurt_effect);
    ofs_archive_callback(archive, &kind->think);
    ofs_archive_check(archive, !kind->think || !user_function_at(&archive->world->registry, kind->think)->internal,
                      "an archetype's thinking");
    archive_clip_length(archive, &kind->knocked_seconds);
    archive_bool(archive, &kind->has_special);
    for (attack_kind which = ATTACK_NORMAL; has_attack(kind, which); which++) {
        archive_attack(archive, &kind->attacks[which]);
    }
}

void ofs_archive_archetypes(archive *archive) {
    ofs_world *world = archive->world;
    uint32_t count = world->actors->archetypes.count;
    ofs_archive_count(archive, &count, COUNT_OF(archetype_numbers) * sizeof(float));
    for (uint32_t i = 0; i < count && !archive->status; i++) {
        archetype draft = {0};
        archive_archetype(archive, archive->loading ? &draft : archetype_at(world, i));
        if (archive->loading && !archive->status &&
            ofs_archive_check(archive, !ofs_names_find(&world->actors->names, NAMES_OF_ARCHETYPES, draft.name),
                              "an archetype's name")) {
            ofs_archive_allocated(archive, store_archetype(world, &draft));
        }
    }
}
