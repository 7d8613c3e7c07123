# This build's part in the proof. tools/cross does the same for other compilers and machines.
# The program is compiled with the headers of release 0.1.0, so it also shows that such programs keep working.
released_includes = include_directories('../../fixtures/release-0.1.0/include')
worlds = executable(
  'worlds',
  files('actions.c', 'battle.c', 'reached_features.c', 'commands.c', 'director.c', 'main.c', 'play.c'),
  include_directories: released_includes,
  link_with: core_static,
  dependencies: libm,
)

checks = {
  'pinned hashes': '"$0" play | diff "$1" -',
  'pinned hashes after a restore': '"$0" save | "$0" resume | diff "$1" -',
}
foreach name, check : checks
  test(name, bash, args: ['-o', 'pipefail', '-c', check, worlds, files('hashes.txt')], suite: 'cross', timeout: 300)
endforeach
