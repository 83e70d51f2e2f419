"""The `street-level` command."""

import gc
from pathlib import Path

import click

from bot.cli import backups, checks, data, offline, run
from bot.cli.context import config_option

COMMANDS = (
    run.run_command,
    offline.demo_command,
    offline.simulate_command,
    checks.doctor_command,
    checks.health_command,
    backups.backup_command,
    backups.restore_command,
    backups.to_postgres_command,
    data.export_command,
    data.import_command,
    data.purge_command,
    data.forget_command,
)


@click.group(
    commands=COMMANDS,
    invoke_without_command=True,
    context_settings={"show_default": True, "max_content_width": 120},
)
@config_option
@click.pass_context
def app(context: click.Context, config: Path | None) -> None:
    """Referee tabletop campaigns on Discord. With no command, run the bot."""
    if context.invoked_subcommand not in (None, "run"):
        gc.enable()
    if context.invoked_subcommand is None:
        context.invoke(run.run_command, config=config)
    elif config:
        context.default_map = {context.invoked_subcommand: {"config": config}}


def main() -> None:
    gc.disable()  # imports create no garbage, and collecting during them is slow
    app(prog_name="street-level")
