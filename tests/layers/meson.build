test('includes', python, args: ['-B', files('check_includes.py'), meson.project_source_root()], suite: 'layers')
