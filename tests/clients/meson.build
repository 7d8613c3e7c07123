test('recorder', python, args: ['-B', files('test_recorder.py'), offstage_exe], suite: 'clients', timeout: 900)
