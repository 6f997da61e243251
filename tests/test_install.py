"""The packages, and programs built against the library, all outside the checkout."""

import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

from support.cli import DIORAMA, CommandTest, read_png

BUILD = Path(DIORAMA).parent
PROGRAM = Path("examples/library/pipeline.c").resolve()
LEVEL = Path("examples/starters/sector/level.toml").resolve()
KINDS = sorted(path.parent.name for path in Path("src/kinds").glob("*/starters.txt"))
ENV = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "MAKELEVEL", "DIORAMA", "DIORAMA_DATA")}


def run(*words, cwd=None, **env):
    done = subprocess.run(list(map(str, words)), cwd=cwd, env=ENV | env, capture_output=True, text=True, timeout=380)
    assert done.returncode == 0, f"{words}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    return done.stdout


class ProgramTest(CommandTest):
    def expect_it_works_with_no_window(self, program, **env):
        self.assertEqual(run(program, LEVEL, self.folder / "level.png", cwd=self.folder, **env), "2000 trees\n")
        self.assertEqual(read_png(self.folder / "level.png"), self.render(LEVEL, "--size", "640x360"))
        libraries = run("ldd", program, **env)
        self.assertIn("libtomlplusplus", libraries)
        self.assertNotRegex(libraries, "SDL|libE?GL|OpenGL|epoxy")

    def build_with_cmake(self, finding, *options):
        shutil.copy(PROGRAM, self.folder / "main.c")
        self.write("CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.21)
            project(my_game C)
            {finding}
            add_executable(my_game main.c)
            target_link_libraries(my_game PRIVATE diorama::core)""")
        run("cmake", "-S", self.folder, "-B", self.folder / "build", *options)
        run("cmake", "--build", self.folder / "build", "-j", os.cpu_count())
        return self.folder / "build/my_game"


class Packages(ProgramTest):
    @classmethod
    def setUpClass(cls):
        if not shutil.which("dpkg-shlibdeps"):
            print("\nSkipped: the packages, since dpkg-dev is not installed")
            raise unittest.SkipTest
        folder = tempfile.TemporaryDirectory(suffix=" é")
        cls.addClassCleanup(folder.cleanup)
        cls.made = Path(folder.name)
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", BUILD / "packages", cwd=BUILD)
        (cls.deb,), (cls.tarball,) = (BUILD / "packages").glob("*.deb"), (BUILD / "packages").glob("*.tar.gz")
        run("dpkg-deb", "--extract", cls.deb, cls.made / "root")
        cls.usr = cls.made / "root/usr"

    def test_the_deb_starts_checks_and_renders_every_kind(self):
        self.assertEqual(len(KINDS), 5)
        for kind in KINDS:
            world = run(self.usr / "bin/diorama", "new", kind, kind, cwd=self.folder).strip()
            self.assertRegex(run(self.usr / "bin/diorama", "check", "--json", world, cwd=self.folder), f'"kind":"{kind}","ok":true')
            run(self.usr / "bin/diorama", "render", world, "--size", "160x90", "-o", "out.png", cwd=self.folder)
            self.assertGreater(len({pixel for row in read_png(self.folder / "out.png") for pixel in row}), 8, kind)

    def test_the_deb_names_what_it_needs(self):
        self.assertRegex(run("dpkg-deb", "--field", self.deb, "Depends"), "(?=.*liblua5.4)(?=.*libsdl2)(?=.*libegl1)")

    def test_the_tarball_runs_where_it_is_unpacked(self):
        with tarfile.open(self.tarball) as archive:
            archive.extractall(self.folder)
        (top,) = self.folder.iterdir()
        self.assertIn(": ok", run(top / "bin/diorama", "check", top / "share/doc/diorama/examples/showcase/main.html"))

    def test_the_manual_page_and_the_completions_know_every_command(self):
        commands = re.findall(r"^  ([a-z]+)  ", self.diorama("--help").stdout, re.M)
        self.assertIn("pack", commands)
        texts = [run("zcat", self.usr / "share/man/man1/diorama.1")]
        texts += [next(self.usr.glob(f"share/{shell}*/*/*diorama*")).read_text() for shell in ("bash", "zsh", "fish")]
        for text in texts:
            self.assertEqual([command for command in commands if not re.search(rf"(\b|\\f.){command}\b", text)], [])
        complete = 'source "$0"; COMP_WORDS=(diorama render --pa); COMP_CWORD=2; _diorama diorama --pa render; echo "${COMPREPLY[@]}"'
        self.assertEqual(run("bash", "-c", complete, self.usr / "share/bash-completion/completions/diorama"), "--path-trace\n")

    def test_a_program_builds_by_pkg_config_as_c_and_the_headers_as_cpp(self):
        self.assertLessEqual(len(PROGRAM.read_text().splitlines()), 30)
        (self.folder / "usr").symlink_to(self.usr)  # pkg-config cannot give a path with a space
        (description,) = (self.folder / "usr/").glob("lib*/**/diorama.pc")
        flags = run("pkg-config", "--cflags", "--libs", "diorama", PKG_CONFIG_PATH=str(description.parent)).split()
        run("cc", "-std=c17", "-Wall", "-Wextra", "-Werror", PROGRAM, *flags, "-o", self.folder / "program")
        self.expect_it_works_with_no_window(self.folder / "program", LD_LIBRARY_PATH=str(description.parent.parent))

        includes = "".join(f"#include <diorama/{header.name}>\n" for header in sorted((self.usr / "include/diorama").iterdir()))
        source = self.write("main.cpp", includes + "int main() { return dio_world_load(\"absent\", nullptr, nullptr) != nullptr; }")
        run("c++", "-std=c++11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", source, *flags, "-o", self.folder / "program")
        run(self.folder / "program", LD_LIBRARY_PATH=str(description.parent.parent))

    def test_a_program_builds_by_find_package(self):
        self.expect_it_works_with_no_window(self.build_with_cmake("find_package(diorama 0.1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.usr}"))


class FromSource(ProgramTest):
    def test_a_program_builds_by_fetch_content(self):
        self.need(shutil.which("git"), "git is not installed")
        origin = self.folder / "origin"
        for part in "art", "cmake", "examples", "include", "src":
            shutil.copytree(part, origin / part)
        shutil.copy("CMakeLists.txt", origin)
        for words in ("init", "-b", "main"), ("add", "."), ("commit", "-m", "All"):
            run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *words, cwd=origin)
        self.expect_it_works_with_no_window(self.build_with_cmake(f"""include(FetchContent)
            FetchContent_Declare(diorama GIT_REPOSITORY "{origin.as_uri()}" GIT_TAG main)
            FetchContent_MakeAvailable(diorama)"""))


if __name__ == "__main__":
    unittest.main()
