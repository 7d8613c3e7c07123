-- What would crash the engine, and objects that go away in the middle of a call.

local events = cc.Director:getInstance():getEventDispatcher()

case("a crash of the engine is an error with a line", function(scene)
    local node = cc.Node:create()
    check.fails('objects.lua"]:7: cc.Node:addChild: expected a cc.Node', function() node:addChild(nil) end)
    check.fails("its own descendant", node.addChild, node, node)
    check.fails("no retain() to undo", node.release, node)
    check.fails("it takes (table) or (number, number), but got (string)", node.setPosition, node, "left")
    check.fails("call it with a colon", node.setVisible, true)
    check.fails("priority of 0", events.addEventListenerWithFixedPriority, events, cc.EventListenerCustom:create("a", print), 0)
    wait()
    check.fails("has been freed", scene.addChild, scene, node)
    check.fails("has been freed", node.getTag, node)
end)

case("what is unsupported says so, and a prelude can stand in", function()
    check.fails('cc.PhysicsBody:createBox is not supported by Offstage. A file in the scenario\'s "prelude"',
                function() cc.PhysicsBody:createBox() end)
    check.fails("cc.Scene:createWithPhysics is not supported", function() cc.Scene:createWithPhysics() end)
    function cc.PhysicsBody:createBox() return "mine" end
    check.equal(cc.PhysicsBody:createBox(), "mine")
end)

case("a handler may free the nodes that are being changed", function(scene)
    for _, event in ipairs{"enter", "enterTransitionFinish", "exitTransitionStart", "exit", "cleanup"} do
        local parent, child, other = cc.Node:create(), cc.Node:create(), cc.Node:create()
        scene:addChild(parent)
        child:retain()
        parent:addChild(other)
        wait()
        child:registerScriptHandler(function(heard)
            if heard == event and not tolua.isnull(parent) then
                child:unregisterScriptHandler()
                parent:removeFromParent()
            end
        end)
        parent:addChild(child)
        child:release()
        if not tolua.isnull(parent) then parent:removeAllChildren() end
        wait()
        check.equal({tolua.isnull(parent), tolua.isnull(child), tolua.isnull(other)}, {true, true, true})
    end
end)

case("a kept child outlives its parent", function()
    local parent, child = cc.Node:create(), cc.Node:create()
    parent:addChild(child:retain())
    wait()
    check.equal({tolua.isnull(parent), child:getParent(), child:getReferenceCount()}, {true, nil, 1})
    child:release()
end)

case("a menu item forgets a part that is taken from it", function(scene)
    local item = cc.MenuItemImage:create("up.png", "down.png")
    scene:addChild(cc.Menu:create(item))
    item:getSelectedImage():removeFromParent()
    wait()
    item:selected()
    check.equal({item:getSelectedImage(), item:getNormalImage():isVisible()}, {nil, true})
    check.fails("more items than", item:getParent():addChild(cc.MenuItem:new()).alignItemsInColumns, item:getParent(), 1)
end)

case("what is only seen is remembered for each object", function()
    local node, other = cc.Node:create(), cc.Node:create()
    node:setOpacityModifyRGB(true)
    check.equal({node:isOpacityModifyRGB(), other:isOpacityModifyRGB()}, {true, false})
end)

case("nodes can be searched", function(scene)
    local ship, gun = cc.Node:create():setName("ship12"), cc.Node:create():setName("gun")
    scene:addChild(ship:addChild(gun))
    local found = {}
    scene:enumerateChildren("ship\\d+/gun", function(node) found[#found + 1] = node end)
    check.equal({found, cc.utils:findChildren(scene, "gun"), cc.utils:findChild(scene, "gun")}, {{gun}, {gun}, gun})
    check.fails("not a regular expression", scene.enumerateChildren, scene, "(", print)
end)
