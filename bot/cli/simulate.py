"""Parse the options of `street-level simulate`, and format its report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil, sqrt
from statistics import fmean

from rules import names
from rules.errors import ActionError
from rules.formatting import format_count, format_list
from rules.house_rules import (
    AutoGmMode,
    Difficulty,
    GimmickCap,
    HeatScope,
    HouseRules,
    TraitStrength,
)
from rules.parsing import parse_integer
from rules.street.auto_gm.documents import Ending
from rules.street.hero_creation import ARCHETYPES
from rules.street.simulation.campaigns import (
    STEP_LIMIT,
    TEAM_LIMIT,
    SimulationConfig,
    SimulationResult,
)
from rules.street.simulation.policies import POLICIES

CAMPAIGN_LIMIT = 100_000
SEED_LIMIT = 2**32 - 1
Z_95 = 1.96


def parse_integer_option(option: str, text: str, min_value: int, max_value: int) -> int:
    try:
        return parse_integer(" ".join(text.split()), min_value, max_value)
    except ActionError as error:
        raise ActionError(f"{option}: {error}") from None


def parse_house_rules(
    difficulty: str, heat_scope: str, trait_strength: str, gimmick_cap: str
) -> HouseRules:
    caps = {cap.value: cap for cap in GimmickCap} | {"3": GimmickCap.THREE}
    return HouseRules(
        auto_gm=AutoGmMode.ON,
        difficulty=names.resolve_name(difficulty, {d.value: d for d in Difficulty}, "--difficulty"),
        heat_scope=names.resolve_name(heat_scope, {s.value: s for s in HeatScope}, "--heat-scope"),
        trait_strength=names.resolve_name(
            trait_strength, {s.value: s for s in TraitStrength}, "--trait-strength"
        ),
        gimmick_cap=names.resolve_name(gimmick_cap, caps, "--gimmick-cap"),
    )


def parse_config(house_rules: HouseRules, team: str, policy: str, seed: str) -> SimulationConfig:
    archetype_names = names.split_list(team)
    if not 1 <= len(archetype_names) <= TEAM_LIMIT:
        raise ActionError(f"--archetype takes 1 to {TEAM_LIMIT} names, such as brawler,detective.")
    keys = {key: key for key in ARCHETYPES}
    return SimulationConfig(
        house_rules=house_rules,
        archetypes=tuple(names.resolve_name(name, keys, "--archetype") for name in archetype_names),
        policy=names.resolve_name(policy, POLICIES, "--policy"),
        seed=parse_integer_option("--seed", seed, 0, SEED_LIMIT),
    )


def format_config(config: SimulationConfig) -> Iterator[str]:
    house_rules = config.house_rules
    yield f"Heroes: {format_list(config.archetypes)}"
    yield f"Policy: {config.policy.name} ({config.policy.description})"
    yield f"Difficulty: {house_rules.difficulty}"
    yield (
        f"House rules: heat scope {house_rules.heat_scope}, "
        f"trait strength {house_rules.trait_strength}, gimmick cap {house_rules.gimmick_cap}"
    )


def format_report(config: SimulationConfig, results: Sequence[SimulationResult]) -> Iterator[str]:
    yield f"{format_count(len(results), 'campaign')}, seed {config.seed}"
    yield from format_config(config)

    endings = [result.ending for result in results]
    outcomes = {
        "Kingpin defeated": endings.count(Ending.WON),
        "his scheme succeeded": endings.count(Ending.LOST),
        f"no epilogue in {STEP_LIMIT:,} steps": endings.count(None),
    }
    yield from _format_distribution("How campaigns end", outcomes)
    lower_bound, upper_bound = compute_wilson_interval(endings.count(Ending.WON), len(results))
    yield f"  The win rate's 95% interval is {lower_bound:.1%} to {upper_bound:.1%}."

    yield ""
    yield f"{'In a campaign':<30}{'10th':>8}{'median':>8}{'90th':>8}"
    yield _format_percentiles("scenes", (result.scene_count for result in results))
    yield _format_percentiles("rolls", (result.roll_count for result in results))
    yield _format_percentiles("days", (result.day_count for result in results))
    yield _format_percentiles("final Heat", (result.final_heat for result in results))

    yield ""
    yield "What happens"
    for label, share in _compute_shares(config, results).items():
        yield f"  {label:<54}{share:>6.1%}"


def _compute_shares(
    config: SimulationConfig, results: Sequence[SimulationResult]
) -> dict[str, float]:
    """Return each share by its label. Fights, scenes and heroes are pooled over `results`."""
    fight_count = max(sum(result.fight_count for result in results), 1)
    scene_count = max(sum(result.scene_count for result in results), 1)
    hero_count = len(results) * len(config.archetypes)
    return {
        "fights in which a foe acts": sum(r.active_fight_count for r in results) / fight_count,
        "campaigns that meet the detective and the task force": fmean(
            result.has_met_police for result in results
        ),
        "scenes with someone met before": sum(r.recurring_count for r in results) / scene_count,
        "rolls with their campaign's commonest caption": fmean(
            result.top_caption_share for result in results
        ),
        "heroes scarred for good": sum(r.scarred_count for r in results) / hero_count,
    }


def compute_wilson_interval(win_count: int, trial_count: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval, which remains valid at rates near 0% and 100%."""
    center = win_count + Z_95**2 / 2
    margin = Z_95 * sqrt(win_count * (trial_count - win_count) / trial_count + Z_95**2 / 4)
    denominator = trial_count + Z_95**2
    return max(center - margin, 0) / denominator, (center + margin) / denominator


def _format_percentiles(label: str, values: Iterable[int]) -> str:
    """Format the 10th, 50th and 90th percentiles of `values`, by the nearest-rank method."""
    ordered = sorted(values)
    percentiles = (ordered[ceil(len(ordered) * percent / 100) - 1] for percent in (10, 50, 90))
    return f"  {label:<28}" + "".join(f"{value:>8,}" for value in percentiles)


def _format_distribution(title: str, counts: Mapping[str, int]) -> Iterator[str]:
    yield ""
    yield title
    total = sum(counts.values())
    for label, count in counts.items():
        yield f"  {label:<28}{count:>8,}{count / total:>8.1%}"
