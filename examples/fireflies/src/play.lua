local ui = require("ui")

local TOUCH_BEGAN = 40 -- cc.Handler.EVENT_TOUCH_BEGAN
local BAR = 1 -- cc.PROGRESS_TIMER_TYPE_BAR

local play = {}

local function build_hud(scene)
    local hud = {hearts = {}}
    hud.score = ui.add(scene, ui.label("0", 24), "score", 40, 298)
    hud.time = ui.add(scene, cc.ProgressTimer:create(cc.Sprite:createWithSpriteFrameName("bar.png")), "time", 240, 298)
    hud.time:setType(BAR):setMidpoint(ui.point(0, 0.5)):setBarChangeRate(ui.point(1, 0)):setPercentage(100)
    for i = 1, Match.LIVES do
        hud.hearts[i] = ui.add(scene, cc.Sprite:createWithSpriteFrameName("heart.png"), "heart", 372 + 28 * i, 298)
    end
    return hud
end

-- An insect comes in at one side, and leaves at the other.
local function release_insect(field)
    local kind = math.random(4) == 1 and "wasp" or "firefly"
    local from, to = -24, 504
    if math.random(2) == 1 then from, to = to, from end
    local function height() return math.random(50, 260) end

    local insect = ui.add(field, ui.insect(kind), kind, from, height())
    insect.kind = kind
    insect:setFlippedX(from < to)
    local path = {ui.point(160, height()), ui.point(320, height()), ui.point(to, height())}
    insect:runAction(cc.Sequence:create(cc.BezierTo:create(3 + 2 * math.random(), path), cc.RemoveSelf:create()))
end

local function catch(scene, hud, firefly)
    local points = ui.add(scene, ui.label("+" .. Match.catch(), 18), "points", firefly:getPosition())
    local drift = cc.Spawn:create(cc.MoveBy:create(0.5, ui.point(0, 30)), cc.FadeOut:create(0.5))
    points:runAction(cc.Sequence:create(drift, cc.RemoveSelf:create()))
    hud.score:setString(Match.score)
    firefly:removeFromParent()
end

local function get_stung(field, hud, wasp)
    hud.hearts[Match.lives]:runAction(cc.EaseBackIn:create(cc.ScaleTo:create(0.3, 0)))
    Match.sting()
    field:runAction(cc.JumpBy:create(0.2, ui.point(0, 0), 6, 2))
    wasp:removeFromParent()
end

-- The insect in front is the last child.
local function insect_at(field, place)
    local insects = field:getChildren()
    for i = #insects, 1, -1 do
        local x, y = insects[i]:getPosition()
        if math.abs(place.x - x) < 24 and math.abs(place.y - y) < 24 then return insects[i] end
    end
end

local function listen_for_taps(scene, field, hud)
    local listener = cc.EventListenerTouchOneByOne:create()
    listener:registerScriptHandler(function(touch)
        if Match.over then return false end
        local insect = insect_at(field, field:convertTouchToNodeSpace(touch))
        if not insect then
            Match.miss()
        elseif insect.kind == "wasp" then
            get_stung(field, hud, insect)
        else
            catch(scene, hud, insect)
        end
        return true
    end, TOUCH_BEGAN)
    field:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, field)
end

function play.create()
    Match.start()
    local scene = ui.scene("play")
    local field = ui.add(scene, cc.Node:create(), "field", 0, 0)
    local hud = build_hud(scene)
    listen_for_taps(scene, field, hud)

    local release = cc.CallFunc:create(function() release_insect(field) end)
    field:runAction(cc.RepeatForever:create(cc.Sequence:create(release, cc.DelayTime:create(0.5))))

    scene:scheduleUpdateWithPriorityLua(function(dt)
        Match.pass_time(dt)
        hud.time:setPercentage(100 * Match.seconds_left / Match.SECONDS)
        if Match.over then
            scene:unscheduleUpdate()
            ui.go_to("result")
        end
    end, 0)
    return scene
end

return play
