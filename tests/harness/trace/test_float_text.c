#include "core/math/samples.h"
#include "support/float_text.h"

#include <float.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

typedef struct text {
    char letters[OFS_FLOAT_TEXT_SIZE + 1];
} text;

static text text_of(float value) {
    text result;
    result.letters[ofs_float_text(value, result.letters)] = '\0';
    return result;
}

static bool reads_back(const char *letters, float value) {
    return strtof(letters, NULL) == value && (float)strtod(letters, NULL) == value;
}

// By test run. Where the interval is lopsided, the number above the nearest may read back though the nearest does not.
static double shortest_number(float value) {
    for (int digits = 1; digits <= FLT_DECIMAL_DIG; digits++) {
        char letters[40];
        (void)snprintf(letters, sizeof letters, "%.*e", digits - 1, value);
        if (!reads_back(letters, value)) {
            double unit = pow(10, (double)strtol(strchr(letters, 'e') + 1, NULL, 10) - digits + 1);
            (void)snprintf(letters, sizeof letters, "%.*e", digits - 1, strtod(letters, NULL) + unit);
        }
        if (reads_back(letters, value)) {
            return strtod(letters, NULL);
        }
    }
    return NAN;
}

static void check_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    text got = text_of(value);
    if (strtod(got.letters, NULL) != shortest_number(value)) {
        fail_msg("%a is written as %s, not as %.9g", value, got.letters, shortest_number(value));
    }
}

static void every_layout(void **state) {
    (void)state;
    static const struct {
        float value;
        const char *letters;
    } cases[] = {
        {0.0f, "0"},
        {-0.0f, "0"},
        {1, "1"},
        {-480, "-480"},
        {0.1f, "0.1"},
        {-12.5f, "-12.5"},
        {10.000339f, "10.000339"},
        {0.0001f, "0.0001"},
        {-0.00012345678f, "-0.00012345678"},
        {9e-5f, "9e-05"},
        {-1.5600135e-5f, "-1.5600135e-05"},
        {16777216, "16777216"},
        {-9.999999e15f, "-9999999000000000"},
        {1e16f, "1e+16"},
        {FLT_MAX, "3.4028235e+38"},
        {FLT_MIN, "1.1754944e-38"},
        {FLT_TRUE_MIN, "1e-45"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        text got = text_of(cases[i].value);
        assert_string_equal(got.letters, cases[i].letters);
    }
}

static void both_ends_of_every_exponent(void **state) {
    (void)state;
    for (uint32_t exponent = 0; exponent < 255; exponent++) {
        for (uint32_t step = 0; step < 16; step++) {
            check_bits((exponent << 23) + step);
            check_bits(((exponent + 1) << 23) - 1 - step);
        }
    }
}

static void floats_that_a_double_could_round_wrongly(void **state) {
    (void)state;
    check_bits(0x15AE43FD);
    check_bits(0x15AE43FE);
}

static void random_floats(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 30000; i++) {
        check_bits((uint32_t)(random_bits(&seed) % 0x7F800000));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout),
        cmocka_unit_test(both_ends_of_every_exponent),
        cmocka_unit_test(floats_that_a_double_could_round_wrongly),
        cmocka_unit_test(random_floats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
