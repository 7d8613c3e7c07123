cmocka = dependency('cmocka', required: get_option('tests'))
python = find_program('python3', required: get_option('tests'))
if not cmocka.found() or not python.found()
  subdir_done()
endif

subdir('core')
subdir('docs')
subdir('math')
subdir('harness')
subdir('package')
subdir('assets')
subdir('fixtures')
