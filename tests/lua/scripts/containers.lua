-- Nodes that hold others, and particles.
local function p(x, y) return {x = x, y = y} end

case("a ProgressTimer and its sprite have one colour and one opacity", function(scene)
    local sprite = cc.Sprite:create("red.png"):setOpacity(100)
    local timer = cc.ProgressTimer:create(sprite)
    scene:addChild(timer)
    check.equal(timer:getOpacity(), 100)
    sprite:setColor({r = 1, g = 2, b = 3})
    timer:runAction(cc.FadeTo:create(0.05, 7))
    wait(8)
    check.equal({sprite:getOpacity(), timer:getColor()}, {7, {r = 1, g = 2, b = 3}})
end)

case("a stencil runs only while its node does, and can be replaced or shown", function(scene)
    local first, second = cc.Node:create():retain(), cc.Node:create()
    local clipping = cc.ClippingNode:create(first)
    scene:addChild(clipping)
    assert(first:isRunning())
    clipping:setStencil(second)
    assert(not first:isRunning() and second:isRunning() and not second:getParent())
    clipping:addChild(second)
    assert(second:getParent() == clipping and clipping:hasContent())
    scene:addChild(first)
    first:release()
    check.equal(#scene:getChildren(), 3)
end)

case("a LayerMultiplex shows one layer at a time", function(scene)
    local first, second = cc.Layer:create(), cc.Layer:create()
    local multiplex = cc.LayerMultiplex:create(first, second)
    scene:addChild(multiplex)
    wait()
    multiplex:switchTo(1)
    assert(second:isRunning() and not first:getParent())
    multiplex:switchToAndReleaseMe(0)
    assert(first:isRunning() and tolua.isnull(second))
    check.fails("only 2 layers", multiplex.switchTo, multiplex, 2)
end)

case("a ParallaxNode forgets a child that goes elsewhere", function(scene)
    local parallax, child = cc.ParallaxNode:create(), cc.Node:create()
    scene:addChild(parallax)
    parallax:addChild(child, 0, p(2, 1), p(0, 0))
    parallax:setPosition(10, 0)
    wait()
    check.equal(child:getPositionX(), 10)
    child:retain():removeFromParent()
    parallax:setPosition(30, 0)
    wait()
    check.equal(child:getPositionX(), 10)
    child:release()
end)

case("a RenderTexture has a sprite of its size", function()
    local target = cc.RenderTexture:create(30, 20)
    target:begin():endToLua()
    check.equal({target:getSprite():getContentSize(), target:getSprite():isFlippedY()}, {{width = 30, height = 20}, true})
    check.fails("newImage", target.newImage, target, "a.png")
end)

case("a DrawNode takes any number of points, and has no size", function()
    local node, points, red = cc.DrawNode:create(), {}, {r = 9, g = -1, b = 0 / 0, a = 1}
    for i = 1, 2000 do points[i] = p(i, i) end
    node:drawPoly(points, 1e9, true, red):drawCircle(p(0, 0), 5, 0, 1e9, false, red):drawPoints(points, -1, red)
    node:drawCubicBezier(p(0, 0), p(1, 1), p(2, 0), p(3, 1), 0, red)
    check.equal(node:getContentSize(), {width = 0, height = 0})
end)

case("two equal particle systems end in the same tick, whatever else there is", function(scene)
    local ended, tick = {}, 0
    for i = 1, 3 do
        local system = cc.ParticleExplosion:createWithTotalParticles(i == 2 and 50 or 20)
        system:setLife(0.3):setLifeVar(0.2):setAutoRemoveOnFinish(true)
        system:registerScriptHandler(function(event) ended[i] = event == "exit" and tick or ended[i] end)
        scene:addChild(system)
    end
    while tick < 45 do
        tick = tick + 1
        wait()
    end
    assert(ended[1] > 18 and ended[1] == ended[3] and ended[2])
end)

case("particles with no lifetime, or too many, do no harm", function(scene)
    local system = cc.ParticleSystemQuad:create({maxParticles = 5, duration = -1})
    scene:addChild(system:addParticles(1e9))
    assert(system:isFull())
    wait(3)
    check.equal(cc.ParticleSystemQuad:create("nowhere.plist"), nil)
    assert(system:getParticleCount() <= 5)
end)
