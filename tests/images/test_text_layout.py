import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.images.rendering import fonts
from bot.images.rendering.fonts import Font, sanitize_name
from bot.images.rendering.text_layout import fit_text

UNSHAPED_NAMES = ["Zoë Nguyễn", "Ночной дозор", "Σκιά", "九龍城寨", "夜のタカ", "밤의 매", "🦇 Bat"]
SHAPED_NAMES = ["صقر الليل", "شب‌گرد", "נץ הלילה", "रात का बाज़", "เหยี่ยวราตรี"]
needs_raqm = pytest.mark.skipif(not fonts.CAN_SHAPE, reason="this Pillow found no FriBiDi")


def measure_stroke_widths(text):
    """Return the width of each horizontally separate group of pixels, from left to right."""
    mask, _ = fit_text(text, Font.DISPLAY, 2_000, 80, 80, 80).render_mask(0, (0, 0))
    projection, _ = mask.point(lambda level: level >= 128).getprojection()
    return [len(run) for run in "".join(map(str, projection)).split("0") if run]


@pytest.mark.parametrize(
    "name", [*UNSHAPED_NAMES, *(pytest.param(n, marks=needs_raqm) for n in SHAPED_NAMES)]
)
def test_a_name_is_rendered_completely(name):
    assert sanitize_name(name, "Somebody") == name
    runs = fonts.split_font_runs(name, fonts.select_primary_font(name, Font.DISPLAY))
    assert "".join(run for _, run in runs) == name
    assert all(measure_stroke_widths(character) for character in name if character.isalpha())


@pytest.mark.parametrize("name", ["ქუთაისი", "Rex இரவு", "𠮷田", "نور 夜", "\ue000"])
def test_a_name_with_an_unsupported_letter_is_replaced_by_the_fallback(name):
    assert sanitize_name(name, "Somebody") == "Somebody"


@pytest.mark.parametrize("name", SHAPED_NAMES)
def test_without_fribidi_a_shaped_script_is_not_attempted(name, monkeypatch):
    monkeypatch.setattr(fonts, "CAN_SHAPE", False)
    assert sanitize_name(name, "Somebody") == "Somebody"


def test_without_fribidi_only_compound_emoji_are_dropped(monkeypatch):
    monkeypatch.setattr(fonts, "CAN_SHAPE", False)
    assert sanitize_name("🔥 Kin 👨‍👩‍👧 🇧🇷", "Somebody") == "🔥 Kin"


def test_compatibility_characters_are_normalized():
    assert sanitize_name("𝓝𝓲𝓰𝓱𝓽 ⌬ x̷̢̛", "Somebody") == "Night x"


def test_greek_capitals_drop_their_accents():
    assert fit_text("Σκιά", Font.DISPLAY, 500, 50, 50, 50).lines == ("ΣΚΙΑ",)


@needs_raqm
def test_hebrew_runs_from_right_to_left_within_words_and_between_them():
    wide, narrow = "\N{HEBREW LETTER SHIN}", "\N{HEBREW LETTER VAV}"
    for text in (wide + narrow, f"{wide} {narrow}", f"{wide} {narrow} III"):
        left, right, *_ = measure_stroke_widths(text)
        assert left * 2 < right


@needs_raqm
def test_arabic_letters_join():
    assert len(measure_stroke_widths("محمد")) == 1


@needs_raqm
def test_a_devanagari_conjunct_is_one_letter():
    assert sum(measure_stroke_widths("क्ष")) < sum(measure_stroke_widths("कष")) * 0.75


@given(
    st.text(min_size=1, max_size=60)
    | st.text("".join(UNSHAPED_NAMES + SHAPED_NAMES), min_size=1, max_size=60),
    st.sampled_from([Font.DISPLAY, Font.HEADLINE, Font.TEXT]),
    st.integers(120, 900),
)
def test_any_name_stays_in_its_box(name, font, width):
    block = fit_text(sanitize_name(name, "Somebody"), font, width, 70, 40, 17)
    assert block.width <= width * 1.05
    assert block.height <= 70
    mask, (left, _) = block.render_mask(0.5, (0, 0))
    if mask.getbbox():
        assert -block.size < left < left + mask.width < block.width + block.size


@needs_raqm
@pytest.mark.parametrize("name", [*SHAPED_NAMES, "क्षत्रिय रूद्र रुपया", "น้ำตาลญี่ปุ่น", "👨‍👩‍👧🇧🇷🔥"])
def test_a_shaped_name_is_as_wide_as_it_was_measured(name):
    block = fit_text(name, Font.TEXT, 2_000, 80, 80, 80)
    mask, _ = block.render_mask(0, (0, 0))
    assert mask.width == pytest.approx(block.width, abs=block.size / 2)  # the side bearings


def test_digits_match_the_letters_of_a_name_in_another_script():
    assert fit_text("제 9 구역", Font.DISPLAY, 500, 50, 50, 50).font is Font.TEXT
    assert fit_text("Ward 9 夜", Font.DISPLAY, 500, 50, 50, 50).font is Font.DISPLAY


def test_a_long_name_shrinks_and_wraps_before_it_is_truncated():
    name = "The Exceedingly Long Arm of the Law"
    assert " ".join(fit_text(name, Font.TEXT, 300, 80, 40, 17).lines) == name
    (truncated,) = fit_text(name, Font.TEXT, 200, 20, 20, 17).lines
    assert truncated.endswith("…")
    assert name.startswith(truncated[:-1])
