harness_sources += files(
  'animation.c',
  'draw_node.c',
  'frame_cache.c',
  'label.c',
  'label_font.c',
  'loading.c',
  'object_table.c',
  'old_labels.c',
  'sprite.c',
  'sprite_frame.c',
  'texture.c',
)
