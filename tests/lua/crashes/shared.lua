-- The first node goes on with the action after it has finished on the second. The engine would crash.
local skew = cc.SkewBy:create(0.1, 10, 0)
add():runAction(skew)
add():runAction(skew)
