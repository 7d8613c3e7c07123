#include "game/nodes/particles.h"

#include "assets/plist_values.h"
#include "game/nodes/loading.h"

#include <offstage/timer.h>

#include <stdio.h>
#include <stdlib.h>

#define UPDATE_CALLBACK "particle update"

enum {
    UPDATE_PRIORITY = 1,
    PARTICLES_PER_WORK = 16,
};

typedef struct particle_updates {
    cc_ref ref;
    bool is_registered;
} particle_updates;

static const cc_class updates_class = {.name = "cc.ParticleUpdates", .base = &ofs_ref_class};

static void update(ofs_world *world, const ofs_call *call, void *context) {
    (void)world;
    cc_particles *particles = cast_to(ofs_cc_node_of(context, call->node), &ofs_particle_system_class);
    if (particles) {
        ofs_particles_update(particles, (float)call->dt);
    }
}

static void start_updates(cc_node *node, ofs_hook hook) {
    game *game = node->ref.game;
    particle_updates *updates = hook == OFS_HOOK_ENTER ? ofs_singleton(game, &updates_class, sizeof *updates) : NULL;
    if (updates && !updates->is_registered) {
        updates->is_registered =
            ofs_game_check(game, ofs_world_register_callback(game->world, UPDATE_CALLBACK, update, game));
    }
    if (updates) {
        SET_NODE(node, ofs_node_schedule_update, UPDATE_CALLBACK, 0, UPDATE_PRIORITY);
    }
}

static void end_updates(cc_node *node, ofs_hook hook) {
    if (hook == OFS_HOOK_EXIT) {
        ofs_game_check(node->ref.game, ofs_node_unschedule_update(world_of(node), node->handle));
    }
}

static void destroy_particles(cc_ref *object) {
    cc_particles *particles = (cc_particles *)object;
    VECTOR_FREE(particles->lives);
    ofs_ref_hold(&particles->texture, NULL);
    ofs_store_text(object->game, &particles->file_name, NULL);
}

const cc_class ofs_particle_system_class = {
    .name = "cc.ParticleSystem",
    .base = &ofs_node_class,
    .destroy = destroy_particles,
    .before_hook = end_updates,
    .after_hook = start_updates,
};

const cc_class ofs_particle_quad_class = {.name = "cc.ParticleSystemQuad", .base = &ofs_particle_system_class};

static int limited_count(float count) {
    return count > 0 ? (int)fminf(count, MAX_PARTICLES) : 0;
}

cc_particles *ofs_particles_create(game *game, const cc_class *kind, int total) {
    cc_particles *particles = ofs_cc_node_create(game, kind, sizeof *particles);
    if (particles) {
        particles->total = limited_count((float)total);
        particles->is_active = true;
        particles->blend = PREMULTIPLIED_BLEND;
        particles->seed = 1;
    }
    return particles;
}

static void configure_looks(cc_particles *particles, particle_key_fn *number_of, const void *source) {
    // clang-format off
    static const char *const settings[PARTICLE_SETTING_COUNT] = {
        "angle", "angleVariance",
        "startParticleSize", "startParticleSizeVariance",
        "finishParticleSize", "finishParticleSizeVariance",
        "rotationStart", "rotationStartVariance",
        "rotationEnd", "rotationEndVariance",
        "speed", "speedVariance",
        "radialAcceleration", "radialAccelVariance",
        "tangentialAcceleration", "tangentialAccelVariance",
        "maxRadius", "maxRadiusVariance",
        "minRadius", "minRadiusVariance",
        "rotatePerSecond", "rotatePerSecondVariance",
    };
    // clang-format on
    static const char *const colors[] = {"startColor", "startColorVariance", "finishColor", "finishColorVariance"};
    static const char *const channels[] = {"Red", "Green", "Blue", "Alpha"};
    for (size_t i = 0; i < PARTICLE_SETTING_COUNT; i++) {
        particles->settings[i] = number_of(source, settings[i]);
    }
    for (size_t i = 0; i < 16; i++) {
        char key[32];
        (void)snprintf(key, sizeof key, "%s%s", colors[i / 4], channels[i % 4]);
        particles->colors[i / 4][i % 4] = number_of(source, key);
    }
    particles->gravity = (ofs_point){number_of(source, "gravityx"), number_of(source, "gravityy")};
    particles->position_variance =
        (ofs_point){number_of(source, "sourcePositionVariancex"), number_of(source, "sourcePositionVariancey")};
    particles->emitter_mode = number_of(source, "emitterType") != 0;
    particles->rotation_is_direction = number_of(source, "rotationIsDir") != 0;
    particles->blend = (blend_func){limited_count(number_of(source, "blendFuncSource")),
                                    limited_count(number_of(source, "blendFuncDestination"))};
}

