// The stand-in has its widgets in cocos2d.h.
