// Starting the page. Its address may end in #case=2&tick=31&node=hero&theme=dark, or any part of that.
import { Cases } from "./cases.js";
import { find } from "./dom.js";
import { listenToKeys } from "./keys.js";

function setTheme(cases, isDark) {
    document.documentElement.classList.toggle("dark", isDark);
    cases.viewer?.session.change({ theme: isDark });
}

function followAddress(cases) {
    const wanted = new URLSearchParams(location.hash.slice(1));
    if (wanted.has("theme")) {
        setTheme(cases, wanted.get("theme") === "dark");
    }
    cases.open(Math.min(Number(wanted.get("case")) || 1, cases.headings.length) - 1);
    const session = cases.viewer?.session;
    if (/^\d+$/.test(wanted.get("tick"))) {
        session?.seek(Number(wanted.get("tick")));
    }
    if (session?.run.nodes.has(wanted.get("node"))) {
        session.select(wanted.get("node"));
    }
}

function start() {
    const cases = new Cases();
    const prefersDark = matchMedia("(prefers-color-scheme: dark)");
    prefersDark.onchange = () => setTheme(cases, prefersDark.matches);
    setTheme(cases, prefersDark.matches);
    find(document, "#theme").onclick = () => setTheme(cases, !document.documentElement.classList.contains("dark"));
    listenToKeys(cases);
    window.onhashchange = () => followAddress(cases);
    followAddress(cases);
}

start();
