# make && ./test_game
CFLAGS += $(shell pkg-config --cflags offstage-lua)
LDLIBS += $(shell pkg-config --libs offstage-lua)

test_game: test_game.c
