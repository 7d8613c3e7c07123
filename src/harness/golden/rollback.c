// Two copies of the scenario are played: what a snapshot loses may show only long after the ticks that are replayed.
#include "golden/rollback.h"

#include "golden/checker.h"

#include <offstage/snapshot.h>

#include <stdlib.h>

typedef struct player {
    ofs_scenario *scenario;
    recorder recorder;
} player;

// One of the last ticks.
typedef struct saved_tick {
    uint64_t hash; // Of the unbroken run, as are the events.
    text events;
    text snapshot; // Of the run that is rolled back.
} saved_tick;

typedef struct rollback {
    const ofs_scenario_def *def;
    uint64_t depth;
    player unbroken, rolled;
    saved_tick *ring;
    uint64_t restored_tick;
    text events;
    text *difference;
    fault *fault;
} rollback;

static bool went_well(rollback *rollback, const player *player) {
    const fault *own = &player->scenario->fault;
    return own->status ? ofs_fault(rollback->fault, own->status, "%s", own->text) : !rollback->fault->status;
}

static bool open_player(rollback *rollback, player *player) {
    *player = (struct player){.scenario = ofs_scenario_open(rollback->def, rollback->fault)};
    if (player->scenario) {
        player->recorder = ofs_simulation_recorder(&player->scenario->simulation);
    }
    return player->scenario != NULL;
}

static void close_player(player *player) {
    ofs_recorder_free(&player->recorder);
    ofs_scenario_destroy(player->scenario);
}

// Like a trace, it reads the world after every tick.
static bool play(rollback *rollback, player *player, uint64_t tick) {
    if (ofs_scenario_play_tick(player->scenario, tick)) {
        ofs_simulation_record(&player->scenario->simulation, &player->recorder);
    }
    return went_well(rollback, player);
}

static bool observe(rollback *rollback, const player *player, uint64_t *hash, text *events) {
    ofs_scenario *scenario = player->scenario;
    events->count = 0;
    for (size_t i = 0; i < scenario->events.count; i++) {
        text_add(events, i ? "," : "");
        ofs_event_write(events, &scenario->events.items[i]);
    }
    if (ofs_world_hash(scenario->world, hash)) {
        ofs_scenario_halt(scenario, (ofs_node){0});
    }
    return events->failed ? ofs_fault_of_memory(rollback->fault) : went_well(rollback, player);
}

static saved_tick *saved_at(const rollback *rollback, uint64_t tick) {
    return &rollback->ring[tick % (rollback->depth + 1)];
}

static text *begin_difference(const rollback *rollback, uint64_t tick) {
    ofs_text_format(rollback->difference, "tick %llu, after a rollback to tick %llu: ", (unsigned long long)tick,
                    (unsigned long long)rollback->restored_tick);
    return rollback->difference;
}

static bool records_agree(const rollback *rollback, const player *unbroken, uint64_t tick) {
    for (size_t i = 0; i <= unbroken->scenario->nodes.count; i++) {
        size_t node = i < unbroken->scenario->nodes.count ? i : TRANSITION_NUMBER;
        const record *found = present_record(&rollback->rolled.recorder, node);
        const record *wanted = present_record(&unbroken->recorder, node);
        field_set fields = found && wanted ? ofs_fields_that_differ(found, wanted) : found || wanted;
        if (fields) {
            size_t field = first_field(fields);
            const value values[] = {ofs_value_of_field(field, found), ofs_value_of_field(field, wanted)};
            text *text = begin_difference(rollback, tick);
            ofs_text_format(text, "%.200s.%s is ", name_of_number(&unbroken->scenario->nodes, node),
                            ofs_field_name(field));
            ofs_value_describe(text, &values[0]);
            text_add(text, ", but ");
            ofs_value_describe(text, &values[1]);
            text_add(text, " in the unbroken run");
            return false;
        }
    }
    return true;
}

