// Callbacks and hooks do anything to anything, in every profile. Most of the checking is the sanitizers'.
#include "random_play.h"

#include <math.h>

static void assert_sound_tree(fixture *s) {
    for (size_t i = 0; i < CAST_SIZE; i++) {
        if (!ofs_node_is_valid(s->world, s->nodes[i])) {
            continue;
        }
        ofs_node children[CAST_SIZE];
        size_t count = 0;
        assert_ok(s, ofs_node_children(s->world, s->nodes[i], children, CAST_SIZE, &count));
        size_t claimed = 0;
        for (size_t j = 0; j < CAST_SIZE; j++) {
            claimed += ofs_node_is_valid(s->world, s->nodes[j]) && state_of(s, CAST[j]).parent.id == s->nodes[i].id;
        }
        assert_int_equal(count, claimed);
        for (size_t j = 0; j < count; j++) {
            assert_true(ofs_node_is_valid(s->world, children[j]));
        }
        ofs_node parent = state_of(s, CAST[i]).parent;
        assert_true(parent.id == 0 || ofs_node_is_valid(s->world, parent));
    }
}

static play *chaotic_play(rng *d, ofs_profile profile) {
    ofs_world_def def = world_def(profile, 12);
    def.work_limit = 20000;
    unsigned style = ALL_TREES | WITH_CALLS | (one_in(d, 8) ? WITH_EXTREMES : 0);
    play *p = play_create(&def, roll(d), style);
    p->destroys = true;
    p->reactions_left = 300;
    return p;
}

// Returns false once the world has halted, for a cause that its profile may have.
static bool survives_step(play *p, ofs_profile profile) {
    ofs_status status = ofs_world_step(p->fixture->world);
    if (status != OFS_ERROR_LIMIT &&
        status != (profile == OFS_PROFILE_STANDARD ? OFS_ERROR_OVERFLOW : OFS_ERROR_ENGINE_FAULT)) {
        assert_ok(p->fixture, status);
    }
    return status == OFS_OK;
}

static void anything_may_happen_anywhere(rng *d) {
    for (ofs_profile profile = 0; profile < (ofs_profile)PROFILE_COUNT; profile++) {
        play *p = chaotic_play(d, profile);
        for (int tick = 0; tick < 48 && survives_step(p, profile); tick++) {
            assert_sound_tree(p->fixture);
            random_command(p);
        }
        play_destroy(p);
    }
}

static void assert_changes_listed(fixture *s, const view *before, const view *after) {
    const ofs_node *changed = NULL;
    size_t count = 0;
    assert_ok(s, ofs_world_take_changed_nodes(s->world, &changed, &count));
    size_t listed = 0;
    for (size_t i = 0; i < CAST_SIZE; i++) {
        bool covered = false; // By its own entry, or for what it inherits by an ancestor's.
        bool own = false;
        for (ofs_node up = s->nodes[i]; ofs_node_is_valid(s->world, up);) {
            for (size_t j = 0; j < count; j++) {
                covered |= changed[j].id == up.id;
                own |= changed[j].id == s->nodes[i].id;
            }
            ofs_node_state state;
            assert_ok(s, ofs_node_read(s->world, up, &state, sizeof state));
            up = state.parent;
        }
        listed += own;
        for (size_t field = 0; field < FIELD_COUNT && ofs_node_is_valid(s->world, s->nodes[i]); field++) {
            double was = before->fields[i][field];
            double is = after->fields[i][field];
            if (was != is && !isnan(was) && !(field_is_inherited(field) ? covered : own)) {
                fail_msg("field %zu of %c went from %g to %g unlisted", field, CAST[i], was, is);
            }
        }
    }
    assert_int_equal(listed, count);
}

