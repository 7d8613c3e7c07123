#include "runner/exact/op_list.h"

#include "action/shape.h"
#include "runner/exact/rewind_player.h"

enum {
    MAX_OWN_TIMETABLE = 512, // Bytes.
};

typedef struct compiler {
    ofs_world *world;
    op_store *store;
    uint32_t slots;
    uint64_t hash; // Of what two op lists of one shape can differ in.
} compiler;

// Where a part of the tree stands, and what it inherits.
typedef struct site {
    int64_t time;
    node_id target;
    uint32_t place, slot;
    const program *ease;
} site;

// There must be room for it.
static op *add_op(const compiler *compiler, op_code code, const action_shape *shape, const site *site) {
    timed_op *added = &compiler->store->ops.items[compiler->store->ops.count++];
    *added = (timed_op){.op = {.shape_bits = 0, .target = site->target, .code = (uint8_t)code}, .time = site->time};
    added->op.shape = shape;
    return &added->op;
}

static op *add_op_with_action(const compiler *compiler, op_code code, pool_ref ref, const site *site) {
    index_array *actions = &compiler->store->actions;
    op *added = add_op(compiler, code, shape_of(compiler->world, program_at(compiler->world, ref)), site);
    added->action = actions->count;
    actions->items[actions->count++] = ref;
    return added;
}

static bool is_plain(const action_shape *shape) {
    const unsigned kinds = 1U << KIND_MOVE | 1U << KIND_JUMP | 1U << KIND_BEZIER | 1U << KIND_ROTATE |
                           1U << KIND_SCALE | 1U << KIND_FADE | 1U << KIND_TINT;
    return (kinds >> shape->kind & 1) && !shape->label && (shape->width != 3 || shape->kind >= KIND_SCALE);
}

static void set_easing(const ofs_world *world, op *begin, const program *ease) {
    const action_shape *shape = shape_of(world, ease);
    float parameter = ease->parameter;
    begin->family = shape->family;
    begin->mode = shape->mode;
    begin->parameter = parameter;
    if (shape->family == EASE_RATE && parameter >= 2 && parameter <= 5 && parameter == (float)(int)parameter) {
        begin->family = (uint8_t)(EASE_QUADRATIC + (int)parameter - 2); // Exact, and quicker than pow.
    }
}

static int64_t emit_leaf(compiler *compiler, pool_ref ref, site site) {
    op *begin = add_op_with_action(compiler, OP_BEGIN, ref, &site);
    begin->slot = site.slot;
    begin->is_plain = is_plain(begin->shape);
    begin->family = EASE_LINEAR;
    if (site.ease) {
        set_easing(compiler->world, begin, site.ease);
    }
    compiler->slots = site.slot < compiler->slots ? compiler->slots : site.slot + 1;
    site.time = flicks_add(site.time, own_flicks(begin->shape, program_at(compiler->world, ref)));
    op *end = add_op(compiler, OP_END, begin->shape, &site);
    end->action = begin->action;
    end->slot = site.slot;
    end->is_plain = begin->is_plain;
    return site.time;
}

static void emit_fork(const compiler *compiler, pool_ref forked, const site *site) {
    add_op_with_action(compiler, OP_FORK, forked, site)->place = site->place;
}

// Interleaves the two runs of ops that end the list. On a tie the first goes first, which is the tree's order.
static void merge(const compiler *compiler, uint32_t first, uint32_t second) {
    op_store *store = compiler->store;
    const timed_op *right = store->ops.items + second;
    const timed_op *right_end = store->ops.items + store->ops.count;
    timed_op *out = store->ops.items + first;
    while (out < right && (right == right_end || out->time <= right->time)) {
        out++;
    }
    size_t count = (size_t)(right - out);
    if (!count ||
        !reserved_or_halt(compiler->world, ARRAY_RESERVE(&compiler->world->def.allocator, store->merging, count))) {
        return;
    }
    const timed_op *left = memcpy(store->merging.items, out, count * sizeof *out);
    for (const timed_op *left_end = left + count; left < left_end;) {
        *out++ = right < right_end && right->time < left->time ? *right++ : *left++;
    }
}

static int64_t emit(compiler *compiler, pool_ref ref, site site);

