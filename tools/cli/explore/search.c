#include "search.h"

enum {
    MIN_LAG = 6,
    RECENT_STARTS = 8,
    MAX_GAME_SEED = 1000000,
};

// A run builds only on runs that are at least this far before it. So those may all be playing at once, and the result
// does not depend on which ends first.
static size_t lag_of(const search *search) {
    return search->run_count / 16 > MIN_LAG ? search->run_count / 16 : MIN_LAG;
}

static void show_progress(const search *search, const char *doing, size_t done, size_t total) {
    if (search->shows_progress) {
        (void)fprintf(stderr, "\r\33[K%s %zu of %zu: %zu lines, scenes and buttons reached, %zu found", doing, done,
                      total, search->features.set.names.count, search->discoveries.count);
    }
}

// Half of the runs start afresh. The others go on from one of the newest starts.
static bool plan_run(const search *search, size_t run, play *play) {
    uint64_t random = ofs_mix_bits(ofs_mix_bits(search->seed) + run);
    size_t known = 0;
    while (known < search->starts.count && search->starts.items[known].run + lag_of(search) <= run) {
        known++;
    }
    // The scenario's own timeline may depend on its seed.
    play->seed = search->base->has_timeline || run == 0 ? search->base->seed : random % MAX_GAME_SEED;
    *play->bot = ofs_bot_create(random, search->is_uniform);
    if (!known || search->is_uniform || run % 2 == 0) {
        return true;
    }
    const promising_start *start =
        &search->starts.items[known - 1 - ofs_mix_bits(random) % (known < RECENT_STARTS ? known : RECENT_STARTS)];
    play->seed = start->seed;
    return ofs_copy_inputs(&play->inputs, &start->inputs, start->inputs.count);
}

static bool merge_features(search *search, const play *play) {
    const base_scenario *base = search->base;
    uint64_t latest_start = base->last_tick - (base->last_tick - base->first_tick) / 3; // Leaves time to go on.
    uint64_t newest = 0;
    for (size_t i = 0; i < play->features.count; i++) {
        const feature *feature = &play->features.items[i];
        char name[20];
        size_t count = search->features.set.names.count;
        (void)snprintf(name, sizeof name, "%llx", (unsigned long long)feature->id);
        bool is_new = ofs_share_name(&search->features, name, &search->fault) == count;
        newest = is_new && feature->tick <= latest_start ? feature->tick : newest;
    }
    promising_start added = {.run = search->runs_done, .seed = play->seed};
    size_t count = ofs_inputs_up_to(&play->inputs, newest);
    if (count && !(ofs_copy_inputs(&added.inputs, &play->inputs, count) && VECTOR_ADD(search->starts, added))) {
        VECTOR_FREE(added.inputs);
        return false;
    }
    return true;
}

// NULL when memory runs out.
static discovery *discovery_of(search *search, const finding *found) {
    for (size_t i = 0; i < search->discoveries.count; i++) {
        const finding *known = &search->discoveries.items[i].finding;
        if (known->kind == found->kind && strcmp(known->key, found->key) == 0) {
            return &search->discoveries.items[i];
        }
    }
    bool added = VECTOR_ADD(search->discoveries, ((discovery){.first_run = search->runs_done}));
    return added ? &search->discoveries.items[search->discoveries.count - 1] : NULL;
}

static bool merge_finding(search *search, const play *play, finding *found) {
    discovery *discovery = discovery_of(search, found);
    if (!discovery) {
        return false;
    }
    size_t count = ofs_inputs_up_to(&play->inputs, found->tick);
    if (discovery->runs++ && count >= discovery->inputs.count) {
        return true;
    }
    finding old = discovery->finding;
    discovery->finding = *found;
    *found = old;
    discovery->seed = play->seed;
    return ofs_copy_inputs(&discovery->inputs, &play->inputs, count);
}

static void free_run(play *play) {
    if (play) {
        ofs_play_free(play);
        free(play);
    }
}

