# make && ./test_engine          fails, and says where the easing goes wrong
# make && ./test_engine_mended   passes
CFLAGS += $(shell pkg-config --cflags offstage-harness)
LDLIBS += $(shell pkg-config --libs offstage-harness)

all: test_engine test_engine_mended

test_engine_mended: CFLAGS += -DMENDED
test_engine test_engine_mended: test_engine.c engine.c engine.h
	$(CC) $(CFLAGS) test_engine.c engine.c $(LDLIBS) -o $@