static int64_t emit_pair(compiler *compiler, const action_shape *shape, const pool_ref child[2], site first) {
    const action_shape *first_shape = shape_at(compiler->world, shape->child[0]);
    site second = first;
    second.place += first_shape->parts;
    if (shape->kind == KIND_SEQUENCE) {
        second.time = emit(compiler, child[0], first);
        return emit(compiler, child[1], second);
    }
    if (!(shape->traits & TRAIT_FLAT)) {
        emit_fork(compiler, child[0], &first);
        emit_fork(compiler, child[1], &second);
        add_op(compiler, OP_JOIN, shape, &first);
        return 0;
    }
    second.slot += first_shape->slots;
    uint32_t start = compiler->store->ops.count;
    int64_t first_end = emit(compiler, child[0], first);
    uint32_t middle = compiler->store->ops.count;
    int64_t second_end = emit(compiler, child[1], second);
    merge(compiler, start, middle);
    return flicks_max(first_end, second_end);
}

static bool needs_rewind_player(const action_shape *shape) {
    return (shape->facts & FACT_TAKES_TIME) && !(shape->traits & TRAIT_FLAT);
}

// Returns the time at which the action ends.
static int64_t emit(compiler *compiler, pool_ref ref, site site) {
    const program *action = program_at(compiler->world, ref);
    const action_shape *shape = shape_of(compiler->world, action);
    if (shape->kind == KIND_HOST) {
        add_op_with_action(compiler, OP_START_HOST, ref, &site);
        site.time = emit_leaf(compiler, ref, site);
        add_op_with_action(compiler, OP_STOP_HOST, ref, &site);
        return site.time;
    }
    if (kind_is_leaf(shape->kind)) {
        return emit_leaf(compiler, ref, site);
    }
    if (needs_rewind_player(shape) || shape->kind == KIND_FOLLOW || shape->kind == KIND_REPEAT ||
        shape->kind == KIND_FOREVER || shape->kind == KIND_SPEED) {
        emit_fork(compiler, ref, &site);
        add_op(compiler, OP_JOIN, shape, &site);
        return 0;
    }
    site.place++;
    switch (shape->kind) {
    case KIND_INSTANT:
        add_op_with_action(compiler, OP_INSTANT, ref, &site);
        return site.time;
    case KIND_EASE:
    case KIND_REVERSE_TIME:
        site.ease = shape->facts & FACT_TAKES_TIME ? action : NULL; // With no time, there is nothing to ease.
        return emit(compiler, action->child[0], site);
    case KIND_TARGETED:
        site.target = shape->subject;
        return emit(compiler, action->child[0], site);
    case KIND_SEQUENCE:
    case KIND_SPAWN:
        return emit_pair(compiler, shape, action->child, site);
    default:
        return flicks_add(site.time, own_flicks(shape, action));
    }
}

// The instance of a Repeat, a RepeatForever or a Speed plays the child's ops itself.
static void emit_whole(compiler *compiler, pool_ref ref) {
    const program *action = program_at(compiler->world, ref);
    const action_shape *shape = shape_of(compiler->world, action);
    site site = {0};
    if (needs_rewind_player(shape) || shape->kind == KIND_FOLLOW) {
        add_op(compiler, shape->kind == KIND_FOLLOW ? OP_FOLLOW : OP_REWIND_PLAYER, NULL, &site);
        site.time = shape->kind == KIND_FOLLOW ? 0 : action_flicks(compiler->world, action);
    } else if (shape->kind == KIND_FOREVER || shape->kind == KIND_SPEED ||
               (shape->kind == KIND_REPEAT && shape->count > 0)) {
        site.time = emit(compiler, action->child[0], (struct site){.place = 1});
    } else if (shape->kind != KIND_REPEAT) {
        site.time = emit(compiler, ref, site);
    }
    add_op(compiler, OP_LAST, shape, &site);
}

