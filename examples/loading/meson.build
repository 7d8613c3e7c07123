test('loading', offstage_exe, args: ['test', meson.current_source_dir()], suite: ['examples', 'threads'])
