-- Records a match of a cocos2d-x Lua game, for an Offstage server to judge. Plain Lua 5.1 or LuaJIT. MIT licence.
--
-- `offstage client game.scenario.json -o src/offstage_client.lua` writes this file with the scenario's terms in it.
-- Make this the first line of the game, and run that command again whenever the game changes:
--
--     require "offstage_client"
--
-- The global table `offstage_match`, if it is set before that line, may have:
--
--     id, seed     from your server. The seed is a whole number below 2^53, or a text such as "0x1f"
--     on_log       a function that gets the log when the match is over. Without it, the log is saved as
--                  offstage.log.jsonl in the writable folder
--     every        the frames between checkpoints; 60 by default
--     trace        a file in the writable folder, to which a trace of every frame is written. This is slow
--
-- The module has finish(), which ends the match after this frame, and real_time(), which is the device's os.time().
local terms = nil -- @TERMS@

local client = {real_time = os.time}
local options = rawget(_G, "offstage_match") or {}

-- Offstage has the same random numbers, clock and order built in, and needs no log.
if rawget(_G, "offstage") and not options.inside_offstage then
    function client.finish() end
    return client
end
assert(terms, "offstage_client.lua has no scenario: make it with `offstage client`")

local abs, floor, ceil, sqrt = math.abs, math.floor, math.ceil, math.sqrt
local fmod, frexp, ldexp = math.fmod, math.frexp, math.ldexp
local format, concat, sort = string.format, table.concat, table.sort
local type, rawget, rawequal, tonumber, select, pcall = type, rawget, rawequal, tonumber, select, pcall
local plain_next, plain_tostring, plain_setmetatable = next, tostring, setmetatable
local INFINITY, NAN, PI = math.huge, 0 / 0, math.pi
local warning

-- On these processors LuaJIT's compiler may fuse a multiplication with an addition, which rounds differently.
local jit = rawget(_G, "jit")
if jit and jit.arch ~= "x64" and jit.arch ~= "x86" then
    jit.off()
end

local function weak_table()
    return plain_setmetatable({}, {__mode = "k"})
end

-- To the nearest whole number, and in a tie to the even one.
local function round(x)
    return (x + 6755399441055744) - 6755399441055744
end

local function number_argument(value, position, name)
    return tonumber(value) or
               error(format("bad argument #%d to '%s' (number expected, got %s)", position, name, type(value)), 3)
end

---------------------------------------------------------------------------------------------------------------------
-- Maths. Every operation is that of Offstage's C, in the same order, so the results have the same bits.

