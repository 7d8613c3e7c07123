local ui = require("ui")

local menu = {}

function menu.create()
    local scene = ui.scene("menu")

    local title = ui.add(scene, ui.label("Fireflies", 48), "title", 240, 360)
    title:runAction(cc.EaseBackOut:create(cc.MoveBy:create(0.6, ui.point(0, -140))))

    local guide = ui.add(scene, ui.insect("firefly"), "guide", 110, 230)
    local rise = cc.EaseSineInOut:create(cc.MoveBy:create(0.8, ui.point(0, 16)))
    guide:runAction(cc.RepeatForever:create(cc.Sequence:create(rise, rise:reverse())))

    ui.add(scene, ui.button("Play", function() ui.go_to("play") end), "play_button", 240, 120)
    return scene
end

return menu
