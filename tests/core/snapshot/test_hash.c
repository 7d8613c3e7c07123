// The hash is of the bytes that docs/determinism.md lists, and of nothing else.
#include "saved.h"

#include <math.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct encoding {
    uint8_t bytes[2048];
    size_t size;
} encoding;

static void put(encoding *e, uint64_t bits, size_t size) {
    for (size_t i = 0; i < size; i++) {
        e->bytes[e->size++] = (uint8_t)(bits >> 8 * i);
    }
}

static void put_floats(encoding *e, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        put(e, isnan(values[i]) ? 0x7FC00000 : values[i] == 0 ? 0 : bits, 4);
    }
}

// The cast was made in order, and none of it has been destroyed.
static void put_node(encoding *e, const fixture *s, ofs_node subject) {
    const char *cast = CAST;
    put(e, subject.id ? (uint64_t)(strchr(cast, letter_of(s, subject)) - cast) + 1 : 0, 4);
}

static void put_state(encoding *e, fixture *s, size_t index, bool orbits) {
    ofs_node_state n = state_of(s, CAST[index]);
    const float numbers[] = {n.x,          n.y,       n.z,       n.rotation, n.rotation_skew, n.rotation_x,
                             n.rotation_y, n.scale_x, n.scale_y, n.skew_x,   n.skew_y,        n.anchor_x,
                             n.anchor_y,   n.width,   n.height,  n.value};
    put_floats(e, numbers, COUNT_OF(numbers));
    put(e, n.color.r | n.color.g << 8 | n.color.b << 16, 3);
    put(e, n.opacity, 1);
    put(e, n.displayed_color.r | n.displayed_color.g << 8 | n.displayed_color.b << 16, 3);
    put(e, n.displayed_opacity, 1);
    const bool flags[] = {n.visible,
                          n.flip_x,
                          n.flip_y,
                          n.running,
                          n.paused,
                          n.ignore_anchor,
                          n.cascade_opacity,
                          n.cascade_color,
                          index >= PLAIN_NODE_COUNT,
                          orbits};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        put(e, flags[i], 1);
    }
    put(e, (uint32_t)n.z_order, 4);
    put(e, n.actions, 4);
    put_node(e, s, n.parent);
    size_t size = n.frame ? strlen(n.frame) + 1 : 0;
    put(e, size, 4);
    for (size_t i = 0; i < size; i++) {
        put(e, (uint8_t)n.frame[i], 1);
    }
    ofs_affine t;
    assert_ok(s, ofs_node_local_transform(s->world, s->nodes[index], &t));
    put_floats(e, (const float[]){t.a, t.b, t.c, t.d, t.tx, t.ty}, orbits ? 6 : 0);
}

static void the_hash_is_of_the_documented_bytes(fixture *s) {
    dress(s);
    run(s, 'a', "EaseInOut(3.5, MoveBy(1, 100 -7))"); // NaN in 1.0.
    run(s, 'b', "OrbitCamera(1, 1, 0, 0, 90, 0, 0)");
    assert_ok(s, ofs_node_set_position(s->world, node(s, 'c'), -0.0F, 3));
    assert_ok(s, ofs_node_set_z_order(s->world, node(s, 'c'), -2));
    ofs_transition_def fade = transition(OFS_TRANSITION_FADE, 2);
    assert_ok(s, ofs_director_push(s->world, node(s, 'T'), &fade));
    step(s, 40);

    encoding e = {0};
    put(&e, 40, 8);
    put(&e, 40 * (uint64_t)SECOND / 60, 8);
    put(&e, 0x3FF0000000000000, 8);
    put(&e, 109 * 6364136223846793005U + 109, 8); // PCG32 on stream 54, seeded with 0.
    ofs_director_state director = director_of(s);
    put_node(&e, s, director.scene);
    put_node(&e, s, director.incoming);
    put_node(&e, s, director.outgoing);
    put(&e, director.depth, 4);
    put(&e, director.paused | director.in_transition << 8 | director.opacity << 16, 3);
    put_floats(&e, &director.percent, 1);
    put(&e, CAST_SIZE, 4);
    for (size_t i = 0; i < CAST_SIZE; i++) {
        put_state(&e, s, i, CAST[i] == 'b' && s->profile < OFS_PROFILE_COCOS2DX_2_2); // Older cameras only draw.
    }
    assert_int_equal(hash_of(s), XXH3_64bits(e.bytes, e.size));
}

// More nodes than one buffer of the hash holds, with slots that are used again or not.
static uint64_t hash_after_churn(int doomed_count, float last_x) {
    fixture *s = standard_fixture();
    ofs_node doomed[64];
    for (int i = 0; i < doomed_count; i++) {
        doomed[i] = ofs_node_create(s->world);
    }
    for (int i = 0; i < 200; i++) {
        if (i % 3 == 0 && i / 3 < doomed_count) {
            assert_ok(s, ofs_node_destroy(s->world, doomed[i / 3]));
        }
        ofs_node made = ofs_node_create(s->world);
        assert_ok(s, ofs_node_set_position(s->world, made, i < 199 ? (float)i : last_x, 0));
        assert_ok(s, ofs_node_set_frame(s->world, made, "f1"));
    }
    uint64_t hash = hash_of(s);
    fixture_destroy(s);
    return hash;
}

static void slots_and_handles_play_no_part(void **state) {
    (void)state;
    assert_int_equal(hash_after_churn(0, 1), hash_after_churn(64, 1));
    assert_int_not_equal(hash_after_churn(0, 1), hash_after_churn(0, nextafterf(1, 2)));
}

static void the_generator_is_pcg32(fixture *s) {
    uint64_t before = hash_of(s);
    assert_ok(s, ofs_world_seed(s->world, 42));
    assert_int_equal(ofs_world_random_bits(s->world), 0xa15c02b7);
    assert_exact(ofs_world_random(s->world), 0x7b47f409 * 0x1p-32);
    assert_int_not_equal(hash_of(s), before);
    assert_ok(s, ofs_world_seed(s->world, 0));
    assert_int_equal(hash_of(s), before);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        ON_EVERY_PROFILE(the_hash_is_of_the_documented_bytes),
        cmocka_unit_test(slots_and_handles_play_no_part),
        ON_STANDARD(the_generator_is_pcg32),
    };
    return RUN_TESTS(tests, argc, argv);
}
