// The methods that only read or write a field of a struct.
#include "binding.h"

static void *field_of(const method_call *call) {
    return (char *)call->self + call->method->number / FIELD_TYPE_COUNT;
}

int ofs_lua_get_field(method_call *call) {
    void *field = field_of(call);
    switch ((field_type)(call->method->number % FIELD_TYPE_COUNT)) {
    case FIELD_BOOL:
        return return_flag(call, *(bool *)field);
    case FIELD_BYTE:
        return return_number(call, *(uint8_t *)field);
    case FIELD_SIGNED_BYTE:
        return return_number(call, *(int8_t *)field);
    case FIELD_SHORT:
        return return_number(call, *(uint16_t *)field);
    case FIELD_INT:
        return return_number(call, *(int *)field);
    case FIELD_UNSIGNED:
        return return_number(call, *(unsigned *)field);
    case FIELD_FLOAT:
        return return_number(call, *(float *)field);
    case FIELD_DOUBLE:
        return return_number(call, *(double *)field);
    case FIELD_TEXT:
        return return_text(call, or_empty(*(char **)field));
    case FIELD_POINT:
        return return_point(call, *(ofs_point *)field);
    case FIELD_SIZE:
        return return_size(call, *(cc_size *)field);
    case FIELD_RECT:
        return return_rect(call, *(ofs_rect *)field);
    case FIELD_VEC3:
        return return_vec3(call, *(cc_vec3 *)field);
    case FIELD_COLOR:
        return return_color(call, *(ofs_color *)field);
    case FIELD_COLOR4:
        return return_color4(call, *(cc_color4 *)field);
    default:
        return return_object(call, *(cc_node **)field);
    }
}

int ofs_lua_set_field(method_call *call) {
    void *field = field_of(call);
    switch ((field_type)(call->method->number % FIELD_TYPE_COUNT)) {
    case FIELD_BOOL:
        *(bool *)field = arg_flag(call, 1);
        break;
    case FIELD_BYTE:
    case FIELD_SIGNED_BYTE:
        *(uint8_t *)field = arg_byte(call, 1);
        break;
    case FIELD_SHORT:
        *(uint16_t *)field = (uint16_t)arg_int(call, 1);
        break;
    case FIELD_INT:
        *(int *)field = arg_int(call, 1);
        break;
    case FIELD_UNSIGNED:
        *(unsigned *)field = (unsigned)whole_number(arg_number(call, 1));
        break;
    case FIELD_FLOAT:
        *(float *)field = arg_float(call, 1);
        break;
    case FIELD_DOUBLE:
        *(double *)field = arg_number(call, 1);
        break;
    case FIELD_TEXT:
        ofs_store_text(call->game, field, arg_text(call, 1));
        break;
    case FIELD_POINT:
        *(ofs_point *)field = arg_point(call, 1);
        break;
    case FIELD_SIZE:
        *(cc_size *)field = arg_size(call, 1);
        break;
    case FIELD_RECT:
        *(ofs_rect *)field = arg_rect(call, 1);
        break;
    case FIELD_VEC3:
        *(cc_vec3 *)field = arg_vec3(call, 1);
        break;
    case FIELD_COLOR:
        *(ofs_color *)field = arg_color(call, 1);
        break;
    case FIELD_COLOR4:
        *(cc_color4 *)field = arg_color4(call, 1);
        break;
    default:
        ofs_ref_hold(field, arg_optional_node(call, 1));
    }
    return RETURN_SELF;
}

int ofs_lua_set_handler(method_call *call) {
    ofs_handler_set(call->game, (script_handler *)(void *)((char *)call->self + call->method->number),
                    arg_handler(call, 1));
    return 0;
}
