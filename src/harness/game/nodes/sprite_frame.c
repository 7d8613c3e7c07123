#include "game/nodes/sprite_frame.h"

#include "game/view.h"

static void destroy_frame(cc_ref *object) {
    cc_sprite_frame *frame = (cc_sprite_frame *)object;
    ofs_ref_hold(&frame->texture, NULL);
    ofs_store_text(object->game, &frame->texture_name, NULL);
}

const cc_class ofs_sprite_frame_class = {.name = "cc.SpriteFrame", .base = &ofs_ref_class, .destroy = destroy_frame};

ofs_rect ofs_rect_times(ofs_rect rect, float factor) {
    return (ofs_rect){rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor};
}

frame_shape ofs_shape_in_pixels(const game *game, frame_shape points) {
    float scale = game->view->content_scale;
    return (frame_shape){ofs_rect_times(points.rect, scale),
                         {points.offset.x * scale, points.offset.y * scale},
                         {points.original_size.width * scale, points.original_size.height * scale}};
}

frame_shape ofs_shape_in_points(const game *game, frame_shape pixels) {
    float scale = game->view->content_scale;
    const ofs_rect *rect = &pixels.rect;
    return (frame_shape){{rect->x / scale, rect->y / scale, rect->width / scale, rect->height / scale},
                         {pixels.offset.x / scale, pixels.offset.y / scale},
                         {pixels.original_size.width / scale, pixels.original_size.height / scale}};
}

cc_sprite_frame *ofs_sprite_frame_create(game *game, cc_texture *texture, frame_shape pixels, bool is_rotated) {
    cc_sprite_frame *frame = ofs_ref_create(game, &ofs_sprite_frame_class, sizeof *frame);
    if (frame) {
        ofs_ref_hold(&frame->texture, texture);
        frame->pixels = pixels;
        frame->points = ofs_shape_in_points(game, pixels);
        frame->is_rotated = is_rotated;
        frame->plist = NOT_FOUND;
    }
    return frame;
}

cc_sprite_frame *ofs_sprite_frame_of_file(game *game, const char *name) {
    cc_texture *texture = ofs_add_image(game, name);
    frame_shape pixels = ofs_shape_in_pixels(game, untrimmed_shape(ofs_cc_texture_rect(texture)));
    return texture ? ofs_sprite_frame_create(game, texture, pixels, false) : NULL;
}

cc_sprite_frame *ofs_sprite_frame_clone(const cc_sprite_frame *frame) {
    cc_sprite_frame *copy = ofs_sprite_frame_create(frame->ref.game, frame->texture, frame->pixels, frame->is_rotated);
    if (copy) {
        copy->name = frame->name;
    }
    return copy;
}

cc_texture *ofs_sprite_frame_texture(const cc_sprite_frame *frame) {
    return frame->texture || !frame->texture_name ? frame->texture
                                                  : ofs_add_image(frame->ref.game, frame->texture_name);
}
