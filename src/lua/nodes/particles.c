// ParticleSystem, ParticleSystemQuad and the ready-made systems.
#include "nodes.h"

#include "game/nodes/particles.h"
#include "game/nodes/sprite_frame.h"

static float number_in_table(const void *source, const char *key) {
    const method_call *call = source;
    return (float)ofs_lua_number_field(call->state, arg_index(call, 1), key, 0);
}

static bool read_settings(const method_call *call, cc_particles *particles) {
    if (arg_type(call, 1) == LUA_TTABLE) {
        ofs_particles_configure(particles, number_in_table, call);
        return true;
    }
    return call->count == 0 || ofs_particles_read_file(particles, arg_text(call, 1));
}

static int create(method_call *call) {
    cc_particles *particles = ofs_particles_create(call->game, call->kind, 150);
    return return_object(call, particles && read_settings(call, particles) ? particles : NULL);
}

static int create_with_total(method_call *call) {
    return return_object(call, ofs_particles_create(call->game, call->kind, arg_int(call, 1)));
}

static int init(method_call *call) {
    return return_flag(call, read_settings(call, call->self));
}

static int init_with_total(method_call *call) {
    cc_particles *particles = call->self;
    float rate = particles->emission_rate;
    ofs_particles_set_total(particles, arg_int(call, 1));
    particles->emission_rate = rate;
    particles->removes_itself = false;
    return return_flag(call, true);
}

static int get_count(method_call *call) {
    return return_number(call, (double)((cc_particles *)call->self)->lives.count);
}

static int is_full(method_call *call) {
    const cc_particles *particles = call->self;
    return return_flag(call, particles->lives.count == (size_t)particles->total);
}

static int set_paused(method_call *call) {
    ((cc_particles *)call->self)->is_paused = call->method->number;
    return RETURN_SELF;
}

static int set_color(method_call *call) {
    ofs_lua_arg_color_floats(call, 1, ((cc_particles *)call->self)->colors[call->method->number]);
    return RETURN_SELF;
}

static int get_color(method_call *call) {
    return ofs_lua_return_color_floats(call, ((cc_particles *)call->self)->colors[call->method->number]);
}

static int set_additive(method_call *call) {
    cc_particles *particles = call->self;
    particles->blend = arg_flag(call, 1) ? ADDITIVE_BLEND : ofs_cc_texture_blend(particles->texture);
    return RETURN_SELF;
}

static int is_additive(method_call *call) {
    const blend_func blend = ((cc_particles *)call->self)->blend;
    return return_flag(call, blend.source == BLEND_SRC_ALPHA && blend.destination == BLEND_ONE);
}

DEFINE_CALL(stop, ofs_particles_stop)
DEFINE_CALL(reset, ofs_particles_reset)
DEFINE_SETTER(set_total, ofs_particles_set_total, arg_int)
DEFINE_SETTER(add_particles, ofs_particles_add, arg_int)
DEFINE_SETTER(update, ofs_particles_update, arg_float)

#define SETTING_ROWS(name, index)                                                                                      \
    SEEN_PROPERTY("set" name, "get" name, "n", cc_particles, settings[index]),                                         \
        SEEN_PROPERTY("set" name "Var", "get" name "Var", "n", cc_particles, settings[(index) + 1])
#define COLOR_ROWS(name, index)                                                                                        \
    SEEN_WITH("set" name, "t", set_color, index), SEEN_WITH("get" name, "", get_color, index)

