// In a snapshot: programs, each where it is first needed, and the handles to them. A program is loaded as a builder
// would make it, through the same checks.
#include "action/saving.h"
#include "action/shape.h"

// By name the first time, as the catalogue's numbers may differ between releases.
static uint8_t archive_type(archive *archive, uint8_t type) {
    archive_tables *tables = archive->tables;
    const uint8_t *known = memchr(tables->types, type, tables->type_count);
    unsigned number = known ? (unsigned)(known - tables->types) : tables->type_count;
    number = archive_choice(archive, number, tables->type_count + 1U, "an action's type");
    if (number < tables->type_count) {
        return tables->types[number];
    }
    const char *name = ofs_archive_passing_text(archive, ofs_action_row(type)->info.name);
    while (name && type < ACTION_TYPE_COUNT && strcmp(name, ofs_action_row(type)->info.name) != 0) {
        type++;
    }
    if (!archive_check(archive,
                       name && type < ACTION_TYPE_COUNT && type != ACTION_REVERSE && number < ACTION_TYPE_COUNT,
                       "an action's type")) {
        return ACTION_DELAY;
    }
    return tables->types[tables->type_count++] = type;
}

static void archive_subject(archive *archive, action_spec *spec, action_kind kind) {
    const node_store *nodes = archive->world->nodes;
    if (kind_names_node(kind)) {
        archive_u32(archive, &spec->subject);
        archive_check(archive,
                      spec->subject && spec->subject < nodes->count && nodes->births.items[spec->subject] != UNBORN,
                      "an action's node");
    } else if (spec->type == ACTION_CALL || spec->type == ACTION_EASE_CUSTOM || spec->type == ACTION_CUSTOM) {
        user_function_kind kind = spec->type == ACTION_CALL     ? USER_FUNCTION_CALLBACK
                                  : spec->type == ACTION_CUSTOM ? USER_FUNCTION_LEAF
                                                                : USER_FUNCTION_EASING;
        ofs_archive_user_function(archive, &spec->subject, kind);
        archive_check(archive, spec->subject, "an action's callback");
    } else if (is_host_action(spec->type)) {
        ofs_archive_user_function(archive, &spec->subject, USER_FUNCTION_ACTION);
        archive_check(archive, spec->subject, "an action's callback");
    } else if (kind == KIND_ANIMATE) {
        ofs_archive_callback(archive, &spec->subject);
    }
}

// A list of points or frames that is loaded goes to the spec's `list`, for the caller to give back.
static const void *archive_list(archive *archive, action_spec *spec, action_kind kind) {
    ofs_world *world = archive->world;
    ofs_archive_count(archive, &spec->list_size, 1);
    if (kind == KIND_CUSTOM) {
        const void *state = spec->list ? pool_at(&world->pool, spec->list) : NULL;
        return spec->list_size ? ofs_archive_bytes(archive, state, spec->list_size) : NULL;
    }
    size_t item_size = kind == KIND_SPLINE ? sizeof(ofs_point) : sizeof(animation_step);
    if (!archive_check(archive, spec->list_size && spec->list_size % item_size == 0, "an action's list") ||
        (archive->loading &&
         !ofs_archive_allocated(archive, (spec->list = pool_take(&world->pool, spec->list_size))))) {
        return NULL;
    }
    void *list = pool_at(&world->pool, spec->list);
    if (kind == KIND_SPLINE) {
        archive_float(archive, &spec->tension);
        archive_floats(archive, list, spec->list_size / sizeof(float));
    }
    for (size_t i = 0; kind == KIND_ANIMATE && i < spec->list_size / item_size; i++) {
        animation_step *step = (animation_step *)list + i;
        archive_frame(archive, &step->frame);
        archive_float(archive, &step->units);
        archive_u64(archive, &step->notification);
    }
    return list;
}

// Most values are zero, so a byte says which are not.
static void archive_numbers(archive *archive, action_spec *spec) {
    uint8_t given = 0;
    for (unsigned i = 0; i < COUNT_OF(spec->value); i++) {
        given |= (uint8_t)((spec->value[i] != 0 || signbit(spec->value[i])) << i);
    }
    archive_u8(archive, &given);
    for (unsigned i = 0; i < COUNT_OF(spec->value); i++) {
        if (given >> i & 1) {
            archive_float(archive, &spec->value[i]);
            archive_check(archive, isfinite(spec->value[i]) || takes_any_number(archive->world), "an action's value");
        }
    }
}

static pool_ref archive_program_at(archive *archive, pool_ref ref, uint32_t depth);

