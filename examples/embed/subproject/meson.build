# meson setup build && ninja -C build && build/rollback
project('rollback', 'c')

# An installed Offstage if there is one, and otherwise the one that subprojects/offstage.wrap names.
offstage = dependency('offstage', version: '>= 0.1.0', default_options: ['harness=disabled'])

executable('rollback', 'rollback.c', dependencies: offstage)