static void merge_finished_runs(search *search) {
    for (play *play = NULL; search->runs_done < search->run_count && (play = search->finished[search->runs_done]);) {
        bool merged = merge_features(search, play);
        for (size_t i = 0; merged && i < play->findings.count; i++) {
            merged = merge_finding(search, play, &play->findings.items[i]);
        }
        if (play->fault.status || !merged) {
            ofs_fault(&search->fault, merged ? play->fault.status : OFS_ERROR_MEMORY, "%s",
                      merged ? play->fault.text : "out of memory");
        }
        search->inputs_given += play->inputs.count;
        search->finished[search->runs_done++] = NULL;
        free_run(play);
        show_progress(search, "run", search->runs_done, search->run_count);
    }
}

static void play_next_run(search *search) {
    size_t run = search->started++;
    while (search->runs_done + lag_of(search) <= run && !search->fault.status) {
        condition_wait(&search->run_merged, &search->lock);
    }
    bot bot = {0};
    play *next = malloc(sizeof *next);
    if (next) {
        *next = (play){.base = search->base,
                       .last_tick = search->base->last_tick,
                       .bot = &bot,
                       .line_reached = ofs_line_coverage_add,
                       .line_context = &search->coverage,
                       .stopping = search->stopping};
    }
    if (next && plan_run(search, run, next)) {
        lock_release(&search->lock);
        ofs_explore_run(next);
        lock_take(&search->lock);
        next->bot = NULL;
        search->finished[run] = next;
        merge_finished_runs(search);
    } else {
        free_run(next);
        ofs_fault_of_memory(&search->fault);
    }
    ofs_bot_free(&bot);
    condition_wake_all(&search->run_merged);
}

static void *play_runs(void *context) {
    search *search = context;
    lock_take(&search->lock);
    while (search->started < search->run_count && !search->fault.status && !*search->stopping) {
        play_next_run(search);
    }
    lock_release(&search->lock);
    return NULL;
}

static void *shrink_discoveries(void *context) {
    search *search = context;
    lock_take(&search->lock);
    while (search->started < search->discoveries.count) {
        discovery *next = &search->discoveries.items[search->started++];
        show_progress(search, "shrinking", search->started, search->discoveries.count);
        lock_release(&search->lock);
        if (next->finding.kind != FINDING_NO_RESPONSE && next->finding.kind != FINDING_UNSUPPORTED) {
            ofs_shrink(search->base, next->seed, &next->inputs, &next->finding, search->stopping);
        }
        lock_take(&search->lock);
    }
    lock_release(&search->lock);
    return NULL;
}

void run_search(search *search) {
    search->finished = calloc(search->run_count, sizeof(play *));
    if (!search->finished) {
        ofs_fault_of_memory(&search->fault);
        return;
    }
    run_jobs(play_runs, search, 0, search->jobs < lag_of(search) ? search->jobs : lag_of(search));
    search->started = 0;
    if (!search->fault.status && search->discoveries.count) {
        run_jobs(shrink_discoveries, search, 0,
                 search->jobs < search->discoveries.count ? search->jobs : search->discoveries.count);
    }
    if (search->shows_progress) {
        (void)fputs("\r\33[K", stderr);
    }
}

void search_free(search *search) {
    for (size_t i = 0; search->finished && i < search->run_count; i++) {
        free_run(search->finished[i]);
    }
    for (size_t i = 0; i < search->discoveries.count; i++) {
        ofs_finding_free(&search->discoveries.items[i].finding);
        VECTOR_FREE(search->discoveries.items[i].inputs);
    }
    for (size_t i = 0; i < search->starts.count; i++) {
        VECTOR_FREE(search->starts.items[i].inputs);
    }
    VECTOR_FREE(search->discoveries);
    VECTOR_FREE(search->starts);
    free((void *)search->finished);
    ofs_shared_names_free(&search->features);
    ofs_line_coverage_free(&search->coverage);
}
