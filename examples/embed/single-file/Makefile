# Copy offstage.c and offstage.h here, from packaging/ in a build folder after `ninja single-file`. Then:
# make && ./spin
CFLAGS ?= -O2
LDLIBS += -lm

spin: spin.o offstage.o
