hiredis = dependency('hiredis', include_type: 'system', required: get_option('worker'))
server_sources += files('command.c')
worker_dep = []
if hiredis.found()
  server_sources += files('connection.c', 'queue.c', 'worker.c')
  worker_dep = declare_dependency(compile_args: '-DOFS_HAS_HIREDIS', dependencies: hiredis)
endif
