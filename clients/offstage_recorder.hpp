// Records a live cocos2d-x or axmol game as an Offstage trace. It is C++11 and needs no library. MIT licence.
//
// In AppDelegate::applicationDidFinishLaunching(), just before the first scene is made:
//
//     if (const char *path = std::getenv("OFFSTAGE_TRACE")) { // `offstage test` sets it.
//         offstage::Recorder recorder(60, 1);                 // Frames a second, and the seed.
//         director->runWithScene(MenuScene::create());
//         recorder.tap(30, 480, 170);
//         std::_Exit(recorder.record(path, 300) ? 0 : 1);
//     }
//
// With axmol, include "axmol.h" first. Define OFFSTAGE_NO_WIDGETS if the game is built without the ui module.
#ifndef OFFSTAGE_RECORDER_HPP
#define OFFSTAGE_RECORDER_HPP

#ifndef AX_DLL
#include "cocos2d.h"
#endif
#ifndef OFFSTAGE_NO_WIDGETS
#include "ui/CocosGUI.h"
#endif

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <iostream>
#include <locale>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <typeinfo>
#include <vector>
#ifndef _MSC_VER
#include <cxxabi.h>
#endif

namespace offstage {

#ifdef AX_DLL
namespace cc = ::ax;
#else
namespace cc = ::cocos2d;
#endif

// JSON, spelled as Offstage spells it, in any locale.
namespace json {

inline std::string whole(long long value) {
    std::ostringstream out; // The older C++ libraries of Android have no std::to_string().
    out.imbue(std::locale::classic());
    out << value;
    return out.str();
}

inline std::string number(float value) {
    if (!std::isfinite(value)) {
        return std::isnan(value) ? "\"NaN\"" : value > 0 ? "\"Infinity\"" : "\"-Infinity\"";
    }
    if (value == 0 || value == 1) {
        return value == 0 ? "0" : "1";
    }
    std::stringstream digits;
    digits.imbue(std::locale::classic());
    float read = 0;
    for (int precision = 6; precision <= 9 && read != value; precision++) {
        digits.str("");
        digits.clear();
        digits.precision(precision);
        digits << value;
        digits >> read;
    }
    return digits.str();
}

inline std::string flag(bool value) {
    return value ? "true" : "false";
}

inline std::string color(const cc::Color3B &value) {
    return "[" + whole(value.r) + "," + whole(value.g) + "," + whole(value.b) + "]";
}

// The size of the UTF-8 character that starts at `at`, or 0 if there is none.
inline size_t characterSize(const std::string &value, size_t at) {
    static const unsigned long least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char lead = static_cast<unsigned char>(value[at]);
    const size_t size = lead < 0x80 ? 1 : lead < 0xC0 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF8 ? 4 : 0;
    unsigned long code = lead & (0x7Fu >> size);
    for (size_t i = 1; i < size; i++) {
        if (at + i == value.size() || (value[at + i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (value[at + i] & 0x3Fu);
    }
    return code < least[size] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : size;
}

// A trace is UTF-8 with no NUL, so any other byte becomes U+FFFD.
inline std::string text(const std::string &value) {
    static const char hex[] = "0123456789abcdef";
    std::string out = "\"";
    for (size_t at = 0, size = 0; at < value.size(); at += size ? size : 1) {
        const unsigned char lead = static_cast<unsigned char>(value[at]);
        size = lead ? characterSize(value, at) : 0;
        if (!size) {
            out += "\\ufffd";
        } else if (lead < ' ') {
            out += std::string("\\u00") + hex[lead >> 4] + hex[lead & 15];
        } else {
            out += (lead == '"' || lead == '\\' ? "\\" : "") + value.substr(at, size);
        }
    }
    return out + "\"";
}

inline void append(std::string &list, const std::string &item) {
    list += (list.empty() ? "" : ",") + item;
}

} // namespace json

// What differs between versions of the engine. Of each set of overloads, the first that compiles is used.
namespace engine {

struct Third {};
struct Second : Third {};
struct First : Second {};

// A derived class may take the address of a protected member.
struct OpenTransition : cc::TransitionScene {
    static cc::Scene *incoming(cc::TransitionScene *transition) {
        return transition->*&OpenTransition::_inScene;
    }
    static cc::Scene *outgoing(cc::TransitionScene *transition) {
        return transition->*&OpenTransition::_outScene;
    }
};

template <class Director> struct OpenDirector : Director {
    static bool &paused(Director *director) {
        return director->*&OpenDirector::_paused;
    }
};

template <class Director> auto playFrame(Director *director, float dt, First) -> decltype(director->mainLoop(dt)) {
    director->mainLoop(dt);
}

template <class Director> auto playFrame(Director *director, float dt, Second) -> decltype(director->renderFrame(dt)) {
    director->renderFrame(dt);
}

// Before 3.16 the director always reads the clock, so it is paused while it draws.
template <class Director> void playFrame(Director *director, float dt, Third) {
    bool &paused = OpenDirector<Director>::paused(director);
    if (!paused) {
        director->getScheduler()->update(director->isNextDeltaTimeZero() ? 0 : dt);
    }
    const bool wasPaused = paused;
    paused = true;
    director->mainLoop();
    paused = wasPaused;
}

template <class Director> auto view(Director *director, First) -> decltype(director->getRenderView()) {
    return director->getRenderView();
}

template <class Director> auto view(Director *director, Second) -> decltype(director->getGLView()) {
    return director->getGLView();
}

template <class Director> auto view(Director *director, Third) -> decltype(director->getOpenGLView()) {
    return director->getOpenGLView();
}

typedef std::map<cc::SpriteFrame *, std::string> FrameNames;

template <class Cache> struct OpenFrameCache : Cache {
    typedef cc::Map<std::string, cc::SpriteFrame *> Frames;
    template <class Open> static auto frames(Cache *cache, First) -> decltype((cache->*&Open::_spriteFrames)) {
        return cache->*&Open::_spriteFrames;
    }
    // From 3.17.1 the map is the first member of a private class.
    template <class Open> static Frames &frames(Cache *cache, Second) {
        return *static_cast<Frames *>(static_cast<void *>(&(cache->*&Open::_spriteFramesCache)));
    }
};

template <class Cache>
auto frameName(Cache *cache, cc::SpriteFrame *frame, FrameNames &, First)
    -> decltype(std::string(cache->getSpriteFrameName(frame))) {
    return std::string(cache->getSpriteFrameName(frame));
}

// A reversed or cloned animation shows copies of the cache's frames. Of several names, the first in byte order is
// taken.
template <class Cache> std::string frameName(Cache *cache, cc::SpriteFrame *frame, FrameNames &names, Second) {
    if (!names.count(frame)) {
        std::pair<int, std::string> best(2, "");
        for (const auto &entry : OpenFrameCache<Cache>::template frames<OpenFrameCache<Cache>>(cache, First())) {
            if (entry.second->getTexture() == frame->getTexture() && entry.second->getRect().equals(frame->getRect())) {
                const std::pair<int, std::string> found(entry.second == frame ? 0 : 1, entry.first);
                best = found < best ? found : best;
            }
        }
        names[frame] = best.second;
    }
    return names[frame];
}

// Tells a node from an earlier one at the same address. Only an engine with script bindings numbers its objects; in
// any other this is 0, and the recorder retains the node instead.
template <class Node> auto serial(Node *node, First) -> decltype(node->_ID + 0u) {
    return node->_ID;
}

template <class Node> unsigned serial(Node *, Second) {
    return 0;
}

#if defined(AX_DLL) || COCOS2D_VERSION >= 0x00030300
#define OFFSTAGE_HAS_CAMERAS_AND_RANDOM
// The engine has no way to seed cocos2d::random(). An explicit instantiation may name its private generator.
namespace {
struct GeneratorKey {
    friend std::mt19937 &generator(GeneratorKey);
};
template <std::mt19937 &(*get)()> struct GeneratorAccess {
    friend std::mt19937 &generator(GeneratorKey) {
        return get();
    }
};
template struct GeneratorAccess<&cc::RandomHelper::getEngine>;
} // namespace
#endif

inline void seed(unsigned value) {
    std::srand(value);
#ifdef OFFSTAGE_HAS_CAMERAS_AND_RANDOM
    generator(GeneratorKey()).seed(value);
#endif
}

inline bool isCamera(cc::Node *node) {
#ifdef OFFSTAGE_HAS_CAMERAS_AND_RANDOM
    return dynamic_cast<cc::Camera *>(node) != nullptr;
#else
    return (void)node, false;
#endif
}

inline std::string className(cc::Node *node) {
    std::string name = typeid(*node).name();
#ifndef _MSC_VER
    int status = 0;
    if (char *plain = abi::__cxa_demangle(name.c_str(), nullptr, nullptr, &status)) {
        name = plain;
        std::free(plain);
    }
#endif
    name = name.substr(0, name.find('<'));
    return name.substr(name.find_last_of(": ") + 1);
}

template <class Kind> bool readString(cc::Node *node, std::string &text) {
    Kind *found = dynamic_cast<Kind *>(node);
    if (found) {
        text = found->getString();
    }
    return found != nullptr;
}

inline std::string textOf(cc::Node *node) {
    std::string text;
#ifndef OFFSTAGE_NO_WIDGETS
    if (auto *button = dynamic_cast<cc::ui::Button *>(node)) {
        return std::string(button->getTitleText());
    }
    if (readString<cc::ui::Text>(node, text) || readString<cc::ui::TextAtlas>(node, text) ||
        readString<cc::ui::TextBMFont>(node, text) || readString<cc::ui::TextField>(node, text)) {
        return text;
    }
#endif
    readString<cc::LabelProtocol>(node, text);
    return text;
}

} // namespace engine

class Recorder {
  public:
    enum Phase {
        Began,
        Moved,
        Ended,
        Cancelled
    };

    /// Seeds rand() and cocos2d::random(), so make it before the first scene.
    explicit Recorder(float fps = 60, unsigned seed = 1) : _fps(fps) {
        engine::seed(seed);
    }

    /// The place is in design coordinates, from the bottom left. The touch arrives just before the frame of `tick`.
    void touch(long tick, Phase phase, float x, float y, int id = 0) {
        at(tick, [=] { deliverTouch(phase, x, y, id); });
    }

    /// A touch that lasts three ticks.
    void tap(long tick, float x, float y) {
        touch(tick, Began, x, y);
        touch(tick + 3, Ended, x, y);
    }

    void key(long tick, cc::EventKeyboard::KeyCode code, bool pressed) {
        at(tick, [=] {
            cc::EventKeyboard event(code, pressed);
            cc::Director::getInstance()->getEventDispatcher()->dispatchEvent(&event);
        });
    }

    /// Calls a function just before the frame of `tick`.
    void at(long tick, std::function<void()> function) {
        _timeline.insert(std::make_pair(tick, function));
    }

    /// Adds a `print` event to the present tick. Use it for state that no node shows.
    void print(const std::string &text) {
        json::append(_events, "{\"event\":\"print\",\"text\":" + json::text(text) + "}");
    }

    /// Leaves a field out of the trace, such as "width" if fonts differ between your machines.
    void leaveOut(const std::string &field) {
        _leftOut.insert(field);
    }

    /// Plays ticks 0 to `lastTick` without waiting between frames, and writes the trace. False if that failed, with a
    /// message on standard error. Once the game has ended the director, the trace has no scene.
    bool record(std::ostream &out, long lastTick) {
        if (!(_fps > 0) || lastTick < 0) {
            return fail("the rate must be above 0, and the last tick at least 0");
        }
        out << header();
        for (long tick = 0; tick <= lastTick && out && !_ended; tick++) {
            play(tick);
            out << line(tick);
        }
        forget(_seen);
        out << "{\"end\":" + json::whole(lastTick) + "}\n" << std::flush;
        return out.good() || fail("cannot write the trace");
    }

    bool record(const std::string &path, long lastTick) {
        std::ofstream file(path.c_str(), std::ios::binary);
        return file ? record(file, lastTick) : fail("cannot write " + path);
    }

  private:
    struct Field {
        const char *name;
        std::string value;
        const char *usual; // The default, which a node's first record leaves out.
    };
    typedef std::vector<Field> Fields;

    struct Known {
        std::string name;
        unsigned serial;
    };

    struct Ending : cc::Director {
        static bool isDue() {
            return getInstance()->*&Ending::_purgeDirectorInNextLoop;
        }
    };

    static bool fail(const std::string &cause) {
        std::cerr << "offstage: " << cause << std::endl;
        return false;
    }

    static void deliverTouch(Phase phase, float x, float y, intptr_t id) {
        auto *view = engine::view(cc::Director::getInstance(), engine::First());
        x = x * view->getScaleX() + view->getViewPortRect().origin.x;
        y = (view->getDesignResolutionSize().height - y) * view->getScaleY() + view->getViewPortRect().origin.y;
        switch (phase) {
        case Began:
            return view->handleTouchesBegin(1, &id, &x, &y);
        case Moved:
            return view->handleTouchesMove(1, &id, &x, &y);
        case Ended:
            return view->handleTouchesEnd(1, &id, &x, &y);
        case Cancelled:
            return view->handleTouchesCancel(1, &id, &x, &y);
        }
    }

    void play(long tick) {
        while (!_timeline.empty() && _timeline.begin()->first <= tick) {
            const std::function<void()> function = _timeline.begin()->second;
            _timeline.erase(_timeline.begin());
            function();
        }
        _ended = Ending::isDue(); // That frame would close the window and delete the director.
        if (!_ended) {
            engine::playFrame(cc::Director::getInstance(), tick ? 1 / _fps : 0, engine::First());
        }
    }

    std::string header() {
        std::string names;
        for (const Field &field : fieldsOf(cc::Node::create(), "")) {
            if (!_leftOut.count(field.name)) {
                json::append(names, json::text(field.name));
            }
        }
        return "{\"offstage_trace\":1,\"host\":\"offstage_recorder.hpp\",\"fps\":" + json::number(_fps) +
               ",\"fields\":[" + names + "],\"hooks\":false}\n";
    }

    std::string frameOf(cc::Sprite *sprite) {
        cc::SpriteFrame *frame = sprite && sprite->getTexture() ? sprite->getSpriteFrame() : nullptr;
        if (!frame || frame->getTexture() != sprite->getTexture() ||
            !frame->getRect().equals(sprite->getTextureRect())) {
            return "null";
        }
        auto *cache = cc::SpriteFrameCache::getInstance();
        const std::string name = engine::frameName(cache, frame, _frameNames, engine::First());
        return name.empty() ? "null" : json::text(name);
    }

    static std::string worldOf(cc::Node *node) {
        const auto world = node->getNodeToWorldAffineTransform();
        std::string numbers;
        for (float value : {world.a, world.b, world.c, world.d, world.tx, world.ty}) {
            json::append(numbers, json::number(value));
        }
        return "[" + numbers + "]";
    }

    Fields fieldsOf(cc::Node *node, const std::string &parent) {
        using namespace json;
        auto *sprite = dynamic_cast<cc::Sprite *>(node);
        const float rotation = node->getRotationSkewX();
        // getRotation3D() asserts that the two skews are equal.
        struct Rotation : cc::Node {
            static float about(cc::Node *node, char axis) {
                return node->*(axis == 'x' ? &Rotation::_rotationX : &Rotation::_rotationY);
            }
        };
        const std::string label = engine::textOf(node);
        const auto size = node->getContentSize();
        return {
            {"x", number(node->getPositionX()), "0"},
            {"y", number(node->getPositionY()), "0"},
            {"z", number(node->getPositionZ()), "0"},
            {"rotation", number(rotation), "0"},
            {"rotation_skew", number(node->getRotationSkewY() - rotation), "0"},
            {"rotation_x", number(Rotation::about(node, 'x')), "0"},
            {"rotation_y", number(Rotation::about(node, 'y')), "0"},
            {"scale_x", number(node->getScaleX()), "1"},
            {"scale_y", number(node->getScaleY()), "1"},
            {"skew_x", number(node->getSkewX()), "0"},
            {"skew_y", number(node->getSkewY()), "0"},
            {"anchor_x", number(node->getAnchorPoint().x), "0"},
            {"anchor_y", number(node->getAnchorPoint().y), "0"},
            {"width", number(size.width), "0"},
            {"height", number(size.height), "0"},
            {"opacity", whole(node->getOpacity()), "255"},
            {"displayed_opacity", whole(node->getDisplayedOpacity()), "255"},
            {"color", color(node->getColor()), "[255,255,255]"},
            {"displayed_color", color(node->getDisplayedColor()), "[255,255,255]"},
            {"visible", flag(node->isVisible()), "true"},
            {"z_order", whole(node->getLocalZOrder()), "0"},
            {"parent", parent, "null"},
            {"frame", frameOf(sprite), "null"},
            {"flip_x", flag(sprite && sprite->isFlippedX()), "false"},
            {"flip_y", flag(sprite && sprite->isFlippedY()), "false"},
            {"running", flag(node->isRunning()), "false"},
            {"actions", whole(node->getNumberOfRunningActions()), "0"},
            {"world", worldOf(node), "[1,0,0,1,0,0]"},
            {"text", text(label), "\"\""},
        };
    }

    // What a transition shows of itself is on one of its own children.
    static Fields fieldsOfTransition(cc::Node *transition) {
        Fields fields = {{"opacity", "255", "255"}, {"percent", "0", "0"}};
        for (cc::Node *child : transition->getChildren()) {
            if (auto *timer = dynamic_cast<cc::ProgressTimer *>(child)) {
                fields[1].value = json::number(timer->getPercentage());
            } else if (dynamic_cast<cc::LayerColor *>(child)) {
                auto *picture = child->getChildren().empty()
                                    ? nullptr
                                    : dynamic_cast<cc::RenderTexture *>(child->getChildren().back());
                fields[0].value = json::whole(picture ? picture->getSprite()->getOpacity() : child->getOpacity());
            }
        }
        return fields;
    }

    // As JSON.
    const std::string &nameOf(cc::Node *node) {
        const unsigned serial = engine::serial(node, engine::First());
        Known &known = _seen[node];
        if (known.name.empty() || known.serial != serial) {
            const std::string base = node->getName().empty() ? engine::className(node) : std::string(node->getName());
            long &uses = _uses[base];
            do {
                known.name = json::text(++uses == 1 ? base : base + "#" + json::whole(uses));
            } while (known.name == "\"@transition\"" || !_names.insert(known.name).second);
            known.serial = serial;
            if (!serial) {
                node->retain();
            }
        }
        return known.name;
    }

    static void forget(std::map<cc::Node *, Known> &seen) {
        for (const auto &entry : seen) {
            if (!entry.second.serial) {
                entry.first->release();
            }
        }
        seen.clear();
    }

    // Freeing a node can leave its children unused too.
    void releaseUnusedNodes() {
        for (size_t before = 0; before != _seen.size();) {
            before = _seen.size();
            for (auto entry = _seen.begin(); entry != _seen.end();) {
                if (!entry->second.serial && entry->first->getReferenceCount() == 1) {
                    entry->first->release();
                    entry = _seen.erase(entry);
                } else {
                    ++entry;
                }
            }
        }
    }

    void addRecord(const std::string &name, Fields fields) {
        const auto old = _before.find(name);
        std::string changes;
        for (size_t i = 0; i < fields.size(); i++) {
            const Field &field = fields[i];
            if ((old == _before.end() ? field.value != field.usual : field.value != old->second[i].value) &&
                !_leftOut.count(field.name)) {
                json::append(changes, json::text(field.name) + ":" + field.value);
            }
        }
        if (old == _before.end() || !changes.empty()) {
            json::append(_records, name + ":{" + changes + "}");
        }
        _now[name].swap(fields);
    }

    void walk(cc::Node *node, const std::string &parent) {
        const std::string name = engine::isCamera(node) ? parent : nameOf(node);
        if (!engine::isCamera(node)) {
            addRecord(name, fieldsOf(node, parent));
        }
        // The engine has not sorted the children of a hidden node, and sorting them in place would change the game.
        std::vector<cc::Node *> children(node->getChildren().begin(), node->getChildren().end());
        std::stable_sort(children.begin(), children.end(),
                         [](cc::Node *a, cc::Node *b) { return a->getLocalZOrder() < b->getLocalZOrder(); });
        for (cc::Node *child : children) {
            walk(child, name);
        }
    }

    // Returns the name of the running scene.
    std::string walkScenes() {
        cc::Scene *scene = _ended ? nullptr : cc::Director::getInstance()->getRunningScene();
        auto *transition = dynamic_cast<cc::TransitionScene *>(scene);
        if (!transition) {
            return scene ? (walk(scene, "null"), nameOf(scene)) : "null";
        }
        for (cc::Scene *side :
             {engine::OpenTransition::outgoing(transition), engine::OpenTransition::incoming(transition)}) {
            if (side && !dynamic_cast<cc::TransitionScene *>(side)) {
                walk(side, "null");
            }
        }
        addRecord("\"@transition\"", fieldsOfTransition(transition));
        return "\"@transition\"";
    }

    std::string line(long tick) {
        releaseUnusedNodes();
        _frameNames.clear();
        const std::string scene = walkScenes();
        for (const auto &old : _before) {
            if (!_now.count(old.first)) {
                json::append(_records, old.first + ":null");
            }
        }
        const std::string parts = (scene == _scene ? "" : ",\"scene\":" + scene) +
                                  (_records.empty() ? "" : ",\"nodes\":{" + _records + "}") +
                                  (_events.empty() ? "" : ",\"events\":[" + _events + "]");
        _scene = scene;
        _before.swap(_now);
        _now.clear();
        _records.clear();
        _events.clear();
        return parts.empty() ? "" : "{\"tick\":" + json::whole(tick) + parts + "}\n";
    }

    float _fps;
    bool _ended = false;
    std::multimap<long, std::function<void()>> _timeline;
    std::set<std::string> _leftOut;

    std::map<cc::Node *, Known> _seen; // A key with a serial may have been freed.
    std::map<std::string, long> _uses;
    std::set<std::string> _names;
    engine::FrameNames _frameNames; // Of this tick.

    std::map<std::string, Fields> _before, _now;
    std::string _scene = "null", _records, _events;
};

} // namespace offstage

#endif
