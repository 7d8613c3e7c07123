"""Runs the tests of the page in one browser. Usage: in_browser.py OFFSTAGE chromium|firefox [-k PATTERN]"""

import sys
import unittest

from chromium import Chromium
from firefox import Firefox
from page import PageTest
from test_access import Access
from test_art import Art
from test_findings import Findings
from test_links import Links
from test_page import Viewer

__all__ = ["Access", "Art", "Findings", "Links", "Viewer"]

if __name__ == "__main__":
    PageTest.browser = {"chromium": Chromium, "firefox": Firefox}[sys.argv.pop(1)]()
    try:
        unittest.main()
    finally:
        PageTest.browser.close()