// Only hashes are kept of earlier ticks, so the fields come from yet another run.
static void explain_hash(rollback *rollback, uint64_t tick) {
    player third_run;
    bool ok = open_player(rollback, &third_run);
    for (uint64_t at = 0; ok && at <= tick; at++) {
        ok = play(rollback, &third_run, at);
    }
    if (ok && records_agree(rollback, &third_run, tick)) {
        text_add(begin_difference(rollback, tick), "the hash is not that of the unbroken run, though every field is");
    }
    close_player(&third_run);
}

// A snapshot does not have the events of its own tick.
static bool agrees(rollback *rollback, uint64_t tick, bool with_events) {
    saved_tick *saved = saved_at(rollback, tick);
    uint64_t hash = 0;
    if (!observe(rollback, &rollback->rolled, &hash, &rollback->events)) {
        return false;
    }
    const char *events = ofs_text_string(&rollback->events);
    if (hash != saved->hash) {
        explain_hash(rollback, tick);
        return false;
    }
    if (with_events && strcmp(events, ofs_text_string(&saved->events)) != 0) {
        ofs_text_format(begin_difference(rollback, tick), "the events are [%.800s], but [%.800s] in the unbroken run",
                        events, ofs_text_string(&saved->events));
        return false;
    }
    return true;
}

static bool save(rollback *rollback, uint64_t tick) {
    const void *bytes = NULL;
    size_t size = 0;
    fault *fault = rollback->fault;
    fault->status = ofs_scenario_save(rollback->rolled.scenario, &bytes, &size, fault->text, sizeof fault->text);
    text *snapshot = &saved_at(rollback, tick)->snapshot;
    snapshot->count = 0;
    text_add_bytes(snapshot, bytes, size);
    return snapshot->failed ? ofs_fault_of_memory(fault) : !fault->status;
}

static bool replay(rollback *rollback, uint64_t last) {
    player *rolled = &rollback->rolled;
    uint64_t first = rollback->restored_tick = last > rollback->depth ? last - rollback->depth : 0;
    const text *snapshot = &saved_at(rollback, first)->snapshot;
    fault *fault = rollback->fault;
    fault->status =
        ofs_scenario_restore(rolled->scenario, snapshot->items, snapshot->count, fault->text, sizeof fault->text);
    rolled->recorder.has_started = false;
    bool ok =
        !fault->status &&
        (ofs_simulation_record(&rolled->scenario->simulation, &rolled->recorder) || went_well(rollback, rolled)) &&
        agrees(rollback, first, false);
    for (uint64_t tick = first + 1; ok && tick <= last; tick++) {
        ok = play(rollback, rolled, tick) && agrees(rollback, tick, true);
    }
    return ok;
}

static bool check_tick(rollback *rollback, uint64_t tick) {
    saved_tick *saved = saved_at(rollback, tick);
    return play(rollback, &rollback->unbroken, tick) &&
           observe(rollback, &rollback->unbroken, &saved->hash, &saved->events) &&
           play(rollback, &rollback->rolled, tick) && agrees(rollback, tick, true) &&
           (tick == 0 || replay(rollback, tick)) && records_agree(rollback, &rollback->unbroken, tick) &&
           save(rollback, tick);
}

bool ofs_check_rollback(const ofs_scenario_def *def, uint64_t depth, text *difference, fault *fault) {
    rollback rollback = {def, depth, .ring = calloc((size_t)depth + 1, sizeof(saved_tick)), .difference = difference,
                         .fault = fault};
    if (!rollback.ring) {
        return ofs_fault_of_memory(fault);
    }
    bool ok = open_player(&rollback, &rollback.unbroken) && open_player(&rollback, &rollback.rolled);
    for (uint64_t tick = 0; ok && tick <= rollback.unbroken.scenario->last_tick; tick++) {
        ok = check_tick(&rollback, tick);
    }
    close_player(&rollback.unbroken);
    close_player(&rollback.rolled);
    for (size_t i = 0; i <= depth; i++) {
        free(rollback.ring[i].events.items);
        free(rollback.ring[i].snapshot.items);
    }
    free(rollback.ring);
    free(rollback.events.items);
    return difference->failed ? ofs_fault_of_memory(fault) : !fault->status;
}
