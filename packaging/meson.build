# What an installed Offstage has beyond the static libraries, the headers and the command.
pkgconfig = import('pkgconfig')
script_runner = import('python').find_installation()

core_shared = shared_library(
  'offstage',
  link_whole: core_static,
  dependencies: libm,
  version: meson.project_version(),
  install: true,
)
pkgconfig.generate(
  name: 'offstage',
  description: 'cocos2d-x style animation and game logic with no renderer',
  libraries: ['-L${libdir}', '-loffstage'],
  libraries_private: libm,
)

subdir('cmake')

doc_folder = get_option('datadir') / 'doc/offstage'
install_data('../README.md', '../LICENSE', install_dir: doc_folder)
install_subdir('../docs', install_dir: doc_folder)

# `ninja single-file` writes packaging/offstage.c and offstage.h in the build folder.
xxhash_folder = xxhash_package.found() ? xxhash_package.get_variable('includedir') : '/usr/include'
single_file = custom_target(
  'single file',
  output: ['offstage.c', 'offstage.h'],
  input: ['amalgamate.py', core_sources],
  command: [script_runner, '-B', '@INPUT@', '--output', '@OUTDIR@', '--release', meson.project_version(),
            '--xxhash', xxhash_folder / 'xxhash.h'],
  build_always_stale: true,
  build_by_default: false,
)
alias_target('single-file', single_file)

if not has_harness
  subdir_done()
endif

harness_shared = shared_library(
  'offstage-harness',
  link_whole: harness_static,
  objects: core_static.extract_objects(container_sources), # The core's shared library hides them.
  link_with: core_shared,
  dependencies: harness_needs,
  install_rpath: '$ORIGIN',
  version: meson.project_version(),
  install: true,
)
pkgconfig.generate(
  name: 'offstage-harness',
  description: 'Scenarios, traces, golden tests and replays for Offstage',
  libraries: ['-L${libdir}', '-loffstage-harness'],
  libraries_private: harness_needs,
  requires: 'offstage',
)

# The Lua library uses the harness's private functions, which the shared harness hides. So it has the harness in it.
if has_lua
  lua_shared = shared_library(
    'offstage-lua',
    link_whole: [lua_static, harness_static],
    objects: core_static.extract_objects(container_sources),
    link_with: core_shared,
    dependencies: [harness_needs, luajit],
    install_rpath: '$ORIGIN',
    version: meson.project_version(),
    install: true,
  )
  pkgconfig.generate(
    name: 'offstage-lua',
    description: 'The harness of Offstage, and the Lua that plays the scripts of a game',
    libraries: ['-L${libdir}', '-loffstage-lua'],
    libraries_private: ['-loffstage-harness', harness_needs, luajit],
    requires: 'offstage',
  )
endif

# Only a shared library, which keeps the command's inner names from clashing with a host's.
server_shared = shared_library(
  'offstage-server',
  link_whole: [server_static, harness_static] + (luajit.found() ? [lua_static] : []),
  objects: core_static.extract_objects(container_sources),
  link_with: core_shared,
  dependencies: [harness_needs, luajit, hiredis],
  install_rpath: '$ORIGIN',
  version: meson.project_version(),
  install: true,
)
pkgconfig.generate(
  name: 'offstage-server',
  description: 'The verify and worker commands of Offstage, for a game whose rules are in C',
  libraries: ['-L${libdir}', '-loffstage-server'],
  requires: 'offstage',
)

install_data('../clients/offstage_recorder.hpp', install_dir: get_option('datadir') / 'offstage')
install_subdir(meson.project_source_root() / 'schemas', install_dir: get_option('datadir') / 'offstage')

# These are made from the command's own --help, so they cannot fall behind it.
manual_files = []
if meson.can_run_host_binaries()
  manuals = {
    'man': ['offstage.1', get_option('mandir') / 'man1'],
    'bash': ['offstage', get_option('datadir') / 'bash-completion/completions'],
    'zsh': ['_offstage', get_option('datadir') / 'zsh/site-functions'],
    'fish': ['offstage.fish', get_option('datadir') / 'fish/vendor_completions.d'],
  }
  foreach form, place : manuals
    manual_files += custom_target(
      form,
      output: place[0],
      command: [script_runner, '-B', files('from_help.py'), form, offstage_exe],
      depend_files: files('command_help.py'),
      capture: true,
      install: true,
      install_dir: place[1],
    )
  endforeach
endif
