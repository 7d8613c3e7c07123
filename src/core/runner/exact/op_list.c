#include "runner/exact/op_list.h"

#include "runner/exact/rewind_player.h"

typedef struct compiler {
    const ofs_world *world;
    op *ops; // NULL while they are only being counted.
    op *spare;
    uint32_t count;
} compiler;

// Where a part of the tree stands, and what it inherits.
typedef struct site {
    int64_t time;
    node_id target;
    uint32_t place, slot;
    const program *ease;
} site;

static op *add_op(compiler *compiler, op_code code, const program *action, site site) {
    op *added = compiler->ops ? &compiler->ops[compiler->count] : compiler->spare;
    *added = (op){.time = site.time, .action = action, .target = site.target, .code = (uint8_t)code};
    compiler->count++;
    return added;
}

static int64_t emit_leaf(compiler *compiler, const program *leaf, site site) {
    op *begin = add_op(compiler, OP_BEGIN, leaf, site);
    begin->slot = site.slot;
    begin->is_line = leaf->kind == KIND_SCALE || (leaf->kind == KIND_ROTATE && leaf->spec.width != 3) ||
                     (leaf->kind == KIND_MOVE && leaf->spec.value[2] == 0);
    begin->is_line &= !leaf->spec.label; // The short cut for lines reports nothing.
    begin->family = site.ease ? site.ease->family : EASE_LINEAR;
    begin->mode = site.ease ? site.ease->mode : EASE_IN;
    begin->parameter = site.ease ? site.ease->spec.value[0] : 0;
    float rate = begin->parameter;
    if (begin->family == EASE_RATE && rate <= 5 && rate == floorf(rate) && rate >= 2) {
        begin->family = (uint8_t)(EASE_QUADRATIC + (int)rate - 2); // Exact, and quicker than pow.
    }
    site.time = flicks_add(site.time, leaf->flicks);
    add_op(compiler, OP_END, leaf, site)->slot = site.slot;
    return site.time;
}

static void emit_fork(compiler *compiler, pool_ref forked, site site) {
    op *fork = add_op(compiler, OP_FORK, program_at(compiler->world, forked), site);
    fork->forked = forked;
    fork->place = site.place;
}

// Interleaves the two runs of ops that end the list. On a tie the first goes first, which is the tree's order.
static void merge(compiler *compiler, uint32_t first, uint32_t second) {
    if (!compiler->ops) {
        return;
    }
    op *out = compiler->ops + first;
    const op *left = memcpy(compiler->spare, out, (second - first) * sizeof(op));
    const op *left_end = left + (second - first);
    const op *right = compiler->ops + second;
    while (left < left_end) {
        bool from_right = right < compiler->ops + compiler->count && right->time < left->time;
        *out++ = from_right ? *right++ : *left++;
    }
}

static int64_t emit(compiler *compiler, pool_ref ref, site site);

static int64_t emit_pair(compiler *compiler, const program *pair, site first) {
    const pool_ref *child = pair->spec.child;
    const program *first_child = child_of(compiler->world, pair, 0);
    site second = first;
    second.place += first_child->parts;
    if (pair->kind == KIND_SEQUENCE) {
        second.time = emit(compiler, child[0], first);
        return emit(compiler, child[1], second);
    }
    if (!(pair->traits & TRAIT_FLAT)) {
        emit_fork(compiler, child[0], first);
        emit_fork(compiler, child[1], second);
        add_op(compiler, OP_JOIN, pair, first);
        return 0;
    }
    second.slot += first_child->slots;
    uint32_t start = compiler->count;
    int64_t first_end = emit(compiler, child[0], first);
    uint32_t middle = compiler->count;
    int64_t second_end = emit(compiler, child[1], second);
    merge(compiler, start, middle);
    return flicks_max(first_end, second_end);
}

static bool needs_rewind_player(const program *action) {
    return kind_warps_time(action->kind) && action->flicks > 0 && !(action->traits & TRAIT_FLAT);
}

