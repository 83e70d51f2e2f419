"""Run every command, and then use every button, select and modal that it leads to."""

from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from bench.fake_discord import BotResponse, Json, Upload, get_guild_id
from bench.speed.journal_tracker import JournalTracker
from bench.speed.scenarios import MODAL_VALUES, Scenario
from bench.speed.user import BenchmarkUser, Step, get_route, is_error_response

MAX_DEPTH = 9
MAX_LABELS_PER_ROUTE = 40
AUTOCOMPLETE_QUERIES = ("", "a", "edie twotimes")
"""An empty query, a common letter, and a query that falls back on fuzzy matching."""


@dataclass
class Timings:
    """Latencies in seconds, by action name, such as '/roll violence' or 'modal hero.life'."""

    latencies: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    names_with_files: set[str] = field(default_factory=set)
    baseline_latencies: list[float] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)


class RouteCrawler:
    """One pass over the scenarios. It undoes its actions, so every pass has the same state."""

    def __init__(
        self,
        gm: BenchmarkUser,
        database: Path,
        timings: Timings,
        ping_baseline: Callable[[], Awaitable[BotResponse]],
    ) -> None:
        self.gm, self.timings, self.ping_baseline = gm, timings, ping_baseline
        self.journal_tracker = JournalTracker(database, gm.guild_index)
        self.visited: set[tuple[str, str]] = set()
        self.label_counts: Counter[str] = Counter()
        self.name_counter = count()

    async def run_scenarios(self, scenarios: list[Scenario]) -> None:
        with closing(self.journal_tracker):
            for scenario in scenarios:
                if not scenario.has_gm:
                    await self.gm.run_command_checked("campaign gm", nobody=True)
                initial_number = self.journal_tracker.get_latest_active_number()
                card = await self._run_setup(scenario.setup)
                user = replace(
                    self.gm, user_index=scenario.user_index, option_index=scenario.option_index
                )
                self.visited -= {
                    key for key in self.visited if key[0].startswith(scenario.revisited_routes)
                }
                if card and not scenario.commands:
                    await self._crawl_components(user, card, MAX_DEPTH)
                for command, options in scenario.commands:
                    entry_number = self.journal_tracker.get_latest_active_number()
                    await self._measure_autocomplete(user, command)
                    response = await self._record_latency(
                        f"/{command}", user.slash(command, **options)
                    )
                    if is_error_response(response) and not scenario.expects_error:
                        raise RuntimeError(f"/{command} {options} failed: {response.text}")
                    await self._crawl_components(user, response, MAX_DEPTH)
                    await self._undo_to(entry_number)
                await self._undo_to(initial_number)
                if not scenario.has_gm:
                    await self.gm.run_command_checked("campaign gm")

    async def run_campaign_lifecycle(self) -> None:
        """Create, export, import and delete campaigns in a separate guild, without undo."""
        gm, record_latency = self.gm, self._record_latency
        self.journal_tracker.close()
        await record_latency(
            "/campaign new", gm.run_command_checked("campaign new", name="Passing")
        )
        for _ in range(30):  # enough characters, and then campaigns, to need a second page
            await gm.run_command_checked("hero quick")
        export = await record_latency("/campaign export", gm.run_command_checked("campaign export"))
        everyone_role_id = get_guild_id(gm.guild_index)
        await self._use_route(
            await gm.slash("campaign gm", role=everyone_role_id), "campaign.gm.everyone"
        )
        spare_names = [f"Spare {n}" for n in range(5)]
        for name in spare_names:
            await gm.run_command_checked("campaign new", name=name)
            await gm.run_command_checked("hero quick")
        privacy_card = await record_latency("/privacy", gm.run_command_checked("privacy"))
        for route in ("privacy.page", "privacy.ask", "privacy.erase"):
            privacy_card = await self._use_route(privacy_card, route)
        upload = Upload(*export.files.popitem())
        card = await record_latency(
            "/campaign import", gm.run_command_checked("campaign import", file=upload, name="Copy")
        )
        await self._use_route(await self._use_route(card, "campaign.unclaimed"), "campaign.claim")
        for name in ("Copy", "Passing", *spare_names):
            confirmation = await record_latency(
                "/campaign delete", gm.run_command_checked("campaign delete", name=name)
            )
            await self._use_route(confirmation, "campaign.delete")

    async def _run_setup(self, steps: Sequence[Step]) -> BotResponse | None:
        """Run `steps` as the GM or as their `user_index`. A capitalized step is a button label."""
        card = None
        for name, step_options in steps:
            options = dict(step_options)
            user = replace(self.gm, user_index=options.pop("user_index", 0))
            if card and name[0].isupper():
                card = await user.use_component(card, card.get_button(name))
                card = await user.submit(card, **options) if card.is_modal else card
            else:
                card = await user.run_command_checked(name, **options)
        return card

    async def _use_route(self, card: BotResponse, route: str) -> BotResponse:
        for component in (*card.buttons, *card.selects):
            if get_route(component) == route:
                return await self._record_latency(
                    f"button {route}", self.gm.use_component(card, component)
                )
        return card

    async def _crawl_components(self, user: BenchmarkUser, card: BotResponse, depth: int) -> None:
        if card.is_modal:
            request = user.submit(card, **dict(self._iter_modal_values(card)))
            card = await self._record_latency(f"modal {get_route(card.data)}", request)
        for component in (*card.selects, *card.buttons) if depth and not card.is_modal else ():
            key = (get_route(component), component.get("label") or component["placeholder"])
            if key in self.visited or self.label_counts[key[0]] >= MAX_LABELS_PER_ROUTE:
                continue
            entry_number = self.journal_tracker.get_latest_active_number()
            response = await self._record_latency(
                f"button {key[0]}", user.use_component(card, component)
            )
            # The component may be restricted to the other user.
            if is_error_response(response) and not card.ephemeral:
                other_user = replace(user, user_index=0 if user.user_index else 1)
                response = await self._record_latency(
                    f"button {key[0]}", other_user.use_component(card, component)
                )
            if not is_error_response(response):
                self.visited.add(key)
                self.label_counts[key[0]] += 1
                await self._crawl_components(user, response, depth - 1)
            await self._undo_to(entry_number)

    async def _measure_autocomplete(self, user: BenchmarkUser, command: str) -> None:
        for option in user.fake_discord.rest.command_options[command]:
            key = (f"autocomplete /{command}", option["name"])
            if option.get("autocomplete") and key not in self.visited:
                self.visited.add(key)
                for query in AUTOCOMPLETE_QUERIES if option["type"] == 3 else ("",):
                    request = user.fake_discord.autocomplete(
                        user.guild_index, user.user_index, command, key[1], query
                    )
                    await self._record_latency(f"{' '.join(key)} {query!r}", request)

    async def _record_latency(self, name: str, request: Awaitable[BotResponse]) -> BotResponse:
        """Time `request`. An error is fast, so it is recorded as "an error", not as `name`."""
        response = await request
        if is_error_response(response):
            self.timings.errors[name], name = response.text, "an error"
        if response.files:
            name = f"{name} with a file"
            self.timings.names_with_files.add(name)
        self.timings.latencies[name].append(response.latency)
        self.timings.baseline_latencies.append((await self.ping_baseline()).latency)
        return response

    def _iter_modal_values(self, modal: BotResponse) -> Iterator[tuple[str, str | list[str]]]:
        """Yield a value for each required field that has no default, varying the selections."""
        overrides, offset = MODAL_VALUES.get(get_route(modal.data), {}), 0
        for field_ in modal.fields:
            key, items = field_["custom_id"], field_.get("options")
            if key in overrides:
                yield key, overrides[key]
            elif not field_["required"] or _has_default_value(field_):
                continue
            elif items:
                selection_count = field_["min_values"]
                start = offset if offset + selection_count <= len(items) else 0
                yield key, [item["value"] for item in items[start : start + selection_count]]
                offset += selection_count
            else:
                yield key, f"Crawler {next(self.name_counter)}"

    async def _undo_to(self, entry_number: int) -> None:
        while self.journal_tracker.get_latest_active_number() > entry_number:
            response = await self._record_latency("/undo", self.gm.slash("undo"))
            # An undo that follows another user's undo asks for confirmation.
            response = await self._use_route(response, "undo")
            if is_error_response(response):
                raise RuntimeError(f"/undo failed: {response.text}")


def _has_default_value(field_: Json) -> bool:
    return bool(field_.get("value")) or any(
        item.get("default") for item in field_.get("options", ())
    )
