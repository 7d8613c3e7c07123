# Given -fsanitize=fuzzer-no-link, as tools/fuzz does, the targets get libFuzzer. Otherwise they replay their corpus.
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
api_driver = static_library('api_driver', 'api_driver.c', 'api_driver_actors.c', dependencies: offstage_dep)

foreach target : ['api', 'asset', 'plist', 'replay', 'scenario', 'snapshot', 'studio', 'trace']
  program = executable(
    'fuzz_' + target,
    ['fuzz_' + target + '.c'] + (fuzzing ? [] : ['replay_corpus.c']),
    link_with: api_driver,
    link_args: fuzzing ? '-fsanitize=fuzzer' : [],
    dependencies: [harness_test_dep, xxhash],
  )
  corpus = meson.project_source_root() / 'fixtures' / 'fuzz' / target / '*'
  test(target, program, args: corpus, suite: 'fuzz', workdir: meson.current_build_dir(), timeout: 300)
endforeach
