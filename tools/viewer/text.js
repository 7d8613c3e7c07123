// How names and values are written for people.

// Control characters, and those that turn text round, are shown as escapes, as they are in the terminal.
export function legible(text) {
    const escape = character => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escape);
}

// The fewest digits that give the same float, as in a trace.
function numberText(number) {
    const isFloat = Math.fround(number) === number && !Number.isInteger(number) && Number.isFinite(number);
    for (let digits = 1; isFloat && digits <= 9; digits++) {
        const short = Number(number.toPrecision(digits));
        if (Math.fround(short) === number) {
            return String(short);
        }
    }
    return String(number);
}

export function valueText(value) {
    if (value === undefined) {
        return "—";
    }
    if (Array.isArray(value)) {
        return `[${value.map(valueText).join(", ")}]`;
    }
    return typeof value === "number" ? numberText(value) : legible(String(value));
}

// Four digits, or more if it takes more to tell apart numbers that are `range` apart.
export function roundText(number, range = 0) {
    const needed = range > 0 && number ? Math.ceil(Math.log10(Math.abs(number) / range)) + 2 : 0;
    return String(Number(number.toPrecision(Math.max(4, Math.min(needed, 9)))));
}

export function countText(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function secondsText(tick, fps) {
    return fps ? `${(tick / fps).toFixed(3)} s` : "";
}

export function eventText({ event, node, name, ...details }) {
    if (event === "touch" && Array.isArray(details.at)) {
        return `touch ${details.phase} at ${details.at.map(part => roundText(Number(part))).join(", ")}${details.id ? `, finger ${details.id}` : ""}`;
    }
    const said = ["print", "error", "warning"].includes(event) ? details.text : undefined;
    const words = [event, node, name, said].filter(word => word !== undefined && word !== null);
    const pairs = Object.entries(details)
        .filter(([key]) => key !== "text" || said === undefined)
        .map(([key, value]) => `${key}=${valueText(value)}`);
    return legible([...words, ...pairs].join(" ").replaceAll("\t", said === undefined ? "\t" : "  "));
}
