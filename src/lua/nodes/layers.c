// LayerColor, LayerGradient, LayerRadialGradient and LayerMultiplex.
#include "nodes.h"

#include "game/nodes/layers.h"
#include "game/view.h"

static cc_color4 color_or(const method_call *call, int number, uint8_t alpha) {
    return number <= call->count ? arg_color4(call, number) : (cc_color4){.alpha = alpha};
}

static cc_size size_for(const method_call *call) {
    return call->count == 3 ? (cc_size){arg_float(call, 2), arg_float(call, 3)} : call->game->view->design;
}

static int create_color(method_call *call) {
    cc_layer_color *layer = ofs_layer_color_create(call->game, call->kind, sizeof *layer, color_or(call, 1, 0));
    if (layer) {
        ofs_cc_node_set_size(&layer->layer.node, size_for(call));
    }
    return return_object(call, layer);
}

static int init_color(method_call *call) {
    ofs_layer_color_init(call->self, arg_color4(call, 1), size_for(call));
    return return_flag(call, true);
}

static int change_size(method_call *call) {
    ofs_cc_node_set_size(call->self, (cc_size){arg_float(call, 1), arg_float(call, 2)});
    return RETURN_SELF;
}

static int change_width(method_call *call) {
    ofs_cc_node_set_size(call->self, (cc_size){arg_float(call, 1), ofs_cc_node_size(call->self).height});
    return RETURN_SELF;
}

static int change_height(method_call *call) {
    ofs_cc_node_set_size(call->self, (cc_size){ofs_cc_node_size(call->self).width, arg_float(call, 1)});
    return RETURN_SELF;
}

static const method color_methods[] = {
    STATIC("new", "", create_color),
    STATIC("create", "[t|tnn", create_color),
    METHOD("initWithColor", "t|tnn", init_color),
    METHOD("changeWidthAndHeight", "nn", change_size),
    METHOD("changeWidth", "n", change_width),
    METHOD("changeHeight", "n", change_height),
    BLEND_ROWS(cc_layer_color, blend),
    END_OF_METHODS,
};

static ofs_point direction_for(const method_call *call) {
    return call->count == 3 ? arg_point(call, 3) : (ofs_point){0, -1};
}

static int create_gradient(method_call *call) {
    return return_object(call, ofs_layer_gradient_create(call->game, color_or(call, 1, 255), color_or(call, 2, 255),
                                                         direction_for(call)));
}

static int init_gradient(method_call *call) {
    ofs_layer_gradient_init(call->self, arg_color4(call, 1), arg_color4(call, 2), direction_for(call));
    return return_flag(call, true);
}

static int set_start_color(method_call *call) {
    SET_NODE((cc_node *)call->self, ofs_node_set_color, arg_color(call, 1));
    return RETURN_SELF;
}

static int get_start_color(method_call *call) {
    return return_color(call, ofs_cc_node_state(call->self).color);
}

static const method gradient_methods[] = {
    STATIC("new create", "|tt[t", create_gradient),
    METHOD("initWithColor", "tt[t", init_gradient),
    METHOD("setStartColor", "t", set_start_color),
    METHOD("getStartColor", "", get_start_color),
    SEEN_PROPERTY("setEndColor", "getEndColor", "t", cc_layer_gradient, end_color),
    SEEN_PROPERTY("setStartOpacity", "getStartOpacity", "n", cc_layer_gradient, start_opacity),
    SEEN_PROPERTY("setEndOpacity", "getEndOpacity", "n", cc_layer_gradient, end_opacity),
    SEEN_PROPERTY("setVector", "getVector", "t", cc_layer_gradient, along),
    SEEN_PROPERTY("setCompressedInterpolation", "isCompressedInterpolation", "b", cc_layer_gradient, is_compressed),
    END_OF_METHODS,
};

static void read_radial(const method_call *call, cc_radial_gradient *layer) {
    layer->start = color_or(call, 1, 255);
    layer->end = color_or(call, 2, 255);
    layer->radius = arg_float(call, 3);
    layer->center = call->count ? arg_point(call, 4) : (ofs_point){0, 0};
    layer->expand = arg_float(call, 5);
}

