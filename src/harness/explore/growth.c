#include "explore/growth.h"

#include "explore/bot.h"
#include "game/actions/scheduler.h"
#include "game/event.h"
#include "game/scene.h"

enum {
    RISES_TO_WARN = 4, // A cache that fills rises for a visit or two.
};

// Most scenes have no name, so a scene is known by the kinds of its first nodes.
static uint64_t describe_scene(cc_node *node, int depth) {
    enum {
        FIRST_CHILDREN = 3
    };
    uint64_t id = ofs_mix_text(ofs_mix_text(0, node->ref.kind->name), node->name);
    cc_node *child = depth ? ofs_cc_node_first_child(node) : NULL;
    for (int i = 0; child && i < FIRST_CHILDREN; i++, child = ofs_cc_node_next_child(child)) {
        id = ofs_mix_bits(id ^ describe_scene(child, depth - 1));
    }
    return id;
}

static void take_counts(game *game, const cc_node *scene, size_t *counts) {
    for (size_t i = 0; i < game->nodes.count; i++) {
        const cc_node *root = game->nodes.items[i];
        while (root && root->parent) {
            root = root->parent;
        }
        counts[0] += root && root != scene;
    }
    counts[1] = ofs_script_timer_count(game);
    for (size_t i = 0; i < game->dispatcher->groups.count; i++) {
        counts[2] += game->dispatcher->groups.items[i].fixed.count;
    }
}

static void compare_counts(scene_visits *visits, const size_t *counts, const cc_node *scene, text *warning) {
    static const char *const nouns[COUNTED_KINDS] = {"nodes outside the scene", "script timers",
                                                     "listeners with a fixed priority"};
    for (size_t i = 0; i < COUNTED_KINDS; i++) {
        bool rose = counts[i] > visits->last[i];
        visits->rises[i] = rose ? visits->rises[i] + 1 : 0;
        visits->first[i] = rose ? visits->first[i] : counts[i];
        visits->last[i] = counts[i];
        if (visits->rises[i] == RISES_TO_WARN && !warning->count) {
            ofs_text_format(warning, "%s grow with each visit to a scene: from %zu to %zu in %d visits to " QUOTED,
                            nouns[i], visits->first[i], counts[i], RISES_TO_WARN + 1,
                            scene->name ? scene->name : "Scene");
        }
    }
}

bool ofs_watch_growth(growth_watch *watch, game *game, text *warning) {
    shown_scenes shown = ofs_shown_scenes(game);
    if (!shown.current || shown.outgoing || shown.current->handle.id == watch->running.id) {
        return false;
    }
    uint64_t work = game->work; // Looking at a game must not change it.
    watch->running = shown.current->handle;
    watch->scene = describe_scene(shown.current, 2);
    game->work = work;
    scene_visits now = {.scene = watch->scene};
    take_counts(game, shown.current, now.last);
    for (size_t i = 0; i < watch->visits.count; i++) {
        if (watch->visits.items[i].scene == now.scene) {
            compare_counts(&watch->visits.items[i], now.last, shown.current, warning);
            return true;
        }
    }
    memcpy(now.first, now.last, sizeof now.first);
    warning->failed |= !VECTOR_ADD(watch->visits, now);
    return true;
}
