# make && ./follow
CFLAGS += $(shell pkg-config --cflags offstage)
LDLIBS += $(shell pkg-config --libs offstage)

follow: follow.c
