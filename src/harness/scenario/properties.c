// The properties of a node, as its declaration and the `set` command give them.
#include "scenario/loader.h"

#include <offstage/label.h>

// In the order in which they are applied.
typedef enum property {
    PROPERTY_POSITION,
    PROPERTY_ROTATION,
    PROPERTY_SCALE,
    PROPERTY_SKEW,
    PROPERTY_ANCHOR,
    PROPERTY_SIZE,
    PROPERTY_IGNORE_ANCHOR,
    PROPERTY_OPACITY,
    PROPERTY_COLOR,
    PROPERTY_CASCADE_OPACITY,
    PROPERTY_CASCADE_COLOR,
    PROPERTY_VISIBLE,
    PROPERTY_Z_ORDER,
    PROPERTY_PERCENT,
    PROPERTY_FRAME,
    PROPERTY_COUNT,
} property;

// The value of one property.
typedef struct setting {
    size_t property, count;
    union {
        float numbers[3];
        int32_t whole;
        bool flag;
        const char *frame;
    };
} setting;

static const struct {
    const char *key;
    enum {
        HOLDS_FLOATS,
        HOLDS_BYTES,
        HOLDS_INT32,
        HOLDS_FLAG,
        HOLDS_FRAME
    } holds;
    uint8_t least, most;
    uint32_t writes;
} rows[PROPERTY_COUNT] = {
    [PROPERTY_POSITION] = {"position", HOLDS_FLOATS, 2, 3, 1 << OFS_PROPERTY_POSITION},
    [PROPERTY_ROTATION] = {"rotation", HOLDS_FLOATS, 1, 3, 1 << OFS_PROPERTY_ROTATION},
    [PROPERTY_SCALE] = {"scale", HOLDS_FLOATS, 1, 2, 1 << OFS_PROPERTY_SCALE},
    [PROPERTY_SKEW] = {"skew", HOLDS_FLOATS, 2, 2, 1 << OFS_PROPERTY_SKEW},
    [PROPERTY_ANCHOR] = {"anchor", HOLDS_FLOATS, 2, 2, 1 << OFS_PROPERTY_ANCHOR},
    [PROPERTY_SIZE] = {"size", HOLDS_FLOATS, 2, 2, 1 << OFS_PROPERTY_SIZE},
    [PROPERTY_IGNORE_ANCHOR] = {"ignore_anchor", HOLDS_FLAG, 1, 1, 0},
    [PROPERTY_OPACITY] = {"opacity", HOLDS_BYTES, 1, 1, 1 << OFS_PROPERTY_OPACITY},
    [PROPERTY_COLOR] = {"color", HOLDS_BYTES, 3, 3, 1 << OFS_PROPERTY_COLOR},
    [PROPERTY_CASCADE_OPACITY] = {"cascade_opacity", HOLDS_FLAG, 1, 1, 0},
    [PROPERTY_CASCADE_COLOR] = {"cascade_color", HOLDS_FLAG, 1, 1, 0},
    [PROPERTY_VISIBLE] = {"visible", HOLDS_FLAG, 1, 1, OFS_WRITES_VISIBLE},
    [PROPERTY_Z_ORDER] = {"z_order", HOLDS_INT32, 1, 1, 0},
    [PROPERTY_PERCENT] = {"percent", HOLDS_FLOATS, 1, 1, 1 << OFS_PROPERTY_PERCENT},
    [PROPERTY_FRAME] = {"frame", HOLDS_FRAME, 1, 1, OFS_WRITES_FRAME | 1 << OFS_PROPERTY_SIZE},
};

const char *ofs_property_key(size_t property) {
    return property < PROPERTY_COUNT ? rows[property].key : NULL;
}

typedef struct known_frames {
    const ofs_world *world;
    const name_set *expected;
} known_frames;

static const char *frame_word(const void *source, size_t index) {
    const known_frames *frames = source;
    size_t count = frames->expected->names.count;
    return index < count ? frames->expected->names.items[index] : ofs_world_frame_name(frames->world, index - count);
}

const char *ofs_read_frame_name(loader *loader, const cJSON *item) {
    const char *name = ofs_json_text(loader->document, item);
    ofs_frame_def frame;
    if (!ofs_world_find_frame(loader->world, name, &frame, sizeof frame) || !json_is_ok(loader->document)) {
        return name;
    }
    const known_frames known = {loader->world, ofs_scenario_plugins[PLUGIN_ASSETS]->expected_frames(loader)};
    if (ofs_name_set_find(known.expected, name) != NOT_FOUND) {
        if (!postpone(loader)) {
            ofs_scenario_refuse(loader->scenario, item, OFS_ERROR_NAME, "the frame " QUOTED " has not been loaded",
                                name);
        }
    } else if (!frame_word(&known, 0)) {
        JSON_REFUSE(loader->document, item, "unknown frame " QUOTED "; list its plist file in \"atlases\"", name);
    } else {
        const vocabulary frames = {.noun = "frame", .word = frame_word, .source = &known};
        ofs_json_unknown(loader->document, item, frames, name);
    }
    return name;
}

