// The host may have set a locale with a decimal comma. These switch the calling thread alone.
#ifndef OFS_HARNESS_C_LOCALE_H
#define OFS_HARNESS_C_LOCALE_H

#include <locale.h>

static inline locale_t enter_c_locale(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : (locale_t)0;
}

static inline void leave_c_locale(locale_t previous) {
    if (previous) {
        freelocale(uselocale(previous));
    }
}

#endif