static int create_radial(method_call *call) {
    cc_radial_gradient *layer = ofs_layer_create(call->game, call->kind, sizeof *layer);
    if (layer) {
        read_radial(call, layer);
    }
    return return_object(call, layer);
}

static int init_radial(method_call *call) {
    read_radial(call, call->self);
    return return_flag(call, true);
}

static const method radial_methods[] = {
    STATIC("new create", "|ttntn", create_radial),
    METHOD("initWithColor", "ttntn", init_radial),
    SEEN_PROPERTY("setStartColor", "getStartColor", "t", cc_radial_gradient, start),
    SEEN_PROPERTY("setEndColor", "getEndColor", "t", cc_radial_gradient, end),
    SEEN_GETTER("getStartColor3B", cc_radial_gradient, start.rgb),
    SEEN_GETTER("getEndColor3B", cc_radial_gradient, end.rgb),
    SEEN_PROPERTY("setStartOpacity", "getStartOpacity", "n", cc_radial_gradient, start.alpha),
    SEEN_PROPERTY("setEndOpacity", "getEndOpacity", "n", cc_radial_gradient, end.alpha),
    SEEN_PROPERTY("setRadius", "getRadius", "n", cc_radial_gradient, radius),
    SEEN_PROPERTY("setCenter", "getCenter", "t", cc_radial_gradient, center),
    SEEN_PROPERTY("setExpand", "getExpand", "n", cc_radial_gradient, expand),
    REMEMBERED("setBlendFunc", "getBlendFunc", "t", "{src = 770, dst = 771}"),
    END_OF_METHODS,
};

static void show_first(cc_layer_multiplex *multiplex) {
    if (multiplex->layers.count) {
        multiplex->shown = 0;
        ofs_cc_node_add_child(&multiplex->layer.node, multiplex->layers.items[0]);
    }
}

static void add_listed_layers(const method_call *call, cc_layer_multiplex *multiplex, int number) {
    for (int i = 1; i <= arg_length(call, number); i++) {
        cc_node *layer = ofs_lua_item(call, number, i, &ofs_layer_class);
        if (layer) {
            ofs_layer_multiplex_add(multiplex, layer);
        }
    }
}

static int create_multiplex(method_call *call) {
    cc_layer_multiplex *multiplex = ofs_layer_create(call->game, call->kind, sizeof *multiplex);
    for (int i = 1; multiplex && i <= call->count; i++) {
        if (arg_type(call, i) == LUA_TTABLE) {
            add_listed_layers(call, multiplex, i);
        } else {
            ofs_layer_multiplex_add(multiplex, arg_object(call, i, &ofs_layer_class));
        }
    }
    if (multiplex) {
        show_first(multiplex);
    }
    return return_object(call, multiplex);
}

static int init_multiplex(method_call *call) {
    add_listed_layers(call, call->self, 1);
    show_first(call->self);
    return return_flag(call, true);
}

static int add_layer(method_call *call) {
    ofs_layer_multiplex_add(call->self, arg_object(call, 1, &ofs_layer_class));
    return RETURN_SELF;
}

static int switch_to(method_call *call) {
    ofs_layer_multiplex_switch(call->self, (size_t)arg_int(call, 1), arg_flag_or(call, 2, true), call->method->number);
    return RETURN_SELF;
}

static const method multiplex_methods[] = {
    STATIC("new create", "*", create_multiplex),
    METHOD("initWithArray", "t", init_multiplex),
    METHOD("addLayer", "o", add_layer),
    METHOD_WITH("switchTo", "n[b", switch_to, false, NULL),
    METHOD_WITH("switchToAndReleaseMe", "n", switch_to, true, NULL),
    END_OF_METHODS,
};

const class_binding ofs_lua_color_layers[] = {
    {&ofs_layer_color_class, color_methods},
    {&ofs_layer_gradient_class, gradient_methods},
    {&ofs_radial_gradient_class, radial_methods},
    {&ofs_layer_multiplex_class, multiplex_methods},
    END_OF_CLASSES,
};
