-- Clones, reverses and changes of action objects.
local fading, fade = add(), cc.FadeOut:create(0.1)
fading:setOpacity(100)
fading:runAction(cc.Sequence:create(fade, fade:reverse()))
after(0.5, function() near(fading:getOpacity(), is_standard and 255 or 100) end)

assert(cc.MoveTo:create(1, {x = 1, y = 1}):reverse() == nil)
assert(cc.Sequence:create(cc.DelayTime:create(1), cc.ScaleTo:create(1, 2)):reverse() == nil)

-- A clone keeps the node that it names, and shows its own parts.
local puppet = cc.Node:create()
local clone = cc.Speed:create(cc.TargetedAction:create(puppet, cc.MoveBy:create(0.2, {x = 8, y = 0})), 2):clone()
add():runAction(clone)
clone:retain()
after(0.3, function()
    near(puppet:getPositionX(), 8)
    assert(clone:isDone() and tolua.type(clone:getInnerAction()) == "cc.TargetedAction")
    assert(clone:getInnerAction():getForcedTarget() == puppet)
    clone:release()
end)
after(0.4, function() assert(tolua.isnull(puppet)) end)

local slow, move = add(), cc.MoveBy:create(9, {x = 60, y = 0})
move:setDuration(0.2)
local eased = cc.EaseIn:create(move, 5)
eased:setRate(2)
near(eased:getDuration(), 0.2)
near(eased:reverse():getRate(), is_standard and 2 or 0.5)
slow:runAction(eased)
after(0.3, function() near(slow:getPositionX(), 60) end)

local wheel, forever = add(), cc.RepeatForever:create(cc.DelayTime:create(1))
forever:setInnerAction(cc.RotateBy:create(1, 60))
local speed = wheel:runAction(cc.Speed:create(forever, 0))
after(0.1, function() speed:setSpeed(2) end)
after(0.6, function() near(wheel:getRotation(), 60, 2.1) end)

local laps = 0
add():runAction(cc.Repeat:create(cc.Sequence:create(cc.DelayTime:create(0.25), nil, cc.CallFunc:create(function()
    laps = laps + 1
end)), -1))
after(0.9, function() assert(laps == 3) end)

local map, walker = add(), cc.Node:create()
map:addChild(walker)
walker:setPosition(500, 0)
local follow = map:runAction(cc.Follow:createWithOffset(walker, 10, 20, {x = 0, y = 0, width = 600, height = 320}))
after(0.1, function()
    near(map:getPositionX(), -120)
    follow:setBoundarySet(false)
end)
after(0.2, function()
    near(map:getPositionX(), 240 + 10 - 500)
    near(map:getPositionY(), 160 + 20)
end)

-- A flipped widget stays flipped.
local arrow = add(ccui.Widget:create())
arrow:setFlippedX(true)
arrow:runAction(cc.ScaleTo:create(0.1, 2))
after(0.3, function()
    near(arrow:getScaleX(), 2)
    near(arrow:convertToWorldSpace({x = 1, y = 1}).x, -2)
    near(arrow:convertToWorldSpace({x = 1, y = 1}).y, 2)
end)

local deep = add()
deep:setScale(3)
near(deep:getScaleZ(), 3)

-- An update of negative priority that an action schedules has missed its turn in that tick.
local eager, scheduled_in, first_update = add()
eager:runAction(cc.Sequence:create(cc.DelayTime:create(0.1), cc.CallFunc:create(function()
    scheduled_in = director:getTotalFrames()
    eager:scheduleUpdateWithPriorityLua(function() first_update = first_update or director:getTotalFrames() end, -1)
end)))
after(0.3, function() assert(first_update == scheduled_in + 1) end)
