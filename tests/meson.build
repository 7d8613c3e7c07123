cmocka = dependency('cmocka', required: get_option('tests'))
python = find_program('python3', required: get_option('tests'))
if not cmocka.found() or not python.found()
  subdir_done()
endif

# These two also give what the others share.
subdir('core')
subdir('harness')

subdir('actor')
subdir('assets')
subdir('cross')
subdir('docs')
subdir('fixtures')
subdir('golden')
subdir('math')
subdir('package')
subdir('replay')
subdir('scenario')
subdir('state')
subdir('trace')
subdir('viewer')
