# The harness library.