// Lays the ops and the timetable out as an op list has them. NULL if the world has halted for memory.
static op_list *make_image(compiler *compiler, const action_shape *shape) {
    op_store *store = compiler->store;
    const uint32_t count = store->ops.count;
    size_t size =
        sizeof(op_list) + count * (sizeof(op) + sizeof(int64_t)) + (store->actions.count + 1U) * sizeof(pool_ref);
    if (!reserved_or_halt(compiler->world, ARRAY_RESERVE(&compiler->world->def.allocator, store->image, size))) {
        return NULL;
    }
    op_list *list = (void *)store->image.items;
    int64_t *times = (void *)(list->ops + count);
    uint32_t time_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const int64_t time = store->ops.items[i].time;
        if (time != 0 && (time_count == 0 || times[time_count - 1] != time)) {
            times[time_count++] = time;
        }
        list->ops[i] = store->ops.items[i].op;
        list->ops[i].time = time != 0 ? time_count : 0;
        compiler->hash = mix_hash(compiler->hash, list->ops[i].time + ((uint64_t)store->ops.items[i].op.action << 16) +
                                                      ((uint64_t)store->ops.items[i].op.place << 32));
    }
    memcpy(times + time_count, store->actions.items, store->actions.count * sizeof(pool_ref));
    memset((pool_ref *)(void *)(times + time_count) + store->actions.count, 0, sizeof(pool_ref));

    size_t ops_end = sizeof *list + count * sizeof(op);
    size_t tail = list->ops[0].code == OP_REWIND_PLAYER                     ? sizeof(rewind_player)
                  : shape->kind == KIND_SPEED || shape->kind == KIND_REPEAT ? sizeof(double)
                                                                            : 0;
    size_t instance_size = sizeof(instance) + compiler->slots * sizeof(leaf) + tail;
    *list = (op_list){
        .op_count = count, .time_count = time_count, .action_count = store->actions.count, .slots = compiler->slots};
    size_t timetable = pool_grains(timetable_size(list)) * POOL_GRAIN;
    list->has_timetable = timetable > MAX_OWN_TIMETABLE;
    list->timetable_at = (uint32_t)(list->has_timetable ? ops_end : instance_size);
    list->instance_size = (uint32_t)(instance_size + (list->has_timetable ? 0 : timetable));
    list->size = (uint32_t)(ops_end + (list->has_timetable ? timetable : 0));
    return list;
}

// A running object can be given another shape, so an op list has its own reference to the shapes of objects.
static void each_shape(ofs_world *world, const op_list *list, void (*visit)(ofs_world *world, pool_ref shape)) {
    for (const op *op = list->ops; op < list->ops + list->op_count; op++) {
        if (op->shape && op->code != OP_END && is_object(op->shape)) {
            visit(world, shape_ref_of(world, op->shape));
        }
    }
}

pool_ref ofs_compile(ofs_world *world, op_store *store, pool_ref action, const void **timetable) {
    const action_shape *shape = shape_of(world, program_at(world, action));
    const ofs_allocator *allocator = &world->def.allocator;
    // A part has at most four ops and three entries in the timetable, as a host action does.
    if (!reserved_or_halt(world, ARRAY_RESERVE(allocator, store->ops, 4 * (size_t)shape->parts + 1) &&
                                     ARRAY_RESERVE(allocator, store->actions, 3 * (size_t)shape->parts))) {
        return 0;
    }
    compiler compiler = {world, store, 0, program_at(world, action)->shape};
    store->ops.count = store->actions.count = 0;
    emit_whole(&compiler, action);
    const op_list *image = make_image(&compiler, shape);
    if (!image || world->halted) {
        return 0;
    }
    *timetable = image->ops + image->op_count;
    const void *bytes = &image->header + 1;
    const size_t size = image->size - sizeof image->header;
    const intern_key key =
        image->has_timetable ? intern_key_of(bytes, size) : intern_key_with(bytes, size, compiler.hash);
    pool_ref ref = intern_find(&store->lists, &world->pool, key);
    if (!ref && !reserved_or_halt(world, (ref = ofs_intern_add(&store->lists, &world->pool, key, image->size)))) {
        return 0;
    }
    op_list *list = pool_at(&world->pool, ref);
    if (list->header.references++ == 0 && world->actions->object_count) {
        each_shape(world, list, shape_retain);
    }
    return ref;
}

void ofs_release_op_list(ofs_world *world, op_store *store, pool_ref ref) {
    op_list *list = pool_at(&world->pool, ref);
    if (--list->header.references == 0) {
        if (world->actions->object_count) {
            each_shape(world, list, shape_release);
        }
        ofs_intern_remove(&store->lists, &world->pool, ref, list->size);
    }
}

void ofs_free_op_store(ofs_world *world, op_store *store) {
    const ofs_allocator *allocator = &world->def.allocator;
    ARRAY_FREE(allocator, store->lists.buckets);
    ARRAY_FREE(allocator, store->ops);
    ARRAY_FREE(allocator, store->merging);
    ARRAY_FREE(allocator, store->actions);
    ARRAY_FREE(allocator, store->image);
}
