// cc.CSLoader and ccs.ActionTimelineCache.
#include "binding.h"
#include "studio/timeline.h"

enum {
    ANY_ENDING = 1,
    FITS_SCREEN = 2,
};

static const cc_class timeline_cache_class = {.name = "ccs.ActionTimelineCache"};

// The engine goes by the file's ending, and knows no .csd.
static loaded_file *open_file(method_call *call) {
    const char *name = arg_text(call, 1);
    const char *dot = strrchr(name, '.');
    const char *ending = dot ? dot + 1 : name;
    if (strcmp(ending, "json") == 0 || strcmp(ending, "ExportJson") == 0) {
        ofs_game_crash(call->game, "%.500s: Offstage does not read the JSON files of Cocos Studio 1.x", name);
        return NULL;
    }
    return strcmp(ending, "csb") == 0 || (call->method->number & ANY_ENDING) ? ofs_studio_open(call->game, name) : NULL;
}

static int create_node(method_call *call) {
    loaded_file *file = open_file(call);
    script_handler callback = arg_handler(call, 2);
    cc_node *root = file ? ofs_studio_create_node(call->game, file, callback) : NULL;
    ofs_handler_drop(call->game, &callback);
    if (root && (call->method->number & FITS_SCREEN)) {
        ofs_studio_fit_to_screen(root);
    }
    return return_object(call, root);
}

static int create_timeline(method_call *call) {
    loaded_file *file = open_file(call);
    return return_object(call, file ? ofs_timeline_of_file(call->game, file) : NULL);
}

static int get_loader(method_call *call) {
    return return_object(call, ofs_studio_loader(call->game));
}

static int get_timeline_cache(method_call *call) {
    return return_object(call, ofs_singleton(call->game, &timeline_cache_class, sizeof(cc_ref)));
}

static const method loader_methods[] = {
    STATIC("getInstance new", "", get_loader),
    STATIC("createNode", "s[f", create_node),
    STATIC_WITH("createNodeWithVisibleSize", "s[f", create_node, FITS_SCREEN, NULL),
    STATIC("createTimeline", "s", create_timeline),
    METHOD_WITH("createNodeWithFlatBuffersFile", "s", create_node, ANY_ENDING, NULL),
    METHOD_WITH("createNodeWithFlatBuffersForSimulator", "s", create_node, ANY_ENDING, NULL),
    IGNORED_STATIC("destroyInstance"),
    IGNORED("init"),
    REMEMBERED("setJsonPath", "getJsonPath", "s", "''"),
    REMEMBERED("setRecordJsonPath", "isRecordJsonPath", "b", "true"),
    UNSUPPORTED("createNodeFromJson loadNodeWithFile loadNodeWithContent bindCallback"),
    END_OF_METHODS,
};

static const method timeline_cache_methods[] = {
    STATIC("getInstance", "", get_timeline_cache),
    STATIC("createAction", "s", create_timeline),
    METHOD_WITH("createActionWithFlatBuffersFile createActionWithFlatBuffersForSimulator "
                "loadAnimationActionWithFlatBuffersFile",
                "s", create_timeline, ANY_ENDING, NULL),
    IGNORED_STATIC("destroyInstance"),
    IGNORED("init purge removeAction"),
    UNSUPPORTED(
        "createActionFromJson createActionFromContent loadAnimationActionWithContent loadAnimationActionWithFile"),
    END_OF_METHODS,
};

const class_binding ofs_lua_loader[] = {
    {&ofs_loader_class, loader_methods},
    {&timeline_cache_class, timeline_cache_methods},
    END_OF_CLASSES,
};
