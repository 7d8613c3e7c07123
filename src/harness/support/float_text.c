// The digits come from Raffaello Giulietti's Schubfach method. The numbers that round to a float form an interval. With
// the right power of ten as the unit, that interval is from 1 to 10 units wide, so it holds at most one multiple of ten
// and at least one whole number: the first is the shortest text if it exists, and otherwise the closest of the second.
#include "support/float_text.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// digits · 10^exponent
typedef struct decimal {
    uint32_t digits;
    int exponent;
} decimal;

enum {
    FRACTION_BITS = 23,
    LOWEST_POWER = -31,
    MAX_DIGITS = 9,
};

// The leading 64 bits of 10^-31 to 10^45, plus one.
static const uint64_t powers_of_ten[] = {
    0x81CEB32C4B43FCF5, 0xA2425FF75E14FC32, 0xCAD2F7F5359A3B3F, 0xFD87B5F28300CA0E, 0x9E74D1B791E07E49,
    0xC612062576589DDB, 0xF79687AED3EEC552, 0x9ABE14CD44753B53, 0xC16D9A0095928A28, 0xF1C90080BAF72CB2,
    0x971DA05074DA7BEF, 0xBCE5086492111AEB, 0xEC1E4A7DB69561A6, 0x9392EE8E921D5D08, 0xB877AA3236A4B44A,
    0xE69594BEC44DE15C, 0x901D7CF73AB0ACDA, 0xB424DC35095CD810, 0xE12E13424BB40E14, 0x8CBCCC096F5088CC,
    0xAFEBFF0BCB24AAFF, 0xDBE6FECEBDEDD5BF, 0x89705F4136B4A598, 0xABCC77118461CEFD, 0xD6BF94D5E57A42BD,
    0x8637BD05AF6C69B6, 0xA7C5AC471B478424, 0xD1B71758E219652C, 0x83126E978D4FDF3C, 0xA3D70A3D70A3D70B,
    0xCCCCCCCCCCCCCCCD, 0x8000000000000001, 0xA000000000000001, 0xC800000000000001, 0xFA00000000000001,
    0x9C40000000000001, 0xC350000000000001, 0xF424000000000001, 0x9896800000000001, 0xBEBC200000000001,
    0xEE6B280000000001, 0x9502F90000000001, 0xBA43B74000000001, 0xE8D4A51000000001, 0x9184E72A00000001,
    0xB5E620F480000001, 0xE35FA931A0000001, 0x8E1BC9BF04000001, 0xB1A2BC2EC5000001, 0xDE0B6B3A76400001,
    0x8AC7230489E80001, 0xAD78EBC5AC620001, 0xD8D726B7177A8001, 0x878678326EAC9001, 0xA968163F0A57B401,
    0xD3C21BCECCEDA101, 0x84595161401484A1, 0xA56FA5B99019A5C9, 0xCECB8F27F4200F3B, 0x813F3978F8940985,
    0xA18F07D736B90BE6, 0xC9F2C9CD04674EDF, 0xFC6F7C4045812297, 0x9DC5ADA82B70B59E, 0xC5371912364CE306,
    0xF684DF56C3E01BC7, 0x9A130B963A6C115D, 0xC097CE7BC90715B4, 0xF0BDC21ABB48DB21, 0x96769950B50D88F5,
    0xBC143FA4E250EB32, 0xEB194F8E1AE525FE, 0x92EFD1B8D0CF37BF, 0xB7ABC627050305AE, 0xE596B7B0C643C71A,
    0x8F7E32CE7BEA5C70, 0xB35DBF821AE4F38C,
};

// Rounds x / 2^20 down. The bias keeps the shift away from negative numbers.
static int floor_of_fixed_point(int32_t x) {
    return ((x + (256 << 20)) >> 20) - 256;
}

// factor · power / 2^64, made odd if it is not whole, so that it compares with even numbers as the exact value would.
static uint32_t scale_to_odd(uint32_t factor, uint64_t power) {
    uint64_t product = (power >> 32) * factor + ((power & UINT32_MAX) * factor >> 32);
    return (uint32_t)(product >> 32) | ((uint32_t)product != 0);
}

