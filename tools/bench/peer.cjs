// The same workloads in tween.js, stepped from a plain array, which is its fastest way.
// usage: node peer.cjs WORKLOAD NODES REPEATS, with the package on NODE_PATH
'use strict';
const { Tween, Easing } = require('@tweenjs/tween.js');

const TICKS = 180;
// Of the ticks that Offstage plays, this times a window in every stride: all of them would take minutes.
const STRIDE = 30;
const WINDOW = 8;
const TICK_MS = 1000 / 60;
const legMs = (index) => 1000 * (0.5 + (index % 97) / 97);
const inOut = (t) => (t < 0.5 ? Math.pow(2 * t, 2.5) / 2 : 1 - Math.pow(2 - 2 * t, 2.5) / 2);

const workloads = {
  move: {
    build: (node, leg) => [new Tween(node).to({ x: 1000, y: 500 }, 100 * leg).start(0)],
    x: (time, leg) => (1000 * time) / (100 * leg),
  },
  mixed: {
    build(node, leg) {
      const out = new Tween(node).to({ x: 100, y: 50 }, leg).easing(Easing.Sinusoidal.InOut);
      const turn = new Tween(node).to({ rotation: 90 }, leg);
      const grow = new Tween(node).to({ scaleX: 2, scaleY: 2 }, leg).easing(inOut);
      const back = new Tween(node).to({ x: 0, y: 0 }, leg).easing(Easing.Back.Out);
      const shrink = new Tween(node).to({ scaleX: 1, scaleY: 1 }, 250);
      grow.chain(back);
      back.chain(shrink);
      shrink.chain(out, turn, grow);
      return [out.start(0), turn.start(0), grow.start(0), back, shrink];
    },
    x(time, leg) {
      const t = (time % (2 * leg + 250)) / leg;
      return 100 * (t < 1 ? Easing.Sinusoidal.InOut(t) : 1 - Easing.Back.Out(Math.min(t - 1, 1)));
    },
  },
};

function step(tweens, time) {
  for (let i = 0; i < tweens.length; i++) {
    if (tweens[i].isPlaying()) tweens[i].update(time);
  }
}

// The second pass shows a lap that the first one began.
function jump(tweens, time) {
  step(tweens, time);
  step(tweens, time);
}

function measure(workload, count) {
  const nodes = Array.from({ length: count }, () => ({ x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1 }));
  const tweens = nodes.flatMap((node, index) => workload.build(node, legMs(index)));
  let microseconds = 0;
  for (let first = (STRIDE - WINDOW) / 2; first < TICKS; first += STRIDE) {
    jump(tweens, first * TICK_MS);
    const start = process.cpuUsage();
    for (let tick = first + 1; tick <= first + WINDOW; tick++) step(tweens, tick * TICK_MS);
    const spent = process.cpuUsage(start);
    microseconds += spent.user + spent.system;
  }
  jump(tweens, TICKS * TICK_MS);
  nodes.forEach((node, index) => {
    if (!(Math.abs(node.x - workload.x(TICKS * TICK_MS, legMs(index))) < 0.01)) throw new Error('the closed form');
  });
  return (microseconds * 1000) / ((TICKS / STRIDE) * WINDOW) / count;
}

const [name, count, repeats] = process.argv.slice(2);
for (let i = 0; i < 5; i++) measure(workloads[name], 1000); // Lets the compiler warm up.
const times = Array.from({ length: Number(repeats) }, () => measure(workloads[name], Number(count)));
console.log(JSON.stringify({ ns: Math.min(...times) }));