void ofs_particles_configure(cc_particles *particles, particle_key_fn *number_of, const void *source) {
    particles->total = limited_count(number_of(source, "maxParticles"));
    particles->duration = number_of(source, "duration");
    particles->life = number_of(source, "particleLifespan");
    particles->life_variance = number_of(source, "particleLifespanVariance");
    particles->emission_rate = (float)particles->total / particles->life;
    particles->is_active = true;
    particles->removes_itself = false;
    ofs_cc_node_set_position(&particles->node,
                             (ofs_point){number_of(source, "sourcePositionx"), number_of(source, "sourcePositiony")});
    configure_looks(particles, number_of, source);
}

static float number_in_plist(const void *dict, const char *key) {
    return ofs_plist_float(ofs_plist_get(dict, key));
}

bool ofs_particles_read_file(cc_particles *particles, const char *name) {
    game *game = particles->node.ref.game;
    fault fault = {0};
    plist_file plist;
    bool is_read = ofs_load_plist(game, name, &plist, &fault);
    if (is_read) {
        saved_locale locale = ofs_enter_c_locale();
        ofs_particles_configure(particles, number_in_plist, plist.root);
        ofs_leave_c_locale(locale);
        ofs_store_text(game, &particles->file_name, ofs_files_find(game, name)->path);
        // Many plists hold their picture themselves, so a missing file is no fault.
        const plist_value *listed = ofs_plist_get(plist.root, "textureFileName");
        char *picture = ofs_name_beside(game, name, listed ? or_empty(listed->text) : "");
        ofs_ref_hold(&particles->texture,
                     picture && ofs_files_find(game, picture) ? ofs_add_image(game, picture) : ofs_white_texture(game));
        free(picture);
    }
    ofs_plist_free(&plist);
    return is_read;
}

cc_particles *ofs_particles_of_file(game *game, const char *name) {
    cc_particles *particles = ofs_particles_create(game, &ofs_particle_quad_class, 0);
    return particles && ofs_particles_read_file(particles, name) ? particles : NULL;
}

void ofs_particles_set_total(cc_particles *particles, int total) {
    particles->total = limited_count((float)total);
    particles->emission_rate = (float)particles->total / particles->life;
    ofs_particles_reset(particles);
}

// From -1 to 1.
static float random_variance(cc_particles *particles) {
    particles->seed = particles->seed * 1664525U + 1013904223U;
    return (float)(particles->seed >> 16) / 32768 - 1;
}

void ofs_particles_add(cc_particles *particles, int count) {
    size_t wanted = (size_t)limited_count(fminf((float)count, (float)particles->total - (float)particles->lives.count));
    if (!particles->is_paused && ofs_game_allocated(particles->node.ref.game, VECTOR_ROOM(particles->lives, wanted))) {
        for (size_t i = 0; i < wanted; i++) {
            float life = particles->life + particles->life_variance * random_variance(particles);
            particles->lives.items[particles->lives.count++] = fmaxf(0, life);
        }
    }
}

static void emit(cc_particles *particles, float dt) {
    float interval = 1 / particles->emission_rate;
    float room = (float)particles->total - (float)particles->lives.count;
    if (room > 0) {
        particles->emit_time = fmaxf(0, particles->emit_time + dt);
    }
    int count = limited_count(fminf(room, particles->emit_time / interval));
    ofs_particles_add(particles, count);
    particles->emit_time -= interval * (float)count;
    particles->elapsed = fmaxf(0, particles->elapsed + dt);
    if (particles->duration != ENDLESS_DURATION && particles->duration < particles->elapsed) {
        ofs_particles_stop(particles);
    }
}

// The last living particle takes the place of a dead one. As in the engine, if the dead one was itself after the last
// living one, that one is lost too.
static void remove_particle(cc_particles *particles, size_t index) {
    float *lives = particles->lives.items;
    size_t last = particles->lives.count - 1;
    while (last > 0 && lives[last] <= 0) {
        last--;
    }
    lives[index] = lives[last];
    particles->lives.count = last;
}

void ofs_particles_update(cc_particles *particles, float dt) {
    if (particles->is_active && particles->emission_rate != 0) {
        emit(particles, dt);
    }
    size_t count = particles->lives.count;
    particles->node.ref.game->work += count / PARTICLES_PER_WORK;
    for (size_t i = 0; i < count; i++) {
        particles->lives.items[i] -= dt;
    }
    for (size_t i = 0; i < particles->lives.count; i++) {
        if (particles->lives.items[i] <= 0) {
            remove_particle(particles, i);
        }
    }
    if (count > 0 && particles->lives.count == 0 && particles->removes_itself) {
        ofs_cc_node_remove_from_parent(&particles->node, true);
    }
}

void ofs_particles_stop(cc_particles *particles) {
    particles->is_active = false;
    particles->elapsed = particles->duration;
    particles->emit_time = 0;
}

void ofs_particles_reset(cc_particles *particles) {
    particles->is_active = true;
    particles->elapsed = 0;
    for (size_t i = 0; i < particles->lives.count; i++) {
        particles->lives.items[i] = 0;
    }
}
