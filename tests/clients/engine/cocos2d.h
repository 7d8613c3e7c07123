// A stand-in for the classes of cocos2d-x that the recorder uses. ENGINE chooses which version's names it has: 310,
// 317, 400 or AXMOL. The frame is the only behaviour: it calls the scheduler's `update`.
#ifndef STAND_IN_COCOS2D_H
#define STAND_IN_COCOS2D_H

#include <cstdint>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <vector>

#define AXMOL 999
#if ENGINE == AXMOL
#define AX_DLL
#define ENGINE_NAMESPACE ax
#else
#define COCOS2D_VERSION 0x00031000
#define ENGINE_NAMESPACE cocos2d
#endif

// A public field for the test to set, and the engine's getter.
#define PROPERTY(Type, field, getter)                                                                                  \
    Type field;                                                                                                        \
    Type &getter() {                                                                                                   \
        return field;                                                                                                  \
    }

namespace ENGINE_NAMESPACE {

template <class Key, class Value> using Map = std::map<Key, Value>;

struct Vec2 {
    float x, y;
};
struct Size {
    float width, height;
};
struct Rect {
    Vec2 origin;
    bool equals(const Rect &other) const {
        return origin.x == other.origin.x && origin.y == other.origin.y;
    }
};
struct Color3B {
    uint8_t r, g, b;
};
struct AffineTransform {
    float a, b, c, d, tx, ty;
};

class RandomHelper {
    static std::mt19937 &getEngine() {
        static std::mt19937 engine{std::random_device()()};
        return engine;
    }

  public:
    static unsigned long draw() {
        return getEngine()();
    }
};

struct Node {
    Node()
        : x(), y(), z(), rotation(), rotationSkew(), scaleX(1), scaleY(1), skewX(), skewY(), anchor(), size(),
          opacity(255), displayedOpacity(255), color{255, 255, 255}, displayedColor(color), visible(true), running(),
          order(), actions(), references(1) {
        living()++;
    }
    virtual ~Node() {
        for (Node *child : children) {
            child->release();
        }
        living()--;
    }
    static int &living() {
        static int count;
        return count;
    }
    static Node *create() {
        static Node node;
        return &node;
    }
    void retain() {
        references++;
    }
    void release() {
        if (!--references) {
            delete this;
        }
    }
    AffineTransform getNodeToWorldAffineTransform() const {
        return {scaleX, 0, 0, scaleY, x, y};
    }
    PROPERTY(float, x, getPositionX)
    PROPERTY(float, y, getPositionY)
    PROPERTY(float, z, getPositionZ)
    PROPERTY(float, rotation, getRotationSkewX)
    PROPERTY(float, rotationSkew, getRotationSkewY)
    PROPERTY(float, scaleX, getScaleX)
    PROPERTY(float, scaleY, getScaleY)
    PROPERTY(float, skewX, getSkewX)
    PROPERTY(float, skewY, getSkewY)
    PROPERTY(Vec2, anchor, getAnchorPoint)
    PROPERTY(Size, size, getContentSize)
    PROPERTY(uint8_t, opacity, getOpacity)
    PROPERTY(uint8_t, displayedOpacity, getDisplayedOpacity)
    PROPERTY(Color3B, color, getColor)
    PROPERTY(Color3B, displayedColor, getDisplayedColor)
    PROPERTY(bool, visible, isVisible)
    PROPERTY(bool, running, isRunning)
    PROPERTY(int, order, getLocalZOrder)
    PROPERTY(long, actions, getNumberOfRunningActions)
    PROPERTY(unsigned, references, getReferenceCount)
    PROPERTY(std::string, name, getName)
    PROPERTY(std::vector<Node *>, children, getChildren)
#if ENGINE != 400 // That one stands for a build without script bindings.
    static unsigned nextSerial() {
        static unsigned count;
        return ++count;
    }
    unsigned _ID = nextSerial();
#endif

  protected:
    float _rotationX = 0, _rotationY = 0;
};

struct Texture2D {};

struct SpriteFrame {
    PROPERTY(Texture2D *, texture, getTexture)
    PROPERTY(Rect, rect, getRect)
};

class SpriteFrameCache {
  public:
    static SpriteFrameCache *getInstance() {
        static SpriteFrameCache cache;
        return &cache;
    }
#if ENGINE == AXMOL
    void addSpriteFrame(SpriteFrame *frame, const std::string &name) {
        _names[frame] = name;
    }
    const char *getSpriteFrameName(SpriteFrame *frame) {
        return _names[frame].c_str();
    }

