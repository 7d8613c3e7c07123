// A small game that the tests of replays share.
#ifndef OFS_TESTS_REPLAY_GAME_H
#define OFS_TESTS_REPLAY_GAME_H

#include "kit.h"

// The nodes "a" and "b" for 30 ticks. `rest` is more keys, each with a comma before it.
#define GAME(rest)                                                                                                     \
    "{'ticks':30,'scenes':[{'name':'s','children':[{'name':'a'},{'name':'b'}]}],'inputs':{"                            \
    "'move':{'params':{'who':{'type':'choice','of':['a','b']},'by':{'type':'point','min':[-9,0],'max':[9,5]},"         \
    "                  't':{'type':'number','min':0,'max':0.25}},"                                                     \
    "        'commands':[{'do':'run','node':'$who','action':{'type':'MoveBy','duration':'$t','by':'$by'}}]},"          \
    "'fade':{'params':{'to':{'type':'whole','min':0,'max':255},'on':{'type':'flag'}},'cooldown':5,'limit':2,"          \
    "        'commands':[{'do':'set','node':'a','opacity':'$to','visible':'$on'}]},"                                   \
    "'spin':{'commands':[{'do':'run','node':'b','action':{'type':'RepeatForever','action':"                            \
    "        {'type':'RotateBy','duration':1,'by':90}}}]},"                                                            \
    "'adopt':{'commands':[{'do':'attach','node':'b','parent':'a'}]}},"                                                 \
    "'outcome':{'x':{'node':'a','field':'x'},'seen':{'node':'a','field':'visible'}}" rest "}"

#define REAL_FRAMES ",'replay':{'dt':[0.01,0.05],'min_ticks':3}"

// With the name "game", and a checkpoint every 10 ticks.
ofs_recording_def recording_def(void);

ofs_replayer_def replayer_def(ofs_scenario *scenario);
ofs_replayer *create_replayer(const ofs_replayer_def *def);

note log_of_draft(ofs_replayer *replayer, const char *draft);
note verdict_on(ofs_replayer *replayer, const char *log);

// `old` must be there. Both are quoted first.
note replaced(const char *text, const char *old, const char *new);

#endif
