-- Prints what the client must reproduce. It gives the same lines with the client's functions as with Offstage's own.
require "offstage_client"

local function show(name, ...)
    local values = {name, ...}
    for i = 2, select("#", ...) + 1 do
        local value = values[i]
        values[i] = value ~= value and "NaN" or type(value) == "number" and ("%.17g"):format(value) or tostring(value)
    end
    print(table.concat(values, " "))
end

local zero = tonumber("0")
local numbers = {zero, -zero, 1, -1, 2, 3, 0.5, -0.5, 10, 1000, 0.3, 20.5, 709.5, -745.5, 1025, 1048576, 1700000000.25,
                 1e22, 1e300, 1e-300, 5e-324, math.pi, math.huge, -math.huge, 0 / 0}
local special_count = #numbers
for i = 1, 400 do
    numbers[#numbers + 1] = math.ldexp(math.random() + math.random() / 2 ^ 32 - 0.5, math.random(-6, i % 4 == 0 and 99 or 6))
end
for _, name in ipairs {"sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "log", "log10", "deg",
                       "rad"} do
    for _, x in ipairs(numbers) do
        show(name, x, math[name](x))
    end
end
for i, x in ipairs(numbers) do
    for k = 1, i <= special_count and special_count or 2 do
        local y = numbers[i <= special_count and k or math.random(#numbers)]
        show("two", x, y, math.atan2(x, y), math.pow(x, y), math.pow(math.abs(x), y), math.log(x, y))
    end
end
math.randomseed(5)
show("random", math.random(6), math.random(-5, 5), math.random(2.9), math.random(1, 2 ^ 64), math.random("3"))
show("refused", (pcall(math.random, 0)), (pcall(math.sin)), (pcall(pairs, nil)), math.random())
show("time", os.time(), os.clock(), os.date(), os.date("*t", 86400).day, require("socket").gettime(),
     os.time {year = 2024, month = 2, day = 29}, os.time {year = 1999, month = 14, day = 1, hour = 0, sec = 5})

local objects = {setmetatable({}, {}), cc.Node:create(), setmetatable({}, {}), cc.Layer:create()}
local keys = {1, 2, 3, 4, 5, 6, 0, -1, 2.5, 1e9, "", "a", "B", "ab", "\200", false, true, unpack(objects)}
local labels = {}
for i, key in ipairs(keys) do
    labels[key] = i
end
for round = 1, 300 do
    local t, seen = {}, {}
    for _ = 1, math.random(0, 12) do
        t[keys[math.random(round % 3 == 0 and 3 or #keys)]] = true
    end
    for key in round % 2 == 0 and pairs(t) or next, t do
        seen[#seen + 1] = labels[key] or key
        if math.random(4) == 1 then
            t[keys[math.random(#keys)]] = nil
        elseif type(key) == "number" and key >= 1 and key < 9 and math.random(3) == 1 then
            t[key + 1] = true
        end
    end
    show("order", table.concat(seen, ","), labels[next(t) or 1], select("#", next(t)))
end
show("shown", objects[3], objects[2], objects[3])
cc.Director:getInstance():runWithScene(cc.Scene:create())
