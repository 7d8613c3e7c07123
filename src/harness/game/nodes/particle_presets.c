// The engine's ready-made particle systems.
#include "game/nodes/particles.h"

#include "game/view.h"

#define HALF_WINDOW (-1)

// What is only seen of a preset.
typedef struct preset_look {
    float settings[PARTICLE_SETTING_COUNT];
    ofs_point gravity, position_variance;
    bool is_additive;
    float colors[4][4];
} preset_look;

// clang-format off
#define PRESET(title) {.name = "cc.Particle" title, .base = &ofs_particle_quad_class}
const particle_preset ofs_particle_presets[PARTICLE_PRESET_COUNT] = {
    {PRESET("Fire"),       250, ENDLESS_DURATION, 3,    0.25f, 0,  0,    60},
    {PRESET("Fireworks"), 1500, ENDLESS_DURATION, 3.5f, 1,     0,  0.5f, 0},
    {PRESET("Sun"),        350, ENDLESS_DURATION, 1,    0.5f,  0,  0.5f, 0},
    {PRESET("Galaxy"),     200, ENDLESS_DURATION, 4,    1,     0,  0.5f, 0},
    {PRESET("Flower"),     250, ENDLESS_DURATION, 4,    1,     0,  0.5f, 0},
    {PRESET("Meteor"),     150, ENDLESS_DURATION, 2,    1,     0,  0.5f, 0},
    {PRESET("Spiral"),     500, ENDLESS_DURATION, 12,   0,     0,  0.5f, 0},
    {PRESET("Explosion"),  700, 0.1f,             5,    2,     0,  0.5f, 0},
    {PRESET("Smoke"),      200, ENDLESS_DURATION, 4,    1,     0,  0,    0},
    {PRESET("Snow"),       700, ENDLESS_DURATION, 45,   15,    10, 1,    10},
    {PRESET("Rain"),      1000, ENDLESS_DURATION, 4.5f, 0,     20, 1,    0},
};

static const preset_look looks[PARTICLE_PRESET_COUNT] = {
    // Fire
    {{90, 10, 54, 10, -1, 0, 0, 0, 0, 0, 60, 20, 0, 0, 0, 0}, {0, 0}, {40, 20}, true,
     {{0.76f, 0.25f, 0.12f, 1}, {0, 0, 0, 0}, {0, 0, 0, 1}, {0, 0, 0, 0}}},
    // Fireworks
    {{90, 20, 8, 2, -1, 0, 0, 0, 0, 0, 180, 50, 0, 0, 0, 0}, {0, -90}, {0, 0}, false,
     {{0.5f, 0.5f, 0.5f, 1}, {0.5f, 0.5f, 0.5f, 0.1f}, {0.1f, 0.1f, 0.1f, 0.2f}, {0.1f, 0.1f, 0.1f, 0.2f}}},
    // Sun
    {{90, 360, 30, 10, -1, 0, 0, 0, 0, 0, 20, 5, 0, 0, 0, 0}, {0, 0}, {0, 0}, true,
     {{0.76f, 0.25f, 0.12f, 1}, {0, 0, 0, 0}, {0, 0, 0, 1}, {0, 0, 0, 0}}},
    // Galaxy
    {{90, 360, 37, 10, -1, 0, 0, 0, 0, 0, 60, 10, -80, 0, 80, 0}, {0, 0}, {0, 0}, true,
     {{0.12f, 0.25f, 0.76f, 1}, {0, 0, 0, 0}, {0, 0, 0, 1}, {0, 0, 0, 0}}},
    // Flower
    {{90, 360, 30, 10, -1, 0, 0, 0, 0, 0, 80, 10, -60, 0, 15, 0}, {0, 0}, {0, 0}, true,
     {{0.5f, 0.5f, 0.5f, 1}, {0.5f, 0.5f, 0.5f, 0.5f}, {0, 0, 0, 1}, {0, 0, 0, 0}}},
    // Meteor
    {{90, 360, 60, 10, -1, 0, 0, 0, 0, 0, 15, 5, 0, 0, 0, 0}, {-200, 200}, {0, 0}, true,
     {{0.2f, 0.4f, 0.7f, 1}, {0, 0, 0.2f, 0.1f}, {0, 0, 0, 1}, {0, 0, 0, 0}}},
    // Spiral
    {{90, 0, 20, 0, -1, 0, 0, 0, 0, 0, 150, 0, -380, 0, 45, 0}, {0, 0}, {0, 0}, false,
     {{0.5f, 0.5f, 0.5f, 1}, {0.5f, 0.5f, 0.5f, 0}, {0.5f, 0.5f, 0.5f, 1}, {0.5f, 0.5f, 0.5f, 0}}},
    // Explosion
    {{90, 360, 15, 10, -1, 0, 0, 0, 0, 0, 70, 40, 0, 0, 0, 0}, {0, 0}, {0, 0}, false,
     {{0.7f, 0.1f, 0.2f, 1}, {0.5f, 0.5f, 0.5f, 0}, {0.5f, 0.5f, 0.5f, 0}, {0.5f, 0.5f, 0.5f, 0}}},
    // Smoke
    {{90, 5, 60, 10, -1, 0, 0, 0, 0, 0, 25, 10, 0, 0, 0, 0}, {0, 0}, {20, 0}, false,
     {{0.8f, 0.8f, 0.8f, 1}, {0.02f, 0.02f, 0.02f, 0}, {0, 0, 0, 1}, {0, 0, 0, 0}}},
    // Snow
    {{-90, 5, 10, 5, -1, 0, 0, 0, 0, 0, 5, 1, 0, 1, 0, 1}, {0, -1}, {HALF_WINDOW, 0}, false,
     {{1, 1, 1, 1}, {0, 0, 0, 0}, {1, 1, 1, 0}, {0, 0, 0, 0}}},
    // Rain
    {{-90, 5, 4, 2, -1, 0, 0, 0, 0, 0, 130, 30, 0, 1, 0, 1}, {10, -10}, {HALF_WINDOW, 0}, false,
     {{0.7f, 0.8f, 1, 1}, {0, 0, 0, 0}, {0.7f, 0.8f, 1, 0.5f}, {0, 0, 0, 0}}},
};
// clang-format on

static void take_look(cc_particles *particles, const preset_look *look, cc_size window) {
    memcpy(particles->settings, look->settings, sizeof look->settings);
    memcpy(particles->colors, look->colors, sizeof look->colors);
    particles->gravity = look->gravity;
    particles->position_variance = look->position_variance;
    if (look->position_variance.x == HALF_WINDOW) {
        particles->position_variance.x = window.width / 2;
    }
    if (look->is_additive) {
        particles->blend = ADDITIVE_BLEND;
    }
}

cc_particles *ofs_particles_of_preset(game *game, const particle_preset *preset, int total) {
    cc_particles *particles = ofs_particles_create(game, &preset->kind, total);
    if (particles) {
        float time_to_fill = preset->duration > 0 ? preset->duration : preset->life;
        cc_size window = game->view->design;
        particles->duration = preset->duration;
        particles->life = preset->life;
        particles->life_variance = preset->life_variance;
        particles->emission_rate =
            preset->emission_rate > 0 ? preset->emission_rate : (float)particles->total / time_to_fill;
        take_look(particles, &looks[preset - ofs_particle_presets], window);
        SET_NODE(&particles->node, ofs_node_set_position, window.width / 2,
                 window.height * preset->y_fraction + preset->y_offset);
    }
    return particles;
}
