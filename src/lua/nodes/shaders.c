// Shaders, which are only seen. Their objects exist and can be found again, and nothing is compiled.
#include "nodes.h"

typedef struct program_state {
    cc_ref ref;
    cc_ref *program;
} program_state;

static void destroy_state(cc_ref *object) {
    ofs_ref_hold(&((program_state *)object)->program, NULL);
}

static const cc_class program_class = {.name = "cc.GLProgram", .base = &ofs_ref_class};
static const cc_class state_class = {.name = "cc.GLProgramState", .base = &ofs_ref_class, .destroy = destroy_state};
static const cc_class cache_class = {
    .name = "cc.GLProgramCache", .base = &ofs_ref_class, .destroy = ofs_object_cache_destroy};

static cc_ref *new_program(game *game) {
    return ofs_ref_create(game, &program_class, sizeof(cc_ref));
}

static program_state *new_state(game *game, cc_ref *program) {
    program_state *state = ofs_ref_create(game, &state_class, sizeof *state);
    if (state) {
        ofs_ref_hold(&state->program, program);
    }
    return state;
}

// The names of the engine's own programs start with "Shader".
static cc_ref *cached_program(game *game, const char *name) {
    object_cache *cache = ofs_singleton(game, &cache_class, sizeof *cache);
    if (cache && !ofs_table_get(&cache->table, name) && strncmp(name, "Shader", strlen("Shader")) == 0) {
        ofs_table_set(game, &cache->table, name, new_program(game));
    }
    return cache ? ofs_table_get(&cache->table, name) : NULL;
}

static cc_ref *arg_program(const method_call *call, int number) {
    return arg_optional_object(call, number, &program_class);
}

static int create_program(method_call *call) {
    return return_object(call, new_program(call->game));
}

static int succeed(method_call *call) {
    return return_flag(call, true);
}

static int give_location(method_call *call) {
    return return_number(call, 0);
}

static int give_empty_log(method_call *call) {
    return return_text(call, "");
}

static const method program_methods[] = {
    SEEN_STATIC("new create createWithByteArrays createWithFilenames", "*", create_program),
    SEEN("initWithByteArrays initWithFilenames link", "*", succeed),
    SEEN("getAttribLocation getProgram", "*", give_location),
    SEEN("getVertexShaderLog getFragmentShaderLog", "", give_empty_log),
    IGNORED("use reset updateUniforms bindAttribLocation setUniformsForBuiltins setUniformLocationI32 "
            "setUniformLocationF32 setUniformLocationWith2iv setUniformLocationWith3iv setUniformLocationWith4iv "
            "setUniformLocationWithMatrix2fv setUniformLocationWithMatrix3fv setUniformLocationWithMatrix4fv"),
    UNSUPPORTED("getUniform getVertexAttrib"),
    END_OF_METHODS,
};

static int create_state(method_call *call) {
    return return_object(call, new_state(call->game, arg_program(call, 1)));
}

static int create_state_by_name(method_call *call) {
    cc_ref *program = cached_program(call->game, arg_text(call, 1));
    return return_object(call, program ? new_state(call->game, program) : NULL);
}

static int create_state_for_shaders(method_call *call) {
    return return_object(call, new_state(call->game, new_program(call->game)));
}

static int clone_state(method_call *call) {
    return return_object(call, new_state(call->game, ((program_state *)call->self)->program));
}

static int set_state_program(method_call *call) {
    ofs_ref_hold(&((program_state *)call->self)->program, arg_program(call, 1));
    return RETURN_SELF;
}

static const method state_methods[] = {
    SEEN_STATIC("create getOrCreateWithGLProgram", "o", create_state),
    SEEN_STATIC("getOrCreateWithGLProgramName", "s[o", create_state_by_name),
    SEEN_STATIC("getOrCreateWithShaders", "sss", create_state_for_shaders),
    SEEN("clone", "", clone_state),
    SEEN("setGLProgram", "o", set_state_program),
    SEEN_WITH("getGLProgram", "", ofs_lua_get_object, (int)offsetof(program_state, program)),
    IGNORED(
        "setUniformInt setUniformFloat setUniformFloatv setUniformVec2 setUniformVec2v setUniformVec3 "
        "setUniformVec3v setUniformVec4 setUniformVec4v setUniformMat4 setUniformTexture setVertexAttribPointer "
        "setParameterAutoBinding setNodeBinding apply applyAutoBinding applyGLProgram applyAttributes applyUniforms"),
    UNSUPPORTED("getUniformCount getVertexAttribCount getVertexAttribsFlags getNodeBinding"),
    END_OF_METHODS,
};

static int get_cache(method_call *call) {
    return return_object(call, ofs_singleton(call->game, &cache_class, sizeof(object_cache)));
}

static int add_program(method_call *call) {
    ofs_table_set(call->game, &((object_cache *)call->self)->table, arg_text(call, 2), arg_program(call, 1));
    return RETURN_SELF;
}

static int get_program(method_call *call) {
    return return_object(call, cached_program(call->game, arg_text(call, 1)));
}

static const method cache_methods[] = {
    SEEN_STATIC("getInstance", "", get_cache),
    SEEN("addGLProgram", "os", add_program),
    SEEN("getGLProgram", "s", get_program),
    IGNORED("loadDefaultGLPrograms reloadDefaultGLPrograms reloadDefaultGLProgramsRelativeToLights"),
    IGNORED_STATIC("destroyInstance"),
    END_OF_METHODS,
};

static int use_state(const method_call *call, program_state *state) {
    ofs_ref_retain(state);
    ofs_cc_node_detach(call->self, ofs_cc_node_attachment(call->self, &state_class));
    ofs_cc_node_attach(call->self, state);
    ofs_ref_release(state);
    return RETURN_SELF;
}

// A node that draws something has one from the start.
static program_state *state_of(const method_call *call) {
    const cc_node *node = call->self;
    if (!ofs_cc_node_attachment(node, &state_class) && CLASS_FUNCTION(node->ref.kind, look)) {
        use_state(call, new_state(call->game, cached_program(call->game, "ShaderPositionTextureColor_noMVP")));
    }
    return ofs_cc_node_attachment(node, &state_class);
}

static int set_node_state(method_call *call) {
    return use_state(call, arg_optional_object(call, 1, &state_class));
}

static int get_node_state(method_call *call) {
    return return_object(call, state_of(call));
}

static int set_node_program(method_call *call) {
    return use_state(call, new_state(call->game, arg_program(call, 1)));
}

static int get_node_program(method_call *call) {
    const program_state *state = state_of(call);
    return return_object(call, state ? state->program : NULL);
}

static const method node_methods[] = {
    SEEN("setGLProgramState", "o", set_node_state),
    SEEN("getGLProgramState", "", get_node_state),
    SEEN("setGLProgram", "o", set_node_program),
    SEEN("getGLProgram", "", get_node_program),
    END_OF_METHODS,
};

const class_binding ofs_lua_shaders[] = {
    {&program_class, program_methods},
    {&state_class, state_methods},
    {&cache_class, cache_methods},
    {&ofs_node_class, node_methods},
    END_OF_CLASSES,
};
