-- What a script can and cannot reach.

local files = cc.FileUtils:getInstance()

case("there are no programs and no native code", function()
    check.fails("os.execute is not supported", os.execute, "true")
    check.fails("io.popen is not supported", io.popen, "true")
    check.fails("package.loadlib is not supported", package.loadlib, "libc.so.6", "*")
    check.fails("debug.getregistry is not supported", debug.getregistry)
    check.fails("socket.tcp is not supported", function() require("socket").tcp() end)
    loadstring("return 1LL")()
    loadstring("return 1LL +")
    for _, module in ipairs{"ffi", "string.buffer", "jit.util"} do check.fails("not found", require, module) end
    check.equal(select(2, loadstring(string.dump(function() end))):match("compiled Lua"), "compiled Lua")
    check.equal({os.getenv("PATH"), debug.getupvalue(pairs, 1)}, {})
end)

case("only the game's folders can be read", function()
    assert(io.open("check.lua")):close()
    for _, path in ipairs{"../meson.build", "/game/../meson.build", "/etc/passwd", "/writable/../etc/passwd", "/"} do
        check.equal({(io.open(path)), files:isFileExist(path), files:getStringFromFile(path)}, {nil, false, ""})
        check.equal(loadfile(path), nil)
    end
    files:addSearchPath("..")
    check.equal(files:isFileExist("meson.build"), false)
    check.equal(files:fullPathForFilename("check.lua"), "/game/check.lua")
    check.equal(files:fullPathForFilename("data/../red.png"), "/path1/red.png")
end)

case("only the writable folder can be changed", function()
    for _, path in ipairs{"new.txt", "check.lua", "/writable/../game/new.txt", "/writable/no/folder.txt"} do
        check.equal({(io.open(path, "w")), files:writeStringToFile("x", path), (os.remove(path))}, {nil, false})
    end
    check.equal({files:removeDirectory("/game/"), files:createDirectory("made")}, {false, false})
    check.equal(files:writeStringToFile(("x"):rep(65 * 1024 * 1024), "/writable/huge"), false)
end)

case("a saved game is there at the start", function()
    check.equal(files:getStringFromFile("/writable/slots/first.txt"), "level=7")
    check.equal(cc.UserDefault:getInstance():getIntegerForKey("coins"), 12)
    assert(os.rename("/writable/slots/first.txt", "/writable/slots/b.txt"))
    assert(files:createDirectory("/writable/slots/a"))
    check.equal(files:listFiles("/writable/slots"), {"/writable/slots/a/", "/writable/slots/b.txt"})
    assert(files:removeDirectory("/writable/slots/"))
    check.equal(files:isFileExist("/writable/slots/b.txt"), false)
end)

case("files are read and written as in Lua", function()
    local path = files:getWritablePath() .. "notes.txt"
    local file = assert(io.open(path, "w+b"))
    assert(file:write("one\n", 2.5, " rest\nlast"))
    check.equal({file:seek("set"), file:read("*l", "*n", 3)}, {0, "one", 2.5, " re"})
    check.equal({file:read("*a"), file:read("*a"), file:read(0)}, {"st\nlast", ""})
    file:seek("set", 1)
    file:write("N")
    file:close()
    check.equal({io.type(file), io.type(io.stdout), io.type({})}, {"closed file", "file"})
    check.fails("closed file", file.read, file)
    file = io.open(path, "a")
    file:write("!")
    local lines = {}
    for line in io.lines(path) do lines[#lines + 1] = line end
    check.equal(lines, {"oNe", "2.5 rest", "last!"})
    io.input(path)
    check.equal(io.read(), "oNe")
    files:writeStringToFile("return ...", path)
    check.equal(loadfile(path)(4), 4)
end)

case("a request gets the answer that is listed", function()
    local heard = {}
    local function ask(method, url)
        local request = cc.XMLHttpRequest:new()
        request.responseType, request.note = 4, method
        request:open(method, url)
        request:registerScriptHandler(function()
            heard[#heard + 1] = {request.note, request.status, request.readyState, request.response, request.responseType}
        end)
        request:send("body")
    end
    ask("POST", "http://game.test/login?name=a")
    ask("GET", "http://game.test/login?name=a")
    ask("PUT", "http://other.test/")
    wait(2)
    check.equal(heard, {{"GET", 404, 4, "gone", 4}, {"PUT", 0, 1, "", 4}})
    wait(1)
    check.equal(heard[3], {"POST", 200, 4, '{"user":7}', 4})
end)