static const method system_methods[] = {
    STATIC("new", "", create),
    STATIC("create", "s", create),
    STATIC("createWithTotalParticles", "n", create_with_total),
    METHOD("initWithFile", "s", init),
    METHOD("initWithDictionary", "t[s", init),
    METHOD("initWithTotalParticles", "n", init_with_total),
    FIELD_GETTER("getResourceFile", cc_particles, file_name),
    METHOD("stopSystem stop", "", stop),
    METHOD("resetSystem start", "", reset),
    METHOD_WITH("pauseEmissions", "", set_paused, true, NULL),
    METHOD_WITH("resumeEmissions", "", set_paused, false, NULL),
    FIELD_GETTER("isPaused", cc_particles, is_paused),
    FIELD_GETTER("isActive", cc_particles, is_active),
    METHOD("isFull", "", is_full),
    METHOD("getParticleCount", "", get_count),
    METHOD("addParticles", "n", add_particles),
    METHOD("update", "n", update),
    METHOD("updateWithNoTime", "", update),
    METHOD("setTotalParticles", "n", set_total),
    FIELD_GETTER("getTotalParticles", cc_particles, total),
    PROPERTY("setDuration", "getDuration", "n", cc_particles, duration),
    PROPERTY("setLife", "getLife", "n", cc_particles, life),
    PROPERTY("setLifeVar", "getLifeVar", "n", cc_particles, life_variance),
    PROPERTY("setEmissionRate", "getEmissionRate", "n", cc_particles, emission_rate),
    PROPERTY("setAutoRemoveOnFinish", "isAutoRemoveOnFinish", "b", cc_particles, removes_itself),
    TEXTURE_ROWS(cc_particles, texture),

    SETTING_ROWS("Angle", PARTICLE_ANGLE),
    SETTING_ROWS("StartSize", PARTICLE_START_SIZE),
    SETTING_ROWS("EndSize", PARTICLE_END_SIZE),
    SETTING_ROWS("StartSpin", PARTICLE_START_SPIN),
    SETTING_ROWS("EndSpin", PARTICLE_END_SPIN),
    SETTING_ROWS("Speed", PARTICLE_SPEED),
    SETTING_ROWS("RadialAccel", PARTICLE_RADIAL_ACCEL),
    SETTING_ROWS("TangentialAccel", PARTICLE_TANGENTIAL_ACCEL),
    SETTING_ROWS("StartRadius", PARTICLE_START_RADIUS),
    SETTING_ROWS("EndRadius", PARTICLE_END_RADIUS),
    SETTING_ROWS("RotatePerSecond", PARTICLE_ROTATE_PER_SECOND),
    COLOR_ROWS("StartColor", PARTICLE_START_COLOR),
    COLOR_ROWS("StartColorVar", PARTICLE_START_COLOR_VARIANCE),
    COLOR_ROWS("EndColor", PARTICLE_END_COLOR),
    COLOR_ROWS("EndColorVar", PARTICLE_END_COLOR_VARIANCE),
    SEEN_PROPERTY("setGravity", "getGravity", "t", cc_particles, gravity),
    SEEN_PROPERTY("setSourcePosition", "getSourcePosition", "t", cc_particles, source_position),
    SEEN_PROPERTY("setPosVar", "getPosVar", "t", cc_particles, position_variance),
    SEEN_PROPERTY("setEmitterMode", "getEmitterMode", "n", cc_particles, emitter_mode),
    SEEN_PROPERTY("setPositionType", "getPositionType", "n", cc_particles, position_type),
    SEEN_PROPERTY("setRotationIsDir", "getRotationIsDir", "b", cc_particles, rotation_is_direction),
    SEEN("setBlendAdditive", "b", set_additive),
    SEEN("isBlendAdditive", "", is_additive),
    BLEND_ROWS(cc_particles, blend),
    REMEMBERED("setSourcePositionCompatible", "isSourcePositionCompatible", "b", "true"),
    IGNORED("updateParticleQuads postStep"),
    UNSUPPORTED("getAllParticleSystems setBatchNode getBatchNode setAtlasIndex getAtlasIndex"),
    END_OF_METHODS,
};

static int set_display_frame(method_call *call) {
    ofs_ref_hold(&((cc_particles *)call->self)->texture,
                 ofs_sprite_frame_texture(arg_object(call, 1, &ofs_sprite_frame_class)));
    return RETURN_SELF;
}

static const method quad_methods[] = {
    STATIC("new", "", create),
    STATIC("create", "|s|t", create),
    STATIC("createWithTotalParticles", "n", create_with_total),
    SEEN_WITH("setTextureWithRect", "ot", ofs_lua_set_texture, (int)offsetof(cc_particles, texture)),
    SEEN("setDisplayFrame", "o", set_display_frame),
    IGNORED("listenRendererRecreated"),
    END_OF_METHODS,
};

static int create_preset(method_call *call) {
    const particle_preset *preset = (const particle_preset *)call->kind;
    return return_object(call,
                         ofs_particles_of_preset(call->game, preset, call->count ? arg_int(call, 1) : preset->total));
}

static const method preset_methods[] = {
    STATIC("new create", "", create_preset),
    STATIC("createWithTotalParticles", "n", create_preset),
    END_OF_METHODS,
};

// clang-format off
#define PRESET(index) {&ofs_particle_presets[index].kind, preset_methods}
const class_binding ofs_lua_particles[] = {
    {&ofs_particle_system_class, system_methods},
    {&ofs_particle_quad_class, quad_methods},
    PRESET(0), PRESET(1), PRESET(2), PRESET(3), PRESET(4), PRESET(5), PRESET(6), PRESET(7), PRESET(8), PRESET(9), PRESET(10),
    END_OF_CLASSES,
};
// clang-format on
