-- The rules. They know nothing about nodes.

local Match = {SECONDS = 20, LIVES = 3}

function Match.start()
    Match.score, Match.streak = 0, 0
    Match.lives, Match.seconds_left = Match.LIVES, Match.SECONDS
    Match.over = false
end

-- Each catch in a row is worth more, up to five times as much.
function Match.catch()
    Match.streak = math.min(Match.streak + 1, 5)
    local points = 10 * Match.streak
    Match.score = Match.score + points
    return points
end

function Match.miss()
    Match.streak = 0
end

function Match.sting()
    Match.streak = 0
    Match.lives = Match.lives - 1
    Match.over = Match.over or Match.lives == 0
end

function Match.pass_time(dt)
    Match.seconds_left = math.max(Match.seconds_left - dt, 0)
    Match.over = Match.over or Match.seconds_left == 0
end

function Match.save_best()
    local saved = cc.UserDefault:getInstance()
    local best = math.max(saved:getIntegerForKey("best"), Match.score)
    saved:setIntegerForKey("best", best)
    return best
end

Match.start()
return Match
