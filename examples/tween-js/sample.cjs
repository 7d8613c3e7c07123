// Prints every easing of tween.js at 1,001 evenly spaced times, for `offstage ease --check`.
// Usage: npm install && npm run check
const { Easing } = require("@tweenjs/tween.js");

const STEPS = 1000;

const samples = {};
for (const [family, easings] of Object.entries(Easing)) {
    for (const [name, ease] of Object.entries(easings)) {
        samples[`${family}.${name}`] = Array.from({ length: STEPS + 1 }, (_, step) => ease(step / STEPS));
    }
}
console.log(JSON.stringify(samples));
