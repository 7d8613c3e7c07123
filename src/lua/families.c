// All that is bound, and the list of it that `offstage list lua` prints.
#include "script.h"

// The engine's classes that exist only so that its Lua framework loads, and so that a call names what is missing. A
// class that a family binds is taken from there instead.
const char ofs_lua_unsupported_classes[] =
    "cc.AABB cc.AssetsManager cc.AssetsManagerEx cc.AsyncTaskPool cc.AutoPolygon cc.Bundle3D cc.CameraBackgroundBrush "
    "cc.CameraBackgroundColorBrush cc.CameraBackgroundDepthBrush cc.CameraBackgroundSkyBoxBrush "
    "cc.CCBAnimationManager cc.CCBProxy cc.CCBReader cc.ComponentLua cc.ControlColourPicker cc.ControlHuePicker "
    "cc.Controller cc.ControlPotentiometer cc.ControlSaturationBrightnessPicker cc.ControlStepper cc.ControlSwitch "
    "cc.Downloader cc.EventAcceleration cc.EventAssetsManagerEx cc.EventController cc.EventFocus "
    "cc.EventListenerAssetsManagerEx cc.EventListenerController cc.EventListenerFocus cc.EventListenerPhysicsContact "
    "cc.EventListenerPhysicsContactWithBodies cc.EventListenerPhysicsContactWithGroup "
    "cc.EventListenerPhysicsContactWithShapes cc.EventMouse cc.GLNode cc.Grid3D cc.GridBase cc.Manifest cc.Material "
    "cc.NavMesh cc.NavMeshAgent cc.NavMeshObstacle cc.OBB cc.ParticleData cc.ParticleSystem3D cc.Pass "
    "cc.Physics3D6DofConstraint cc.Physics3DComponent cc.Physics3DConeTwistConstraint cc.Physics3DConstraint "
    "cc.Physics3DHingeConstraint cc.Physics3DObject cc.Physics3DPointToPointConstraint cc.Physics3DRigidBody "
    "cc.Physics3DShape cc.Physics3DSliderConstraint cc.Physics3DWorld cc.PhysicsBody cc.PhysicsContact "
    "cc.PhysicsContactPostSolve cc.PhysicsContactPreSolve cc.PhysicsJoint cc.PhysicsJointDistance "
    "cc.PhysicsJointFixed cc.PhysicsJointGear cc.PhysicsJointGroove cc.PhysicsJointLimit cc.PhysicsJointMotor "
    "cc.PhysicsJointPin cc.PhysicsJointRatchet cc.PhysicsJointRotaryLimit cc.PhysicsJointRotarySpring "
    "cc.PhysicsJointSpring cc.PhysicsShape cc.PhysicsShapeBox cc.PhysicsShapeCircle cc.PhysicsShapeEdgeBox "
    "cc.PhysicsShapeEdgeChain cc.PhysicsShapeEdgePolygon cc.PhysicsShapeEdgeSegment cc.PhysicsShapePolygon "
    "cc.PhysicsSprite3D cc.PhysicsWorld cc.PolygonInfo cc.Properties cc.PUParticleSystem3D cc.Ray cc.RenderState "
    "cc.Skeleton3D cc.Skybox cc.Sprite3DMaterial cc.Technique cc.Terrain cc.TextureCube cc.TiledGrid3D cc.Timer "
    "cc.TMXLayerInfo cc.TMXMapInfo cc.TransitionEaseScene cc.WebSocket ccexp.AudioProfile ccexp.VideoPlayer "
    "ccexp.WebView ccs.ActionFadeFrame ccs.ActionFrame ccs.ActionManagerEx ccs.ActionMoveFrame ccs.ActionObject "
    "ccs.ActionRotationFrame ccs.ActionScaleFrame ccs.ActionTimelineData ccs.ActionTimelineNode ccs.ActionTintFrame "
    "ccs.AnimationData ccs.Armature ccs.ArmatureAnimation ccs.ArmatureData ccs.ArmatureDataManager "
    "ccs.ArmatureDisplayData ccs.BaseData ccs.BatchNode ccs.Bone ccs.BoneData ccs.ComAttribute ccs.ComController "
    "ccs.ComRender ccs.ContourData ccs.CustomGUIReader ccs.DisplayData ccs.DisplayManager ccs.FrameData ccs.GUIReader "
    "ccs.MovementBoneData ccs.MovementData ccs.ParticleDisplayData ccs.PlayableFrame ccs.SceneReader ccs.Skin "
    "ccs.SpriteDisplayData ccs.TextureData ccs.Tween ccui.TabControl ccui.TabHeader sp.SkeletonAnimation "
    "sp.SkeletonRenderer";

void ofs_lua_for_each_binding(class_binding_fn *function, void *context) {
    const class_binding *const *folders[] = {ofs_lua_base_families, ofs_lua_action_families, ofs_lua_node_families,
                                             ofs_lua_ui_families, ofs_lua_studio_families};
    for (size_t i = 0; i < LENGTH_OF(folders); i++) {
        for (const class_binding *const *family = folders[i]; *family; family++) {
            for (const class_binding *binding = *family; binding->kind; binding++) {
                function(binding, context);
            }
        }
    }
}

typedef struct listing {
    ofs_lua_method_fn *function;
    void *context;
    text name, arguments;
    bool found;
} listing;

static const char *take_word(text *copy, const char **list) {
    const char *word = NULL;
    size_t size = 0;
    text_clear(copy);
    if (!next_word(list, &word, &size)) {
        return NULL;
    }
    text_add_bytes(copy, word, size);
    return ofs_text_string(copy);
}

static void list_class(const class_binding *binding, void *context) {
    listing *list = context;
    const cc_class *kind = binding->kind;
    for (const method *row = binding->methods; row && row->names; row++) {
        text_clear(&list->arguments);
        if (row->form != FORM_GETTER && row->form != FORM_SETTER) {
            ofs_lua_describe_signature(&list->arguments, row->signature);
        }
        ofs_lua_method found = {kind->name, kind->base ? kind->base->name : "", NULL, ofs_text_string(&list->arguments),
                                row->support};
        for (const char *names = row->names;
             row->form != FORM_SETTER && (found.name = take_word(&list->name, &names));) {
            list->function(&found, list->context);
        }
    }
}

static void look_for_name(const class_binding *binding, void *context) {
    listing *list = context;
    for (const cc_class *kind = binding->kind; kind; kind = kind->base) {
        list->found |= strcmp(kind->name, ofs_text_string(&list->name)) == 0;
    }
}

void ofs_lua_list_methods(ofs_lua_method_fn *function, void *context) {
    listing list = {.function = function, .context = context};
    if (!function) {
        return;
    }
    ofs_lua_for_each_binding(list_class, &list);
    const char *name = NULL;
    for (const char *names = ofs_lua_unsupported_classes; (name = take_word(&list.name, &names));) {
        list.found = false;
        ofs_lua_for_each_binding(look_for_name, &list);
        if (!list.found) {
            function(&(ofs_lua_method){name, "", "*", "(...)", OFS_LUA_UNSUPPORTED}, context);
        }
    }
    free(list.name.items);
    free(list.arguments.items);
}
