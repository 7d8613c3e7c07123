install_subdir('offstage', install_dir: get_option('includedir'))
