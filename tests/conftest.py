"""Makes one run of everything: each case of each cmocka program counts beside the Python tests."""
import functools
import os
import pathlib
import re
import subprocess

import pytest

TESTS = pathlib.Path(__file__).parent
BUILD = pathlib.Path(os.environ.get("ARCADE_BUILD", TESTS.parent / "build")).resolve()
PROGRAM_SECONDS = 600

# Newer compilers check this unasked, and a test should fail on every machine or on none.
os.environ.setdefault("ASAN_OPTIONS", "detect_stack_use_after_return=1")


def pytest_collect_file(parent, file_path):
    if file_path.suffix == ".c" and file_path.name.startswith("test_"):
        return CmockaProgram.from_parent(parent, path=file_path)
    return None


@functools.lru_cache(maxsize=None)
def run_program(source):
    return subprocess.run(
        [BUILD / "tests" / source.relative_to(TESTS).with_suffix("")],
        cwd=TESTS.parent,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=PROGRAM_SECONDS,
    )


class CmockaProgram(pytest.File):
    def collect(self):
        names = re.findall(r"(?:cmocka_unit_test\w*|\w*TEST)\(\s*(\w+)", self.path.read_text())
        if not names:
            raise self.CollectError(f"{self.path.name} has no case that can be found")
        for name in dict.fromkeys(names):
            case = CmockaCase.from_parent(self, name=name)
            # One worker takes all of a program's cases, so that it runs once.
            case.add_marker(pytest.mark.xdist_group(self.path.stem))
            yield case


class CmockaCase(pytest.Item):
    def runtest(self):
        result = run_program(self.path)
        passed = f"[       OK ] {self.name}\n" in result.stdout
        # A leak or a crash fails the program without failing any one case.
        blameless = result.returncode == 0 or "[  FAILED  ]" in result.stdout
        if not (passed and blameless):
            pytest.fail(result.stdout[-4000:], pytrace=False)

    def reportinfo(self):
        return self.path, 0, f"{self.path.name}: {self.name}"


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, errors, skipped = (
            len(reporter.stats.get(outcome, []))
            for outcome in ("passed", "failed", "error", "skipped")
        )
        ending = f", {skipped} skipped" if skipped else ""
        print(f"{passed} passed, {failed + errors} failed{ending}")
