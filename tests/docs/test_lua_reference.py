"""docs/lua-reference.md is what the binding has now. Usage: test_lua_reference.py OFFSTAGE"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

current = subprocess.check_output([sys.executable, ROOT / "tools/lua_reference.py", sys.argv[1]], encoding="utf-8")
if current != (ROOT / "docs/lua-reference.md").read_text(encoding="utf-8"):
    sys.exit("The page is out of date. Run: tools/lua_reference.py build/tools/cli/offstage > docs/lua-reference.md")
