-- A real game gets the id and the seed from its server, and its on_log uploads the log.
offstage_match = {
    id = "match-1",
    seed = 0,
    on_log = function(log) print(log) end,
    inside_offstage = true, -- Without this, the client records only on a real engine.
}
