#include "scene/cascade.h"

static const uint8_t full[4] = {255, 255, 255, 255};

// Sets the tone's channels of `result`, and returns whether that changed any.
static bool multiply(tone tone, const uint8_t own[4], const uint8_t inherited[4], uint8_t result[4]) {
    bool changed = false;
    for (int i = tone == TONE_OPACITY ? ALPHA : 0; i < (tone == TONE_OPACITY ? 4 : ALPHA); i++) {
        uint8_t product = (uint8_t)(own[i] * inherited[i] / 255);
        changed |= result[i] != product;
        result[i] = product;
    }
    return changed;
}

static void derive(ofs_world *world, node_id id, tone tone, uint8_t rgba[4]) {
    const node *node = node_at(world, id);
    bool inherits = cascades(node_at(world, node->parent), tone);
    if (inherits) {
        derive(world, node->parent, tone, rgba);
    }
    node_refresh(world, id);
    multiply(tone, rgba_of(world, id), inherits ? rgba : full, rgba);
}

void ofs_displayed_rgba(ofs_world *world, node_id id, uint8_t rgba[4]) {
    if (world->rules->cascade == CASCADE_DERIVED) {
        memcpy(rgba, full, sizeof full);
        derive(world, id, TONE_COLOR, rgba);
        derive(world, id, TONE_OPACITY, rgba);
    } else {
        memcpy(rgba, node_at(world, id)->displayed, sizeof full);
    }
}

static bool store(ofs_world *world, node_id id, tone tone, const uint8_t inherited[4]) {
    node *node = node_at(world, id);
    node_touch(world, id);
    return multiply(tone, rgba_of(world, id), inherited, node->displayed);
}

static void pass_down(ofs_world *world, node_id id, tone tone, const uint8_t inherited[4]);

static void pass_to_children(ofs_world *world, node_id id, tone tone, const uint8_t inherited[4]) {
    uint64_t count = 0;
    for (node_id child = node_at(world, id)->first_child; child; child = node_at(world, child)->next, count++) {
        pass_down(world, child, tone, inherited);
    }
    count_turns(world, 2 * count);
}

static void pass_down(ofs_world *world, node_id id, tone tone, const uint8_t inherited[4]) {
    store(world, id, tone, inherited);
    if (cascades(node_at(world, id), tone)) {
        pass_to_children(world, id, tone, node_at(world, id)->displayed);
    }
}

static const uint8_t *inherited_by(const ofs_world *world, node_id id, tone tone) {
    const node *parent = node_at(world, node_at(world, id)->parent);
    return cascades(parent, tone) ? parent->displayed : full;
}

void ofs_cascade_after_set(ofs_world *world, node_id id, tone tone) {
    if (world->rules->cascade == CASCADE_STORED_BY_OWN_FLAG && !cascades(node_at(world, id), tone)) {
        store(world, id, tone, full);
    } else if (world->rules->cascade != CASCADE_DERIVED) {
        pass_down(world, id, tone, inherited_by(world, id, tone));
    }
}

void ofs_cascade_after_attach(ofs_world *world, node_id id) {
    node_id parent = node_at(world, id)->parent;
    for (tone tone = TONE_COLOR; tone <= TONE_OPACITY && world->rules->cascade == CASCADE_STORED; tone++) {
        if (!cascades(node_at(world, parent), tone)) {
            continue;
        }
        // The engine recomputes the parent and every child. Unless something is stale, only the new child can change.
        bool stale = tone == TONE_OPACITY && extras_of(world, node_at(world, parent))->stale_below;
        if (stale) {
            ofs_extras_to_write(world, parent)->stale_below = false;
        }
        if (store(world, parent, tone, inherited_by(world, parent, tone)) || stale) {
            pass_to_children(world, parent, tone, node_at(world, parent)->displayed);
        } else {
            pass_down(world, id, tone, node_at(world, parent)->displayed);
        }
    }
}

void ofs_set_cascade(ofs_world *world, node_id id, tone tone, bool cascade) {
    node *node = node_at(world, id);
    if (cascades(node, tone) == cascade) {
        return;
    }
    if (tone == TONE_OPACITY) {
        node->cascade_opacity = cascade;
    } else {
        node->cascade_color = cascade;
    }
    node_touch(world, id);
    if (world->rules->cascade != CASCADE_STORED) {
        return;
    }
    if (cascade) {
        ofs_cascade_after_set(world, id, tone);
        return;
    }
    if (tone == TONE_OPACITY && store(world, id, tone, full)) {
        for (node_id above = node->parent; above; above = node_at(world, above)->parent) {
            ofs_extras_to_write(world, above)->stale_below = true;
            count_turns(world, 1);
        }
    }
    pass_to_children(world, id, tone, full);
}
