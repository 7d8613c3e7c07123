// The time of a reel's cells at any instant, and their lifetime.
#include "exact/cell.h"

#include "exact/formulas.h"

double ofs_bent_time(const ofs_world *world, const cell *bend, double time) {
    double length = (double)bend->flicks;
    if (bend->op.action->shape == SHAPE_REVERSE_TIME) {
        return length - time;
    }
    return ofs_ease_progress(world, bend->op.action, time / length) * length;
}

int64_t ofs_reel_time(const ofs_world *world, heap_ref strand_ref) {
    const scaled_clock *clock = &strand_at(world, strand_ref)->clock;
    const reel *reel = reel_of(world, strand_ref);
    if (clock_outer_at(clock, reel->wake_time) <= world->exact.now) {
        return reel->wake_time;
    }
    return flicks_max(flicks_min(clock_inner_at(clock, world->exact.now), reel->wake_time), reel->time);
}

double ofs_cell_time(const ofs_world *world, const cell *self) {
    if (!self->bend) {
        return (double)ofs_reel_time(world, self->leaf.strand);
    }
    const cell *bend = cell_at(world, self->bend);
    double outer = bend->fixed ? bend->shown : ofs_bent_time(world, bend, ofs_cell_time(world, bend));
    double time = outer - (double)self->op.time;
    if (time < 0 && self->op.time > 0) {
        return 0;
    }
    return time > (double)self->flicks && self->op.time + self->flicks < bend->flicks ? (double)self->flicks : time;
}

leaf_progress ofs_cell_progress(const ofs_world *world, const leaf *leaf) {
    const cell *self = (const cell *)leaf;
    const cell *bend = cell_at(world, self->bend);
    double progress = self->flicks ? ofs_cell_time(world, self) / (double)self->flicks : 1;
    bool over = progress >= 1 && self->op.time + self->flicks < bend->flicks;
    bool early = progress <= 0 && self->op.time > 0 && bend->op.action->shape == SHAPE_EASE && !bend->fixed;
    if (early) {
        return (leaf_progress){0, self->op.action->shape == SHAPE_BLINK, true};
    }
    bool at_reversed_start = progress == 1 && bend->op.action->shape == SHAPE_REVERSE_TIME;
    return (leaf_progress){progress, over || at_reversed_start || !self->flicks, over};
}

part ofs_cell_part(const ofs_world *world, heap_ref parent_ref, int which) {
    const cell *parent = cell_at(world, parent_ref);
    const program *action = parent->op.action;
    part child = {action, parent->laps / 2, parent->op.time, parent->op.target, parent->bend};
    if (action->shape == SHAPE_REPEAT && parent->laps > 1) {
        child.start += which ? part_flicks(world, child) : 0;
        child.laps = which ? parent->laps - child.laps : child.laps;
        return child;
    }
    child.action = child_of(world, action, which);
    child.laps = child.action->spec.count;
    if (action->shape == SHAPE_SEQUENCE && which) {
        child.start += child_of(world, action, 0)->flicks;
    } else if (action->shape == SHAPE_TARGETED) {
        child.target = action->spec.subject;
    } else if (cell_bends_time(parent)) {
        child.start = 0;
        child.bend = parent_ref;
    }
    return child;
}

heap_ref ofs_add_cell(ofs_world *world, heap_ref strand_ref, part part) {
    heap_ref ref = take_or_halt(world, sizeof(cell));
    if (ref) {
        cell *fresh = cell_at(world, ref);
        *fresh = (cell){
            .leaf = {.op = &fresh->op, .strand = strand_ref},
            .op = {.time = part.start, .action = part.action, .target = part.target, .code = OP_CELL},
            .flicks = part_flicks(world, part),
            .visited = -1,
            .bend = part.bend,
            .laps = part.laps,
        };
        if (!shape_is_leaf(part.action->shape)) {
            fresh->cursor = -1;
        }
    }
    return ref;
}

static void visit_leaves(ofs_world *world, heap_ref ref, void (*visit)(ofs_world *world, heap_ref leaf_ref)) {
    if (!ref) {
        return;
    }
    const cell *self = cell_at(world, ref);
    if (shape_is_leaf(self->op.action->shape) && self->state == CELL_RUNNING) {
        visit(world, ref);
    }
    visit_leaves(world, self->child[0], visit);
    visit_leaves(world, self->child[1], visit);
}

void ofs_each_reel_leaf(ofs_world *world, heap_ref strand_ref, void (*visit)(ofs_world *world, heap_ref leaf_ref)) {
    visit_leaves(world, reel_of(world, strand_ref)->root, visit);
}

static void free_cells(ofs_world *world, heap_ref ref) {
    if (ref) {
        free_cells(world, cell_at(world, ref)->child[0]);
        free_cells(world, cell_at(world, ref)->child[1]);
        heap_give(&world->heap, ref, sizeof(cell));
    }
}

void ofs_init_reel(ofs_world *world, heap_ref strand_ref) {
    *reel_of(world, strand_ref) =
        (reel){.sampler = {.kind = ALARM_SAMPLER, .order = alarm_at(world, strand_ref)->order}};
}

void ofs_free_reel(ofs_world *world, heap_ref strand_ref) {
    cancel_alarm(world, slot_ref(strand_ref, 0));
    free_cells(world, reel_of(world, strand_ref)->root);
}

void ofs_arm_sampler(ofs_world *world, heap_ref strand_ref) {
    const strand *strand = strand_at(world, strand_ref);
    if (!strand_ticks(strand)) {
        cancel_alarm(world, slot_ref(strand_ref, 0));
    } else if ((strand->next_op->action->traits & TRAIT_SAMPLED) && !reel_of(world, strand_ref)->sampler.chain) {
        set_alarm_for_coming_tick(world, slot_ref(strand_ref, 0));
    }
}
