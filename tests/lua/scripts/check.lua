-- The prelude of every script here. A script is a list of cases, which run one after another in a running scene:
--
--     case("a move ends where it should", function(scene)
--         ...
--         wait(60) -- ticks
--         check.equal(node:getPositionX(), 100)
--     end)
--
-- The files of fixtures/lua/art and fixtures/studio/own are on the search paths.

check = {}

local function describe(value)
    if type(value) == "number" then return ("%.17g"):format(value) end
    if type(value) == "string" then return ("%q"):format(value) end
    if type(value) ~= "table" then return tostring(value) end
    local parts = {}
    for key, item in pairs(value) do parts[#parts + 1] = tostring(key) .. "=" .. describe(item) end
    return "{" .. table.concat(parts, ", ") .. "}"
end

-- Tables are equal if their contents are.
function check.equal(got, wanted)
    if describe(got) ~= describe(wanted) then error("got " .. describe(got) .. ", wanted " .. describe(wanted), 2) end
end

function check.near(got, wanted, tolerance)
    if not (math.abs(got - wanted) <= (tolerance or 1e-4)) then
        error("got " .. describe(got) .. ", wanted about " .. describe(wanted), 2)
    end
end

-- The call must raise an error whose message has `part`.
function check.fails(part, f, ...)
    local ok, message = pcall(f, ...)
    if ok or not tostring(message):find(part, 1, true) then
        error("wanted an error with '" .. part .. "', got " .. (ok and "none" or tostring(message)), 2)
    end
end

function wait(ticks)
    for _ = 1, ticks or 1 do coroutine.yield() end
end

-- A player's input. Each of these takes one tick for each event.
function touch(phase, x, y, finger)
    print("input", ({began = 0, moved = 1, ended = 2, cancelled = 3})[phase], x, y, finger or 0)
    wait()
end

function tap(x, y)
    touch("began", x, y)
    touch("ended", x, y)
end

function drag(x, y, step_x, step_y, steps)
    touch("began", x, y)
    for i = 1, steps do touch("moved", x + i * step_x, y + i * step_y) end
    touch("ended", x + steps * step_x, y + steps * step_y)
end

function type_text(text)
    print("input", "type", text)
    wait()
end

local cases = {}
function case(name, body) cases[#cases + 1] = {name = name, body = body} end

local director = cc.Director:getInstance()
local current
local runner = coroutine.create(function()
    assert(#cases > 0, "the script has no case")
    for _, each in ipairs(cases) do
        local scene = cc.Scene:create()
        current = each.name
        director:replaceScene(scene)
        wait()
        each.body(scene)
    end
    print("all cases passed")
end)

director:runWithScene(cc.Scene:create())
director:getScheduler():scheduleScriptFunc(function()
    local ok, message = coroutine.resume(runner)
    finished = coroutine.status(runner) == "dead"
    if not ok then error(debug.traceback(runner, tostring(current) .. ": " .. tostring(message)), 0) end
end, 0, false)
