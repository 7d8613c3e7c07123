cmocka = dependency('cmocka', required: get_option('tests'))
python = find_program('python3', required: get_option('tests'))
if not cmocka.found() or not python.found()
  subdir_done()
endif

# These two also give what the others share.
subdir('core')
subdir('harness')

subdir('core/actor')
subdir('core/math')
subdir('core/snapshot')
subdir('harness/assets')
subdir('harness/golden')
subdir('harness/platform')
subdir('harness/replay')
subdir('harness/scenario')
subdir('harness/studio')
subdir('harness/trace')

subdir('clients')
subdir('cross')
subdir('docs')
subdir('fixtures')
subdir('fuzz')
subdir('hosts')
subdir('layers')
subdir('lua')
subdir('package')
subdir('release')
subdir('viewer')

if has_lua
  subdir('lua/actions')
endif
