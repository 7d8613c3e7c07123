#include "support/environment.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const yes_words[] = {"1", "true", "yes", "y", "on", NULL};
static const char *const no_words[] = {"", "0", "false", "no", "n", "off", NULL};

// Spaces around the word are ignored, and so is the carriage return that a file of settings may leave.
static bool is_among(const char *value, const char *const *words) {
    static const char spaces[] = " \t\r\n";
    value += strspn(value, spaces);
    for (; *words; words++) {
        size_t size = strlen(*words);
        if (strncasecmp(value, *words, size) == 0 && !value[size + strspn(value + size, spaces)]) {
            return true;
        }
    }
    return false;
}

bool ofs_environment_wants_update(fault *fault) {
    const char *value = getenv("OFFSTAGE_UPDATE");
    if (!value || is_among(value, no_words)) {
        return false;
    }
    return is_among(value, yes_words) ||
           ofs_fault(fault, OFS_ERROR_ARGUMENT,
                     "OFFSTAGE_UPDATE must be 1, true, yes or on, or else 0, false, no or off, not " QUOTED, value);
}

bool ofs_environment_is_ci(void) {
    const char *value = getenv("CI");
    return value && !is_among(value, no_words);
}

bool ofs_environment_flag(const char *name) {
    const char *value = getenv(name);
    return value && is_among(value, yes_words);
}
