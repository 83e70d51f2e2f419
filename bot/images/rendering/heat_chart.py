"""Draw a line chart of each hero's Heat over time."""

from collections.abc import Sequence
from functools import partial

from bot.images.models import HeatBandLabel, HeatScale, HeatSeries
from bot.images.rendering import palette
from bot.images.rendering.canvas import ALIGN_LEFT, ALIGN_RIGHT, Canvas
from bot.images.rendering.fonts import Font, sanitize_name
from bot.images.rendering.geometry import Box, Point
from bot.images.rendering.palette import PaletteColor

SERIES_COLORS = (
    palette.RED,
    palette.BLUE,
    palette.GREEN,
    palette.PURPLE,
    palette.BROWN,
    palette.NAVY,
)
BAND_HALFTONES = (
    (palette.SKY, 0.3),
    (palette.YELLOW, 0.3),
    (palette.YELLOW, 0.7),
    (palette.ORANGE, 0.45),
    (palette.RED, 0.4),
)
MAX_SAMPLE_COUNT = 60
LEGEND_WIDTH = 400


def draw_chart(
    canvas: Canvas, box: Box, all_series: Sequence[HeatSeries], scale: HeatScale
) -> None:
    with canvas.open_panel(box, palette.WHITE, 7) as panel:
        panel.draw_rectangle(Box(0, 0, box.width, 70), palette.BLACK)
        title = Box(24, 4, box.width - 48, 66)
        panel.draw_text(
            "Heat, then and now", title, Font.HEADLINE, 40, palette.YELLOW, align=ALIGN_LEFT
        )
        current_heats = [series.heat_values[-1] for series in all_series]
        band_name = scale.bands[scale.get_band_index(max(current_heats))].name
        panel.draw_text(
            f"Tonight: {band_name}", title, Font.HEADLINE, 32, palette.WHITE, align=ALIGN_RIGHT
        )
        plot = Box(0, 70, box.width - LEGEND_WIDTH, box.height - 70)
        peak = max(max(series.heat_values) for series in all_series)
        band_count = min(max(scale.get_band_index(peak) + 1, 2), len(scale.bands))
        _draw_bands(panel, plot, scale.bands[:band_count])
        heat_to_y = partial(_heat_to_y, plot, scale, band_count, peak)
        legend_ys = _lay_out_legend(plot, list(map(heat_to_y, current_heats)))
        spacing = min(11, 30 / len(all_series))  # so that equal values do not overlap
        for n, series in reversed(list(enumerate(all_series))):
            y_offset = (n - (len(all_series) - 1) / 2) * spacing
            path = [
                (230 + (plot.width - 260) * position, heat_to_y(heat) + y_offset)
                for position, heat in _downsample_values(series.heat_values)
            ]
            _draw_series(
                panel,
                path,
                (plot.right + 52, legend_ys[n]),
                SERIES_COLORS[n],
                series,
                f"Hero {n + 1}",
            )


def _draw_bands(panel: Canvas, plot: Box, labels: Sequence[HeatBandLabel]) -> None:
    height = plot.height / len(labels)
    for n, (band, (color, coverage)) in enumerate(zip(labels, BAND_HALFTONES, strict=False)):
        strip = Box(plot.x, plot.bottom - (n + 1) * height, plot.width, height)
        panel.draw_halftone(strip.corners, color, coverage, 10)
        panel.draw_line(strip.get_point(0, 1), strip.get_point(1, 1), 3)
        label = strip._replace(width=200)
        panel.draw_rectangle(label, palette.PAPER, 3)
        size = min(height * 0.33, 33)
        name = Box(22, label.center[1] - size * 1.15, 170, size * 1.1)
        panel.draw_text(band.name, name, Font.HEADLINE, size, align=ALIGN_LEFT)
        panel.draw_text(
            band.range_label,
            name._replace(y=name.bottom + 4),
            Font.TEXT,
            size * 0.8,
            align=ALIGN_LEFT,
        )
    panel.draw_line(plot.get_point(1, 0), plot.get_point(1, 1), 4)


def _heat_to_y(plot: Box, scale: HeatScale, band_count: int, peak: int, heat: int) -> float:
    """Map `heat` to a y coordinate. The unbounded top band is scaled to fit `peak`."""
    index, width = scale.get_band_index(heat), scale.band_width
    band_start = index * width
    span = max(width, (peak - band_start) * 1.5) if index == len(scale.bands) - 1 else width
    fraction = (index + (heat - band_start - 0.5) / span) / band_count
    return min(max(plot.bottom - plot.height * fraction, plot.y + 28), plot.bottom - 26)


def _downsample_values(values: Sequence[int]) -> list[tuple[float, int]]:
    """Return (position from 0 to 1, value) pairs. A long series keeps each bucket's maximum."""
    last_index, step = len(values) - 1, len(values) // MAX_SAMPLE_COUNT + 1
    buckets = (range(n, min(n + step, last_index)) for n in range(1, last_index, step))
    indexes = (0, *(max(bucket, key=values.__getitem__) for bucket in buckets), last_index)
    return [(n / last_index, values[n]) for n in indexes]


def _lay_out_legend(plot: Box, preferred_ys: list[float]) -> list[float]:
    """Return non-overlapping y coordinates near `preferred_ys`, which are in ascending order."""
    gap, ys = 63, [plot.y - 26]
    for n, y in enumerate(preferred_ys):
        max_y = plot.bottom - 44 - gap * (len(preferred_ys) - 1 - n)
        ys.append(min(max(y, ys[-1] + gap), max_y))
    return ys[1:]


def _draw_series(
    panel: Canvas,
    path: list[Point],
    legend_point: Point,
    color: PaletteColor,
    series: HeatSeries,
    fallback_name: str,
) -> None:
    panel.draw_line(path[-1], legend_point, 4, color)
    panel.draw_polyline(path, 15)
    panel.draw_polyline(path, 9, color)
    panel.draw_circle(path[-1], 10, color, 4)
    panel.draw_circle(legend_point, 26, color, 3)
    current_heat = str(series.heat_values[-1])
    panel.draw_text(
        current_heat,
        Box.from_center(legend_point, 44, 26),
        Font.HEADLINE,
        26,
        palette.WHITE,
        min_size=10,
    )
    name = Box(legend_point[0] + 42, legend_point[1] - 26, LEGEND_WIDTH - 112, 52)
    panel.draw_text(
        sanitize_name(series.name, fallback_name),
        name,
        Font.HEADLINE,
        33,
        min_size=21,
        align=ALIGN_LEFT,
    )
