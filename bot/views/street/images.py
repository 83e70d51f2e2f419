"""Build the attachment and the alt text of each image. Rendering is deferred until it is sent."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.images import executor
from bot.images.models import (
    DANGER_LABELS,
    NEWSPAPER_NAME,
    BadGuySummary,
    District,
    FrontPageData,
    HeatBandLabel,
    HeatScale,
    HeroCardData,
    WantedBoardData,
)
from bot.views.markdown import truncate_text
from bot.views.message import ImageAttachment
from rules.formatting import format_count, format_list
from rules.street.bad_guys import KINGPIN, BadGuy
from rules.street.heat import BAND_WIDTH, BANDS, get_tier

# The lambdas below resolve these on the rendering thread, so Pillow never loads on the event loop.
lazy from bot.images.rendering import city_map, front_page, hero_card, portraits, wanted_board

MAX_ALT_TEXT_LENGTH = 1_024
HEAT_SCALE = HeatScale(
    tuple(HeatBandLabel(band.name, band.range_label) for band in BANDS), BAND_WIDTH
)


def build_city_map_image(
    city_name: str, districts: Sequence[District], caption: str = ""
) -> ImageAttachment:
    """Build a map that is independent of the order of `districts`. `caption` names a part."""
    districts = tuple(districts)
    part = f" ({caption.lower()})" if caption else ""
    summary = f"A map of {city_name}{part}, with {format_count(len(districts), 'district')}."
    sentences = [summary, *map(_format_district, districts)]
    return _build_attachment(
        "city", sentences, lambda: city_map.render_png(city_name, districts, caption)
    )


def build_front_page_image(data: FrontPageData) -> ImageAttachment:
    headlines = "; ".join(story.format_template(story.headline) for story in data.stories)
    changes = format_list(
        f"{series.name} from {series.heat_values[0]} to {series.heat_values[-1]}"
        for series in data.heat_series
    )
    sentences = [
        f"The front page of {NEWSPAPER_NAME}, {data.date}.",
        f"Headlines: {headlines}." if headlines[-1:].isalnum() else f"Headlines: {headlines}",
        f"A chart of Heat shows {changes}." if changes else "",
    ]
    return _build_attachment(
        "front-page", sentences, lambda: front_page.render_png(data, HEAT_SCALE)
    )


def build_hero_card_image(data: HeroCardData) -> ImageAttachment:
    ratings = format_list(f"{rating.area} {rating.level}" for rating in data.area_ratings)
    gimmicks = format_list(f"{gimmick.name} +{gimmick.rating}" for gimmick in data.gimmicks)
    sentences = [
        f"A trading card of {data.name}, masked, against the city's skyline.",
        f"It is stamped {data.stamp.removesuffix('.')}." if data.stamp else "",
        f"Heat {data.heat}, {data.xp} XP. Ratings: {ratings}.",
        f"Gimmicks: {gimmicks}." if gimmicks else "",
    ]
    band_name = BANDS[get_tier(data.heat)].name
    return _build_attachment("hero", sentences, lambda: hero_card.render_png(data, band_name))


def build_portrait_image(foe: BadGuy) -> ImageAttachment:
    """Build a thumbnail of the face that the wanted board shows for `foe`."""
    return _build_attachment(
        "portrait",
        [f"A mug shot of {foe.name.removesuffix('.')}."],
        lambda: portraits.render_thumbnail_png(foe.id, foe.name, is_kingpin=foe.rung == KINGPIN),
    )


def build_wanted_board_image(board: WantedBoardData) -> ImageAttachment:
    entries = (board.kingpin, *(entry for tier in board.tiers for entry in tier.entries))
    bad_guys = [_format_bad_guy(entry.bad_guy, entry.trade) for entry in entries if entry.bad_guy]
    sentences = [
        "A wanted board that climbs to the Kingpin.",
        *(f"{track.label}: {track.progress} of {track.size}." for track in board.tracks),
        *(f"{label}: {value.removesuffix('.')}." for label, value in board.facts),
        *(bad_guys or ["No faces are on it yet."]),
    ]
    return _build_attachment("wanted", sentences, lambda: wanted_board.render_png(board))


def _build_attachment(
    file_stem: str, sentences: Sequence[str], render: Callable[[], bytes]
) -> ImageAttachment:
    alt_text = truncate_text(" ".join(filter(None, sentences)), MAX_ALT_TEXT_LENGTH)
    return ImageAttachment(partial(executor.run_render, render), alt_text, f"{file_stem}.png")


def _format_district(district: District) -> str:
    turf = f", turf of {format_list(district.turf)}" if district.turf else ""
    return f"{district.name}: {DANGER_LABELS[district.danger_index]}{turf}."


def _format_bad_guy(bad_guy: BadGuySummary, trade: str) -> str:
    rating = [] if bad_guy.rating is None else [f"rating {bad_guy.rating}"]
    status = [bad_guy.fate] if bad_guy.fate else [*rating, *bad_guy.traits, "at large"]
    return f"{', '.join((bad_guy.name, trade, *status))}."