// Returns the time at which the action ends.
static int64_t emit(compiler *compiler, pool_ref ref, site site) {
    const program *action = program_at(compiler->world, ref);
    if (action->kind == KIND_HOST) {
        add_op(compiler, OP_START_HOST, action, site);
        site.time = emit_leaf(compiler, action, site);
        add_op(compiler, OP_STOP_HOST, action, site);
        return site.time;
    }
    if (kind_is_leaf(action->kind)) {
        return emit_leaf(compiler, action, site);
    }
    if (needs_rewind_player(action) || action->kind == KIND_FOLLOW || action->kind == KIND_REPEAT ||
        action->kind == KIND_FOREVER || action->kind == KIND_SPEED) {
        emit_fork(compiler, ref, site);
        add_op(compiler, OP_JOIN, action, site);
        return 0;
    }
    site.place++;
    switch (action->kind) {
    case KIND_INSTANT:
        add_op(compiler, OP_INSTANT, action, site);
        return site.time;
    case KIND_EASE:
    case KIND_REVERSE_TIME:
        site.ease = action->flicks ? action : NULL; // With no time, there is nothing to warp.
        return emit(compiler, action->spec.child[0], site);
    case KIND_TARGETED:
        site.target = action->spec.subject;
        return emit(compiler, action->spec.child[0], site);
    case KIND_SEQUENCE:
    case KIND_SPAWN:
        return emit_pair(compiler, action, site);
    default:
        return flicks_add(site.time, action->flicks);
    }
}

// The instance of a Repeat, a RepeatForever or a Speed plays the child's ops itself.
static void emit_op_list(compiler *compiler, pool_ref ref) {
    const program *action = program_at(compiler->world, ref);
    site site = {0};
    if (needs_rewind_player(action) || action->kind == KIND_FOLLOW) {
        add_op(compiler, action->kind == KIND_FOLLOW ? OP_FOLLOW : OP_REWIND_PLAYER, action, site);
        site.time = action->kind == KIND_FOLLOW ? 0 : action->flicks;
    } else if (action->kind == KIND_FOREVER || action->kind == KIND_SPEED ||
               (action->kind == KIND_REPEAT && action->spec.count > 0)) {
        site.time = emit(compiler, action->spec.child[0], (struct site){.place = 1});
    } else if (action->kind != KIND_REPEAT) {
        site.time = emit(compiler, ref, site);
    }
    add_op(compiler, OP_LAST, action, site);
}

const op_list *ofs_compile(ofs_world *world, pool_ref ref) {
    op ignored;
    compiler compiler = {world, NULL, &ignored, 0};
    emit_op_list(&compiler, ref);
    size_t ops_size = compiler.count * sizeof(op);
    pool_ref spare = take_or_halt(world, ops_size);
    pool_ref compiled = spare ? take_or_halt(world, sizeof(op_list) + ops_size) : 0;
    if (!compiled) {
        return NULL;
    }
    op_list *op_list = pool_at(&world->pool, compiled);
    compiler = (struct compiler){world, op_list->ops, pool_at(&world->pool, spare), 0};
    emit_op_list(&compiler, ref);
    pool_give(&world->pool, spare, ops_size);
    op_list->size = (uint32_t)(sizeof *op_list + ops_size);
    count_turns(world, (uint64_t)compiler.count * TURNS_PER_UNIT_OF_WORK);
    op_list->slots = 0;
    for (uint32_t i = 0; i < compiler.count; i++) {
        if (op_list->ops[i].code == OP_BEGIN && op_list->ops[i].slot >= op_list->slots) {
            op_list->slots = (uint16_t)(op_list->ops[i].slot + 1);
        }
    }
    size_t tail = op_list->ops[0].code == OP_REWIND_PLAYER     ? sizeof(rewind_player)
                  : program_at(world, ref)->kind == KIND_SPEED ? sizeof(double)
                                                               : 0;
    op_list->instance_size = (uint16_t)(sizeof(instance) + op_list->slots * sizeof(leaf) + tail);
    program_at(world, ref)->op_list = compiled;
    return op_list;
}

void ofs_free_op_list(ofs_world *world, pool_ref ref) {
    pool_give(&world->pool, ref, ((const op_list *)pool_at(&world->pool, ref))->size);
}
