#include "golden/writes.h"

// In both tables, the first row that fits counts.
static const field_writes fields[] = {
    {"z_order", WRITES_Z_ORDER, false},
    {"x", 1 << OFS_PROPERTY_POSITION, false},
    {"y", 1 << OFS_PROPERTY_POSITION, false},
    {"z", 1 << OFS_PROPERTY_POSITION, false},
    {"rotation_x", 1 << OFS_PROPERTY_ROTATION_3D, false},
    {"rotation_y", 1 << OFS_PROPERTY_ROTATION_3D, false},
    {"rotation", 1 << OFS_PROPERTY_ROTATION, false},
    {"scale", 1 << OFS_PROPERTY_SCALE, false},
    {"skew", 1 << OFS_PROPERTY_SKEW, false},
    {"anchor", 1 << OFS_PROPERTY_ANCHOR, false},
    {"width", 1 << OFS_PROPERTY_SIZE | OFS_WRITES_FRAME | WRITES_TEXT, false},
    {"height", 1 << OFS_PROPERTY_SIZE | OFS_WRITES_FRAME | WRITES_TEXT, false},
    {"value", 1 << OFS_PROPERTY_VALUE, false},
    {"opacity", 1 << OFS_PROPERTY_OPACITY, false},
    {"color", 1 << OFS_PROPERTY_COLOR, false},
    {"displayed_opacity", 1 << OFS_PROPERTY_OPACITY, true},
    {"displayed_color", 1 << OFS_PROPERTY_COLOR, true},
    {"visible", OFS_WRITES_VISIBLE, false},
    {"parent", OFS_WRITES_PARENT | WRITES_DECLARED, false},
    {"frame", OFS_WRITES_FRAME, false},
    {"flip", OFS_WRITES_FLIP, false},
    {"running", WRITES_RUNNING | OFS_WRITES_PARENT, true},
    {"actions", WRITES_ACTIONS, false},
    {"world", WRITES_TRANSFORM, true},
    {"text", WRITES_TEXT, false},
    {"picture", OFS_WRITES_FRAME, false},
    {"callfuncs", WRITES_CALLFUNCS, false},
    {"percent", 1 << OFS_PROPERTY_PERCENT, false},
    {"", WRITES_ACTOR, false},
};

static const struct {
    const char *prefix;
    uint32_t writes;
} methods[] = {
    {"setPosition", 1 << OFS_PROPERTY_POSITION},
    {"setNormalizedPosition", 1 << OFS_PROPERTY_POSITION},
    {"setVertexZ", 1 << OFS_PROPERTY_POSITION},
    {"setContentOffset", 1 << OFS_PROPERTY_POSITION},
    {"setRotation3D", 1 << OFS_PROPERTY_ROTATION | 1 << OFS_PROPERTY_ROTATION_3D},
    {"setRotationQuat", 1 << OFS_PROPERTY_ROTATION | 1 << OFS_PROPERTY_ROTATION_3D},
    {"setRotation", 1 << OFS_PROPERTY_ROTATION},
    {"setScale9", 1 << OFS_PROPERTY_SIZE},
    {"setScale", 1 << OFS_PROPERTY_SCALE},
    {"setSkew", 1 << OFS_PROPERTY_SKEW},
    {"setAnchorPoint", 1 << OFS_PROPERTY_ANCHOR},
    {"setIgnoreAnchor", 1 << OFS_PROPERTY_ANCHOR},
    {"ignoreAnchor", 1 << OFS_PROPERTY_ANCHOR},
    {"setContentSize", 1 << OFS_PROPERTY_SIZE},
    {"setSize", 1 << OFS_PROPERTY_SIZE},
    {"setPreferredSize", 1 << OFS_PROPERTY_SIZE},
    {"setDimensions", 1 << OFS_PROPERTY_SIZE},
    {"changeWidth", 1 << OFS_PROPERTY_SIZE},
    {"changeHeight", 1 << OFS_PROPERTY_SIZE},
    {"setOpacity", 1 << OFS_PROPERTY_OPACITY},
    {"setCascadeOpacity", 1 << OFS_PROPERTY_OPACITY},
    {"setColor", 1 << OFS_PROPERTY_COLOR},
    {"setCascadeColor", 1 << OFS_PROPERTY_COLOR},
    {"setPercent", 1 << OFS_PROPERTY_PERCENT},
    {"setVisible", OFS_WRITES_VISIBLE},
    {"setFlip", OFS_WRITES_FLIP},
    {"setSpriteFrame", OFS_WRITES_FRAME},
    {"setDisplayFrame", OFS_WRITES_FRAME},
    {"setTexture", OFS_WRITES_FRAME},
    {"setBackGroundImage", OFS_WRITES_FRAME},
    {"loadTexture", OFS_WRITES_FRAME},
    {"setString", WRITES_TEXT},
    {"setTitleText", WRITES_TEXT},
    {"setTextColor", 0},
    {"setText", WRITES_TEXT},
    {"setLocalZOrder", WRITES_Z_ORDER},
    {"setZOrder", WRITES_Z_ORDER},
    {"removeFromParent", OFS_WRITES_PARENT},
    {"runAction", WRITES_ACTIONS},
    {"stopA", WRITES_ACTIONS},
    {"pause", WRITES_ACTIONS},
    {"resume", WRITES_ACTIONS},
    {"", 0},
};

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

field_writes ofs_writes_of_field(size_t field) {
    size_t row = 0;
    while (!starts_with(ofs_field_name(field), fields[row].prefix)) {
        row++;
    }
    return fields[row];
}

uint32_t ofs_writes_of_method(const char *method) {
    size_t row = 0;
    while (!starts_with(method, methods[row].prefix)) {
        row++;
    }
    return methods[row].writes;
}