do
    local LN2, LN10 = 0.69314718055994530942, 2.30258509299404568402
    local LN2_HIGH, LN2_LOW = 0.693147180369123816490, 1.90821492927058770002e-10
    local ROOT_HALF = 0.707106781186547524401
    local TWO_OVER_PI = "0000000000000000A2F9836E4E441529FC2757D1F534DDC0DB6295993C439041FE5163ABDEBBC561" ..
                        "B7246E3A424DD2E006492EEA09D1921CFE1DEB1CB129A73EE88235F52EBB4484E99C7026B45F7E41" ..
                        "3991D639835339F49C845F8BBDF9283B1FF897FFDE05980FEF2F118B5A0A6D1F6D367ECF27CB09B7" ..
                        "4F463F669E5FEA2D7527BAC7EBE5F17B3D0739F78A5292EA6BFB5FB11F8D5D0856033046FC7B6BAB"
    local ATAN_OF_EIGHTHS = {0, 0.12435499454676144, 0.24497866312686414, 0.35877067027057225, 0.4636476090008061,
                             0.5585993153435624, 0.6435011087932844, 0.7188299996216245, 0.7853981633974483}

    local function is_finite(x)
        return x - x == 0
    end

    local function is_negative(x)
        return x < 0 or 1 / x < 0
    end

    local function cubic(x, c0, c1, c2, c3)
        return (c0 + c1 * x) + (x * x) * (c2 + c3 * x)
    end

    -- 16 bits of 2/pi, from `position` bits after the binary point.
    local function two_over_pi_bits(position)
        local digit = floor((position + 64) / 4)
        return floor(tonumber(TWO_OVER_PI:sub(digit + 1, digit + 5), 16) / ldexp(1, 4 - position % 4)) % 65536
    end

    local function reduce_large(x)
        local fraction, exponent = frexp(x)
        local mantissa, product = ldexp(fraction, 53), {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}
        for part = 0, 3 do
            local factor, carry = floor(ldexp(mantissa, -16 * part)) % 65536, 0
            for i = part, 11 do
                carry = carry + product[i + 1] + factor * two_over_pi_bits(exponent - 55 + 16 * (11 - i + part))
                product[i + 1] = carry % 65536
                carry = floor(carry / 65536)
            end
        end
        local quarter = 1073741824
        local top = product[12] * 65536 + product[11] + quarter / 2
        fraction = top % quarter - quarter / 2
        for i = 1, 5 do
            fraction = fraction + ldexp(product[12 - 2 * i] * 65536 + product[11 - 2 * i], -32 * i)
        end
        return floor(top / quarter), fraction / quarter * (PI / 2)
    end

    -- The sine of a finite x from 0 up, plus `turn` quarter turns.
    local function turned_sine(x, turn)
        local quarters, rest
        if x >= 1048576 then
            quarters, rest = reduce_large(x)
        else
            quarters = round(x * (2 / PI))
            rest = x - quarters * 1.5707963267341256 - quarters * 6.077100506303966e-11 -
                       quarters * 2.0222662487111665e-21 - quarters * 8.4784276603689e-32
        end
        quarters = (quarters + turn) % 4
        local u = rest * rest
        local u4 = (u * u) * (u * u)
        local value
        if quarters % 2 == 1 then
            value = 1 + u * (cubic(u, -1 / 2, 1 / 24, -1 / 720, 1 / 40320) +
                        u4 * cubic(u, -1 / 3628800, 1 / 479001600, -1 / 87178291200, 1 / 20922789888000))
        else
            local low = cubic(u, -1 / 6, 1 / 120, -1 / 5040, 1 / 362880)
            local middle = cubic(u, -1 / 39916800, 1 / 6227020800, -1 / 1307674368000, 1 / 355687428096000)
            value = rest + (rest * u) * (low + u4 * (middle + u4 * (-1 / 121645100408832000)))
        end
        return quarters >= 2 and -value or value
    end

    local function sin(x)
        return not is_finite(x) and NAN or is_negative(x) and -turned_sine(-x, 0) or turned_sine(x, 0)
    end

    local function cos(x)
        return is_finite(x) and turned_sine(abs(x), 1) or NAN
    end

    local function atan_of_fraction(x)
        local eighths = floor(x * 8)
        local s = (x - eighths / 8) / (1 + x * (eighths / 8))
        local u = s * s
        local low, high = cubic(u, -1 / 3, 1 / 5, -1 / 7, 1 / 9), cubic(u, -1 / 11, 1 / 13, -1 / 15, 1 / 17)
        return ATAN_OF_EIGHTHS[eighths + 1] + (s + s * u * (low + (u * u) * (u * u) * high))
    end

    local function atan2(y, x)
        if x ~= x or y ~= y then
            return NAN
        end
        local across, up = abs(x), abs(y)
        local angle = up == across and (up == 0 and 0 or PI / 4) or up < across and atan_of_fraction(up / across) or
                          PI / 2 - atan_of_fraction(across / up)
        angle = is_negative(x) and PI - angle or angle
        return is_negative(y) and -angle or angle
    end

    -- A mantissa from the root of 1/2 to the root of 2, and its exponent.
    local function split(x)
        local mantissa, exponent = frexp(x)
        if mantissa < ROOT_HALF then
            return mantissa * 2, exponent - 1
        end
        return mantissa, exponent
    end

    local function log2(x)
        local mantissa, exponent = split(x)
        local s = (mantissa - 1) / (mantissa + 1)
        local u = s * s
        local u4 = (u * u) * (u * u)
        local low, high = cubic(u, 1 / 3, 1 / 5, 1 / 7, 1 / 9), cubic(u, 1 / 11, 1 / 13, 1 / 15, 1 / 17)
        return exponent + (s + (s * u) * (low + u4 * (high + u4 * (1 / 19)))) * (2 / LN2)
    end

    local function positive_pow(x, y)
        local power = y * (x < ldexp(1, -1022) and log2(ldexp(x, 64)) - 64 or log2(x))
        power = power < -2000 and -2000 or power > 2000 and 2000 or power
        local whole = round(power)
        local z = (power - whole) * LN2
        local z4 = (z * z) * (z * z)
        local low, middle = cubic(z, 1, 1 / 2, 1 / 6, 1 / 24), cubic(z, 1 / 120, 1 / 720, 1 / 5040, 1 / 40320)
        local high = cubic(z, 1 / 362880, 1 / 3628800, 1 / 39916800, 1 / 479001600)
        return ldexp(1 + z * (low + z4 * (middle + z4 * high)), whole)
    end

    local function any_pow(x, y)
        if x == 1 then
            return 1
        elseif x ~= x or y ~= y or (x < 0 and is_finite(x) and y ~= floor(y)) then
            return NAN
        end
        local size, result = abs(x)
        if size == 0 or size == INFINITY or not is_finite(y) then
            result = size == 1 and 1 or (size > 1) == (y > 0) and INFINITY or 0
        else
            result = positive_pow(size, y)
        end
        return is_negative(x) and abs(fmod(y, 2)) == 1 and -result or result
    end

    local function pow(x, y)
        if y == 0.5 and x > 0 then
            return sqrt(x)
        elseif y ~= floor(y) or abs(y) > 1024 then
            return any_pow(x, y)
        end
        local result, left = 1, abs(y)
        while left > 0 do
            result = left % 2 == 1 and result * x or result
            x, left = x * x, floor(left / 2)
        end
        return y < 0 and 1 / result or result
    end

    local function small_expm1(r)
        local sum = 0
        for n = 14, 2, -1 do
            sum = (1 + sum) * r / n
        end
        return r + r * sum
    end

    local function exp(x)
        if not (x > -746 and x < 710) then
            return x < 0 and 0 or x * INFINITY
        end
        local twos = floor(x / LN2 + 0.5)
        return ldexp(1 + small_expm1((x - twos * LN2_HIGH) - twos * LN2_LOW), twos)
    end

    local function log(x)
        if not (x > 0) or x == INFINITY then
            return x == 0 and -INFINITY or sqrt(x)
        end
        local mantissa, exponent = split(x)
        local f = mantissa - 1
        local s, sum = f / (2 + f), 0
        for n = 25, 3, -2 do
            sum = (sum + 2 / n) * (s * s)
        end
        return exponent * LN2_HIGH + (f - (s * (f - sum) - exponent * LN2_LOW))
    end

    local function log_to_base(x, base, log_of_base)
        local result = log(x) / log_of_base
        local whole = floor(result + 0.5)
        return pow(base, whole) == x and whole or result
    end

    local function sinh(x)
        return abs(x) < 0.3 and (small_expm1(x) - small_expm1(-x)) / 2 or (exp(x) - exp(-x)) / 2
    end

    local function cosh(x)
        return (exp(x) + exp(-x)) / 2
    end

    for name, compute in plain_next, {
        sin = sin, cos = cos, exp = exp, sinh = sinh, cosh = cosh,
        tan = function(x) return sin(x) / cos(x) end,
        asin = function(x) return atan2(x, sqrt((1 - x) * (1 + x))) end,
        acos = function(x) return atan2(sqrt((1 - x) * (1 + x)), x) end,
        atan = function(x) return atan2(x, 1) end,
        tanh = function(x) return x > 20 and 1 or x < -20 and -1 or sinh(x) / cosh(x) end,
        log10 = function(x) return log_to_base(x, 10, LN10) end,
        deg = function(x) return x * 57.29577951308232 end,
        rad = function(x) return x * 0.017453292519943295 end,
    } do
        math[name] = function(x) return compute(number_argument(x, 1, name)) end
    end

    function math.atan2(y, x)
        return atan2(number_argument(y, 1, "atan2"), number_argument(x, 2, "atan2"))
    end

    function math.pow(x, y)
        return pow(number_argument(x, 1, "pow"), number_argument(y, 2, "pow"))
    end

    function math.log(x, base)
        x = number_argument(x, 1, "log")
        base = base ~= nil and number_argument(base, 2, "log")
        return base and log_to_base(x, base, log(base)) or log(x)
    end
