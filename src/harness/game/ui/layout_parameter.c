#include "game/ui/layout_parameter.h"

static void destroy_parameter(cc_ref *object) {
    cc_layout_parameter *parameter = (cc_layout_parameter *)object;
    ofs_store_text(object->game, &parameter->relative_name, NULL);
    ofs_store_text(object->game, &parameter->relative_to, NULL);
}

const cc_class ofs_layout_parameter_classes[] = {
    [PARAMETER_PLAIN] = {.name = "ccui.LayoutParameter", .base = &ofs_ref_class, .destroy = destroy_parameter},
    [PARAMETER_LINEAR] = {.name = "ccui.LinearLayoutParameter", .base = &ofs_layout_parameter_classes[PARAMETER_PLAIN]},
    [PARAMETER_RELATIVE] = {.name = "ccui.RelativeLayoutParameter",
                            .base = &ofs_layout_parameter_classes[PARAMETER_PLAIN]},
};

cc_layout_parameter *ofs_layout_parameter_create(game *game, layout_parameter_type type) {
    cc_layout_parameter *parameter = ofs_ref_create(game, &ofs_layout_parameter_classes[type], sizeof *parameter);
    if (parameter) {
        parameter->type = type;
    }
    return parameter;
}

void ofs_layout_parameter_copy(cc_layout_parameter *parameter, const cc_layout_parameter *model) {
    parameter->margins = model->margins;
    if (parameter->type == model->type) {
        parameter->gravity = model->gravity;
        parameter->align = model->align;
        ofs_store_text(parameter->ref.game, &parameter->relative_name, model->relative_name);
        ofs_store_text(parameter->ref.game, &parameter->relative_to, model->relative_to);
    }
}

cc_layout_parameter *ofs_layout_parameter_clone(const cc_layout_parameter *model) {
    cc_layout_parameter *parameter = ofs_layout_parameter_create(model->ref.game, model->type);
    if (parameter) {
        ofs_layout_parameter_copy(parameter, model);
    }
    return parameter;
}
