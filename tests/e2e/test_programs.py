""".ci/programs, on a machine that has no promtool, and whose apt is a stand-in."""
import shutil
import subprocess

import pytest

from wire import DEADLINE, ROOT

TOOLS = ("awk", "cat", "chmod", "dirname", "mkdir", "mv", "rm", "tail")


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture
def fetch(tmp_path):
    """Runs it with this script as apt-get. Every package unpacks to a promtool that echoes."""
    tools = tmp_path / "tools"
    write_script(tmp_path / "package/usr/bin/promtool", 'echo "$@"')
    write_script(tools / "dpkg-deb", f'{shutil.which("cp")} -R "{tmp_path}/package/." "$3"')
    write_script(tools / "apt-cache", "")
    for name in TOOLS:
        (tools / name).symlink_to(shutil.which(name))

    def run(apt_get):
        write_script(tools / "apt-get", apt_get)
        command = [ROOT / ".ci/programs", tmp_path / "programs"]
        subprocess.run(command, env={"PATH": str(tools)}, check=True, timeout=DEADLINE)
        return tmp_path / "programs"

    return run


def test_a_program_is_fetched_once_it_can_be_and_until_then_the_reason_is_kept(fetch, tmp_path):
    folder = fetch("echo 'E: no network' >&2; exit 100")
    assert (folder / "promtool.missing").read_text() == "E: no network\n"

    fetch(f'echo "$@" >>"{tmp_path}/asked"')
    assert not (folder / "promtool.missing").exists()
    assert subprocess.check_output([folder / "bin/promtool", "two words"]) == b"two words\n"
    installs = [line for line in (tmp_path / "asked").read_text().split("\n") if "install " in line]
    assert installs and all("--simulate" in line for line in installs)
