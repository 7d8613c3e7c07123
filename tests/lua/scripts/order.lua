-- pairs and next, and all else that could show an address or the time of a garbage collection.

local function keys_of(t, iterate)
    local keys = {}
    for key in (iterate or pairs)(t) do keys[#keys + 1] = key end
    return keys
end

local function by_next(t) return next, t end

case("keys come by kind, and then by value", function()
    local t = {[true] = 1, b = 1, [2] = 1, ab = 1, [-1] = 1, [false] = 1, [1.5] = 1, a = 1, [1] = 1, B = 1, [100] = 1}
    local wanted = {-1, 1, 1.5, 2, 100, "B", "a", "ab", "b", false, true}
    check.equal(keys_of(t), wanted)
    check.equal(keys_of(t, by_next), wanted)
    check.equal({next(t, 2)}, {100, 1})
    check.equal(next({}), nil)
end)

case("objects come in the order in which they were made", function()
    local made, set = {}, {}
    for i = 1, 300 do
        made[i] = ({{}, function() return i end, coroutine.create(print), cc.Node:create()})[i % 4 + 1]
    end
    for i = 300, 1, -1 do set[made[i]] = i end
    local count = 0
    for _, number in pairs(set) do
        count = count + 1
        check.equal(number, count)
    end
    check.equal(count, 300)
end)

case("random tables give the order that sorting gives", function()
    for _ = 1, 50 do
        local t, numbers, texts = {}, {}, {}
        for _ = 1, math.random(0, 80) do
            local key = math.random(2) == 1 and math.random(-5, 60) or "k" .. math.random(99)
            if not t[key] then table.insert(type(key) == "number" and numbers or texts, key) end
            t[key] = true
        end
        table.sort(numbers)
        table.sort(texts)
        for _, key in ipairs(texts) do numbers[#numbers + 1] = key end
        check.equal(keys_of(t), numbers)
        check.equal(keys_of(t, by_next), numbers)
    end
end)

case("a loop may append and remove", function()
    for _, iterate in ipairs{pairs, by_next} do
        for _, t in ipairs{{1, 2}, {1, 2, name = 0}} do
            local sum = 0
            for _, value in iterate(t) do
                sum = sum + value
                if value > 0 and #t < 5 then t[#t + 1] = #t + 1 end
            end
            check.equal(sum, 15)
        end
        local t, seen = {1, 2, 3, 4, a = 5, b = 6, c = 7}, {}
        for key, value in iterate(t) do
            seen[#seen + 1] = value
            t[key], t[3], t.b = nil, nil, nil
        end
        check.equal(seen, {1, 2, 4, 5, 7})
    end
    local list, seen = {"a", "b", "c", "d"}, ""
    for i, value in pairs(list) do
        seen = seen .. value
        if value == "b" then table.remove(list, i) end
    end
    check.equal(seen, "abd")
end)

case("no address is shown", function()
    local a, b = {}, {}
    local first = tonumber(tostring(a):match("^table: (0x%x+)$"))
    check.equal(tostring(b), ("table: 0x%08x"):format(first + 1))
    check.equal(("%s %5p %%p"):format(a, b), tostring(a) .. " " .. tostring(b) .. " %p")
    check.equal(tostring(setmetatable({}, {__tostring = function() return "mine" end})), "mine")
    check.equal(("%s %s"):format(nil, true), "nil true")
    check.equal(debug.traceback():find("0x"), nil)
end)

case("a weak table loses entries only at set times", function()
    local weak = setmetatable({{}}, {__mode = "v"})
    for i = 1, 200000 do local _ = {i} end
    check.equal(#weak, 1)
    check.equal({debug.setmetatable({}, {__mode = "k"}) and true, getmetatable(weak).__mode}, {true})
    check.equal(collectgarbage("count"), 1024)
    collectgarbage("collect")
    check.equal(#weak, 0)

    local finalized = false
    do getmetatable(newproxy(true)).__gc = function() finalized = true end end
    weak[1] = {}
    for i = 1, 200000 do local _ = {i} end
    check.equal(finalized, false)
    wait(601)
    check.equal({#weak, finalized}, {0, true})
end)
