// Makes one of the libraries' allocations fail. Include it once in a program that is linked with `failing_alloc_dep`.
#ifndef OFS_TESTS_HARNESS_FAILING_ALLOC_H
#define OFS_TESTS_HARNESS_FAILING_ALLOC_H

#include <stdatomic.h>
#include <stddef.h>

static atomic_long countdown; // The allocation that takes it from 1 to 0 fails. It goes on falling.

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these names.
#define WRAP(name, parameters, arguments)                                                                              \
    void *__real_##name parameters;                                                                                    \
    void *__wrap_##name parameters;                                                                                    \
    void *__wrap_##name parameters {                                                                                   \
        return atomic_fetch_sub(&countdown, 1) != 1 ? __real_##name arguments : NULL;                                  \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *memory, size_t size), (memory, size))
WRAP(strdup, (const char *text), (text))
WRAP(strndup, (const char *text, size_t size), (text, size))
// NOLINTEND(bugprone-reserved-identifier)

#endif
