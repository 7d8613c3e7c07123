-- Models, cameras and lights.
local function v(x, y, z) return {x = x, y = y, z = z} end

local ROBOT = "/writable/robot.c3t"
cc.FileUtils:getInstance():writeStringToFile([[{"version": "0.7",
  "meshes": [{"attributes": [{"size": 3}], "vertices": [-1, 0, 0, 2, 0, 0, 0, 4, 0], "parts": [{"id": "plate", "indices": [0, 1, 2]}]}],
  "nodes": [
    {"id": "body", "parts": [{"meshpartid": "plate", "bones": [{"node": "hand"}]}]},
    {"id": "arm", "transform": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 5, 0, 0, 1], "parts": [{"meshpartid": "plate"}]},
    {"id": "hand", "skeleton": true}],
  "animations": [{"id": "wave", "length": 1.5}, {"id": "bow", "length": 2}]}]], ROBOT)

case("a skinned mesh is the sprite's own, and another is a child", function()
    local robot = cc.Sprite3D:create(ROBOT)
    local arm = robot:getChildByName("arm")
    check.equal({robot:getMeshCount(), robot:getMesh():getName(), robot:getContentSize()}, {1, "body", {width = 3, height = 4}})
    check.equal({tolua.type(arm), arm:getPositionX(), arm:getScaleZ()}, {"cc.Sprite3D", 5, 2})
    check.near(arm:getRotation(), -90)
    check.near(arm:getBoundingBox().x, -3)
    check.fails("only 1 meshes", robot.getMeshByIndex, robot, 1)
    check.equal(cc.Sprite3D:create("red.png"), nil)
end)

case("a bone gets one node to attach things to", function()
    local robot = cc.Sprite3D:create(ROBOT)
    assert(robot:getAttachNode("hand") == robot:getAttachNode("hand") and not robot:getAttachNode("arm"))
    check.equal(robot:getChildrenCount(), 2)
    check.equal(robot:removeAllAttachNode():getChildrenCount(), 1)
end)

case("an animation is found by name, or is the first", function()
    check.equal({cc.Animation3D:create(ROBOT):getDuration(), cc.Animation3D:create(ROBOT, "bow"):getDuration()}, {1.5, 2})
    check.equal(cc.Animation3D:create(ROBOT, "jump"), nil)
end)

case("a matrix has the node's depth and 3D rotation", function()
    local parent, child = cc.Node:create():setRotation3D(v(90, 0, 0)):setPosition3D(v(1, 2, 3)), cc.Node:create():setPosition(0, 10)
    parent:addChild(child)
    local there, back = child:getNodeToWorldTransform(), child:getWorldToNodeTransform()
    for i, wanted in ipairs{1, 2, 13} do check.near(there[12 + i], wanted) end
    for i, wanted in ipairs{-1, -13, 2} do check.near(back[12 + i], wanted) end
end)

case("the default camera sees the plane as the window", function(scene)
    local seen = scene:getDefaultCamera():project(v(100, 50, 0))
    check.near(seen.x, 100, 0.1)
    check.near(seen.y, cc.Director:getInstance():getWinSize().height - 50, 0.1)
    assert(cc.Camera:getDefaultCamera() == scene:getDefaultCamera())
end)

case("a camera projects what it looks at to the middle, and back", function()
    local window = cc.Director:getInstance():getWinSize()
    local camera = cc.Camera:createPerspective(60, 1.5, 1, 101):setPosition3D(v(10, 0, 0)):lookAt(v(20, 10, 0), v(0, 0, 1))
    local seen = camera:projectGL(v(30, 20, 0))
    check.near(seen.x, window.width / 2, 0.01)
    check.near(seen.y, window.height / 2, 0.01)
    local near = camera:unproject(v(seen.x, seen.y, 0))
    check.near(near.x, 10 + math.sqrt(0.5), 0.001)
    check.near(near.y, math.sqrt(0.5), 0.001)
    check.equal(cc.Camera:createOrthographic(window.width / 2, window.height, 0, 1):projectGL(v(0, 0, 0)), {x = 0, y = 0})
end)

case("a light keeps its direction", function()
    local light = cc.SpotLight:create(v(0, -3, 4), v(1, 2, 3), {r = 9, g = 8, b = 7}, 0, 0.5, 70)
    check.near(light:getDirection().y, -0.6)
    check.near(light:getDirection().z, 0.8)
    check.equal({light:getPosition3D(), light:getColor().b, light:getRange(), light:getCosInnerAngle()}, {v(1, 2, 3), 7, 70, 1})
end)

case("a scene's camera follows a change of the design resolution", function(scene)
    cc.Director:getInstance():getOpenGLView():setDesignResolutionSize(200, 100, 0)
    check.equal({scene:getDefaultCamera():getPosition()}, {100, 50})
end)
