import math
from itertools import combinations

import pytest

from bot.images.models import District
from bot.images.rendering.geometry import Box
from bot.images.rendering.map_layout import lay_out_districts
from bot.views.street.images import build_city_map_image

LAND_BOX = Box(0, 0, 1_000, 1_000)


def build_districts(count):
    return [District(f"d{n}", f"Ward {n}", "slum", (1, 4, 6, 8)[n % 4]) for n in range(count)]


def get_label_boxes(districts):
    return {
        layout.district.id: layout.label_box
        for layout in lay_out_districts(districts, LAND_BOX, LAND_BOX)
    }


def test_the_same_city_gives_the_same_map_in_any_order():
    city = build_districts(9)
    assert (
        build_city_map_image("Port Sorrow", city).render()
        == build_city_map_image("Port Sorrow", city[::-1]).render()
    )


def test_danger_and_turf_show_on_the_map_and_in_its_alt_text():
    quiet, deadly, with_turf = (
        build_city_map_image("Port Sorrow", [District("d", "The Hook", "slum", danger, turf)])
        for danger, turf in ((4, ()), (8, ()), (8, ("The Vipers", "Eddie")))
    )
    assert len({quiet.render(), deadly.render(), with_turf.render()}) == 3
    assert "The Hook: quiet." in quiet.alt_text
    assert "The Hook: deadly, turf of The Vipers and Eddie." in with_turf.alt_text


@pytest.mark.parametrize("count", [1, 2, 3, 7, 30, 100])
def test_every_district_has_a_separate_cell(count):
    boxes = get_label_boxes(build_districts(count))
    assert len(boxes) == count
    for a, b in combinations((box.inset(0.1) for box in boxes.values()), 2):
        assert a.right < b.x or b.right < a.x or a.bottom < b.y or b.bottom < a.y


def test_a_new_district_moves_the_others_by_less_than_a_cell_on_average():
    for count in range(3, 100):
        before, after = (
            get_label_boxes(build_districts(count)),
            get_label_boxes(build_districts(count + 1)),
        )
        distances = [
            math.dist(box.center, after[id_].center) / box.width for id_, box in before.items()
        ]
        assert sum(distances) / count < 1


def test_the_waterfront_is_on_the_shore():
    boxes = get_label_boxes([*build_districts(20), District("docks", "The Docks", "Waterfront", 6)])
    assert boxes["docks"].right == pytest.approx(LAND_BOX.right)


@pytest.mark.parametrize("count", [0, 2, 5])
def test_a_city_with_few_districts_renders(count):
    assert (
        build_city_map_image("Port Sorrow", build_districts(count)).render().startswith(b"\x89PNG")
    )
