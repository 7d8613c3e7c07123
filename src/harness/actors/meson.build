harness_sources += files(
)
