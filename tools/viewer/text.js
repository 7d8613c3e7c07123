// How names and values are written for people.

// Control characters, and those that turn text round, are shown as escapes, as they are in the terminal.
export function legible(text) {
    const escape = character => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escape);
}

export function valueText(value) {
    if (value === undefined) {
        return "—";
    }
    return Array.isArray(value) ? `[${value.map(valueText).join(", ")}]` : legible(String(value));
}

export function roundText(number) {
    return String(Number(number.toPrecision(4)));
}

export function countText(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function secondsText(tick, fps) {
    return fps ? `${(tick / fps).toFixed(3)} s` : "";
}

export function eventText({ event, node, name, ...details }) {
    const words = [event, node, name].filter(word => word !== undefined && word !== null);
    const pairs = Object.entries(details).map(([key, value]) => `${key}=${valueText(value)}`);
    return legible([...words, ...pairs].join(" "));
}
