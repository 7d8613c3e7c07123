"""Holds the manual to the product: its links lead somewhere, the functions that it names exist, and each is documented.

usage: test_manual.py SOURCE_FOLDER [UNITTEST_OPTION...]
"""
import re
import sys
import unittest
from pathlib import Path

SOURCE = Path(sys.argv.pop(1))
PAGES = [*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md"), SOURCE / "fixtures/README.md"]
HEADERS = {path.name: path.read_text(encoding="utf-8") for path in SOURCE.glob("include/offstage/*.h")}


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_links_lead_somewhere(self):
        broken = []
        for page in PAGES:
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
                name, _, anchor = link.partition("#")
                target = page.parent / name if name else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {link}")
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self):
        listed = set(re.findall(r"\]\(docs/([\w-]+\.md)\)", prose(SOURCE / "README.md")))
        self.assertEqual(listed, {page.name for page in SOURCE.glob("docs/*.md")})

    def test_the_names_in_it_are_public(self):
        public = set(re.findall(r"\w+", " ".join(HEADERS.values())))
        for page in PAGES:
            named = set(re.findall(r"\b(?:ofs|OFS)_\w*[a-zA-Z0-9]\b", page.read_text(encoding="utf-8")))
            self.assertEqual(named - public, set(), page.name)

    def test_every_public_function_is_documented(self):
        self.assertGreater(len(HEADERS), 10)
        for name, text in HEADERS.items():
            self.assertEqual(re.findall(r"(?m)^(?!///).*\nOFS_API .*?(\w+)\(", text), [], name)


if __name__ == "__main__":
    unittest.main()
