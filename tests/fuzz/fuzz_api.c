// Sequences of API calls. The first byte picks the profile.
#include "api_driver.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    api_driver p;
    api_driver_open(&p, data[0] % 8 < 5 ? (ofs_profile)(data[0] % 8) : OFS_PROFILE_STANDARD, data + 1, size - 1);
    while (p.at < p.end) {
        api_driver_act(&p);
    }
    api_driver_check_snapshot(&p);
    api_driver_close(&p);
    return 0;
}
