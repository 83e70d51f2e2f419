"""Execute the Dockerfile's instructions without Docker, and smoke-test the result.

The image's directories are mapped under a temporary one, and the host's Python replaces the base
image. Running the bot as the image's user requires root.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.fake_discord import FakeDiscord
from bench.fake_discord.process import REPOSITORY_ROOT

IMAGE_DIRECTORY_PATTERN = re.compile(r"(?<![\w/])/(?=src\b|opt\b|data\b|var\b)")
USERADD_PATTERN = re.compile(r"useradd --uid (\d+) .*?(\S+) +&&")


@dataclass
class SimulatedImage:
    root: Path
    workdir: Path = Path()
    user: str = "0"
    env: dict[str, str] = field(default_factory=lambda: {"PATH": os.environ["PATH"]})
    commands: dict[str, list[str]] = field(default_factory=dict)

    def apply_instruction(self, instruction: str, arguments: str) -> None:
        match instruction:
            case "WORKDIR":
                (workdir := Path(arguments)).mkdir(exist_ok=True)
                self.workdir = workdir
            case "COPY" if arguments.startswith("--from="):  # a later stage keeps only the copy
                shutil.rmtree(self.root / "src")
                assert Path(arguments.rsplit(maxsplit=1)[-1]).is_dir()
            case "COPY":
                self._copy_files(*arguments.split())
            case "RUN":
                script = _remove_useradd(arguments)
                subprocess.run(["/bin/sh", "-ec", script], cwd=self.workdir, check=True)
            case "ENV":
                self.env |= dict(
                    os.path.expandvars(pair).split("=", 1) for pair in arguments.split()
                )
            case "USER":
                self.user = arguments
            case "ENTRYPOINT" | "CMD" | "HEALTHCHECK":
                self.commands[instruction] = json.loads(arguments[arguments.index("[") :])
            case _:
                assert instruction in ("FROM", "VOLUME"), f"unsupported instruction: {instruction}"

    def build_user_command(self, *command: str) -> list[str]:
        """Wrap `command` in setpriv. It keeps one capability, to read a Python in root's home."""
        capability = "+dac_read_search"
        user_options = [f"--reuid={self.user}", f"--regid={self.user}", "--clear-groups"]
        return [
            "setpriv",
            *user_options,
            f"--inh-caps={capability}",
            f"--ambient-caps={capability}",
            *command,
        ]

    def _copy_files(self, *paths: str) -> None:
        patterns = (REPOSITORY_ROOT / ".dockerignore").read_text().split()
        for name in paths[:-1]:
            assert f"!{name}" in patterns, f".dockerignore excludes {name}"
            copy = shutil.copytree if (REPOSITORY_ROOT / name).is_dir() else shutil.copy
            copy(REPOSITORY_ROOT / name, self.workdir / paths[-1])


def parse_instructions(root: Path) -> Iterator[list[str]]:
    text = (REPOSITORY_ROOT / "Dockerfile").read_text().replace("\\\n", "")
    for line in IMAGE_DIRECTORY_PATTERN.sub(f"{root}/", text).splitlines():
        if line and not line.startswith("#"):
            yield line.split(maxsplit=1)


def _remove_useradd(script: str) -> str:
    """Remove `useradd` and substitute the uid for the name, so that no account is created."""
    if match := USERADD_PATTERN.match(script):
        return script[match.end() :].replace(f" {match[2]} ", f" {match[1]} ")
    return script


async def run_smoke_test(image: SimulatedImage) -> None:
    start_command = image.build_user_command(*image.commands["ENTRYPOINT"], *image.commands["CMD"])
    async with FakeDiscord() as fake_discord:

        async def is_healthy() -> bool:
            health_command = image.build_user_command(*image.commands["HEALTHCHECK"])
            process = await fake_discord.spawn_process(
                health_command, image.workdir, image.env, installed=True
            )
            return await process.wait() == 0

        for command in ("hero quick", "roll violence"):  # the hero must survive a restart
            assert not await is_healthy()
            fake_discord.gateway.identified.clear()
            bot = await fake_discord.spawn_process(
                start_command, image.workdir, image.env, installed=True
            )
            await fake_discord.wait_until_connected(bot)
            card = await fake_discord.slash(0, 1, command)
            assert not card.ephemeral, card.text
            async with asyncio.timeout(60):
                while not await is_healthy():  # noqa: ASYNC110 - as Docker does
                    await asyncio.sleep(1)
            assert await bot.stop() == 0, bot.log
        print(card.text)


def main() -> None:
    with TemporaryDirectory(prefix="image-") as temporary_directory:
        image = SimulatedImage(Path(temporary_directory))
        image.root.chmod(0o755)
        for instruction, arguments in parse_instructions(image.root):
            image.apply_instruction(instruction, arguments)
        asyncio.run(run_smoke_test(image))
        database = (image.workdir / "street-level.db").stat()
        assert database.st_uid == int(image.user) != 0
        assert database.st_mode & 0o777 == 0o600


if __name__ == "__main__":
    main()
