"""Drops a ball through ctypes, with no compiled glue: python3 bounce.py"""
import ctypes
from ctypes import POINTER, byref, c_char_p, c_double, c_float, c_int, c_size_t, c_uint64, c_void_p

EASE_BOUNCE_OUT = 13  # From easing.h and node.h. The numbers never change.
PROPERTY_POSITION = 0


class Handle(ctypes.Structure):
    """An ofs_node or an ofs_action."""

    _fields_ = [("id", c_uint64)]


World = c_void_p
Callback = ctypes.CFUNCTYPE(None, World, c_void_p, c_void_p)

ofs = ctypes.CDLL("liboffstage.so.0")


def declare(name: str, result: type, *parameters: type) -> None:
    function = getattr(ofs, name)
    function.restype = result
    function.argtypes = parameters


declare("ofs_world_create", c_int, c_void_p, POINTER(World))
declare("ofs_world_destroy", c_int, World)
declare("ofs_world_error", c_char_p, World)
declare("ofs_world_register_callback", c_int, World, c_char_p, Callback, c_void_p)
declare("ofs_world_step", c_int, World)
declare("ofs_world_tick", c_uint64, World)
declare("ofs_scene_create", Handle, World)
declare("ofs_director_push", c_int, World, Handle, c_void_p)
declare("ofs_node_create", Handle, World)
declare("ofs_node_attach", c_int, World, Handle, Handle)
declare("ofs_node_run", c_int, World, Handle, Handle)
declare("ofs_nodes_read", c_int, World, POINTER(Handle), c_size_t, c_int, POINTER(c_float))
declare("ofs_move_by", Handle, World, c_double, c_float, c_float)
declare("ofs_ease", Handle, World, c_int, Handle)
declare("ofs_call_func", Handle, World, c_char_p, c_uint64)
declare("ofs_sequence", Handle, World, POINTER(Handle), c_size_t)


def play(world: World) -> None:
    def check(status: int) -> None:
        if status:
            raise RuntimeError(ofs.ofs_world_error(world).decode())

    landings: list[int] = []
    # Python must keep this object for as long as the world may call it.
    on_landing = Callback(lambda *_: landings.append(ofs.ofs_world_tick(world)))
    check(ofs.ofs_world_register_callback(world, b"landed", on_landing, None))

    scene, ball = ofs.ofs_scene_create(world), ofs.ofs_node_create(world)
    check(ofs.ofs_node_attach(world, ball, scene))
    check(ofs.ofs_director_push(world, scene, None))
    fall = ofs.ofs_ease(world, EASE_BOUNCE_OUT, ofs.ofs_move_by(world, 1.5, 0, -300))
    steps = (Handle * 2)(fall, ofs.ofs_call_func(world, b"landed", 0))
    check(ofs.ofs_node_run(world, ball, ofs.ofs_sequence(world, steps, len(steps))))

    while not landings:
        check(ofs.ofs_world_step(world))
    position = (c_float * 3)()
    check(ofs.ofs_nodes_read(world, byref(ball), 1, PROPERTY_POSITION, position))
    print(f"the ball came to rest at y = {position[1]:g} in tick {landings[0]}")


if __name__ == "__main__":
    world = World()
    if ofs.ofs_world_create(None, byref(world)):
        raise MemoryError
    try:
        play(world)
    finally:
        ofs.ofs_world_destroy(world)