end

---------------------------------------------------------------------------------------------------------------------
-- Random numbers: PCG32, with its 64 bits of state in four parts of 16, the lowest first.

local seed_digits -- 16 of them, in hexadecimal.

do
    local seed = options.seed or os.time() * 65536 + floor(os.clock() * 1e6) % 65536
    if type(seed) == "number" and seed >= 0 and seed <= ldexp(1, 53) and seed == floor(seed) then
        seed = format("0x%x%06x%06x", floor(ldexp(seed, -48)), floor(ldexp(seed, -24)) % 16777216, seed % 16777216)
    end
    local digits = type(seed) == "string" and seed:match("^0[xX](%x+)$")
    assert(digits and #digits <= 16, 'offstage_match.seed must be a whole number up to 2^53, or a text like "0x1f"')
    seed_digits = ("0"):rep(16 - #digits) .. digits

    local s0, s1, s2, s3

    local function set_state(p0, p1, p2, p3)
        p1 = p1 + floor(p0 / 65536)
        p2 = p2 + floor(p1 / 65536)
        s0, s1, s2, s3 = p0 % 65536, p1 % 65536, p2 % 65536, (p3 + floor(p2 / 65536)) % 65536
    end

    local function advance()
        set_state(s0 * 0x7F2D + 109, s1 * 0x7F2D + s0 * 0x4C95, s2 * 0x7F2D + s1 * 0x4C95 + s0 * 0xF42D,
                  s3 * 0x7F2D + s2 * 0x4C95 + s1 * 0xF42D + s0 * 0x5851)
    end

    local function draw()
        local high = s3 * 65536 + s2
        local mixed, other = (high % 134217728) * 32 + floor(s1 / 2048), floor(high / 8192)
        local place = 1
        while other > 0 do -- mixed = mixed xor other
            if other % 2 == 1 then
                mixed = mixed % (2 * place) >= place and mixed - place or mixed + place
            end
            other, place = floor(other / 2), place * 2
        end
        advance()
        local turn = ldexp(1, floor(high / 134217728))
        return floor(mixed / turn) / 4294967296 + mixed % turn / turn
    end

    local function seed_part(first)
        return tonumber(seed_digits:sub(first, first + 3), 16)
    end
    set_state(109 + seed_part(13), seed_part(9), seed_part(5), seed_part(1))
    advance()

    local function truncate(x)
        return x < 0 and ceil(x) or floor(x)
    end

    function math.random(...)
        local count, fraction, low, high = select("#", ...), draw(), ...
        if count == 0 then
            return fraction
        end
        low = truncate(number_argument(low, 1, "random"))
        if count == 1 then
            low, high = 1, low
        else
            high = truncate(number_argument(high, 2, "random"))
        end
        if not (low <= high) then
            error(format("bad argument #%d to 'random' (interval is empty)", count == 1 and 1 or 2), 2)
        end
        return floor(fraction * (high - low + 1)) + low
    end

    function math.randomseed() end
end

---------------------------------------------------------------------------------------------------------------------
-- The order of pairs and next: numbers, texts, false and true, and then objects in the order in which they were made.

local sorted_keys
local plain_methods = {} -- For each method that is wrapped below, the engine's own.

do
    local RANKS = {number = 1, string = 2, boolean = 3}
    local OBJECT_RANK = 4
    local births, birth_count = weak_table(), 0

    local function note_birth(object, ...)
        if object and not RANKS[type(object)] and not births[object] then
            birth_count = birth_count + 1
            births[object] = birth_count
        end
        return object, ...
    end

    local function birth_of(object)
        if not births[object] then
            warning = "pairs() met keys that are functions or tables with no metatable, so its order may differ"
            note_birth(object)
        end
        return births[object]
    end

    local function comes_before(a, b)
        local rank, other_rank = RANKS[type(a)] or OBJECT_RANK, RANKS[type(b)] or OBJECT_RANK
        if rank ~= other_rank then
            return rank < other_rank
        elseif rank == OBJECT_RANK then
            return birth_of(a) < birth_of(b)
        elseif rank == RANKS.boolean then
            return b and not a
        end
        return a < b
    end

    function sorted_keys(t)
        local keys, count, all_texts = {}, 0, true
        for key in plain_next, t do
            count = count + 1
            keys[count] = key
            all_texts = all_texts and type(key) == "string"
        end
        sort(keys, not all_texts and comes_before or nil)
        return keys, count
    end

    local function is_list_place(key)
        return type(key) == "number" and key >= 1 and key < 2147483647 and key == floor(key)
    end

    -- How many entries a table has if its keys are 1 to that number; otherwise nil.
    local function list_length(t)
        local count, highest = 0, 0
        for key in plain_next, t do
            if not is_list_place(key) then
                return nil
            end
            count, highest = count + 1, key > highest and key or highest
        end
        return highest == count and count or nil
    end

    local function list_iterator(count)
        return function(t, last)
            last = last or 0
            repeat
                last = last + 1
                local value = rawget(t, last)
                if value ~= nil then
                    return last, value
                end
            until last > count
            return nil
        end
    end

    local function is_number_up_to(key, bound)
        return type(key) == "number" and key <= bound
    end

    -- It also reaches entries that the loop appends to the table's list.
    local function sorted_iterator(keys, count, taken)
        return function(t, last_key)
            taken = last_key == nil and 0 or taken
            local last = type(last_key) == "number" and last_key or NAN
            while taken <= count do
                local key = keys[taken + 1]
                if is_list_place(last) and not is_number_up_to(key, last + 1) and rawget(t, last + 1) ~= nil then
                    return last + 1, rawget(t, last + 1)
                end
                taken = taken + 1
                if key ~= nil and not is_number_up_to(key, last) and rawget(t, key) ~= nil then
                    return key, rawget(t, key)
                end
            end
            return nil
        end
    end

    local function need_table(t, name)
        if type(t) ~= "table" then
            error(format("bad argument #1 to '%s' (table expected, got %s)", name, type(t)), 3)
        end
    end

    function pairs(t)
        need_table(t, "pairs")
        local length = list_length(t)
        if length then
            return list_iterator(length), t, nil
        end
        local keys, count = sorted_keys(t)
        return sorted_iterator(keys, count, 0), t, nil
    end

    local function first_entry(t)
        local lowest
        for key in plain_next, t do
            if lowest == nil or comes_before(key, lowest) then
                lowest = key
            end
        end
        if lowest == nil then
            return nil
        end
        return lowest, rawget(t, lowest)
    end

    local loops = weak_table() -- So that a loop over next() does not sort at each step.

    function next(t, last_key)
        need_table(t, "next")
        if last_key == nil then
            return first_entry(t)
        end
        local loop = loops[t]
        if not (loop and rawequal(loop.last_key, last_key)) then
            local keys, count = sorted_keys(t)
            local taken = 0
            while taken < count and not comes_before(last_key, keys[taken + 1]) do
                taken = taken + 1
            end
            loop = {iterator = sorted_iterator(keys, count, taken)}
        end
        local key, value = loop.iterator(t, last_key)
        loop.last_key, loops[t] = key, key ~= nil and loop or nil
        if key == nil then
            return nil
        end
        return key, value
    end

    function table.foreach(t, visit)
        for key, value in pairs(t) do
            local result = visit(key, value)
            if result ~= nil then
                return result
            end
        end
    end

    -- Plain Lua cannot see an object being made. It can see a table get its metatable, and the engine return an object.
    function setmetatable(t, metatable)
        return (note_birth(plain_setmetatable(t, metatable)))
    end

    local function note_births(list)
        for i = 1, type(list) == "table" and #list or 0 do
            note_birth(list[i])
        end
        return list
    end

    local function returns_object(name)
        return type(name) == "string" and
                   (name:find("^_?create") or name:find("^getChildBy") or name == "new" or name == "clone")
    end

    local function watch_class(class)
        local methods = getmetatable(class)
        for name, method in plain_next, type(methods) == "table" and methods or {} do
            local note = name == "getChildren" and note_births or returns_object(name) and note_birth
            if note and type(method) == "function" and not plain_methods[method] then
                local watched = function(...) return note(method(...)) end
                plain_methods[watched] = method
                rawset(methods, name, watched)
            end
        end
    end

    for _, namespace in ipairs {"cc", "ccui", "ccs", "ccexp", "sp"} do
        for _, class in plain_next, rawget(_G, namespace) or {} do
            if type(class) == "table" then
                watch_class(class)
            end
        end
    end

    -- Games use tostring(object) as a key, so in place of its address an object gets a number when it is first shown.
    local shown, shown_count = weak_table(), 0

    function tostring(value)
        local kind, metatable = type(value), getmetatable(value)
        if RANKS[kind] or value == nil or (type(metatable) == "table" and rawget(metatable, "__tostring")) then
            return plain_tostring(value)
        end
        if not shown[value] then
            shown_count = shown_count + 1
            shown[value] = format("%s: 0x%08x", kind, shown_count)
        end
        return shown[value]
    end
end

---------------------------------------------------------------------------------------------------------------------
-- JSON

local function quoted(text)
    local function escape(character)
        return format("\\u%04x", character:byte())
    end
    local function spell_out(byte)
        return format("\\\\x%02X", byte:byte())
    end
    -- A run of bytes that is not one character of UTF-8 would make the whole log invalid.
    local function check(run)
        local lead, second = run:byte(1, 2)
        local size = lead < 0xC2 and 0 or lead < 0xE0 and 2 or lead < 0xF0 and 3 or lead < 0xF5 and 4 or 0
        local is_valid = size > 0 and #run >= size and not (lead == 0xE0 and second < 0xA0) and
                             not (lead == 0xED and second > 0x9F) and not (lead == 0xF0 and second < 0x90) and
                             not (lead == 0xF4 and second > 0x8F)
        size = is_valid and size or 0
        return run:sub(1, size) .. run:sub(size + 1):gsub(".", spell_out)
    end
    return '"' .. text:match("^%Z*"):gsub('[\1-\31"\\]', escape):gsub("[\128-\255][\128-\191]*", check) .. '"'
end

local function number_text(number, digits)
    if number - number ~= 0 then
        return number ~= number and '"NaN"' or number > 0 and '"Infinity"' or '"-Infinity"'
    end
    return (format(digits, number + 0):gsub(",", "."))
end

local function nearest_float(number)
    local mantissa, exponent = frexp(number)
    return ldexp(round(mantissa * 16777216), exponent - 24)
end

local function float_text(number)
    local short = number_text(number, "%.6g")
    return nearest_float(tonumber(short) or 0) == number and short or number_text(number, "%.9g")
end

local function json_of(value, depth)
    local kind = type(value)
    if kind == "nil" or kind == "boolean" then
        return value == nil and "null" or plain_tostring(value)
    elseif kind == "number" then
        return number_text(value, "%.17g")
    elseif kind ~= "table" then
        return quoted(kind == "string" and value or kind == "userdata" and tolua.type(value) or kind)
    end
    assert(depth <= 100, "the table is nested too deeply")
    local keys, count = sorted_keys(value)
    local items, length = {}, count > 0 and keys[count]
    for i = 1, count do
        length = type(keys[i]) == "number" and keys[i] >= 1 and keys[i] == floor(keys[i]) and length
    end
    if length and not (length > 10 and floor((length - 1) / 2) >= count) then
        for i = 1, length do
            items[i] = json_of(rawget(value, i), depth + 1)
        end
        return "[" .. concat(items, ",") .. "]"
    end
    for i = 1, count do
        items[i] = quoted(keys[i] .. "") .. ":" .. json_of(rawget(value, keys[i]), depth + 1)
    end
    return "{" .. concat(items, ",") .. "}"
end

---------------------------------------------------------------------------------------------------------------------
-- The fields of nodes, as a trace has them. They are read with the engine's own methods, which a game may override.

local director = cc.Director:getInstance()

local function engine_method(class, name)
    local method = rawget(getmetatable(class), name)
    return plain_methods[method] or method
end

local get_children, get_name = engine_method(cc.Node, "getChildren"), engine_method(cc.Node, "getName")
local get_z_order = engine_method(cc.Node, "getLocalZOrder")

local FIELDS = {} -- In order, each with its name, its default and a function that gives its JSON. Also by name.

do
    local function add_field(name, default, read)
        FIELDS[name] = {name = name, default = default, read = read}
        FIELDS[#FIELDS + 1] = FIELDS[name]
    end

    local function add_getter(name, default, method, write, part)
        local get = engine_method(cc.Node, method)
        add_field(name, default, function(node)
            local value = get(node)
            return write(part and value[part] or value)
        end)
    end

    local function color_text(color)
        return format("[%d,%d,%d]", color.r, color.g, color.b)
    end

    local TEXT_METHODS = {
        ["cc.Label"] = "getString", ["cc.LabelTTF"] = "getString", ["cc.LabelBMFont"] = "getString",
        ["cc.LabelAtlas"] = "getString", ["ccui.Text"] = "getString", ["ccui.TextAtlas"] = "getString",
        ["ccui.TextBMFont"] = "getString", ["ccui.TextField"] = "getString", ["ccui.Button"] = "getTitleText",
    }

    for _, row in ipairs {
        {"x", "getPositionX"}, {"y", "getPositionY"}, {"z", "getPositionZ"}, {"rotation", "getRotationSkewX"},
        {"skew_x", "getSkewX"}, {"skew_y", "getSkewY"}, {"anchor_x", "getAnchorPoint", "x"},
        {"anchor_y", "getAnchorPoint", "y"}, {"z_order", "getLocalZOrder"}, {"actions", "getNumberOfRunningActions"},
    } do
        add_getter(row[1], "0", row[2], float_text, row[3])
    end
    add_getter("scale_x", "1", "getScaleX", float_text)
    add_getter("scale_y", "1", "getScaleY", float_text)
    add_getter("opacity", "255", "getOpacity", float_text)
    add_getter("displayed_opacity", "255", "getDisplayedOpacity", float_text)
    add_getter("color", "[255,255,255]", "getColor", color_text)
    add_getter("displayed_color", "[255,255,255]", "getDisplayedColor", color_text)
    add_getter("visible", "true", "isVisible", plain_tostring)
    add_getter("running", "false", "isRunning", plain_tostring)
    add_field("text", '""', function(node)
        local method = TEXT_METHODS[tolua.type(node)]
        return quoted(method and node[method](node) or "")
    end)
end

local function children_in_drawn_order(node)
    local children, places = get_children(node), {}
    for i = 1, #children do
        places[children[i]] = get_z_order(children[i]) * 1048576 + i
    end
    sort(children, function(a, b) return places[a] < places[b] end)
    return children
end

local function find_node(node, name)
    if not node or get_name(node) == name then
        return node
    end
    for _, child in ipairs(children_in_drawn_order(node)) do
        local found = find_node(child, name)
        if found then
            return found
        end
    end
end

-- A function that gives the JSON of one of the scenario's values. As on the server, an error gives null.
local function value_reader(value)
    local read
    if value.lua then
        local compute = loadstring("return " .. value.lua, "=scenario") or assert(loadstring(value.lua, "=scenario"))
        read = function() return json_of(compute(), 0) end
    else
        read = function()
            local node = find_node(director:getRunningScene(), value.node)
            return node and FIELDS[value.field].read(node) or "null"
        end
    end
    return function()
        local ok, json = pcall(read)
        return ok and json or "null"
    end
end

---------------------------------------------------------------------------------------------------------------------
-- The trace

local function open_trace(path)
    local file = assert(io.open(path, "wb"))
    local names, uses, taken = weak_table(), {}, {['"@transition"'] = true}
    local before, now, records, last_scene, last_plain_scene = {}, nil, nil, "null", nil
    local PARENT = {name = "parent", default = "null"}
    local TRANSITION_FIELDS = {FIELDS.opacity}
    local NODE_FIELDS = {PARENT, unpack(FIELDS)}

    local function name_of(node)
        while not names[node] do
            local base = get_name(node) ~= "" and get_name(node) or tolua.type(node):match("[^.]*$")
            uses[base] = (uses[base] or 0) + 1
            local name = quoted(uses[base] == 1 and base or base .. "#" .. uses[base])
            names[node], taken[name] = not taken[name] and name or nil, true
        end
        return names[node]
    end

    local function add_record(name, fields, value_of)
        local old, new, changes = before[name], {}, {}
        for i, field in ipairs(fields) do
            new[i] = value_of(field)
            if new[i] ~= (old and old[i] or field.default) then
                changes[#changes + 1] = format('"%s":%s', field.name, new[i])
            end
        end
        if not old or changes[1] then
            records[#records + 1] = name .. ":{" .. concat(changes, ",") .. "}"
        end
        now[name] = new
    end

    local function walk(node, parent)
        local is_camera = tolua.type(node) == "cc.Camera"
        local name = is_camera and parent or name_of(node)
        if not is_camera then
            add_record(name, NODE_FIELDS, function(field) return field == PARENT and parent or field.read(node) end)
        end
        for _, child in ipairs(children_in_drawn_order(node)) do
            walk(child, name)
        end
        return name
    end

    -- A fade shows its opacity on one of its own children.
    local function transition_opacity(transition)
        for _, child in ipairs(get_children(transition)) do
            if tolua.type(child) == "cc.LayerColor" then
                local picture = get_children(child)[2]
                return FIELDS.opacity.read(picture and picture:getSprite() or child)
            end
        end
        return "255"
    end

    local function walk_scenes()
        local scene = director:getRunningScene()
        if not scene or not tolua.type(scene):find("^cc%.Transition") then
            last_plain_scene = scene
            return scene and walk(scene, "null") or "null"
        end
        if not tolua.isnull(last_plain_scene) then
            walk(last_plain_scene, "null")
        end
        if scene.getInScene then
            walk(scene:getInScene(), "null")
        end
        add_record('"@transition"', TRANSITION_FIELDS, function() return transition_opacity(scene) end)
        return '"@transition"'
    end

    local field_names = {}
    for i, field in ipairs(NODE_FIELDS) do
        field_names[i] = quoted(field.name)
    end
    file:write(format('{"offstage_trace":1,"host":"offstage_client.lua","fps":%s,"fields":[%s],"events":false}\n',
                      number_text(terms.fps, "%.17g"), concat(field_names, ",")))

    return function(tick, is_last)
        now, records = {}, {}
        local scene = walk_scenes()
        for _, name in ipairs((sorted_keys(before))) do
            records[#records + 1] = not now[name] and name .. ":null" or nil
        end
        if scene ~= last_scene or records[1] then
            file:write('{"tick":', tick, scene ~= last_scene and ',"scene":' .. scene or "", ',"nodes":{',
                       concat(records, ","), "}}\n")
        end
        before, last_scene = now, scene
        if is_last then
            file:write('{"end":', tick, "}\n")
            file:close()
        end
    end
end

---------------------------------------------------------------------------------------------------------------------
-- Frames and the clock. A frame is a tick, and the first is tick 0.

local FLICKS_PER_SECOND, START_TIME = 705600000, 1700000000
local dispatcher = director:getEventDispatcher()
local first_frame = director:getTotalFrames()
local dts, inputs, arrivals, checkpoints = {}, {}, {}, {}
local timed_ticks, flicks = 0, 0
local between_frames = true -- The next frame's dt is not known yet.
local is_recording = true
local last_deaf_tick -- The last one in which the engine delivered no input, as in a transition.

local function current_tick()
    return director:getTotalFrames() - first_frame
end

local function present_dt()
    local text = float_text(director:getDeltaTime())
    return text, round(tonumber(text) * FLICKS_PER_SECOND)
end

-- A frame goes unseen only if the director is paused during a transition.
local function note_frame()
    between_frames = false
    local tick = current_tick()
    while timed_ticks < tick do
        local text, length = "0", 0
        timed_ticks = timed_ticks + 1
        if timed_ticks == tick then
            text, length = present_dt()
        end
        dts[timed_ticks], flicks = is_recording and text or nil, flicks + length
    end
end

local function clock()
    local is_ahead = not between_frames and timed_ticks < current_tick()
    return (flicks + (is_ahead and select(2, present_dt()) or 0)) / FLICKS_PER_SECOND
end

do
    local plain_date, plain_require = os.date, require

    local function date_field(date, key, default)
        local value = tonumber(date[key]) or default or error(format("field '%s' missing in date table", key), 3)
        return value < 0 and ceil(value) or floor(value)
    end

    os.clock = clock

    -- Dates are in UTC. Years start in March here, which puts the leap day at their end.
    function os.time(date)
        if date == nil then
            return START_TIME + floor(clock())
        end
        local day, months = date_field(date, "day"), date_field(date, "month") - 3
        local year = date_field(date, "year") + floor(months / 12)
        local days = 365 * year + floor(year / 4) - floor(year / 100) + floor(year / 400) +
                         floor((153 * (months % 12) + 2) / 5) + day - 719469
        return ((24 * days + date_field(date, "hour", 12)) * 60 + date_field(date, "min", 0)) * 60 +
                   date_field(date, "sec", 0)
    end

    function os.date(pattern, time)
        return plain_date("!" .. (pattern or "%c"):gsub("^!", ""), time or os.time())
    end

    local function replace_socket_clock(...)
        local socket = package.loaded["socket.core"] or package.loaded.socket
        if type(socket) == "table" then
            socket.gettime = function() return START_TIME + clock() end
        end
        return ...
    end
    replace_socket_clock()

    function require(name)
        if type(name) == "string" and name:find("^socket") then
            return replace_socket_clock(plain_require(name))
        end
        return plain_require(name)
    end
end

---------------------------------------------------------------------------------------------------------------------
-- The log

local writable_path = cc.FileUtils:getInstance():getWritablePath()
local frame_size = director:getOpenGLView() and director:getOpenGLView():getFrameSize()
local write_trace = options.trace and open_trace(writable_path .. options.trace)
local ended_ticks, checked_tick, is_asked_to_finish = 0, -INFINITY, false

local outcome_readers = {}
for i, value in ipairs(terms.outcome) do
    outcome_readers[i] = value_reader(value)
end

local read_over = terms.over and value_reader(terms.over)

local function is_over()
    local over, json = terms.over, read_over and read_over()
    if not over or over.lua then
        return json and json ~= "null" and json ~= "false"
    elseif over.is then
        return json == over.is or nearest_float(tonumber(json) or NAN) == nearest_float(tonumber(over.is) or NAN)
    end
    local number = tonumber(json)
    return number and number >= (over.min or -INFINITY) and number <= (over.max or INFINITY)
end

local function add_checkpoint(tick)
    local members = {}
    for i, value in ipairs(terms.outcome) do
        members[i] = quoted(value.name) .. ":" .. outcome_readers[i]()
    end
    checkpoints[#checkpoints + 1] = format('{"tick":%d,"outcome":{%s}}', tick, concat(members, ","))
    checked_tick = tick
end

local function log_text()
    local given, arrived = {}, {}
    for _, input in ipairs(inputs) do
        given[#given + 1] = input.tick <= checked_tick and format('{"tick":%d,%s}', input.tick, input.json) or nil
    end
    for _, tick in ipairs(arrivals) do
        arrived[#arrived + 1] = tick <= checked_tick and tick or nil
    end
    return concat {
        '{"offstage_replay":1', options.id and ',"id":' .. quoted(options.id .. "") or "",
        ',"scenario":', quoted(terms.scenario), ',"scenario_hash":"', terms.hash, '","seed":"0x', seed_digits,
        '","ticks":', checked_tick, warning and ',"warning":' .. quoted(warning) or "",
        frame_size and format(',"size":[%s,%s]', float_text(frame_size.width), float_text(frame_size.height)) or "",
        ',"arrivals":[', concat(arrived, ","), '],"inputs":[', concat(given, ","),
        '],"dts":"', concat(dts, " ", 1, checked_tick), '","checkpoints":[', concat(checkpoints, ","), "]}\n",
    }
end

local function save_log(log)
    local file = assert(io.open(writable_path .. "offstage.log.jsonl", "wb"))
    file:write(log)
    file:close()
end

function client.finish()
    is_asked_to_finish = true
end

-- Call it while the game is as that tick left it. Nodes are not looked for during a transition.
local function end_tick(tick)
    if not is_recording or tick < ended_ticks then
        return
    end
    ended_ticks = tick + 1
    local can_check = dispatcher:isEnabled() and tick <= terms.ticks
    local is_last = tick >= terms.ticks or (can_check and (is_asked_to_finish or is_over()))
    if can_check and (is_last or tick - checked_tick >= (options.every or 60)) then
        add_checkpoint(tick)
    end
    if write_trace then
        write_trace(tick, is_last)
    end
    if is_last then
        is_recording = false
        local deliver = options.on_log or save_log
        deliver(log_text())
    end
end

---------------------------------------------------------------------------------------------------------------------
-- Listening to the engine

local function add_input(tick, json)
    local place = #inputs + 1
    while place > 1 and inputs[place - 1].tick > tick do
        place = place - 1
    end
    if is_recording then
        table.insert(inputs, place, {tick = tick < 1 and 1 or tick, json = json})
    end
end

local function touch_json(phase, id, at)
    return format('"input":"touch","with":{"phase":"%s","at":[%s,%s]%s}', phase, float_text(at.x), float_text(at.y),
                  id == 0 and "" or ',"id":' .. id)
end

local fingers, last_heard = {}, {} -- By id: each finger that is down, and each last event.

-- A finger can go down or up during a transition, and nobody hears of it. The server's engine must know all the same,
-- so the missing event is put in a tick in which its listeners are deaf too.
local function note_touch(phase, touch)
    between_frames = true
    local tick, id, at = current_tick(), touch:getId(), touch:getLocation()
    local json, start = touch_json(phase, id, at), touch_json("began", id, touch:getStartLocation())
    local finger = fingers[id]
    local deaf_tick = last_deaf_tick and (not finger or last_deaf_tick > finger.tick) and last_deaf_tick
    if finger and (phase == "began" or (deaf_tick and finger.start ~= start)) then
        add_input(deaf_tick or tick, touch_json("cancelled", id, at))
        finger = nil
    end
    if phase ~= "began" and not finger and deaf_tick then
        add_input(deaf_tick, start)
    end
    add_input(tick, json)
    fingers[id] = (phase == "began" or phase == "moved") and {tick = tick, start = start} or nil
    last_heard[id] = tick .. json
end

-- The listener for single touches hears only of those that it saw begin. This one comes later, and hears of the others.
local function note_other_touches(phase, touches)
    for _, touch in ipairs(touches) do
        local id = touch:getId()
        if last_heard[id] ~= current_tick() .. touch_json(phase, id, touch:getLocation()) then
            note_touch(phase, touch)
        end
    end
end

local function note_key(phase, code)
    between_frames = true
    add_input(current_tick(), format('"input":"key","with":{"phase":"%s","code":%d}', phase, code))
end

local function note_end_of_frame()
    note_frame()
    end_tick(current_tick())
    between_frames = true
end

local listeners = {}

local function listen()
    -- The numbers are those of cc.Handler, which the framework has not defined yet.
    local KEY_PRESSED, KEY_RELEASED, TOUCH_BEGAN, TOUCHES_BEGAN = 38, 39, 40, 44
    local one, all = cc.EventListenerTouchOneByOne:create(), cc.EventListenerTouchAllAtOnce:create()
    local keys = cc.EventListenerKeyboard:create()
    for i, phase in ipairs {"began", "moved", "ended", "cancelled"} do
        one:registerScriptHandler(function(touch)
            note_touch(phase, touch)
            return true
        end, TOUCH_BEGAN + i - 1)
        all:registerScriptHandler(function(touches) note_other_touches(phase, touches) end, TOUCHES_BEGAN + i - 1)
    end
    keys:registerScriptHandler(function(code) note_key("pressed", code) end, KEY_PRESSED)
    keys:registerScriptHandler(function(code) note_key("released", code) end, KEY_RELEASED)
    for _, listener in ipairs(listeners) do
        if not tolua.isnull(listener) then
            dispatcher:removeEventListener(listener)
        end
    end
    listeners = {one, all, keys, cc.EventListenerCustom:create("director_before_update", note_frame),
                 cc.EventListenerCustom:create("director_before_draw", note_frame),
                 cc.EventListenerCustom:create("director_after_draw", note_end_of_frame)}
    for i, listener in ipairs(listeners) do
        dispatcher:addEventListenerWithFixedPriority(listener, i < #listeners and -1000000000 or 1000000000)
    end
end

listen()

for _, name in ipairs {"removeAllEventListeners", "removeEventListenersForType", "removeCustomEventListeners"} do
    local remove = engine_method(cc.EventDispatcher, name)
    rawset(getmetatable(cc.EventDispatcher), name, function(self, what, ...)
        if what == nil then
            remove(self)
        else
            remove(self, what, ...)
        end
        if type(what) ~= "string" or what:find("^director_") then
            listen()
        end
        return self
    end)
end

-- The director's events stop during a transition, but the scheduler goes on.
director:getScheduler():scheduleScriptFunc(function()
    note_frame()
    last_deaf_tick = not dispatcher:isEnabled() and current_tick() or last_deaf_tick
end, 0, false)

-- A trace needs the end of those frames too. The first action that runs in the next frame still sees it.
if write_trace then
    local holder = cc.Node:create()
    holder:retain()
    local function watch()
        end_tick(current_tick() - 1)
    end
    local each_frame = cc.Sequence:create(cc.CallFunc:create(watch), cc.DelayTime:create(0.001))
    director:getActionManager():addAction(cc.RepeatForever:create(each_frame), holder, false)
end

do
    local add_image_async = engine_method(cc.TextureCache, "addImageAsync")
    rawset(getmetatable(cc.TextureCache), "addImageAsync", function(cache, path, on_loaded)
        local is_waiting = false -- A picture that is cached or missing is answered at once.
        add_image_async(cache, path, function(...)
            arrivals[#arrivals + 1] = is_waiting and is_recording and current_tick() or nil
            return on_loaded(...)
        end)
        is_waiting = true
    end)
end

return client
