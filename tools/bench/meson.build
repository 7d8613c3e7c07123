executable('offstage-bench', 'main.c', 'workloads.c', dependencies: offstage_dep)
