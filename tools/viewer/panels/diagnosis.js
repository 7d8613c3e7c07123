// The command's own account of a failure. It shares its place with the plots.
import { find, make } from "../dom.js";
import { legible } from "../text.js";

// A line that is not indented names a failure, and those after it explain.
export function makeDiagnosis(text) {
    const lines = text.trimEnd().split("\n");
    const parts = lines.map(line => make(line[0] === " " ? "span" : "b", "", legible(line), "\n"));
    return Object.assign(make("pre", "diagnosis", ...parts), { tabIndex: 0, role: "region", ariaLabel: "Diagnosis" });
}

export function addDiagnosis(root, session, text) {
    const diagnosis = makeDiagnosis(text);
    const tabs = find(root, ".tabs");
    tabs.hidden = false;
    find(root, ".plots").after(diagnosis);
    [...tabs.children].forEach((tab, i) => (tab.onclick = () => session.change({ showsDiagnosis: i === 1 })));
    session.watch(["showsDiagnosis"], () => {
        [...tabs.children].forEach((tab, i) => (tab.ariaSelected = session.showsDiagnosis === (i === 1)));
        diagnosis.hidden = !session.showsDiagnosis;
        find(root, ".plots").hidden = session.showsDiagnosis;
    });
}
