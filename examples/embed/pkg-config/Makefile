# make && ./fade
CFLAGS += $(shell pkg-config --cflags offstage)
LDLIBS += $(shell pkg-config --libs offstage)

fade: fade.c

fade-static: fade.c
	$(CC) -static $(CFLAGS) $< $(shell pkg-config --static --libs offstage) -o $@
