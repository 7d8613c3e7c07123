// The promises of maths.h, against MPFR.
#include <offstage/maths.h>

#include "samples.h"

#include <float.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>

#include <cmocka.h>
#include <mpfr.h>

enum {
    SAMPLES = 20000,
    PRECISION = 128,
};

// Has `unary` and its reference, or `binary` and its.
typedef struct function {
    const char *name;
    double (*unary)(double);
    int (*exact_unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    double (*binary)(double, double);
    int (*exact_binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
} function;

static const function sine = {"sin", .unary = ofs_sin, .exact_unary = mpfr_sin};
static const function cosine = {"cos", .unary = ofs_cos, .exact_unary = mpfr_cos};
static const function tangent = {"tan", .unary = ofs_tan, .exact_unary = mpfr_tan};
static const function arctangent = {"atan2", .binary = ofs_atan2, .exact_binary = mpfr_atan2};
static const function power = {"pow", .binary = ofs_pow, .exact_binary = mpfr_pow};

typedef struct outcome {
    double ours, nearest;
    float nearest_float;
    double error; // In units in the last place.
} outcome;

static outcome evaluate(const function *f, double a, double b) {
    mpfr_t exact;
    mpfr_t second;
    mpfr_inits2(PRECISION, exact, second, (mpfr_ptr)NULL);
    mpfr_set_d(exact, a, MPFR_RNDN);
    mpfr_set_d(second, b, MPFR_RNDN);
    outcome result = {0};
    if (f->unary) {
        result.ours = f->unary(a);
        f->exact_unary(exact, exact, MPFR_RNDN);
    } else if (f->binary) {
        result.ours = f->binary(a, b);
        f->exact_binary(exact, exact, second, MPFR_RNDN);
    }
    result.nearest = mpfr_get_d(exact, MPFR_RNDN);
    result.nearest_float = mpfr_get_flt(exact, MPFR_RNDN);
    int last_place = ilogb(fmin(fmax(fabs(result.nearest), DBL_MIN), DBL_MAX)) - (DBL_MANT_DIG - 1);
    mpfr_sub_d(exact, exact, result.ours, MPFR_RNDN);
    mpfr_mul_2si(exact, exact, -last_place, MPFR_RNDN);
    result.error = fabs(mpfr_get_d(exact, MPFR_RNDN));
    mpfr_clears(exact, second, (mpfr_ptr)NULL);
    return result;
}

static double stated_bound(const function *f, double a, double b) {
    return f == &power ? 4 + 4 * fabs(b * log2(fabs(a))) : 6;
}

static void check(const function *f, double a, double b) {
    outcome got = evaluate(f, a, b);
    bool same_sign = !signbit(got.ours) == !signbit(got.nearest);
    bool special = !isfinite(got.nearest) || got.nearest == 0 || !isfinite(a) || !isfinite(b) || a == 0;
    bool close = got.ours == got.nearest || (!special && got.error <= stated_bound(f, a, b));
    if (isnan(got.nearest) ? !isnan(got.ours) : !(close && same_sign)) {
        fail_msg("%s(%a, %a) is %a, not %a: %.2f units off", f->name, a, b, got.ours, got.nearest, got.error);
    }
}

static void check_angle(double angle) {
    check(&sine, angle, 0);
    check(&cosine, angle, 0);
    check(&tangent, angle, 0);
}

static void angles_of_every_size(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < SAMPLES; i++) {
        check_angle(random_between(&seed, -7, 7));
        check_angle(i % 4 ? random_size(&seed, -30, 30) : random_size(&seed, -1074, 1024));
    }
}

// Here nearly all of the angle cancels.
static void angles_near_quarter_turns(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < SAMPLES / 4; i++) {
        check_angle(i * 0x1.921fb54442d18p+0);
        check_angle(floor(random_size(&seed, 10, 30)) * 0x1.921fb54442d18p+0);
    }
    check_angle(ldexp(6381956970095103, 797)); // The closest that any double comes.
}

static void arctangents_in_every_quadrant(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 2 * SAMPLES; i++) {
        int range = i % 4 ? 4 : 500;
        double y = random_size(&seed, -range, range);
        check(&arctangent, y, random_size(&seed, -range, range));
    }
}

static void powers_of_every_size(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int i = 0; i < SAMPLES; i++) {
        double rate = random_between(&seed, -12, 12);
        check(&power, random_between(&seed, 0, 2), rate);
        check(&power, random_size(&seed, -8, 8), round(rate));
        double base = fabs(random_size(&seed, -1074, 1024));
        check(&power, base, random_between(&seed, -1100, 1100) / log2(base));
        double near_one = 1 + random_size(&seed, -50, -1);
        check(&power, near_one, rate / (near_one - 1));
    }
}

static void special_values_are_as_in_c(void **state) {
    (void)state;
    const double sizes[] = {0, DBL_TRUE_MIN, DBL_MIN,    0.5,    1,       2,        2.5,
                            3, 0x1p20,       0x1p53 - 1, 0x1p53, DBL_MAX, INFINITY, NAN};
    const size_t count = 2 * (sizeof sizes / sizeof *sizes);
    for (size_t i = 0; i < count; i++) {
        double a = i % 2 ? -sizes[i / 2] : sizes[i / 2];
        check_angle(a);
        for (size_t j = 0; j < count; j++) {
            double b = j % 2 ? -sizes[j / 2] : sizes[j / 2];
            check(&arctangent, a, b);
            check(&power, a, b);
        }
    }
}

// A few units of a double's last place cross a float's rounding boundary about once in 10^8 tries.
static void floats_come_out_correctly_rounded(void **state) {
    (void)state;
    const function *const functions[] = {&sine, &cosine, &tangent, &arctangent, &power};
    uint64_t seed = 5;
    for (int i = 0; i < 5 * SAMPLES; i++) {
        const function *f = functions[i % 5];
        float a = (float)random_between(&seed, 0, f == &power ? 2 : 100);
        float b = (float)random_between(&seed, -10, 10);
        outcome got = evaluate(f, a, b);
        if ((float)got.ours != got.nearest_float) {
            fail_msg("%s(%a, %a) rounds to %a, not %a", f->name, a, b, (float)got.ours, got.nearest_float);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_of_every_size),          cmocka_unit_test(angles_near_quarter_turns),
        cmocka_unit_test(arctangents_in_every_quadrant), cmocka_unit_test(powers_of_every_size),
        cmocka_unit_test(special_values_are_as_in_c),    cmocka_unit_test(floats_come_out_correctly_rounded),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mpfr_free_cache();
    return failures;
}