// Returns the spec's list, if it has one.
static const void *archive_spec(archive *archive, action_spec *spec, uint32_t depth) {
    spec->type = archive_type(archive, spec->type);
    action_kind kind = ofs_action_row(spec->type)->kind;
    archive_u8(archive, &spec->flags);
    spec->width = (uint16_t)archive_choice(archive, spec->width, COUNT_OF(spec->value) + 1, "an action");
    if (spec_has(spec, SPEC_TAGGED)) {
        archive_i32(archive, &spec->tag);
    }
    archive_u32(archive, &spec->count);
    archive_subject(archive, spec, kind);
    bool timed = kind_is_leaf(kind) || kind == KIND_DELAY || kind == KIND_SPEED;
    if (timed) {
        archive_double(archive, &spec->number);
    }
    archive_check(archive, !spec_has(spec, SPEC_SHARED) || spec->type == ACTION_JUMP_BY, "an action");
    if (!children_of_kind(kind)) {
        archive_u32(archive, &spec->label);
    }
    for (int i = 0; i < children_of_kind(kind); i++) {
        spec->child[i] = archive_program_at(archive, spec->child[i], depth + 1);
    }
    if (kind_has_list(kind)) {
        return archive_list(archive, spec, kind);
    }
    if (has_argument(spec->type)) {
        archive_u64(archive, &spec->argument);
    } else {
        archive_numbers(archive, spec);
    }
    return NULL;
}

// The table of programs holds a reference to each that is loaded.
static pool_ref archive_program_at(archive *archive, pool_ref ref, uint32_t depth) {
    ofs_world *world = archive->world;
    if (ofs_archive_known(archive, &archive->tables->programs, &ref) ||
        !archive_check(archive, depth <= OFS_MAX_ACTION_DEPTH, "an action's depth")) {
        return ref;
    }
    action_spec spec = archive->loading ? (action_spec){0} : ofs_spec_of(world, program_at(world, ref));
    const void *list = archive_spec(archive, &spec, depth);
    if (archive->loading && !archive->status) {
        ref = ofs_check_params(world, &spec, list) ? 0 : ofs_new_program(world, &spec, list, 0);
        if (!ofs_archive_allocated(archive, ref || refusal(world) != OFS_ERROR_MEMORY) ||
            !archive_check(archive, ref, "an action")) {
            return 0;
        }
        if (list && spec.list) {
            pool_give(&world->pool, spec.list, spec.list_size);
        }
    }
    return !archive->status && ofs_number_record(archive, &archive->tables->programs, ref) ? ref : 0;
}

void ofs_archive_program(archive *archive, pool_ref *program) {
    pool_ref ref = archive->loading ? 0 : *program;
    ref = archive_more(archive, ref) ? archive_program_at(archive, ref, 1) : 0;
    if (archive->loading) {
        *program = ref;
        if (ref) {
            action_retain(archive->world, ref);
        }
    }
}

static void archive_autoreleased(archive *archive) {
    ofs_world *world = archive->world;
    autorelease_pool *autoreleased = &world->actions->autoreleased;
    archive_u32(archive, &world->actions->epoch);
    for (uint32_t i = 0; archive_more(archive, i < autoreleased->count); i++) {
        pool_ref ref = archive->loading ? 0 : *autoreleased_at(autoreleased, i);
        ofs_archive_program(archive, &ref);
        if (archive->loading && archive_check(archive, ref, "an action's handle") &&
            ofs_archive_allocated(archive, ofs_reserve_autorelease_pool(autoreleased, &world->def.allocator))) {
            *autoreleased_at(autoreleased, autoreleased->count++) = ref;
        }
    }
}

static void archive_kept(archive *archive) {
    action_store *store = archive->world->actions;
    for (uint32_t i = 0; archive_more(archive, i < store->kept.count); i++) {
        if (archive->loading && !ofs_archive_allocated(archive, ARRAY_PUSH(&archive->world->def.allocator, store->kept,
                                                                           (kept_action){0}))) {
            return;
        }
        ofs_archive_program(archive, &store->kept.items[i].action);
        archive_u32(archive, &store->kept.items[i].generation);
    }
    uint32_t *link = &store->first_vacant;
    for (uint32_t count = 0; archive_u32(archive, link), *link; count++) {
        bool is_vacant = *link <= store->kept.count && !store->kept.items[*link - 1].action;
        if (!archive_check(archive, is_vacant && count < store->kept.count, "an action's handle")) {
            return;
        }
        link = &store->kept.items[*link - 1].next_vacant;
    }
}

void ofs_archive_action_handles(archive *archive) {
    if (archive->world->actions->object_count) {
        ofs_archive_unsavable(archive, "it has action objects");
        return;
    }
    archive_autoreleased(archive);
    archive_kept(archive);
}
