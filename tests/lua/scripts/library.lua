-- The modules that the engine ships, and what LuaJIT adds to Lua 5.1.

local cjson = require("cjson")

case("cjson writes keys in order", function()
    check.equal(cjson.encode{b = {1, 2.5, "x/\n"}, a = true, c = cjson.null, d = {}},
                '{"a":true,"b":[1,2.5,"x\\/\\n"],"c":null,"d":{}}')
    check.equal(cjson.encode{[1] = 1, [3] = 3}, "[1,null,3]")
    check.equal(cjson.encode{[0] = 1 / 3}, '{"0":0.33333333333333}')
    check.fails("sparse", cjson.encode, {[100] = 1})
    check.fails("NaN", cjson.encode, 0 / 0)
    check.fails("type not supported", cjson.encode, {print})
    local circle = {}
    circle[1] = circle
    check.fails("nesting", cjson.encode, circle)
end)

case("cjson reads", function()
    check.equal(cjson.decode('{"a":[1,{"b":"\\u00e9"}],"c":false}'), {a = {1, {b = "é"}}, c = false})
    assert(cjson.decode("[null]")[1] == cjson.null)
    check.fails("JSON", cjson.decode, "{nope")
end)

case("bit, module and load are there", function()
    check.equal({bit.band(12, 10), require("bit").lshift(1, 4), table.getn{1, 2}}, {8, 16, 2})
    loadstring("module('shapes', package.seeall) sides = math.max(3, 4)")()
    check.equal(shapes.sides, 4)
    local pieces = {"return ", "x"}
    check.equal(load(function() return table.remove(pieces, 1) end, "pieces", "t", {x = 5})(), 5)
end)

case("a coroutine can yield inside xpcall", function()
    check.equal({xpcall(function(a) wait() return a end, print, 7)}, {true, 7})
end)

case("sound is remembered", function()
    local simple = cc.SimpleAudioEngine:getInstance()
    simple:playMusic("tune.mp3"):setMusicVolume(0.25)
    check.equal({simple:isMusicPlaying(), simple:getMusicVolume(), simple:getEffectsVolume()}, {true, 0.25, 1})
    check.equal(simple:pauseMusic():isMusicPlaying(), false)

    local engine = ccexp.AudioEngine
    local music = engine:play2d("tune.mp3", true, 0.5)
    for _ = 1, 100 do engine:play2d("pop.wav") end
    engine:pause(music)
    check.equal({engine:getState(music), engine:getVolume(music), engine:isLoop(music)}, {2, 0.5, true})
    engine:stopAll()
    check.equal({engine:getState(music), engine:getPlayingAudioCount()}, {-1, 0})
end)

case("all of LuaSocket loads, and only its clock works", function()
    local http = require("socket.http")
    check.equal(rawequal(http, socket.http), true)
    check.equal(math.floor(socket.gettime()), os.time())
    check.fails("socket.http.request is not supported", http.request, "page")
end)
