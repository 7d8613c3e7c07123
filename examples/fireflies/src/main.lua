-- Fireflies: tap the fireflies, and leave the wasps alone.
-- It uses only the engine's native API, so it needs no src/cocos folder.

local director = cc.Director:getInstance()
local SHOW_ALL = 2

director:getOpenGLView():setDesignResolutionSize(480, 320, SHOW_ALL)
cc.SpriteFrameCache:getInstance():addSpriteFrames("sprites.plist")

-- A global, so that a test or a server can read the score.
Match = require("match")

director:runWithScene(require("menu").create())
