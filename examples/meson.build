slide = executable('slide', 'slide.c', dependencies: offstage_dep)

bash = find_program('bash', required: get_option('tests'))
if bash.found()
  prints = 'set -o pipefail; "$0" | diff "$1" -'
  test('slide', bash, args: ['-c', prints, slide, files('slide.txt')], suite: 'examples')
  test('demo', bash, args: [files('show-regression'), offstage_exe], suite: 'examples')
endif

if has_lua
  test('fireflies', offstage_exe, args: ['test', meson.current_source_dir() / 'fireflies/tests'], suite: 'examples')
endif

subdir('battle')
subdir('loading')
subdir('match')
subdir('rules')

if bash.found() and has_lua and hiredis.found()
  test('server', bash, args: [files('server/story'), offstage_exe], suite: ['examples', 'replay'], timeout: 120)
endif
