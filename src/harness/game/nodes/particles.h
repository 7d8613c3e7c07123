// Particle systems. Only the number of particles and their lifetimes are simulated, which decide when a system ends.
#ifndef OFS_GAME_PARTICLES_H
#define OFS_GAME_PARTICLES_H

#include "game/nodes/texture.h"

enum {
    MAX_PARTICLES = 1000000, // Of one system.
    ENDLESS_DURATION = -1,
};

// The settings that are only seen, each with its variance after it.
typedef enum particle_setting {
    PARTICLE_ANGLE = 0,
    PARTICLE_START_SIZE = 2,
    PARTICLE_END_SIZE = 4,
    PARTICLE_START_SPIN = 6,
    PARTICLE_END_SPIN = 8,
    PARTICLE_SPEED = 10,
    PARTICLE_RADIAL_ACCEL = 12,
    PARTICLE_TANGENTIAL_ACCEL = 14,
    PARTICLE_START_RADIUS = 16,
    PARTICLE_END_RADIUS = 18,
    PARTICLE_ROTATE_PER_SECOND = 20,
    PARTICLE_SETTING_COUNT = 22,
} particle_setting;

enum {
    PARTICLE_START_COLOR,
    PARTICLE_START_COLOR_VARIANCE,
    PARTICLE_END_COLOR,
    PARTICLE_END_COLOR_VARIANCE
};

typedef struct cc_particles {
    cc_node node;
    float duration, life, life_variance, emission_rate;
    int total;
    bool is_active, is_paused, removes_itself;

    float elapsed, emit_time;
    uint32_t seed;          // Each system has its own random numbers, so that no other affects it.
    VECTOR_OF(float) lives; // What is left of each particle's.

    // Only seen.
    float settings[PARTICLE_SETTING_COUNT];
    float colors[4][4];
    ofs_point gravity, source_position, position_variance;
    int emitter_mode, position_type;
    bool rotation_is_direction;
    blend_func blend;
    cc_texture *texture;
    char *file_name;
} cc_particles;

// One of the engine's ready-made systems, such as ParticleFire.
typedef struct particle_preset {
    cc_class kind;
    int total;
    float duration, life, life_variance;
    float emission_rate;        // 0 for what keeps the system full.
    float y_fraction, y_offset; // It starts in the middle of the window's width, at this height.
} particle_preset;

enum {
    PARTICLE_PRESET_COUNT = 11,
};

extern const cc_class ofs_particle_system_class, ofs_particle_quad_class;
extern const particle_preset ofs_particle_presets[PARTICLE_PRESET_COUNT];

cc_particles *ofs_particles_create(game *game, const cc_class *kind, int total);
cc_particles *ofs_particles_of_preset(game *game, const particle_preset *preset, int total);
// A ParticleSystemQuad. NULL, with a warning, if the plist cannot be read.
cc_particles *ofs_particles_of_file(game *game, const char *name);
bool ofs_particles_read_file(cc_particles *particles, const char *name);

// Takes the settings from a plist or a script's table. `number_of` gives 0 for a missing key.
typedef float particle_key_fn(const void *source, const char *key);
void ofs_particles_configure(cc_particles *particles, particle_key_fn *number_of, const void *source);

void ofs_particles_set_total(cc_particles *particles, int total);
void ofs_particles_add(cc_particles *particles, int count);
void ofs_particles_update(cc_particles *particles, float dt);
void ofs_particles_stop(cc_particles *particles);
void ofs_particles_reset(cc_particles *particles);

#endif
