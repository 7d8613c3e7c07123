-- Small helpers that the scenes share.

local ui = {}

function ui.point(x, y)
    return {x = x, y = y}
end

function ui.add(parent, node, name, x, y)
    node:setName(name)
    node:setPosition(x, y)
    parent:addChild(node)
    return node
end

function ui.scene(name)
    local scene = cc.Scene:create()
    scene:setName(name)
    ui.add(scene, cc.Sprite:create("night.png"), name .. "_sky", 240, 160)
    return scene
end

function ui.label(text, size)
    return cc.Label:createWithSystemFont(text, "Arial", size)
end

function ui.button(title, on_click)
    local button = ccui.Button:create("button.png")
    button:setTitleText(title)
    button:setTitleFontSize(22)
    button:setPressedActionEnabled(true)
    button:addClickEventListener(on_click)
    return button
end

-- `kind` is "firefly" or "wasp".
function ui.insect(kind)
    local frames = cc.SpriteFrameCache:getInstance()
    local wings = {frames:getSpriteFrame(kind .. "1.png"), frames:getSpriteFrame(kind .. "2.png")}
    local sprite = cc.Sprite:createWithSpriteFrame(wings[1])
    sprite:runAction(cc.RepeatForever:create(cc.Animate:create(cc.Animation:createWithSpriteFrames(wings, 0.1))))
    return sprite
end

function ui.go_to(module)
    cc.Director:getInstance():replaceScene(cc.TransitionFade:create(0.5, require(module).create()))
end

return ui
