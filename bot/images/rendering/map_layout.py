"""Compute the position and the border of each district."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from bot.images.models import District
from bot.images.rendering.geometry import Box, Path, Point, interpolate_points


class DistrictLayout(NamedTuple):
    district: District
    row_index: int
    label_box: Box
    """The district's grid cell, which no other district's label overlaps."""
    border: Path


def compute_row_count(district_count: int) -> int:
    """Return a row count that makes the cells wider than they are tall, to fit their labels."""
    return max(min(round(math.sqrt(district_count * 1.9)), (district_count + 1) // 2), 1)


def lay_out_districts(
    districts: Sequence[District], land: Box, bounds: Box
) -> list[DistrictLayout]:
    """Divide `land` into a grid, with each district near its preferred position.

    A preferred position depends only on its district, so adding one moves the others little.
    """
    positions = {district: _compute_preferred_position(district) for district in districts}
    sorted_by_y = sorted(districts, key=lambda district: positions[district][1])
    row_count = compute_row_count(len(districts))
    row_starts = [round(len(districts) * n / row_count) for n in range(row_count + 1)]
    cells, sites = [], []
    for row, (start, end) in enumerate(pairwise(row_starts)):
        sorted_by_x = sorted(sorted_by_y[start:end], key=positions.__getitem__)
        for column, district in enumerate(sorted_by_x):
            width, height = land.width / len(sorted_by_x), land.height / row_count
            cell = Box(land.x + column * width, land.y + row * height, width, height)
            rng, x_offset = Random(f"site {district.id}"), 0.07 if row % 2 else -0.07
            cells.append((district, row, cell))
            sites.append(
                cell.get_point(0.5 + x_offset + rng.uniform(-0.06, 0.06), rng.uniform(0.42, 0.58))
            )
    return [
        DistrictLayout(*cell, _compute_voronoi_cell(site, sites, bounds))
        for cell, site in zip(cells, sites, strict=True)
    ]


def compute_river_path(layouts: Sequence[DistrictLayout]) -> Path:
    """Return the border between the northern and the southern rows, from west to east."""
    middle = (max((layout.row_index for layout in layouts), default=0) + 1) // 2
    banks: tuple[set[Point], set[Point]] = (set(), set())
    for layout in layouts:
        banks[layout.row_index < middle].update(
            (round(x, 2), round(y, 2)) for x, y in layout.border
        )
    return sorted(banks[0] & banks[1])


def _compute_preferred_position(district: District) -> Point:
    """Return a position seeded by the id, east for a waterfront and west for a suburb."""
    rng, kind = Random(f"spot {district.id}"), district.kind.lower()
    return rng.random() + ("waterfront" in kind) - ("suburb" in kind), rng.random()


def _compute_voronoi_cell(site: Point, sites: Sequence[Point], bounds: Box) -> Path:
    """Return the polygon of the points in `bounds` that are nearest to `site`."""
    border, get_distance = bounds.corners, partial(math.dist, site)
    for other in sorted(sites, key=get_distance)[1:]:
        if get_distance(other) > 2 * max(map(get_distance, border)):
            break  # this site and the remaining ones are too distant to clip the cell
        (x, y) = interpolate_points(site, other, 0.5)
        dx = other[0] - site[0]
        dy = other[1] - site[1]
        projections = [((p[0] - x) * dx + (p[1] - y) * dy, p) for p in border]
        clipped = []
        for (projection, a), (next_projection, b) in pairwise([*projections, projections[0]]):
            if projection <= 0:
                clipped.append(a)
            if projection * next_projection < 0:
                clipped.append(
                    interpolate_points(a, b, projection / (projection - next_projection))
                )
        border = clipped
    return border