  private:
    Map<SpriteFrame *, std::string> _names;
#elif ENGINE == 310
    void addSpriteFrame(SpriteFrame *frame, const std::string &name) {
        _spriteFrames[name] = frame;
    }

  protected:
    Map<std::string, SpriteFrame *> _spriteFrames;
#else
    void addSpriteFrame(SpriteFrame *frame, const std::string &name) {
        _spriteFramesCache.frames[name] = frame;
    }

  protected:
    class PlistFramesCache {
        friend class SpriteFrameCache;
        Map<std::string, SpriteFrame *> frames;
    } _spriteFramesCache;
#endif
};

struct Sprite : Node {
    Sprite() : texture(), frame(), rect(), flipX(), flipY() {
    }
    PROPERTY(Texture2D *, texture, getTexture)
    PROPERTY(SpriteFrame *, frame, getSpriteFrame)
    PROPERTY(Rect, rect, getTextureRect)
    PROPERTY(bool, flipX, isFlippedX)
    PROPERTY(bool, flipY, isFlippedY)
};

struct LabelProtocol {
    PROPERTY(std::string, text, getString)
};
struct Label : Node, LabelProtocol {};
struct Camera : Node {};
struct LayerColor : Node {};
struct Scene : Node {};
struct ProgressTimer : Node {
    PROPERTY(float, percent, getPercentage)
};
struct RenderTexture : Node {
    PROPERTY(Sprite *, sprite, getSprite)
};

struct TransitionScene : Scene {
    void setScenes(Scene *outgoing, Scene *incoming) {
        _outScene = outgoing;
        _inScene = incoming;
    }

  protected:
    Scene *_inScene, *_outScene;
};

namespace ui {
struct Button : Node {
    PROPERTY(std::string, title, getTitleText)
};
template <int kind> struct TextWidget : Node { PROPERTY(std::string, text, getString) };
using Text = TextWidget<0>;
using TextAtlas = TextWidget<1>;
using TextBMFont = TextWidget<2>;
using TextField = TextWidget<3>;
} // namespace ui

struct EventKeyboard {
    enum class KeyCode {
        KEY_SPACE = 59
    };
    EventKeyboard(KeyCode code, bool pressed) : code(code), pressed(pressed) {
    }
    KeyCode code;
    bool pressed;
};

struct EventDispatcher {
    std::function<void(EventKeyboard *)> dispatchEvent;
};

struct GLView {
    PROPERTY(float, scaleX, getScaleX)
    PROPERTY(float, scaleY, getScaleY)
    PROPERTY(Rect, viewPort, getViewPortRect)
    PROPERTY(Size, design, getDesignResolutionSize)
    std::function<void(int, intptr_t *, float *, float *)> handleTouchesBegin, handleTouchesMove, handleTouchesEnd,
        handleTouchesCancel;
};

struct Scheduler {
    std::function<void(float)> update;
};

struct Director {
    static Director *getInstance() {
        static Director director;
        return &director;
    }
    PROPERTY(Scene *, scene, getRunningScene)
    PROPERTY(Scheduler *, scheduler, getScheduler)
    PROPERTY(EventDispatcher *, dispatcher, getEventDispatcher)
#if ENGINE == AXMOL
    PROPERTY(GLView *, view, getGLView)
#else
    PROPERTY(GLView *, view, getOpenGLView)
#endif
    bool isNextDeltaTimeZero() const {
        return false;
    }
    void end() {
        _purgeDirectorInNextLoop = true;
    }
    void mainLoop() {
        drawScene(1234); // The real clock.
    }
#if ENGINE != 310
    void mainLoop(float dt) {
        drawScene(dt);
    }
#endif

  protected:
    void drawScene(float dt) {
        if (!_paused) {
            scheduler->update(dt);
        }
    }
    bool _paused = false, _purgeDirectorInNextLoop = false;
};

} // namespace ENGINE_NAMESPACE

#endif
