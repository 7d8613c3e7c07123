// The same bits on every machine. A change of these hashes changes users' goldens and replays.
#include <offstage/maths.h>

#include "samples.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum {
    SAMPLES = 100000
};

static uint64_t hash_in(uint64_t hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    hash ^= bits;
    return random_bits(&hash);
}

static uint64_t hash_over_angles(double (*function)(double)) {
    uint64_t seed = 1;
    uint64_t hash = 0;
    for (int i = 0; i < SAMPLES; i++) {
        hash = hash_in(hash, function(random_size(&seed, -30, i % 2 ? 24 : 1024)));
    }
    return hash;
}

static void trigonometry_is_pinned(void **state) {
    (void)state;
    assert_int_equal(hash_over_angles(ofs_sin), 0x430F5EC90FFC1CBAU);
    assert_int_equal(hash_over_angles(ofs_cos), 0x15722217F10DF6CBU);
    assert_int_equal(hash_over_angles(ofs_tan), 0xFB866AEAD756F64EU);
}

static void atan2_and_pow_are_pinned(void **state) {
    (void)state;
    uint64_t seed = 2;
    uint64_t angles = 0;
    uint64_t powers = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double a = random_size(&seed, -12, 12);
        double b = random_size(&seed, -8, 8);
        angles = hash_in(angles, ofs_atan2(a, b));
        powers = hash_in(powers, ofs_pow(fabs(a), b));
    }
    assert_int_equal(angles, 0x8203323EEC4085B3U);
    assert_int_equal(powers, 0xA0B118DF517C7CF0U);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_is_pinned),
        cmocka_unit_test(atan2_and_pow_are_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