static setting read_setting(loader *loader, const cJSON *item, size_t property) {
    setting setting = {.property = property};
    if (rows[property].holds == HOLDS_FRAME) {
        setting.frame = ofs_read_frame_name(loader, item);
    } else if (rows[property].holds == HOLDS_FLAG) {
        setting.flag = ofs_json_flag(loader->document, item, false);
    } else if (rows[property].holds == HOLDS_INT32) {
        setting.whole = (int32_t)ofs_json_number(loader->document, item, ANY_INT32, 0);
    } else {
        double numbers[LENGTH_OF(setting.numbers)];
        range allowed = rows[property].holds == HOLDS_BYTES ? ANY_BYTE : ANY_FLOAT;
        setting.count =
            ofs_json_numbers(loader->document, item, allowed, rows[property].least, rows[property].most, numbers);
        for (size_t i = 0; i < setting.count; i++) {
            setting.numbers[i] = (float)numbers[i];
        }
    }
    return setting;
}

static ofs_status apply(ofs_world *world, ofs_node node, const void *operands) {
    const setting *setting = operands;
    const float *n = setting->numbers;
    switch ((property)setting->property) {
    case PROPERTY_POSITION:
        return setting->count == 2 ? ofs_node_set_position(world, node, n[0], n[1])
                                   : ofs_node_set_position_3d(world, node, n[0], n[1], n[2]);
    case PROPERTY_ROTATION:
        return setting->count == 1   ? ofs_node_set_rotation(world, node, n[0])
               : setting->count == 2 ? ofs_node_set_rotation_skew(world, node, n[0], n[1])
                                     : ofs_node_set_rotation_3d(world, node, n[0], n[1], n[2]);
    case PROPERTY_SCALE:
        return setting->count == 1 ? ofs_node_set_scale(world, node, n[0])
                                   : ofs_node_set_scale_xy(world, node, n[0], n[1]);
    case PROPERTY_SKEW:
        return ofs_node_set_skew(world, node, n[0], n[1]);
    case PROPERTY_ANCHOR:
        return ofs_node_set_anchor(world, node, n[0], n[1]);
    case PROPERTY_SIZE:
        return ofs_node_set_size(world, node, n[0], n[1]);
    case PROPERTY_IGNORE_ANCHOR:
        return ofs_node_set_ignore_anchor(world, node, setting->flag);
    case PROPERTY_OPACITY:
        return ofs_node_set_opacity(world, node, (uint8_t)n[0]);
    case PROPERTY_COLOR:
        return ofs_node_set_color(world, node, (ofs_color){(uint8_t)n[0], (uint8_t)n[1], (uint8_t)n[2]});
    case PROPERTY_CASCADE_OPACITY:
        return ofs_node_set_cascade_opacity(world, node, setting->flag);
    case PROPERTY_CASCADE_COLOR:
        return ofs_node_set_cascade_color(world, node, setting->flag);
    case PROPERTY_VISIBLE:
        return ofs_node_set_visible(world, node, setting->flag);
    case PROPERTY_Z_ORDER:
        return ofs_node_set_z_order(world, node, setting->whole);
    case PROPERTY_PERCENT:
        return ofs_node_set_percent(world, node, n[0]);
    default:
        return ofs_node_set_frame(world, node, setting->frame);
    }
}

static ofs_status set(ofs_scenario *scenario, const command *command) {
    return apply(scenario->world, command->node, command->operands);
}

uint32_t ofs_command_writes(const command *command) {
    if (command->type->perform != set) {
        return 0;
    }
    const setting *setting = command->operands;
    bool turns_in_3d = setting->property == PROPERTY_ROTATION && setting->count == 3;
    return rows[setting->property].writes | (turns_in_3d ? 1U << OFS_PROPERTY_ROTATION_3D : 0);
}

void ofs_read_settings(loader *loader, const cJSON *object, ofs_node node, bool frame_first) {
    static const command_type type = {.operand_size = sizeof(setting), .perform = set};
    for (size_t i = 0; i < PROPERTY_COUNT; i++) {
        size_t property = frame_first ? (PROPERTY_FRAME + i) % PROPERTY_COUNT : i;
        const cJSON *item = ofs_json_get(object, rows[property].key);
        setting *setting = item ? ofs_add_command(loader, &type, item, node) : NULL;
        if (setting) {
            *setting = read_setting(loader, item, property);
            ofs_run_dry(loader, item, apply, setting);
        }
    }
}
