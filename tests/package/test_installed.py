"""Makes a release of the tree as it is now, installs it, and uses it from outside as examples/embed/ shows.

usage: test_installed.py SOURCE_FOLDER VERSION [UNITTEST_OPTION...]
"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE, VERSION = Path(sys.argv.pop(1)), sys.argv.pop(1)
TEMPORARY = tempfile.TemporaryDirectory(prefix="offstage-")
WORK = Path(TEMPORARY.name)
REPOSITORY, RELEASE, PREFIX = WORK / "offstage.git", WORK / f"offstage-{VERSION}", WORK / "prefix"

# What the test runner, a git hook or a developer has set must not lead back to the source tree.
BARE = {key: value for key, value in os.environ.items() if not re.match("CI$|GIT_|LD_LIBRARY|OFFSTAGE_|MESON_", key)}
INSTALLED = BARE | {
    "PATH": f"{PREFIX}/bin:{BARE['PATH']}",
    "PKG_CONFIG_PATH": f"{PREFIX}/lib/pkgconfig",
    "LD_LIBRARY_PATH": f"{PREFIX}/lib",
}


def run(*command, cwd=WORK, env=INSTALLED, status=0):
    done = subprocess.run(command, cwd=cwd, env=env, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode != status:
        raise AssertionError(f"{' '.join(map(str, command))} ended with {done.returncode}:\n{done.stdout}")
    return done.stdout


def example(name):
    """A copy, far from any other part of Offstage."""
    return Path(shutil.copytree(RELEASE / "examples/embed" / name, Path(tempfile.mkdtemp(dir=WORK)) / name))


def setUpModule():
    unittest.addModuleCleanup(TEMPORARY.cleanup)
    # A repository of its own, because `meson dist` packs only what is committed.
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    run(*git, "init", "--bare", REPOSITORY)
    run(*git, f"--git-dir={REPOSITORY}", f"--work-tree={SOURCE}", "add", "--all", cwd=SOURCE)
    run(*git, f"--git-dir={REPOSITORY}", f"--work-tree={SOURCE}", "commit", "--no-verify", "-m", "Test", cwd=SOURCE)
    run(*git, "clone", REPOSITORY, "clone")
    run("meson", "setup", "clone/build", "clone", "-Dharness=disabled")
    run("meson", "dist", "-C", "clone/build", "--no-tests", "--formats", "gztar")
    run("tar", "xf", f"clone/build/meson-dist/{RELEASE.name}.tar.gz")

    run("meson", "setup", "build", f"--prefix={PREFIX}", "--libdir=lib", "-Dtests=disabled", "-Doptimization=0",
        cwd=RELEASE)
    run("ninja", "-C", "build", "install", "single-file", cwd=RELEASE)
    shutil.copytree(RELEASE / "build/packaging", WORK / "pair", ignore=shutil.ignore_patterns("lib*"))
    shutil.rmtree(RELEASE / "build")


class Release(unittest.TestCase):
    def test_the_command_runs_the_example(self):
        self.assertEqual(run("offstage", "--version", env=BARE | {"PATH": f"{PREFIX}/bin"}), f"offstage {VERSION}\n")
        run(RELEASE / "examples/show-regression", PREFIX / "bin/offstage")

    def test_the_snippets_of_the_readme_do_what_it_shows(self):
        readme = (RELEASE / "README.md").read_text(encoding="utf-8")
        blocks = dict(re.findall(r"(?s)```(json|c)\n(.*?)```", readme))
        folder = Path(tempfile.mkdtemp(dir=WORK)) / "game"
        shutil.copytree(RELEASE / "examples/fireflies", folder, ignore=shutil.ignore_patterns("tests"))
        (folder / "tests").mkdir()
        (folder / "tests/menu.scenario.json").write_text(blocks["json"])
        (folder / "slide.c").write_text(blocks["c"])
        run("env", "-u", "CI", "offstage", "test", "--update", cwd=folder)
        menu = folder / "src/menu.lua"
        menu.write_text(menu.read_text().replace("create(0.6,", "create(0.5,"))
        steps = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ |```).*\n)*)", readme)
        self.assertEqual(len(steps), 2)
        for command, shown in steps:
            self.assertIn(shown, run("sh", "-c", command, cwd=folder, status=int(shown.startswith("FAIL"))))

    def test_the_libraries_have_versions(self):
        for name in "offstage", "offstage-harness", "offstage-lua", "offstage-server":
            self.assertEqual(run("pkg-config", "--modversion", name), f"{VERSION}\n")
            self.assertEqual((PREFIX / f"lib/lib{name}.so").resolve().name, f"lib{name}.so.{VERSION}")
            self.assertRegex(run("objdump", "-p", PREFIX / f"lib/lib{name}.so"), rf"SONAME +lib{name}\.so\.0\n")

    def test_the_core_needs_only_the_c_library(self):
        needed = re.findall(r"NEEDED +(\S+?)\.so", run("objdump", "-p", PREFIX / "lib/liboffstage.so"))
        self.assertLessEqual({name for name in needed if not name.startswith("ld-")}, {"libc", "libm"})

    def test_pkg_config_asks_for_no_library_that_is_only_a_header(self):
        self.assertNotIn("xxhash", (PREFIX / "lib/pkgconfig/offstage-harness.pc").read_text())

    def test_the_manuals_and_schemas_are_there(self):
        for path in ["man/man1/offstage.1", "bash-completion/completions/offstage", "zsh/site-functions/_offstage",
                     "fish/vendor_completions.d/offstage.fish", "doc/offstage/docs/embedding.md"]:
            self.assertGreater((PREFIX / "share" / path).stat().st_size, 0)
        for name in "scenario", "trace":
            self.assertIn("$schema", json.loads((PREFIX / f"share/offstage/schemas/{name}.schema.json").read_bytes()))


class Examples(unittest.TestCase):
    def test_pkg_config(self):
        folder = example("pkg-config")
        run("make", "fade", "fade-static", cwd=folder)
        expected = f"Offstage {VERSION}: the opacity after 1 s is 155\n"
        self.assertEqual(run("./fade", cwd=folder), expected)
        self.assertEqual(run("./fade-static", cwd=folder, env=BARE), expected)

    def test_cmake_even_after_the_installed_copy_has_moved(self):
        folder = example("cmake")
        moved = shutil.copytree(PREFIX, WORK / "moved", symlinks=True)
        run("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={moved}", cwd=folder, env=BARE)
        self.assertNotIn(str(PREFIX), run("cmake", "--build", "build", "--verbose", cwd=folder, env=BARE))
        self.assertEqual(run("build/countdown", cwd=folder, env=BARE), "3... 2... 1... go, in tick 180\n")
        self.assertIn("0 tests failed out of 2", run("ctest", cwd=folder / "build", env=BARE))

    def test_cmake_gives_every_library_and_refuses_other_versions(self):
        folder = example("cmocka")
        shutil.copy(RELEASE / "examples/slide.c", folder)
        (folder / "CMakeLists.txt").write_text("""
            cmake_minimum_required(VERSION 3.16)
            project(all C)
            find_package(offstage ${WANTED} REQUIRED)
            add_executable(slide slide.c)
            target_link_libraries(slide offstage::offstage-static)
            add_executable(test_door test_door.c)
            target_link_libraries(test_door offstage::harness cmocka)
        """)
        configure = ["cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={PREFIX}"]
        for wanted in "0.999", "1.0", f"0.0...<{VERSION}":
            self.assertIn("compatible", run(*configure, f"-DWANTED={wanted}", cwd=folder, env=BARE, status=1))
        self.assertIn("no component", run(*configure, "-DWANTED=COMPONENTS;physics", cwd=folder, env=BARE, status=1))
        run(*configure, f"-DWANTED=0.0...{VERSION};COMPONENTS;harness", cwd=folder, env=BARE)
        run(*configure, "-DWANTED=", cwd=folder, env=BARE)
        run("cmake", "--build", "build", cwd=folder, env=BARE)
        self.assertEqual(run("build/slide", cwd=folder, env=BARE), (RELEASE / "examples/slide.txt").read_text())
        run("build/test_door", cwd=folder, env=BARE)

    def test_a_subproject_with_none_of_the_other_libraries(self):
        folder = example("subproject")
        wrap = folder / "subprojects/offstage.wrap"
        wrap.write_text(re.sub("(?m)^url = .*", f"url = {REPOSITORY.as_uri()}", wrap.read_text()))
        (folder / "packages").mkdir()
        shutil.copy(Path(run("pkg-config", "--variable=pcfiledir", "libxxhash").strip()) / "libxxhash.pc",
                    folder / "packages")
        alone = BARE | {"PKG_CONFIG_LIBDIR": str(folder / "packages"), "PKG_CONFIG_PATH": ""}
        run("meson", "setup", "build", cwd=folder, env=alone)
        run("ninja", "-C", "build", cwd=folder, env=alone)
        self.assertEqual(run("build/rollback", cwd=folder, env=alone), "the same hash after the rollback\n")
        self.assertNotRegex((folder / "build/build.ninja").read_text(), "cjson|libxml|spng|cmocka")
        self.assertEqual(json.loads(run("meson", "introspect", "build", "--installed", cwd=folder)), {})

    def test_the_single_file_gives_the_same_hashes(self):
        folder = example("single-file")
        for name in "offstage.c", "offstage.h":
            shutil.copy(WORK / "pair" / name, folder)
        # Left to itself, the compiler would fuse multiplications and additions under these flags.
        run("make", "CFLAGS=-O2 -march=native -Wall -Wextra -Wpedantic -Werror", cwd=folder, env=BARE)
        flags = run("pkg-config", "--cflags", "--libs", "offstage").split()
        run("cc", "spin.c", "-o", "spin-installed", *flags, cwd=folder)
        self.assertRegex(run("./spin", cwd=folder, env=BARE), r"\A[0-9a-f]{16}\n\Z")
        self.assertEqual(run("./spin", cwd=folder, env=BARE), run("./spin-installed", cwd=folder))

        proof = RELEASE / "tests/cross"
        run("cc", *proof.glob("*.c"), "offstage.o", f"-I{PREFIX}/include", "-lm", "-o", "worlds", cwd=folder)
        self.assertEqual(run("./worlds", "play", cwd=folder), (proof / "hashes.txt").read_text())

    def test_a_host_follows_the_nodes(self):
        folder = example("follow")
        run("make", cwd=folder)
        self.assertEqual(run("./follow", cwd=folder).splitlines(), [
            "frame 30: the first sprite is at (50, 150), the last at (1049, 150)",
            "frame 60: the first sprite is at (100, 0), the last at (1099, 0)",
        ])

    def test_cmocka(self):
        folder = example("cmocka")
        run("make", cwd=folder)
        self.assertIn("PASSED  ] 1 test", run("./test_door", cwd=folder))

        source = folder / "test_door.c"
        source.write_text(source.read_text().replace("OFS_EASE_BACK_OUT", "OFS_EASE_SINE_OUT"))
        run("make", "--always-make", cwd=folder)
        self.assertIn("tick 1: door.y is", run("./test_door", cwd=folder, status=1))
        run("./test_door", cwd=folder, env=INSTALLED | {"OFFSTAGE_UPDATE": "1"})
        run("./test_door", cwd=folder)

    def test_the_bug_of_another_engine_is_caught(self):
        folder = example("engine")
        run("make", cwd=folder)
        self.assertEqual(run("./test_engine_mended", cwd=folder), "passed\n")
        headline = run("./test_engine", cwd=folder, status=1).splitlines()[1]
        self.assertEqual(headline, "tick 17: panel.x is 264.21875 in this run, but 275.20508 in the golden")

        golden, new = "menu.golden.jsonl", "menu.golden.jsonl.new"
        run("offstage", "view", new, "--against", golden, "-o", "menu.html", cwd=folder)
        self.assertIn(golden, (folder / "menu.html").read_text("utf-8"))

        run("offstage", "run", "reference.scenario.json", "-o", "reference.jsonl", cwd=folder)
        compare = ["offstage", "diff", "--within", "0.001", "reference.jsonl"]
        self.assertEqual(run(*compare, golden, cwd=folder), "")
        self.assertIn("tick 17: panel.x", run(*compare, new, cwd=folder, status=1))

    def test_the_harness_links_statically(self):
        folder = example("engine")
        flags = run("pkg-config", "--cflags", "--static", "--libs", "offstage-harness")
        flags = re.sub(r"-l(offstage\S*)", r"-l:lib\1.a", flags).split()
        run("cc", "-DMENDED", "test_engine.c", "engine.c", *flags, cwd=folder)
        self.assertEqual(run("./a.out", cwd=folder, env=BARE), "passed\n")

    def test_a_lua_game(self):
        folder = example("lua")
        run("make", cwd=folder)
        self.assertEqual(run("./test_game", cwd=folder), "passed\n")

        flags = run("pkg-config", "--cflags", "--static", "--libs", "offstage-lua")
        run("cc", "test_game.c", *re.sub(r"-l(offstage\S*)", r"-l:lib\1.a", flags).split(), cwd=folder)
        self.assertEqual(run("./a.out", cwd=folder, env=BARE), "passed\n")

        run("cc", "test_game.c", f"-I{PREFIX}/include", f"-L{PREFIX}/lib", "-loffstage-harness", "-loffstage-lua",
            "-loffstage", cwd=folder)
        self.assertIn("in place of liboffstage-harness", run("./a.out", cwd=folder, status=1))

        (folder / "CMakeLists.txt").write_text("""
            cmake_minimum_required(VERSION 3.16)
            project(game C)
            find_package(offstage REQUIRED COMPONENTS lua)
            add_executable(test_game test_game.c)
            target_link_libraries(test_game offstage::lua)
        """)
        run("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={PREFIX}", cwd=folder, env=BARE)
        run("cmake", "--build", "build", cwd=folder, env=BARE)
        self.assertEqual(run("build/test_game", cwd=folder, env=BARE), "passed\n")

    def test_python(self):
        self.assertEqual(run(sys.executable, "bounce.py", cwd=example("python")),
                         "the ball came to rest at y = -300 in tick 90\n")


if __name__ == "__main__":
    unittest.main()
