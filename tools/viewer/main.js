// Starts the page.
import { Address } from "./address.js";
import { Cases } from "./cases.js";
import { find } from "./dom.js";
import { listenToKeys } from "./keys.js";

function start() {
    const prefersDark = matchMedia("(prefers-color-scheme: dark)");
    const isDark = () => (address.theme ? address.theme === "dark" : prefersDark.matches);
    const setTheme = () => {
        document.documentElement.classList.toggle("dark", isDark());
        cases.viewer?.session.change({ theme: isDark() });
    };
    const cases = new Cases(isChosen => address.watchCase(isChosen));
    const address = new Address(cases, setTheme);
    prefersDark.onchange = setTheme;
    find(document, "#theme").onclick = () => {
        address.theme = isDark() ? "light" : "dark";
        setTheme();
    };
    listenToKeys(cases);
    address.follow();
}

start();
