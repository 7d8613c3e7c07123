-- What running actions, timers and updates hold, and when they let go.
local orphan = cc.Node:create()
local waits = orphan:runAction(cc.DelayTime:create(9))
after(0.1, function() assert(tolua.isnull(orphan) and tolua.isnull(waits)) end)

-- Its actions get one more step, because they are not paused.
local loose, last_step = cc.Node:create()
director:getActionManager():addAction(cc.RepeatForever:create(cc.Sequence:create(cc.CallFunc:create(function()
    last_step = director:getTotalFrames()
end), cc.DelayTime:create(0.001))), loose, false)
after(0.1, function() assert(tolua.isnull(loose) and (is_standard or last_step == 1)) end)

local leaving, survived = add(), false
leaving:runAction(cc.Sequence:create(cc.DelayTime:create(0.1), cc.CallFunc:create(function(node)
    node:removeFromParent()
    survived = node:getParent() == nil
end), cc.DelayTime:create(1)))
after(0.3, function() assert(survived and tolua.isnull(leaving)) end)

local parent = add()
local child = cc.Node:create()
parent:addChild(child)
child:runAction(cc.Sequence:create(cc.DelayTime:create(0.1), cc.TargetedAction:create(parent, cc.RemoveSelf:create())))
after(0.3, function() assert(tolua.isnull(parent) and tolua.isnull(child)) end)

local updating, updates = add(), 0
updating:scheduleUpdateWithPriorityLua(function()
    updates = updates + 1
    updating:removeFromParent()
end, 0)
after(0.3, function() assert(updates == 1 and tolua.isnull(updating)) end)

local flagged = add()
for flags = 1, 4 do
    flagged:runAction(cc.DelayTime:create(9)):setFlags(flags)
end
flagged:stopActionsByFlags(2)
assert(flagged:getNumberOfRunningActions() == 2)

local notice = cc.Node:create()
director:setNotificationNode(notice)
notice:runAction(cc.MoveBy:create(0.1, {x = 5, y = 0}))
after(0.3, function() near(notice:getPositionX(), 5) end)

-- A transition is the running scene, and is freed with the scene that it replaced.
local next_scene, slide
after(0.4, function()
    next_scene = cc.Scene:create()
    slide = cc.TransitionSlideInL:create(0.2, next_scene)
    director:replaceScene(slide)
end)
after(0.5, function() assert(director:getRunningScene() == slide and not director:getEventDispatcher():isEnabled()) end)
after(0.8, function()
    assert(director:getRunningScene() == next_scene and director:getEventDispatcher():isEnabled())
    assert(tolua.isnull(slide) and tolua.isnull(scene) and director:getActionManager():getNumberOfRunningActions() == 0)
    director:endToLua()
    director:getScheduler():scheduleScriptFunc(function() error("a timer outlived the game") end, 0.05, false)
end)
