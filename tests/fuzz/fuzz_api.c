// Sequences of API calls. The first byte picks the profile.
#include "puppet.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    puppet p;
    puppet_open(&p, data[0] % 8 < 5 ? (ofs_profile)(data[0] % 8) : OFS_PROFILE_STANDARD, data + 1, size - 1);
    while (p.at < p.end) {
        puppet_act(&p);
    }
    puppet_check_snapshot(&p);
    puppet_close(&p);
    return 0;
}
