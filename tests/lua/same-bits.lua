-- Prints what plain Lua would leave to the machine. tools/cross-lua compares it between machines.
local function show(...) print(("%.17g "):rep(select("#", ...)):format(...)) end

for _ = 1, 200 do
    local x, y = 20 * math.random() - 10, math.random()
    show(math.sin(x), math.cos(x), math.tan(x), math.atan2(x, y), math.asin(y), math.exp(x), math.log(y), math.pow(y, x),
         math.tanh(x), x * y + x, x % y, math.floor(x * 1e15))
end

local keys, order = {}, {}
for i = 1, 40 do keys[({"k" .. i, {}, cc.Node:create(), i / 4})[i % 4 + 1]] = i end
for key, number in pairs(keys) do order[#order + 1] = tostring(key) .. "=" .. number end
print(table.concat(order, " "), 0 / 0, -(0 / 0), os.date(), collectgarbage("count"))

-- Numbers that do not fit are converted as x86-64 does it.
local node = cc.Node:create()
for _, number in ipairs{-1, 300.7, 2 ^ 31, -2 ^ 40, 1 / 0, 0 / 0} do
    show(node:setTag(number):getTag(), node:setOpacity(number):getOpacity())
end
