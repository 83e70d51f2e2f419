"""scripts/start and scripts/test, run in a minimal checkout with stub interpreters."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
SHELL_TOOLS = ("cat", "chmod", "cksum", "cp", "dirname", "grep", "mkdir", "rm", "sed", "touch")

# `-c` evaluates the script's real version check against the stub's version.
PYTHON_STUB = """#!/bin/sh
if [ "$1" = -c ]; then
    exec "{python}" -I -S -c "import sys; sys.version_info = {version}; $2"
fi
echo venv >>"$CALL_LOG"
[ "$3" != --clear ] || rm -rf "$4"
mkdir -p "$4/bin"
cp "$0" "$4/bin/python"
cp "$PIP_STUB" "$4/bin/pip"
"""
PIP_STUB = """#!/bin/sh
echo "pip ${5##*/}" >>"$CALL_LOG"
if [ -n "$PIP_FAILURE" ]; then echo "$PIP_FAILURE"; exit 1; fi
for name in street-level pytest; do
    printf '#!/bin/sh\\necho %s "$@"\\n' "$name" >"${0%/*}/$name"
    chmod +x "${0%/*}/$name"
done
"""
BUILD_FAILURE = """Collecting av
      gcc: fatal error: no input files
  ERROR: Failed building wheel for av
Failed to build av
error: failed-wheel-build-for-install"""


def write_executable(path, text):
    path.write_text(text)
    path.chmod(0o755)


class Checkout:
    def __init__(self, directory):
        self.root = directory / "my checkout"
        self.bin_directory = directory / "bin"
        self.call_log = directory / "calls.log"
        self.pip_stub = directory / "pip"
        (self.root / "scripts").mkdir(parents=True)
        for name in ("scripts/env.sh", "scripts/start", "scripts/test"):
            shutil.copy(REPOSITORY / name, self.root / name)
        (self.root / ".python-version").write_text("3.15\n")
        (self.root / "pyproject.toml").touch()
        (self.root / "constraints.txt").touch()
        self.bin_directory.mkdir()
        for tool in SHELL_TOOLS:
            (self.bin_directory / tool).symlink_to(shutil.which(tool))
        write_executable(self.pip_stub, PIP_STUB)
        write_python_stub(self.bin_directory / "python3", (3, 15))

    def run_script(self, name, *arguments, pip_failure=""):
        """Run scripts/`name`, and set `calls` to the venv and pip calls that it made."""
        self.call_log.write_text("")
        environment = {
            "PATH": self.bin_directory,
            "CALL_LOG": self.call_log,
            "PIP_STUB": self.pip_stub,
            "PIP_FAILURE": pip_failure,
        }
        command = [self.root / "scripts" / name, *arguments]
        result = subprocess.run(
            command, env=environment, capture_output=True, text=True, check=False
        )
        self.calls = self.call_log.read_text().splitlines()
        return result


def write_python_stub(path, version):
    write_executable(path, PYTHON_STUB.format(python=sys.executable, version=version))


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


@pytest.mark.parametrize(
    ("command", "expected_extra", "expected_output"),
    [
        (["start"], "", "street-level"),
        (["start", "demo", "--game", "spy"], "[demo]", "street-level demo --game spy"),
        (["test", "-x"], "[test]", "pytest -q -n auto -x"),
    ],
)
def test_first_run_installs_only_the_required_extra(
    checkout, command, expected_extra, expected_output
):
    result = checkout.run_script(*command)
    assert (result.returncode, result.stdout) == (0, f"{expected_output}\n")
    assert checkout.calls == ["venv", f"pip my checkout{expected_extra}"]


def test_working_venv_is_kept(checkout):
    checkout.run_script("start", "demo")
    result = checkout.run_script("start", "demo")
    assert (result.stdout, result.stderr, checkout.calls) == ("street-level demo\n", "", [])


def test_new_extra_or_constraint_is_installed_into_the_existing_venv(checkout):
    checkout.run_script("start", "demo")
    checkout.run_script("test")
    assert checkout.calls == ["pip my checkout[test]"]
    (checkout.root / "constraints.txt").write_text("click==8.5.1\n")
    checkout.run_script("test")
    assert checkout.calls == ["pip my checkout[test]"]


@pytest.mark.parametrize("old_version", [(3, 9), (3, 14)])
def test_venv_of_an_older_python_is_rebuilt(checkout, old_version):
    checkout.run_script("start")
    write_python_stub(checkout.root / ".venv/bin/python", old_version)
    assert checkout.run_script("start").returncode == 0
    assert checkout.calls == ["venv", "pip my checkout"]


def test_venv_of_a_failed_install_is_rebuilt(checkout):
    checkout.run_script("start", pip_failure=BUILD_FAILURE)
    partial_package = checkout.root / ".venv/partial-package"
    partial_package.touch()
    assert checkout.run_script("start").returncode == 0
    assert checkout.calls == ["venv", "pip my checkout"]
    assert not partial_package.exists()


def test_venv_of_a_moved_checkout_is_rebuilt(checkout):
    checkout.run_script("start")
    checkout.root = checkout.root.rename(checkout.root.with_name("moved"))
    assert checkout.run_script("start").returncode == 0
    assert checkout.calls == ["venv", "pip moved"]


@pytest.mark.parametrize(
    ("pip_output", "expected_cause"),
    [
        (BUILD_FAILURE, "ERROR: Failed building wheel for av"),
        ("error: resolution-too-deep", "error: resolution-too-deep"),
        ("Killed", "no cause given"),
    ],
)
def test_failed_install_ends_with_one_line_that_names_the_cause(
    checkout, pip_output, expected_cause
):
    result = checkout.run_script("start", "demo", pip_failure=pip_output)
    log_file = checkout.root / ".venv/install.log"
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.splitlines()[1:] == [
        f"pip install failed ({expected_cause}). Its output is in {log_file}."
    ]
    assert log_file.read_text() == f"{pip_output}\n"


def test_old_venv_is_not_deleted_without_a_supported_python(checkout):
    checkout.run_script("start")
    for python in (checkout.root / ".venv/bin/python", checkout.bin_directory / "python3"):
        write_python_stub(python, (3, 14))
    result = checkout.run_script("start")
    assert result.returncode == 1
    assert result.stderr == "Street Level needs Python 3.15 or newer, and none is on PATH.\n"
    assert (checkout.root / ".venv/bin/street-level").exists()
