"""The command line of the fixture recorder."""

import argparse
import asyncio
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts import make_fixtures
from scripts.make_fixtures.recording import record_release

FIXTURES_DIRECTORY = Path(__file__).resolve().parents[2] / "tests" / "fixtures"


def main() -> None:
    parser = argparse.ArgumentParser(description=make_fixtures.__doc__)
    parser.add_argument("release", help="the version number, such as 0.2.0")
    parser.add_argument(
        "--fixtures-directory",
        type=Path,
        default=FIXTURES_DIRECTORY,
        help="the directory in which RELEASE is created, instead of tests/fixtures",
    )
    arguments = parser.parse_args()
    output_directory = arguments.fixtures_directory / arguments.release
    if output_directory.exists():
        parser.error(f"{output_directory} exists, and a release's fixtures are never overwritten")
    with TemporaryDirectory() as temporary_directory:
        staging_directory = Path(temporary_directory, "output")
        staging_directory.mkdir()
        asyncio.run(record_release(staging_directory, Path(temporary_directory)))
        shutil.copytree(staging_directory, output_directory)
    print(f"Wrote {output_directory}")


if __name__ == "__main__":
    main()
