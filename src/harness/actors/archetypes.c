#include "actors/archetypes.h"

#include <stdlib.h>

enum {
    MAX_ARCHETYPES = 10000,
    MAX_GENERATIONS = 64, // Archetypes in a chain of "extends".
    MAX_CLIPS = 256,      // In one object.
    CLIPS_IN_USE = 5,     // "knocked", and two for each attack.
};

// The world checks the ranges.
typedef struct number_key {
    const char *key;
    size_t offset;
} number_key;

#define ARCHETYPE_KEY(field)                                                                                           \
    { #field, offsetof(ofs_archetype_def, field) }
static const number_key archetype_keys[] = {
    ARCHETYPE_KEY(hp),
    ARCHETYPE_KEY(defense),
    ARCHETYPE_KEY(radius),
    ARCHETYPE_KEY(mass),
    ARCHETYPE_KEY(max_speed),
    ARCHETYPE_KEY(turn_speed),
    ARCHETYPE_KEY(acceleration),
    ARCHETYPE_KEY(deceleration),
    ARCHETYPE_KEY(sight),
    ARCHETYPE_KEY(think_period),
    ARCHETYPE_KEY(think_timer),
    ARCHETYPE_KEY(attack_range),
    ARCHETYPE_KEY(attack_period),
    ARCHETYPE_KEY(special_chance),
    ARCHETYPE_KEY(recover_time),
    {0},
};

#define ATTACK_KEY(field)                                                                                              \
    { #field, offsetof(ofs_attack_def, field) }
static const number_key attack_keys[] = {
    ATTACK_KEY(damage),    ATTACK_KEY(critical_chance), ATTACK_KEY(min_range),
    ATTACK_KEY(max_range), ATTACK_KEY(angle),           ATTACK_KEY(knock),
    ATTACK_KEY(duration),  ATTACK_KEY(speed),           {0},
};

static archetype_table *archetype_table_of(const ofs_scenario *scenario) {
    return scenario->plugins[PLUGIN_ACTORS];
}

// Checks the object's keys, and reads those that are numbers. Both lists end with NULL.
static bool read_number_keys(const document *document, const cJSON *object, const number_key *numbers,
                             const char *const *other_keys, void *def) {
    const char *keys[MAX_KEYS] = {0};
    size_t count = 0;
    for (; numbers[count].key; count++) {
        keys[count] = numbers[count].key;
    }
    while (*other_keys) {
        keys[count++] = *other_keys++;
    }
    if (!ofs_json_listed_keys(document, object, keys)) {
        return false;
    }
    for (const number_key *number = numbers; number->key; number++) {
        float *value = (float *)(void *)((char *)def + number->offset);
        *value = (float)ofs_json_number(document, ofs_json_get(object, number->key), ANY_FLOAT, *value);
    }
    return true;
}

unsigned ofs_read_choice(const document *document, const cJSON *object, const char *key, const char *const *words,
                         unsigned fallback) {
    size_t choice = ofs_json_word(document, ofs_json_get(object, key), ofs_word_list(key, words));
    return choice == NOT_FOUND ? fallback : (unsigned)choice;
}

// Null takes an inherited one away.
static const char *read_effect(const document *document, const cJSON *item, const char *inherited) {
    return !item ? inherited : cJSON_IsNull(item) ? NULL : ofs_json_text(document, item);
}

void ofs_read_attack(const document *document, const cJSON *object, ofs_attack_def *def) {
    static const char *const keys[] = {"knock_mode", "effect", "clips", NULL};
    static const char *const modes[] = {"away", "along", NULL};
    if (!read_number_keys(document, object, attack_keys, keys, def)) {
        return;
    }
    def->knock_mode = ofs_read_choice(document, object, "knock_mode", modes, def->knock_mode);
    def->effect = read_effect(document, ofs_json_get(object, "effect"), def->effect);
    const cJSON *clips = ofs_json_get(object, "clips");
    if (cJSON_IsArray(clips) && cJSON_GetArraySize(clips) == 2) {
        def->wind_up = ofs_json_text(document, clips->child);
        def->follow_through = ofs_json_text(document, clips->child->next);
    } else if (clips) {
        ofs_json_mismatch(document, clips, "a list of 2 names, the wind-up and the follow-through");
    }
}

static void read_attacks(const document *document, const cJSON *attacks, archetype_entry *self) {
    if (!ofs_json_listed_keys(document, attacks, (const char *const[]){"normal", "special", NULL})) {
        return;
    }
    ofs_read_attack(document, ofs_json_get(attacks, "normal"), &self->normal);
    const cJSON *special = ofs_json_get(attacks, "special");
    if (cJSON_IsNull(special)) {
        self->has_special = false;
        ofs_attack_def_init(&self->special, sizeof self->special);
    } else if (special) {
        self->has_special = true;
        ofs_read_attack(document, special, &self->special);
    }
}

// Fills in what is still NaN.
static void read_clip(const document *document, const cJSON *object, ofs_clip *clip) {
    if (!ofs_json_listed_keys(document, object, (const char *const[]){"frames", "speed", NULL})) {
        return;
    }
    const cJSON *frames = ofs_json_get(object, "frames");
    const cJSON *speed = ofs_json_get(object, "speed");
    double ends[2] = {NAN, NAN};
    ofs_json_numbers(document, frames, ANY_FLOAT, 2, 2, ends);
    float pace = (float)ofs_json_number(document, speed, ANY_FLOAT, NAN);
    if (ends[1] < ends[0]) {
        JSON_REFUSE(document, frames, "the last frame cannot come before the first");
    } else if (pace <= 0) {
        ofs_json_mismatch(document, speed, "above 0");
    }
    if (isnan(clip->first)) {
        clip->first = (float)ends[0];
        clip->last = (float)ends[1];
    }
    clip->speed = isnan(clip->speed) ? pace : clip->speed;
}

static bool check_clip_table(const document *document, const cJSON *clips) {
    if (!ofs_json_object(document, clips)) {
        return false;
    }
    if (cJSON_GetArraySize(clips) > MAX_CLIPS) {
        return ofs_json_fault(document, clips, OFS_ERROR_LIMIT, "an archetype can have at most %d clips", MAX_CLIPS);
    }
    FOR_EACH_ITEM(clip, clips->child) {
        read_clip(document, clip, &(ofs_clip){0});
        if (cJSON_GetObjectItemCaseSensitive(clips, clip->string) != clip) {
            JSON_REFUSE(document, clip, "duplicate key " QUOTED, clip->string);
        }
    }
    return true;
}

// False if neither the archetype nor a base gives it frames.
static bool inherit_clip(const document *document, const archetype_entry *self, const char *name, ofs_clip *clip) {
    *clip = (ofs_clip){name, NAN, NAN, NAN};
    for (; self; self = self->base) {
        read_clip(document, cJSON_GetObjectItemCaseSensitive(ofs_json_get(self->source, "clips"), name), clip);
    }
    clip->speed = isnan(clip->speed) ? 1 : clip->speed;
    return !isnan(clip->first);
}

static size_t read_known_name(const document *document, const cJSON *item, const name_set *names, const char *noun) {
    const char *name = ofs_json_text(document, item);
    size_t number = ofs_name_set_find(names, name);
    if (number == NOT_FOUND) {
        ofs_json_unknown(document, item, ofs_name_set_words(names, noun), name);
    }
    return number;
}

static void read_own_keys(loader *loader, archetype_entry *self) {
    static const char *const keys[] = {"extends",     "team",  "knocked_by", "corpse", "cone",
                                       "hurt_effect", "clips", "attacks",    NULL};
    static const char *const knocks[] = {"any", "critical", NULL};
    static const char *const corpses[] = {"remove", "pool", NULL};
    static const char *const cones[] = {"wrapped", "unwrapped", "folded", NULL};
    const document *document = loader->document;
    const cJSON *object = self->source;
    ofs_archetype_def *def = &self->def;
    if (!read_number_keys(document, object, archetype_keys, keys, def)) {
        return;
    }
    const cJSON *team = ofs_json_get(object, "team");
    if (team && read_known_name(document, team, &archetype_table_of(loader->scenario)->teams, "team") != NOT_FOUND) {
        def->team = team->valuestring;
    }
    def->knocked_by = ofs_read_choice(document, object, "knocked_by", knocks, def->knocked_by);
    def->corpse = ofs_read_choice(document, object, "corpse", corpses, def->corpse);
    def->cone = ofs_read_choice(document, object, "cone", cones, def->cone);
    def->hurt_effect = read_effect(document, ofs_json_get(object, "hurt_effect"), def->hurt_effect);
    self->has_clips |= check_clip_table(document, ofs_json_get(object, "clips"));
    read_attacks(document, ofs_json_get(object, "attacks"), self);
}

static void inherit_archetype_entry(archetype_entry *self, archetype_entry *base) {
    const cJSON *source = self->source;
    *self = *base;
    self->source = source;
    self->base = base;
    self->is_extended = false;
    base->is_extended = true;
}

// `heirs` is how many archetypes wait for this one.
static void read_archetype_entry(loader *loader, archetype_entry *self, size_t heirs) {
    const document *document = loader->document;
    archetype_table *archetype_table = archetype_table_of(loader->scenario);
    if (self->depth || !ofs_json_object(document, self->source)) {
        return;
    }
    const cJSON *extends = ofs_json_get(self->source, "extends");
    size_t number =
        extends ? read_known_name(document, extends, &archetype_table->archetype_entry_names, "archetype") : NOT_FOUND;
    archetype_entry *base = number == NOT_FOUND ? NULL : &archetype_table->entries.items[number];
    self->is_being_read = true;
    if (base && base->is_being_read) {
        JSON_REFUSE(document, extends, "a cycle of \"extends\": " QUOTED " would extend itself", self->source->string);
    } else if (base && (heirs + 1 >= MAX_GENERATIONS || base->depth + heirs >= MAX_GENERATIONS)) {
        ofs_json_fault(document, extends, OFS_ERROR_LIMIT,
                       "a chain of \"extends\" can have at most %d archetypes; is it a cycle?", MAX_GENERATIONS);
    } else if (base) {
        read_archetype_entry(loader, base, heirs + 1);
        inherit_archetype_entry(self, base);
    }
    self->is_being_read = false;
    self->depth++;
    if (json_is_ok(document)) {
        read_own_keys(loader, self);
    }
}

static ofs_status add_archetype_entry(loader *loader, const archetype_entry *self) {
    const char *names[CLIPS_IN_USE] = {"knocked", self->normal.wind_up, self->normal.follow_through,
                                       self->special.wind_up, self->special.follow_through};
    ofs_clip clips[CLIPS_IN_USE];
    ofs_archetype_def def = self->def;
    def.normal = &self->normal;
    def.special = self->has_special ? &self->special : NULL;
    def.clips = clips;
    for (size_t i = 0; i < CLIPS_IN_USE; i++) {
        def.clip_count += inherit_clip(loader->document, self, names[i], &clips[def.clip_count]);
    }
    return ofs_arena_add_archetype(loader->world, self->source->string, &def);
}

static bool add_name(loader *loader, name_set *names, const cJSON *item, const char *name) {
    if (ofs_name_set_find(names, name) != NOT_FOUND) {
        return JSON_REFUSE(loader->document, item, "duplicate name " QUOTED, name);
    }
    return json_is_ok(loader->document) && enough_memory(loader, ofs_name_set_add(names, name));
}

static void read_archetypes(loader *loader, const cJSON *archetypes) {
    const document *document = loader->document;
    archetype_table *archetype_table = archetype_table_of(loader->scenario);
    if (cJSON_GetArraySize(archetypes) > MAX_ARCHETYPES) {
        ofs_json_fault(document, archetypes, OFS_ERROR_LIMIT, "a scenario can have at most %d archetypes",
                       MAX_ARCHETYPES);
    }
    archetype_entry blank = {0};
    ofs_archetype_def_init(&blank.def, sizeof blank.def);
    ofs_attack_def_init(&blank.normal, sizeof blank.normal);
    blank.special = blank.normal;
    for (blank.source = archetypes->child; blank.source && json_is_ok(document); blank.source = blank.source->next) {
        if (add_name(loader, &archetype_table->archetype_entry_names, blank.source, blank.source->string)) {
            enough_memory(loader, VECTOR_ADD(archetype_table->entries, blank));
        }
    }
    for (size_t i = 0; i < archetype_table->entries.count && json_is_ok(document); i++) {
        read_archetype_entry(loader, &archetype_table->entries.items[i], 0);
    }
    for (size_t i = 0; i < archetype_table->entries.count && json_is_ok(document); i++) {
        archetype_entry *self = &archetype_table->entries.items[i];
        ofs_status status = add_archetype_entry(loader, self);
        bool only_lacks = status == OFS_ERROR_NAME; // Its team, or a clip.
        if (status && !(only_lacks && (self->is_extended || !self->has_clips))) {
            refused_by_world(loader, self->source);
        }
        self->is_in_world = !status;
    }
}

static void read_arena(loader *loader, const cJSON *arena) {
    const document *document = loader->document;
    FOR_EACH_ITEM(team, ofs_json_list(document, ofs_json_get(arena, "teams"))) {
        const char *name = ofs_json_text(document, team);
        if (add_name(loader, &archetype_table_of(loader->scenario)->teams, team, name) &&
            ofs_arena_add_team(loader->world, name)) {
            refused_by_world(loader, team);
        }
    }
    const cJSON *bounds = ofs_json_get(arena, "bounds");
    double box[4];
    if (ofs_json_numbers(document, bounds, ANY_FLOAT, 4, 4, box) &&
        ofs_arena_set_bounds(loader->world, &(ofs_rect){(float)box[0], (float)box[1], (float)box[2], (float)box[3]})) {
        refused_by_world(loader, bounds);
    }
}

void ofs_read_archetype_table(loader *loader) {
    const document *document = loader->document;
    const cJSON *arena = ofs_json_get(document->root, "arena");
    const cJSON *archetypes = ofs_json_get(document->root, "archetypes");
    if (ofs_json_listed_keys(document, arena, (const char *const[]){"teams", "bounds", NULL})) {
        read_arena(loader, arena);
    }
    if (ofs_json_object(document, archetypes)) {
        read_archetypes(loader, archetypes);
    }
}

void ofs_free_archetype_table(ofs_scenario *scenario) {
    archetype_table *archetype_table = archetype_table_of(scenario);
    ofs_name_set_free(&archetype_table->teams);
    ofs_name_set_free(&archetype_table->archetype_entry_names);
    free(archetype_table->entries.items);
}

const char *ofs_read_archetype_name(loader *loader, const cJSON *item) {
    const archetype_table *archetype_table = archetype_table_of(loader->scenario);
    size_t number = read_known_name(loader->document, item, &archetype_table->archetype_entry_names, "archetype");
    if (number == NOT_FOUND) {
        return NULL;
    }
    const archetype_entry *self = &archetype_table->entries.items[number];
    if (!self->is_in_world && add_archetype_entry(loader, self)) {
        refused_by_world(loader, self->source);
    }
    return self->source->string;
}