// For the bits of a positive, finite float. The digits may end in zeros.
static decimal shortest_decimal(uint32_t bits) {
    // 7.038531e-26 is so near the edge of this float's interval that a double rounds it onto the edge, and from there
    // it goes to the neighbour. Trying every float shows that no other has this trouble.
    if (bits == 0x15AE43FD) {
        return (decimal){70385307, -33};
    }
    const int32_t log10_of_2 = 315653;
    const int32_t log10_of_three_quarters = -131008;
    const int32_t log2_of_10 = 3483294;

    uint32_t fraction = bits % (1U << FRACTION_BITS);
    int biased_exponent = (int)(bits >> FRACTION_BITS);
    uint32_t significand = biased_exponent ? fraction + (1U << FRACTION_BITS) : fraction;
    int binary_exponent = (biased_exponent ? biased_exponent : 1) - 127 - FRACTION_BITS;
    bool narrow_below = fraction == 0 && biased_exponent > 1;

    int exponent = floor_of_fixed_point(binary_exponent * log10_of_2 + (narrow_below ? log10_of_three_quarters : 0));
    uint64_t power = powers_of_ten[-exponent - LOWEST_POWER];
    int shift = binary_exponent + floor_of_fixed_point(-exponent * log2_of_10) + 1;

    // In quarters of the unit. Ties round to even, so an odd significand does not own the ends of its interval.
    uint32_t open = significand % 2;
    uint32_t low = scale_to_odd((4 * significand - (narrow_below ? 1 : 2)) << shift, power) + open;
    uint32_t middle = scale_to_odd((4 * significand) << shift, power);
    uint32_t high = scale_to_odd((4 * significand + 2) << shift, power) - open;

    uint32_t tens = high / 40;
    if (40 * tens >= low) {
        return (decimal){tens, exponent + 1};
    }
    uint32_t nearest = (middle + 1 + middle / 4 % 2) / 4;
    return (decimal){4 * nearest < low ? nearest + 1 : nearest, exponent};
}

static int count_digits(uint32_t n) {
    return 1 + (n >= 10) + (n >= 100) + (n >= 1000) + (n >= 10000) + (n >= 100000) + (n >= 1000000) + (n >= 10000000) +
           (n >= 100000000);
}

// Writes the last `count` digits of `n`, and returns what comes before them.
static inline uint32_t put_digits(char *text, uint32_t n, int count) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
                                "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
                                "8081828384858687888990919293949596979899";
    for (; count >= 2; count -= 2, n /= 100) {
        memcpy(text + count - 2, pairs + (size_t)2 * (n % 100), 2);
    }
    if (count > 0) {
        text[0] = (char)('0' + n % 10);
        n /= 10;
    }
    return n;
}

// Writes `count` digits, with a point after the first `whole` unless those are all. Returns the end.
static char *put_with_point(char *text, uint32_t digits, int count, int whole) {
    put_digits(text, put_digits(text + whole + 1, digits, count - whole), whole);
    text[whole] = '.';
    return text + count + (whole < count);
}

static char *put_decimal(char *text, decimal number) {
    while (number.digits % 10 == 0) {
        number = (decimal){number.digits / 10, number.exponent + 1};
    }
    int count = count_digits(number.digits);
    int magnitude = number.exponent + count - 1;
    if (magnitude < -4 || magnitude >= 16) {
        text = put_with_point(text, number.digits, count, 1);
        text[0] = 'e';
        text[1] = magnitude < 0 ? '-' : '+';
        put_digits(text + 2, (uint32_t)(magnitude < 0 ? -magnitude : magnitude), 2);
        return text + 4;
    }
    if (number.exponent >= 0) {
        memset(text, '0', 16);
        put_digits(text, number.digits, count);
        return text + magnitude + 1;
    }
    int whole = magnitude < 0 ? 1 : magnitude + 1;
    return put_with_point(text, number.digits, whole - number.exponent, whole);
}

size_t ofs_float_text(float value, char *text) {
    if (value == 0) {
        text[0] = '0';
        return 1;
    }
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    text[0] = '-';
    return (size_t)(put_decimal(text + (bits >> 31), shortest_decimal(bits & INT32_MAX)) - text);
}
