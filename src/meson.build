core_sources = files(
  'action/animation.c',
  'action/builders.c',
  'action/catalogue.c',
  'action/check.c',
  'action/compose.c',
  'action/control.c',
  'action/effects.c',
  'action/generic.c',
  'action/labels.c',
  'action/measure.c',
  'action/reverse.c',
  'action/sharing.c',
  'action/store.c',
  'base/heap.c',
  'base/memory.c',
  'base/names.c',
  'cocos/actions.c',
  'cocos/composites.c',
  'cocos/easings.c',
  'cocos/leaves.c',
  'cocos/paths.c',
  'cocos/roster.c',
  'cocos/runner.c',
  'cocos/stage.c',
  'cocos/timers.c',
  'director/director.c',
  'director/recipes.c',
  'director/stack.c',
  'director/transition.c',
  'exact/backup.c',
  'exact/boundaries.c',
  'exact/cell.c',
  'exact/crowds.c',
  'exact/formulas.c',
  'exact/leaves.c',
  'exact/play.c',
  'exact/prefetch.c',
  'exact/queue.c',
  'exact/reel.c',
  'exact/runner.c',
  'exact/script.c',
  'exact/stage.c',
  'exact/strand.c',
  'exact/timers.c',
  'exact/tracks.c',
  'math/dispatch.c',
  'math/maths.c',
  'scene/cascade.c',
  'scene/frames.c',
  'scene/getters.c',
  'scene/lifecycle.c',
  'scene/orbit.c',
  'scene/order.c',
  'scene/points.c',
  'scene/properties.c',
  'scene/setters.c',
  'scene/store.c',
  'scene/transform.c',
  'scene/transform_batch.c',
  'scene/tree.c',
  'world/clock.c',
  'world/error.c',
  'world/profile.c',
  'world/random.c',
  'world/registry.c',
  'world/texts.c',
  'world/timers.c',
  'world/updates.c',
  'world/world.c',
)
subdir('actor')
subdir('state')

core_args = ['-DOFS_VERSION_TEXT="@0@"'.format(meson.project_version())]

# One source for every vector width.
kernel_paths = {'scalar': ['-DLANE_COUNT=1'], 'baseline': ['-DLANE_COUNT=2']}
# On Windows, GCC does not align the stack for 32-byte vectors.
if host_machine.cpu_family() == 'x86_64' and host_machine.system() != 'windows'
  kernel_paths += {'avx2': ['-DLANE_COUNT=4', '-mavx2']}
  core_args += '-DOFS_HAVE_AVX2'
endif
kernel_objects = []
foreach path, args : kernel_paths
  kernel_objects += static_library(
    'kernels-' + path,
    'math/kernels.c',
    c_args: args + ['-DKERNEL_SET=ofs_kernels_' + path],
    include_directories: [public_includes, private_includes],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ).extract_all_objects(recursive: false)
endforeach

core_static = static_library(
  'offstage',
  core_sources,
  objects: kernel_objects,
  c_args: core_args,
  include_directories: [public_includes, private_includes],
  dependencies: [libm, xxhash],
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: standalone,
)

# The command, the tests and the benchmark link statically, so that they run from anywhere.
offstage_dep = declare_dependency(link_with: core_static, include_directories: public_includes, dependencies: libm)
meson.override_dependency('offstage', offstage_dep)
