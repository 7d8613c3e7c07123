-- Calls random methods with random arguments that fit their signatures, also from inside the engine's callbacks.
return function(methods, seed, narrate)
    for _ = 1, seed * 7919 % 100003 do math.random() end
    local function pick(list) return list[math.random(#list)] end

    local director = cc.Director:getInstance()
    local scene = cc.Scene:create()
    local objects = {director, scene, director:getScheduler(), director:getEventDispatcher()}
    local numbers = {0, 1, 2, 3, -1, 0.1, 0.5, 5, 16, 40, 100, -100, 255, 1e9, -1e9, 1e30, 0 / 0, 1 / 0}
    local texts = {"", "a", "red.png", "wide.png", "sheet.plist", "trimmed.png", "font.fnt", "boxes.ttf", "two\nlines"}
    local ends_game = {endToLua = true, pause = true, stopAnimation = true, restart = true, popScene = true}
    local depth, successes = 0, 0
    local call_one

    local makers = {}
    function makers.number() return numbers[math.random(math.random(#numbers))] end
    function makers.text() return pick(texts) end
    function makers.flag() return math.random(2) == 1 end
    function makers.object() return objects[#objects + 1 - math.random(math.random(#objects))] end
    function makers.any() return makers[pick{"number", "text", "flag", "object", "table"}]() end
    makers["..."] = makers.object
    makers["function"] = function() return function() return call_one() end end
    function makers.table()
        local made = {}
        for _, key in ipairs{"x", "y", "z", "width", "height", "r", "g", "b", "a"} do made[key] = makers.number() end
        for i = 1, math.random(0, 4) do made[i] = math.random(2) == 1 and {x = i, y = -i} or makers.object() end
        return made
    end

    local function receiver(class_name, name)
        for _ = 1, name:find("^_?create") and 0 or 30 do
            local object = pick(objects)
            if tolua.iskindof(object, class_name) then return object end
        end
    end

    function call_one()
        local class_name, name, signature = unpack(pick(methods))
        if depth > 2 or class_name == "cc.Director" and ends_game[name] then return end
        local class = loadstring("return " .. class_name)()
        local overloads, arguments = {}, {}
        for overload in signature:gmatch("%b()") do overloads[#overloads + 1] = overload end
        local chosen = pick(overloads)
        for word in (math.random(2) == 1 and chosen or chosen:gsub("%[.*", "")):gmatch("[%a.]+") do
            arguments[#arguments + 1] = makers[word]()
        end
        local self = receiver(class_name, name) or class
        if narrate then print(class_name, name, tolua.type(self), unpack(arguments)) end
        depth = depth + 1
        local ok, result = pcall(class[name], self, unpack(arguments))
        depth = depth - 1
        successes = successes + (ok and 1 or 0)
        if ok and type(result) == "userdata" and result ~= self then
            objects[#objects < 150 and #objects + 1 or math.random(5, 150)] = result
            if math.random(3) == 1 then pcall(cc.Ref.retain, result) end
            if math.random(2) == 1 then pcall(cc.Node.addChild, receiver("cc.Node", "") or scene, result) end
            if math.random(2) == 1 then pcall(cc.Node.runAction, receiver("cc.Node", "") or scene, result) end
        end
        return math.random(2) == 1
    end

    scene:retain()
    director:runWithScene(scene)
    local function many() for _ = 1, 150 do call_one() end end
    director:getScheduler():scheduleScriptFunc(many, 0, false)
    for _ = 1, 10 do many() end
    assert(successes > 100)
    print("calls went well")
end
