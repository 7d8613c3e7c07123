#include "studio/fields.h"

const studio_property_info ofs_studio_properties[] = {
    [STUDIO_INNER_ACTION] = {"ActionValue", "inner action", OFS_TRACK_NESTED},
    [STUDIO_ALPHA] = {"Alpha", "opacity", OFS_TRACK_OPACITY},
    [STUDIO_ANCHOR] = {"AnchorPoint", "anchor", OFS_TRACK_ANCHOR},
    [STUDIO_BLEND] = {"BlendFunc", "blend function", OFS_TRACK_CUSTOM},
    [STUDIO_COLOR] = {"CColor", "colour", OFS_TRACK_COLOR},
    [STUDIO_PICTURE] = {"FileData", "picture", OFS_TRACK_CUSTOM},
    [STUDIO_EVENT] = {"FrameEvent", "event", OFS_TRACK_EVENT},
    [STUDIO_POSITION] = {"Position", "position", OFS_TRACK_POSITION},
    [STUDIO_ROTATION] = {"RotationSkew", "rotation", OFS_TRACK_ROTATION},
    [STUDIO_SCALE] = {"Scale", "scale", OFS_TRACK_SCALE},
    [STUDIO_VISIBLE] = {"VisibleForFrame", "visibility", OFS_TRACK_VISIBLE},
    [STUDIO_Z_ORDER] = {"ZOrder", "z order", OFS_TRACK_Z_ORDER},
    [STUDIO_PROPERTY_COUNT] = {"", "unknown property", OFS_TRACK_CUSTOM},
};

