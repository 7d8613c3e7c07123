-- A prelude for these tests. A failed assertion is a Lua error, which fails the scenario.
director = cc.Director:getInstance()
scene = cc.Scene:create()
director:runWithScene(scene)

-- Only under `standard` is the reverse of an easing its mirror image.
is_standard = tolua.type(cc.EaseIn:create(cc.DelayTime:create(1), 2):reverse()) == "cc.EaseOut"

function add(node)
    node = node or cc.Node:create()
    scene:addChild(node)
    return node
end

function near(actual, expected, margin)
    if not (math.abs(actual - expected) <= (margin or 0.001)) then
        error(("%s is not %s"):format(actual, expected), 2)
    end
end

-- The scenario expects one print, which comes after the last check.
local waiting = 0
function after(seconds, check)
    local scheduler, id = director:getScheduler()
    waiting = waiting + 1
    id = scheduler:scheduleScriptFunc(function()
        scheduler:unscheduleScriptEntry(id)
        waiting = waiting - 1
        check()
        if waiting == 0 then print("all checked") end
    end, seconds, false)
end