static void changed_nodes_are_all_listed_once(rng *d) {
    ofs_profile profile = (ofs_profile)(one_in(d, 2) ? 0 : below(d, PROFILE_COUNT));
    play *p = chaotic_play(d, profile);
    view before = {0};
    for (int tick = 0; tick < 36 && survives_step(p, profile); tick++) {
        if (one_in(d, 3)) {
            random_command(p);
        }
        if (!one_in(d, 4)) {
            view after = view_of(p->fixture);
            assert_changes_listed(p->fixture, &before, &after);
            before = after;
        }
    }
    play_destroy(p);
}

static void assert_bulk_reads_agree(fixture *s, const ofs_node *nodes, size_t count) {
    // Enough for whole vector batches, and a remainder.
    ofs_node many[150];
    ofs_affine transforms[COUNT_OF(many)];
    size_t total = count ? COUNT_OF(many) : 0;
    for (size_t i = 0; i < total; i++) {
        many[i] = nodes[i % count];
    }
    bool fits = ofs_nodes_world_transforms(s->world, many, total, transforms) == OFS_OK;
    bool each_fits = true;
    ofs_node_state states[CAST_SIZE];
    assert_ok(s, ofs_nodes_read_states(s->world, nodes, count, states, sizeof *states));
    float values[OFS_PROPERTY_VALUE + 1][CAST_SIZE * 3];
    for (ofs_property property = 0; property <= OFS_PROPERTY_VALUE; property++) {
        assert_ok(s, ofs_nodes_read(s->world, nodes, count, property, values[property]));
    }
    for (size_t i = 0; i < count; i++) {
        ofs_affine single;
        each_fits &= ofs_node_world_transform(s->world, nodes[i], &single) == OFS_OK;
        for (size_t k = i; fits && k < total; k += count) {
            assert_memory_equal(&single, &transforms[k], sizeof single);
        }
        ofs_node_state n;
        assert_ok(s, ofs_node_read(s->world, nodes[i], &n, sizeof n));
        assert_true(n.x == states[i].x && n.parent.id == states[i].parent.id && n.frame == states[i].frame);
        const float *angles = &values[OFS_PROPERTY_ROTATION][2 * i];
        assert_near(n.rotation_skew, angles[1] - angles[0], 0);
        const float expected[][3] = {{n.x, n.y, n.z},
                                     {n.rotation, angles[1]},
                                     {n.scale_x, n.scale_y},
                                     {n.rotation_x, n.rotation_y},
                                     {n.skew_x, n.skew_y},
                                     {n.anchor_x, n.anchor_y},
                                     {n.width, n.height},
                                     {n.opacity},
                                     {n.color.r, n.color.g, n.color.b},
                                     {n.value}};
        for (ofs_property property = 0; property <= OFS_PROPERTY_VALUE; property++) {
            size_t width = ofs_property_width(property);
            assert_memory_equal(&values[property][i * width], expected[property], width * sizeof(float));
        }
    }
    assert_int_equal(fits, each_fits);
}

static void bulk_reads_equal_single_ones(rng *d) {
    ofs_profile profile = (ofs_profile)(one_in(d, 2) ? 0 : below(d, PROFILE_COUNT));
    play *p = chaotic_play(d, profile);
    for (int tick = 0; tick < 24 && survives_step(p, profile); tick++) {
        view seen = view_of(p->fixture);
        if (!view_is_finite(&seen)) {
            break; // The sign of a NaN is not promised.
        }
        ofs_node nodes[CAST_SIZE];
        size_t count = 0;
        for (size_t i = 0; i < CAST_SIZE; i++) {
            nodes[count] = PICK(d, p->fixture->nodes);
            count += ofs_node_is_valid(p->fixture->world, nodes[count]);
        }
        assert_bulk_reads_agree(p->fixture, nodes, count);
    }
    play_destroy(p);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PROPERTY(anything_may_happen_anywhere, 100),
        PROPERTY(changed_nodes_are_all_listed_once, 150),
        PROPERTY(bulk_reads_equal_single_ones, 100),
    };
    return RUN_TESTS(tests, argc, argv);
}
