// A game on the stand-in engine, for test_recorder.py. Usage: recorded_game TRACE
#include "cocos2d.h"

#include "offstage_recorder.hpp"

using namespace offstage::cc;

namespace game {
// Every shot has the same address, as often happens when one node is freed and the next is made.
struct Shot : Node {
    static void *operator new(size_t size) {
        void *place = spare() ? spare() : ::operator new(size);
        spare() = nullptr;
        return place;
    }
    static void operator delete(void *place) {
        ::operator delete(spare());
        spare() = place;
    }
    static void *&spare() {
        static void *place;
        return place;
    }
};
} // namespace game

template <class Kind> static Kind *add(Node *parent, const char *name = "", int order = 0) {
    Kind *node = new Kind;
    node->name = name;
    node->order = order;
    parent->children.push_back(node);
    return node;
}

static void listen(offstage::Recorder &recorder, GLView &view, EventDispatcher &dispatcher) {
    const auto report = [&recorder](const char *phase) {
        return [&recorder, phase](int, intptr_t *id, float *x, float *y) {
            using namespace offstage::json;
            recorder.print(phase + (" " + whole(*id)) + " " + number(*x) + " " + number(*y));
        };
    };
    view = {2, 2, {{10, 0}}, {480, 320}, report("began"), report("moved"), report("ended"), report("cancelled")};
    dispatcher.dispatchEvent = [&recorder](EventKeyboard *event) { recorder.print(event->pressed ? "down" : "up"); };
}

static bool play(const char *path) {
    offstage::Recorder recorder(4, 7);
    Scene menu, level;
    TransitionScene fade;
    GLView view;
    EventDispatcher dispatcher;
    Scheduler scheduler;
    Director *director = Director::getInstance();
    director->view = &view;
    director->dispatcher = &dispatcher;
    director->scheduler = &scheduler;
    director->scene = &menu;
    listen(recorder, view, dispatcher);

    Texture2D sheet;
    SpriteFrame frame = {&sheet, {{8, 8}}};
    SpriteFrameCache::getInstance()->addSpriteFrame(&frame, "hero.png");
    Label *label = add<Label>(add<Camera>(&menu), "Sprite#2");
    Sprite *hero = add<Sprite>(&menu, "", 5);
    add<Sprite>(&menu, "", -1);
    add<ui::Button>(&level, "play")->title = "Play";
    add<ui::TextField>(&level)->text = "ann";
    add<LayerColor>(&fade)->opacity = 42;
    hero->texture = &sheet;
    hero->frame = &frame;
    hero->rect = frame.rect;
    label->text = "\"\xE6\x97\xA5\"\\\n\xFF";
    label->y = 0.1f;
    scheduler.update = [hero](float dt) { hero->x += 10 * dt; };

    recorder.leaveOut("world");
    recorder.print(offstage::json::whole(static_cast<long long>(RandomHelper::draw())));
    recorder.tap(1, 100, 20);
    recorder.touch(2, offstage::Recorder::Moved, 0, 0, 3);
    recorder.touch(2, offstage::Recorder::Cancelled, 0, 320, 3);
    recorder.key(3, EventKeyboard::KeyCode::KEY_SPACE, true);
    recorder.at(1, [&] { add<game::Shot>(hero); });
    recorder.at(2, [&] {
        hero->children.back()->release();
        hero->children.clear();
        add<game::Shot>(hero);
        hero->rect = {{0, 0}};
        label->y = NAN;
    });
    recorder.at(3, [&] {
        fade.setScenes(&menu, &level);
        director->scene = &fade;
    });
    recorder.at(4, [&] { director->scene = &level; });
    recorder.at(5, [&] { director->scene = &menu; });
    recorder.at(6, [&] { director->end(); });
    return recorder.record(path, 100);
}

int main(int, char **argv) {
    // Only the node that Node::create() keeps may be left.
    return !play(argv[1]) ? 1 : Node::living() > 1 ? 3 : 0;
}
