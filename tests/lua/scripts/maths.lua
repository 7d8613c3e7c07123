-- Offstage's own maths and clock. The right values are given to 17 digits.

local function close(got, wanted) check.near(got / wanted, 1, 2e-15) end

case("the functions are right to the last few bits", function()
    close(math.exp(1), 2.7182818284590452)
    close(math.exp(-20.5), 1.2501528663867426e-9)
    close(math.exp(700), 1.0142320547350045e304)
    close(math.log(10), 2.3025850929940457)
    close(math.log(1 + 2 ^ -20), 9.5367386165918823e-7)
    close(math.log(1e-300), -690.77552789821371)
    close(math.log10(2), 0.30102999566398120)
    close(math.asin(0.5), 0.52359877559829887)
    close(math.acos(-0.5), 2.0943951023931955)
    close(math.atan(1), 0.78539816339744831)
    close(math.sinh(0.1), 0.10016675001984403)
    close(math.sinh(3), 10.017874927409902)
    close(math.cosh(3), 10.067661995777766)
    close(math.tanh(0.5), 0.46211715726000976)
    close(math.pow(2, 0.25), 1.1892071150027211)
end)

case("whole results are exact", function()
    for n = 0, 22 do
        local power = tonumber("1e" .. n)
        check.equal(math.pow(10, n), power)
        check.equal(math.log10(power), n)
    end
    check.equal({math.log(8, 2), math.pow(-2, 3), math.pow(2, -2), math.pow(81, 0.5)}, {3, -8, 0.25, 9})
    check.equal({math.exp(0), math.log(1), math.tanh(50)}, {1, 0, 1})
end)

case("special values are as in C", function()
    check.equal({math.log(0), math.log(1 / 0), math.exp(1000), math.exp(-1000)}, {-1 / 0, 1 / 0, 1 / 0, 0})
    for _, value in ipairs{math.log(-1), math.asin(2), math.exp(0 / 0), math.pow(-8, 1 / 3)} do assert(value ~= value) end
end)

case("random takes huge bounds", function()
    local value = math.random(1, 2 ^ 64)
    assert(value >= 1 and value <= 2 ^ 64)
    check.equal(math.random(4, 4), 4)
end)

case("dates are in UTC", function()
    check.equal(os.time{year = 2023, month = 11, day = 14, hour = 22, min = 13, sec = 20}, 1700000000)
    check.equal(os.time{year = 1970, month = 1, day = 1}, 12 * 3600)
    check.equal(os.time{year = 2023, month = 14, day = 30}, os.time{year = 2024, month = 3, day = 1})
    for _ = 1, 200 do
        local time = math.random(0, 2 ^ 31 - 1)
        check.equal(os.time(os.date("*t", time)), time)
    end
    check.equal(os.date("%H:%M", 3660), "01:01")
    check.fails("'day' missing", os.time, {year = 2000, month = 1})
    check.equal(require("socket").gettime(), 1700000000 + os.clock())
end)
