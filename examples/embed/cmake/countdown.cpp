// A timer counts down into a lambda, and statuses become exceptions.
#include <offstage/offstage.h>

#include <iostream>
#include <memory>
#include <stdexcept>

namespace {

class World {
  public:
    World() : world_(create(), ofs_world_destroy) {
    }

    operator ofs_world *() const {
        return world_.get();
    }

    void check(ofs_status status) const {
        if (status != OFS_OK) {
            throw std::runtime_error(ofs_world_error(*this));
        }
    }

    // The function must outlive the world. An exception must not pass through the library, hence the noexcept.
    template <typename Function> void on(const char *name, Function &function) {
        auto relay = [](ofs_world *, const ofs_call *call, void *context) noexcept {
            (*static_cast<Function *>(context))(*call);
        };
        check(ofs_world_register_callback(*this, name, relay, &function));
    }

  private:
    static ofs_world *create() {
        ofs_world *world = nullptr;
        if (ofs_status status = ofs_world_create(nullptr, &world)) {
            throw std::runtime_error(ofs_status_text(status));
        }
        return world;
    }

    std::unique_ptr<ofs_world, decltype(&ofs_world_destroy)> world_;
};

} // namespace

int main() try {
    int left = 3;
    auto count = [&left](const ofs_call &) { std::cout << left-- << "... "; };

    World world;
    world.on("count", count);
    ofs_node scene = ofs_scene_create(world);
    world.check(ofs_director_push(world, scene, nullptr));

    ofs_timer_def timer;
    ofs_timer_def_init(&timer, sizeof timer);
    timer.name = "countdown";
    timer.callback = "count";
    timer.interval = 1;
    world.check(ofs_node_schedule(world, scene, &timer));

    while (left > 0) {
        world.check(ofs_world_step(world));
    }
    std::cout << "go, in tick " << ofs_world_tick(world) << "\n";
} catch (const std::exception &error) {
    std::cerr << error.what() << "\n";
    return 1;
}
