local ui = require("ui")

local result = {}

function result.create()
    local scene = ui.scene("result")
    ui.add(scene, ui.label("Score: " .. Match.score, 36), "final_score", 240, 220)
    ui.add(scene, ui.label("Best: " .. Match.save_best(), 20), "best_score", 240, 180)
    ui.add(scene, ui.button("Again", function() ui.go_to("play") end), "again_button", 240, 110)
    return scene
end

return result
