-- Tiled maps of each orientation. tiles.png has four tiles of 16 pixels in a row.
local function p(x, y) return {x = x, y = y} end

local function make(attributes, class)
    return (class or cc.TMXTiledMap):createWithXML("<map " .. attributes .. [[ width="3" height="2" tilewidth="16" tileheight="8">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
        <layer name="empty" width="3" height="2"><data encoding="csv">0,0,0,0,0,0</data></layer>
        <layer name="ground" width="3" height="2" opacity="0.2">
          <properties><property name="cc_vertexz" value="automatic"/></properties>
          <data encoding="csv">1,0,2,0,3,1</data>
        </layer>
        <objectgroup name="walls"><object name="wall" x="1.9" y="2"><polygon points="0,0 4.7,-3"/></object></objectgroup>
      </map>]], "")
end

case("each orientation places its tiles", function()
    for attributes, position in pairs{
        ['orientation="orthogonal"'] = p(32, 0),
        ['orientation="isometric"'] = p(24, -4),
        ['orientation="staggered"'] = p(40, 0),
        ['orientation="hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="even"'] = p(24, 0),
        ['orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="odd"'] = p(20, 0),
    } do
        check.equal(make(attributes):getLayer("ground"):getPositionAt(p(2, 1)), position)
    end
end)

case("an empty layer is left out, but keeps its number", function()
    local map = make("")
    check.equal({map:getLayer("empty") == nil, map:getLayer("ground"):getTag(), map:getLayerNum()}, {true, 1, 2})
    check.equal(map:getObjectGroup("walls"):getObject("wall"),
                {name = "wall", x = 1, y = 14, width = 0, height = 0, rotation = 0, points = {p(0, 0), p(4, -3)}})
end)

case("removing a tile's sprite empties its place", function()
    for _, class in ipairs{cc.TMXTiledMap, ccexp.TMXTiledMap} do
        local layer = make("", class):getLayer("ground")
        local tile = layer:getTileAt(p(2, 0))
        check.equal({tile:getOpacity(), tile:getPositionZ(), tile:getTextureRect().x}, {51, -2, 16})
        layer:setTileGID(1, p(2, 0), 0xA0000000)
        check.equal({tile:getRotation(), tile:getTextureRect().x}, {90, 0})
        tile:removeFromParent()
        check.equal({layer:getTileGIDAt(p(2, 0))}, {0, 0})
    end
end)

case("a child that is no tile leaves the tiles alone", function()
    for _, class in ipairs{cc.TMXTiledMap, ccexp.TMXTiledMap} do
        local layer, hero = make("", class):getLayer("ground"), cc.Sprite:create("red.png"):setTag(0)
        layer:addChild(hero)
        assert(hero:getParent() == layer)
        hero:removeFromParent()
        check.equal((layer:getTileGIDAt(p(0, 0))), 1)
    end
end)

case("a place outside the layer is an error, and a bad map is nil", function()
    local layer = make(""):getLayer("ground")
    check.fails("outside the layer, which has 3 by 2", layer.getTileGIDAt, layer, p(0, 2))
    check.fails("outside the layer", layer.getTileAt, layer, p(0 / 0, 0))
    check.equal({cc.TMXTiledMap:create("sheet.plist"), cc.TMXTiledMap:createWithXML("<map><tileset source='no.tsx'/></map>", "")}, {})
end)

case("a layer outlives its map", function()
    local layer = make(""):getLayer("ground"):retain()
    wait(2)
    check.equal({layer:getParent() == nil, layer:getProperty("cc_vertexz"), (layer:getTileGIDAt(p(1, 1)))}, {true, "automatic", 3})
    layer:release()
end)

case("TileMapAtlas reads its map from a TGA", function()
    local file = assert(io.open("/writable/map.tga", "wb"))
    file:write("\0\0\2" .. ("\0"):rep(9) .. "\2\0\1\0\24\0" .. "\0\0\3" .. "\0\0\0")
    file:close()
    local map = cc.TileMapAtlas:create("tiles.png", "/writable/map.tga", 16, 16)
    map:setTile({r = 2, g = 0, b = 0}, p(0, 0)):setTile({r = 2, g = 0, b = 0}, p(1, 0))
    check.equal({map:getContentSize().width, map:getTileAt(p(0, 0)).r, map:getTileAt(p(1, 0)).r}, {32, 2, 0})
    check.fails("outside the map", map.getTileAt, map, p(2, 0))
end)
