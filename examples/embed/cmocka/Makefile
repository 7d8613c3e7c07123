# make && ./test_door
# After a change that you meant: OFFSTAGE_UPDATE=1 ./test_door, or offstage review
CFLAGS += $(shell pkg-config --cflags offstage-harness cmocka)
LDLIBS += $(shell pkg-config --libs offstage-harness cmocka)

test_door: test_door.c