// clang-format off
#define FIELD(noun_, type_, member, slot_, ...) \
    {.noun = (noun_), .type = STUDIO_##type_, .offset = offsetof(studio_node, member), .slot = (slot_), .xml = __VA_ARGS__}
#define BOTH_DEFAULT(value) .csb_default = (value), .csd_default = {value}
#define WORDS(...) .words = (const char *const[]){__VA_ARGS__, NULL}
#define END {0}

const studio_field ofs_studio_common_fields[] = {
    FIELD("name", STRING, name, 0, "Name"),
    FIELD("action tag", WHOLE, action_tag, 1, "ActionTag"),
    FIELD("rotation", PAIR, rotation, 2, "/RotationSkewX/RotationSkewY"),
    FIELD("z order", WHOLE, z_order, 3, "ZOrder"),
    FIELD("visible", FLAG, visible, 4, "VisibleForFrame", BOTH_DEFAULT(1)),
    FIELD("opacity", BYTE, opacity, 5, "Alpha", BOTH_DEFAULT(255)),
    FIELD("tag", WHOLE, tag, 6, "Tag"),
    FIELD("position", PAIR, position, 7, "Position/X/Y"),
    FIELD("scale", PAIR, scale, 8, "Scale/ScaleX/ScaleY", .csd_default = {1, 1}),
    FIELD("anchor", PAIR, anchor, 9, "AnchorPoint/ScaleX/ScaleY"),
    FIELD("colour", RGBA, color, 10, "CColor", .csd_default = {255}),
    FIELD("size", PAIR, size, 11, "Size/X/Y"),
    FIELD("flip x", FLAG, flip_x, 12, "FlipX"),
    FIELD("flip y", FLAG, flip_y, 13, "FlipY"),
    FIELD("touchable", FLAG, touch_enabled, 15, "TouchEnable"),
    FIELD("frame event", STRING, frame_event, 16, "FrameEvent"),
    FIELD("user data", STRING, custom_property, 17, "UserData"),
    FIELD("callback type", STRING, callback_type, 18, "CallBackType"),
    FIELD("callback", STRING, callback_name, 19, "CallBackName"),
    END,
};

const studio_field ofs_studio_layout_fields[] = {
    FIELD("x in percent", FLAG, layout.percent_x, 0, "PositionPercentXEnabled"),
    FIELD("y in percent", FLAG, layout.percent_y, 1, "PositionPercentYEnabled"),
    FIELD("x fraction", FLOAT, layout.position.x, 2, "PrePosition/X"),
    FIELD("y fraction", FLOAT, layout.position.y, 3, "PrePosition/Y"),
    FIELD("width in percent", FLAG, layout.percent_width, 4, "PercentWidthEnabled"),
    FIELD("height in percent", FLAG, layout.percent_height, 5, "PercentHeightEnabled"),
    FIELD("width fraction", FLOAT, layout.size.x, 6, "PreSize/X"),
    FIELD("height fraction", FLOAT, layout.size.y, 7, "PreSize/Y"),
    FIELD("stretch width", FLAG, layout.stretch_width, 8, "StretchWidthEnable"),
    FIELD("stretch height", FLAG, layout.stretch_height, 9, "StretchHeightEnable"),
    FIELD("horizontal edge", STRING, layout.horizontal_edge, 10, "HorizontalEdge"),
    FIELD("vertical edge", STRING, layout.vertical_edge, 11, "VerticalEdge"),
    FIELD("left margin", FLOAT, layout.left, 12, "LeftMargin"),
    FIELD("right margin", FLOAT, layout.right, 13, "RightMargin"),
    FIELD("top margin", FLOAT, layout.top, 14, "TopMargin"),
    FIELD("bottom margin", FLOAT, layout.bottom, 15, "BottomMargin"),
    END,
};

#define BLEND(slot) FIELD("blend function", BLEND_FUNCTION, blend, slot, "BlendFunc/Src/Dst", .csd_default = {1, 771})
#define ENABLED(slot) FIELD("enabled", FLAG, enabled, slot, "DisplayState", BOTH_DEFAULT(1))
#define SCALE9(first) \
    FIELD("cap insets", RECT, cap_insets, first, "/Scale9OriginX/Scale9OriginY/Scale9Width/Scale9Height"), \
    FIELD("scale9 size", PAIR, scale9_size, (first) + 1, "Size/X/Y"), \
    FIELD("scale9", FLAG, scale9, (first) + 2, "Scale9Enable")
#define FONT(resource, name, size, default_size) \
    FIELD("font file", RESOURCE, font, resource, "FontResource"), \
    FIELD("font", STRING, font_name, name, "FontName"), \
    FIELD("font size", WHOLE, font_size, size, "FontSize", .csd_default = {default_size})
#define EFFECTS(first) \
    FIELD("outline", FLAG, has_outline, first, "OutlineEnabled"), \
    FIELD("outline colour", RGBA, outline_color, (first) + 1, "OutlineColor"), \
    FIELD("outline size", WHOLE, outline_size, (first) + 2, "OutlineSize", BOTH_DEFAULT(1)), \
    FIELD("shadow", FLAG, has_shadow, (first) + 3, "ShadowEnabled"), \
    FIELD("shadow colour", RGBA, shadow_color, (first) + 4, "ShadowColor"), \
    FIELD("shadow x", FLOAT, shadow_offset.x, (first) + 5, "ShadowOffsetX", BOTH_DEFAULT(2)), \
    FIELD("shadow y", FLOAT, shadow_offset.y, (first) + 6, "ShadowOffsetY", BOTH_DEFAULT(-2))
#define INNER_SIZE FIELD("inner size", PAIR, inner_size, 12, "InnerNodeSize/Width/Height", .csd_default = {200, 300})
#define BOUNCE FIELD("bounce", FLAG, bounces, 14, "IsBounceEnabled")

static const studio_field sprite[] = {FIELD("picture", RESOURCE, pictures[0], 1, "FileData"), BLEND(2), END};
static const studio_field particles[] = {FIELD("file", RESOURCE, pictures[0], 1, "FileData"), BLEND(2), END};
static const studio_field map[] = {FIELD("file", RESOURCE, pictures[0], 1, "FileData"), END};

static const studio_field nested[] = {
    FIELD("nested file", STRING, nested_file, 1, "FileData/Path"),
    FIELD("inner speed", FLOAT, nested_speed, 2, "InnerActionSpeed", .csd_default = {1}),
    END,
};

static const studio_field audio[] = {
    FIELD("loop", FLAG, loops, 3, "Loop"),
    FIELD("file", RESOURCE, pictures[0], 5, "FileData"),
    END,
};

static const studio_field button[] = {
    FIELD("normal picture", RESOURCE, pictures[0], 1, "NormalFileData"),
    FIELD("pressed picture", RESOURCE, pictures[1], 2, "PressedFileData"),
    FIELD("disabled picture", RESOURCE, pictures[2], 3, "DisabledFileData"),
    FIELD("title", STRING, text, 5, "ButtonText"),
    FONT(4, 6, 7, 14),
    FIELD("title colour", RGB, text_color, 8, "TextColor", .csd_default = {255}),
    SCALE9(9), ENABLED(12), EFFECTS(13), END,
};

static const studio_field check_box[] = {
    FIELD("box picture", RESOURCE, pictures[0], 1, "NormalBackFileData"),
    FIELD("pressed box picture", RESOURCE, pictures[1], 2, "PressedBackFileData"),
    FIELD("cross picture", RESOURCE, pictures[2], 3, "NodeNormalFileData"),
    FIELD("disabled box picture", RESOURCE, pictures[3], 4, "DisableBackFileData"),
    FIELD("disabled cross picture", RESOURCE, pictures[4], 5, "NodeDisableFileData"),
    FIELD("selected", FLAG, selected, 6, "CheckedState", .csb_default = 1),
    ENABLED(7), END,
};

static const studio_field image_view[] = {FIELD("picture", RESOURCE, pictures[0], 1, "FileData"), SCALE9(2), END};

static const studio_field plain_text[] = {
    FONT(1, 2, 3, 20),
    FIELD("text", STRING, text, 4, "LabelText", .csd_text = "Text Label"),
    FIELD("area width", WHOLE, area_width, 5, "AreaWidth"),
    FIELD("area height", WHOLE, area_height, 6, "AreaHeight"),
    FIELD("horizontal alignment", WHOLE, horizontal_alignment, 7, "HorizontalAlignmentType",
          WORDS("HT_Left", "HT_Center", "HT_Right")),
    FIELD("vertical alignment", WHOLE, vertical_alignment, 8, "VerticalAlignmentType",
          WORDS("VT_Top", "VT_Center", "VT_Bottom")),
    FIELD("scales when touched", FLAG, touch_scale, 9, "TouchScaleChangeAble"),
    FIELD("custom size", FLAG, custom_size, 10, "IsCustomSize"),
    EFFECTS(11), END,
};

static const studio_field text_atlas[] = {
    FIELD("picture", RESOURCE, pictures[0], 1, "LabelAtlasFileImage_CNB"),
    FIELD("text", STRING, text, 2, "LabelText", .csd_text = "0123456789"),
    FIELD("first character", STRING, first_character, 3, "StartChar"),
    FIELD("character width", WHOLE, item_width, 4, "CharWidth"),
    FIELD("character height", WHOLE, item_height, 5, "CharHeight"),
    END,
};

static const studio_field text_bmfont[] = {
    FIELD("font file", RESOURCE, font, 1, "LabelBMFontFile_CNB"),
    FIELD("text", STRING, text, 2, "LabelText", .csd_text = "Fnt Text Label"),
    END,
};

static const studio_field text_field[] = {
    FONT(1, 2, 3, 20),
    FIELD("text", STRING, text, 4, "LabelText"),
    FIELD("placeholder", STRING, placeholder, 5, "PlaceHolderText", .csd_text = "Text Field"),
    FIELD("password", FLAG, is_password, 6, "PasswordEnable"),
    FIELD("password style", STRING, password_style, 7, "PasswordStyleText", .csd_text = "*"),
    FIELD("limited length", FLAG, has_max_length, 8, "MaxLengthEnable"),
    FIELD("maximum length", WHOLE, max_length, 9, "MaxLengthText", .csd_default = {10}),
    END,
};

static const studio_field loading_bar[] = {
    FIELD("picture", RESOURCE, pictures[0], 1, "ImageFileData"),
    FIELD("percent", WHOLE, percent, 2, "ProgressInfo", BOTH_DEFAULT(80)),
    FIELD("direction", WHOLE, direction, 3, "ProgressType", WORDS("Left_To_Right", "Right_To_Left")),
    END,
};

static const studio_field slider[] = {
    FIELD("bar picture", RESOURCE, pictures[0], 1, "BackGroundData"),
    FIELD("ball picture", RESOURCE, pictures[1], 2, "BallNormalData"),
    FIELD("pressed ball picture", RESOURCE, pictures[2], 3, "BallPressedData"),
    FIELD("disabled ball picture", RESOURCE, pictures[3], 4, "BallDisabledData"),
    FIELD("progress picture", RESOURCE, pictures[4], 5, "ProgressBarData"),
    FIELD("percent", WHOLE, percent, 6, "PercentInfo", .csb_default = 50),
    ENABLED(7), END,
};

static const studio_field panel[] = {
    FIELD("background picture", RESOURCE, pictures[0], 1, "FileData"),
    FIELD("clipping", FLAG, clips, 2, "ClipAble"),
    FIELD("background colour", RGB, back_color, 3, "SingleColor"),
    FIELD("gradient start", RGB, start_color, 4, "FirstColor"),
    FIELD("gradient end", RGB, end_color, 5, "EndColor"),
    FIELD("background type", WHOLE, color_type, 6, "ComboBoxIndex"),
    FIELD("background opacity", BYTE, back_opacity, 7, "BackColorAlpha", BOTH_DEFAULT(255)),
    FIELD("gradient direction", PAIR, color_vector, 8, "ColorVector/ScaleX/ScaleY", .csd_default = {0, -0.5F}),
    SCALE9(9), END,
};

static const studio_field scroll_view[] = {
    INNER_SIZE, BOUNCE,
    FIELD("direction", WHOLE, direction, 13, "ScrollDirectionType",
          WORDS("None", "Vertical", "Horizontal", "Vertical_Horizontal")),
    FIELD("scroll bar", FLAG, has_bar, 15, "BarEnabled", BOTH_DEFAULT(1)),
    FIELD("scroll bar hides", FLAG, hides_bar, 16, "BarAutoHide", BOTH_DEFAULT(1)),
    FIELD("scroll bar time", FLOAT, bar_hide_time, 17, "BarAutoHideTime", BOTH_DEFAULT(0.2F)),
    END,
};

static const studio_field list_view[] = {
    INNER_SIZE, BOUNCE,
    FIELD("item margin", WHOLE, item_margin, 15, "ItemMargin"),
    FIELD("direction", STRING, list_direction, 16, "DirectionType"),
    FIELD("horizontal gravity", STRING, horizontal_gravity, 17, "HorizontalType"),
    FIELD("vertical gravity", STRING, vertical_gravity, 18, "VerticalType"),
    END,
};

static const studio_class classes[] = {
    {"Node", STUDIO_NODE, 0, NULL, NULL},
    {"Sprite", STUDIO_SPRITE, 1, sprite, NULL},
    {"Text", STUDIO_TEXT, 1, plain_text, NULL},
    {"ImageView", STUDIO_IMAGE_VIEW, 1, image_view, NULL},
    {"SingleNode", STUDIO_NODE, 1, NULL, NULL},
    {"Button", STUDIO_BUTTON, 1, button, NULL},
    {"ProjectNode", STUDIO_NESTED, 1, nested, NULL},
    {"Panel", STUDIO_LAYOUT, 1, panel, NULL},
    {"Particle", STUDIO_PARTICLES, 1, particles, NULL},
    {"GameMap", STUDIO_MAP, 1, map, NULL},
    {"SimpleAudio", STUDIO_AUDIO, 1, audio, NULL},
    {"BoneNode", STUDIO_BONE, 1, NULL, NULL},
    {"SkeletonNode", STUDIO_SKELETON, 1, NULL, NULL},
    {"CheckBox", STUDIO_CHECK_BOX, 1, check_box, NULL},
    {"TextAtlas", STUDIO_TEXT_ATLAS, 1, text_atlas, NULL},
    {"TextBMFont", STUDIO_TEXT_BMFONT, 1, text_bmfont, NULL},
    {"TextField", STUDIO_TEXT_FIELD, 1, text_field, NULL},
    {"LoadingBar", STUDIO_LOADING_BAR, 1, loading_bar, NULL},
    {"Slider", STUDIO_SLIDER, 1, slider, NULL},
    {"ScrollView", STUDIO_SCROLL_VIEW, 1, panel, scroll_view},
    {"ListView", STUDIO_LIST_VIEW, 1, panel, list_view},
    {"PageView", STUDIO_PAGE_VIEW, 1, panel, NULL},
    {"GameNode", STUDIO_NODE, 0, NULL, NULL},
    {"GameLayer", STUDIO_NODE, 0, NULL, NULL},
    {"Layer", STUDIO_NODE, 0, NULL, NULL},
    {"Layout", STUDIO_LAYOUT, 1, panel, NULL},
    {"TextButton", STUDIO_BUTTON, 1, button, NULL},
    {"Label", STUDIO_TEXT, 1, plain_text, NULL},
    {"TextArea", STUDIO_TEXT, 1, plain_text, NULL},
    {"LabelAtlas", STUDIO_TEXT_ATLAS, 1, text_atlas, NULL},
    {"LabelBMFont", STUDIO_TEXT_BMFONT, 1, text_bmfont, NULL},
    {"Sprite3D", STUDIO_OTHER, 2, NULL, NULL},
    {"Particle3D", STUDIO_OTHER, 2, NULL, NULL},
    {"UserCamera", STUDIO_OTHER, 2, NULL, NULL},
    {"Light3D", STUDIO_OTHER, 2, NULL, NULL},
    {NULL, STUDIO_OTHER, 1, NULL, NULL},
};
// clang-format on

const studio_class *ofs_studio_class(const char *name) {
    const studio_class *row = classes;
    while (row->name && strcmp(row->name, name) != 0) {
        row++;
    }
    return row;
}
