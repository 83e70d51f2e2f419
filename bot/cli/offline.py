"""The `demo` and `simulate` commands, which need no token and no database."""

import asyncio
import sys
from contextlib import suppress
from importlib.util import find_spec

import click

from bot.cli.context import EXIT_MISCONFIGURED, exit_with_error
lazy from bot.cli import simulate, transcript
lazy from bot.demo import OPENING_SCENES, serve_demo
lazy from rules.errors import ActionError
lazy from rules.street.simulation.campaigns import simulate_campaign


@click.command("demo")
@click.option("--game", default="street", help="Which game to open on: street, spy or gutter.")
@click.option("--gm", "has_gm", is_flag=True, help="Play Street Level with a human GM, not solo.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="0 picks a free one.")
def demo_command(*, game: str, has_gm: bool, port: int) -> None:
    """Try the bot in a browser, on a simulated Discord. It needs no token and saves nothing."""
    if find_spec("simcord") is None:
        exit_with_error('The demo needs its extra: pip install ".[demo]"', EXIT_MISCONFIGURED)
    key = game.strip().lower()
    if key not in OPENING_SCENES:
        raise click.BadParameter(f"pick one of {', '.join(OPENING_SCENES)}", param_hint="--game")
    with suppress(KeyboardInterrupt):
        asyncio.run(serve_demo(key, port, click.echo, has_gm=has_gm))


@click.command("simulate")
@click.option("--campaigns", default="300", metavar="N", help="How many to play.")
@click.option(
    "--archetype", default="brawler", help="A ready-made hero, or a team such as brawler,detective."
)
@click.option("--policy", default="sensible", help="sensible, fighter, talker, sleuth or careful.")
@click.option("--difficulty", default="standard", help="easy, standard or hard.")
@click.option("--heat-scope", default="per-hero", help="per-hero or shared.")
@click.option("--trait-strength", default="rating", help="rating or flat.")
@click.option("--gimmick-cap", default="none", help="none or 3.")
@click.option("--seed", default="1", metavar="N", help="The same seed, the same report.")
@click.option(
    "--transcript", "prints_transcript", is_flag=True, help="Print one campaign's story instead."
)
@click.option(
    "--merciful", is_flag=True, expose_value=False, help="Always in effect: no hero dies."
)
def simulate_command(
    *,
    campaigns: str,
    archetype: str,
    policy: str,
    difficulty: str,
    heat_scope: str,
    trait_strength: str,
    gimmick_cap: str,
    seed: str,
    prints_transcript: bool,
) -> None:
    """Playtest Street Level. It plays seeded campaigns, and reports how they end."""
    try:  # numbers are parsed here, so that an invalid one prints no usage text
        count = simulate.parse_integer_option("--campaigns", campaigns, 1, simulate.CAMPAIGN_LIMIT)
        house_rules = simulate.parse_house_rules(
            difficulty, heat_scope, trait_strength, gimmick_cap
        )
        config = simulate.parse_config(house_rules, archetype, policy, seed)
    except ActionError as error:
        exit_with_error(error, EXIT_MISCONFIGURED)
    if prints_transcript:
        click.echo("\n".join(transcript.format_transcript(config)))
        return
    with click.progressbar(range(count), label="Playing", show_pos=True, file=sys.stderr) as bar:
        results = [simulate_campaign(config, number) for number in bar]
    click.echo("\n".join(simulate.format_report(config, results)))
