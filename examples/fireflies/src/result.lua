-- This screen is a Cocos Studio file. A shipped game would publish it, and use CSLoader:createNode("Result.csb") and
-- CSLoader:createTimeline("Result.csb"). The two calls here read the editor's own file.

local ui = require("ui")

local result = {}

function result.create()
    local scene = ui.scene("result")
    local screen = cc.CSLoader:getInstance():createNodeWithFlatBuffersForSimulator("Result.csd")
    local timeline = ccs.ActionTimelineCache:getInstance():createActionWithFlatBuffersForSimulator("Result.csd")
    scene:addChild(screen)
    screen:getChildByName("final_score"):setString("Score: " .. Match.score)
    screen:getChildByName("best_score"):setString("Best: " .. Match.save_best())
    screen:getChildByName("again_button"):addClickEventListener(function() ui.go_to("play") end)

    screen:runAction(timeline)
    timeline:setFrameEventCallFunc(function(frame)
        if frame:getEvent() == "shown" then
            timeline:play("pulse", true)
        end
    end)
    timeline:play("show", false)
    return scene
end

return result
