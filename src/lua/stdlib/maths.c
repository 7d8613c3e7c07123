// Lua's `math`, with the same bits on every machine. Beyond the core's functions it uses only + - * /, and functions
// that are exact: sqrt, floor, frexp and ldexp.
#include "stdlib/library.h"

#include <offstage/maths.h>
#include <offstage/random.h>

// ln 2 in two parts. The first has so few bits that its product with an exponent is exact.
#define LN2_HIGH 0.693147180369123816490
#define LN2_LOW 1.90821492927058770002e-10
#define LN2 0.693147180559945309417
#define LN10 2.30258509299404568402

// e^r - 1, for |r| up to ln 2 / 2.
static double small_expm1(double r) {
    double sum = 0;
    for (int n = 14; n >= 2; n--) {
        sum = (1 + sum) * r / n;
    }
    return r + r * sum;
}

static double exponential(double x) {
    if (!(x > -746 && x < 710)) {
        return x < 0 ? 0 : x * INFINITY;
    }
    double twos = floor(x / LN2 + 0.5);
    return ldexp(1 + small_expm1((x - twos * LN2_HIGH) - twos * LN2_LOW), (int)twos);
}

// With x = m * 2^e and s = (m - 1) / (m + 1), ln m is 2 (s + s^3/3 + s^5/5 + ...).
static double logarithm(double x) {
    if (!(x > 0) || isinf(x)) {
        return x == 0 ? -INFINITY : sqrt(x);
    }
    int exponent = 0;
    double m = frexp(x, &exponent);
    if (m < 0.707106781186547524401) {
        m *= 2;
        exponent--;
    }
    double f = m - 1;
    double s = f / (2 + f);
    double sum = 0;
    for (int n = 25; n >= 3; n -= 2) {
        sum = (sum + 2.0 / n) * (s * s);
    }
    return exponent * LN2_HIGH + (f - (s * (f - sum) - exponent * LN2_LOW));
}

// Whole exponents go by multiplying, so that math.pow(10, 3) is exactly 1000.
static double power(double x, double y) {
    if (y == 0.5 && x > 0) {
        return sqrt(x);
    }
    if (y != floor(y) || fabs(y) > 1024) {
        return ofs_pow(x, y);
    }
    double result = 1;
    double square = x;
    for (unsigned left = (unsigned)fabs(y); left; left /= 2) {
        result *= left % 2 ? square : 1;
        square *= square;
    }
    return y < 0 ? 1 / result : result;
}

// Games count digits with these, so a whole power of the base must give a whole number.
static double logarithm_to_base(double x, double base, double base_logarithm) {
    double result = logarithm(x) / base_logarithm;
    double whole = floor(result + 0.5);
    return power(base, whole) == x ? whole : result;
}

static double decimal_logarithm(double x) {
    return logarithm_to_base(x, 10, LN10);
}

static double arc_sine(double x) {
    return ofs_atan2(x, sqrt((1 - x) * (1 + x)));
}

static double arc_cosine(double x) {
    return ofs_atan2(sqrt((1 - x) * (1 + x)), x);
}

static double arc_tangent(double x) {
    return ofs_atan2(x, 1);
}

static double hyperbolic_sine(double x) {
    return fabs(x) < 0.3 ? (small_expm1(x) - small_expm1(-x)) / 2 : (exponential(x) - exponential(-x)) / 2;
}

static double hyperbolic_cosine(double x) {
    return (exponential(x) + exponential(-x)) / 2;
}

static double hyperbolic_tangent(double x) {
    return fabs(x) > 20 ? copysign(1, x) : hyperbolic_sine(x) / hyperbolic_cosine(x);
}

static int give(lua_State *state, double result) {
    script_of(state)->game->work++;
    lua_pushnumber(state, result);
    return 1;
}

#define DEFINE_UNARY(name, function)                                                                                   \
    static int name(lua_State *state) {                                                                                \
        return give(state, function(luaL_checknumber(state, 1)));                                                      \
    }
DEFINE_UNARY(math_sin, ofs_sin)
DEFINE_UNARY(math_cos, ofs_cos)
DEFINE_UNARY(math_tan, ofs_tan)
DEFINE_UNARY(math_asin, arc_sine)
DEFINE_UNARY(math_acos, arc_cosine)
DEFINE_UNARY(math_atan, arc_tangent)
DEFINE_UNARY(math_sinh, hyperbolic_sine)
DEFINE_UNARY(math_cosh, hyperbolic_cosine)
DEFINE_UNARY(math_tanh, hyperbolic_tangent)
DEFINE_UNARY(math_exp, exponential)
DEFINE_UNARY(math_log10, decimal_logarithm)

static int math_log(lua_State *state) {
    double x = luaL_checknumber(state, 1);
    if (lua_isnoneornil(state, 2)) {
        return give(state, logarithm(x));
    }
    double base = luaL_checknumber(state, 2);
    return give(state, logarithm_to_base(x, base, logarithm(base)));
}

static int math_atan2(lua_State *state) {
    double y = luaL_checknumber(state, 1);
    return give(state, ofs_atan2(y, luaL_checknumber(state, 2)));
}

static int math_pow(lua_State *state) {
    double x = luaL_checknumber(state, 1);
    return give(state, power(x, luaL_checknumber(state, 2)));
}

static int math_random(lua_State *state) {
    double draw = ofs_world_random(script_of(state)->game->world);
    int count = lua_gettop(state);
    if (count == 0) {
        return give(state, draw);
    }
    int last = count == 1 ? 1 : 2;
    double low = count == 1 ? 1 : trunc(luaL_checknumber(state, 1));
    double high = trunc(luaL_checknumber(state, last));
    luaL_argcheck(state, low <= high, last, "interval is empty");
    return give(state, floor(draw * (high - low + 1)) + low);
}

// The scenario's seed decides. Some games reseed from the clock until the draw changes, and would hang otherwise.
static int math_randomseed(lua_State *state) {
    (void)state;
    return 0;
}

void ofs_lua_open_maths(lua_State *state) {
    static const luaL_Reg functions[] = {
        {"sin", math_sin},   {"cos", math_cos},     {"tan", math_tan},       {"asin", math_asin},
        {"acos", math_acos}, {"atan", math_atan},   {"sinh", math_sinh},     {"cosh", math_cosh},
        {"tanh", math_tanh}, {"exp", math_exp},     {"log", math_log},       {"log10", math_log10},
        {"pow", math_pow},   {"atan2", math_atan2}, {"random", math_random}, {"randomseed", math_randomseed},
        {NULL, NULL},
    };
    ofs_lua_replace(state, "math", functions, false);
}
