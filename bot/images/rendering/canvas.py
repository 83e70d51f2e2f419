"""An indexed-color canvas with a palette of 16 colors.

Shades are halftones rather than blends, which keeps a pixel to one byte and the PNG small. Discord
smooths the edges when it scales the image down.
"""

import io
import math
import mmap
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from PIL import Image, ImageChops, ImageDraw

from bot.images.executor import cache_per_render
from bot.images.rendering import palette
from bot.images.rendering.geometry import Box, Path, Point, polar_to_cartesian, translate_path
from bot.images.rendering.palette import PaletteColor

# A thumbnail has no text, so it does not load the font tables.
lazy from bot.images.rendering.fonts import Font
lazy from bot.images.rendering.text_layout import TextBlock, fit_text

IMAGE_WIDTH = 1_440
"""In pixels. A phone shows an image at about a quarter of this width."""
ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT = 0.0, 0.5, 1.0


_STRIP_HEIGHT = 192
_REDUCED_COLOR_COUNT = 32
_ANTIALIAS_SIZE_THRESHOLD = 28
"""Text below this size has strokes too thin for one color, so it is antialiased."""

# Small blocks reuse gaps in the heap, whereas allocating each mask whole would grow it.
Image.core.set_block_size(65_536)  # type: ignore[attr-defined]


class Canvas:
    def __init__(self, pixels: memoryview, stride: int, box: Box, color: PaletteColor) -> None:
        """Wrap the region `box` of `pixels`, whose rows are `stride` bytes apart, and fill it."""
        x, y, width, height = map(round, box)
        self._pixels, self._stride = pixels[y * stride + x :], stride
        self.box = Box(0, 0, width, height)
        buffer = cast("bytes", self._pixels)  # Pillow takes any buffer
        self.image = Image.frombuffer("P", (width, height), buffer, "raw", "P", stride, 1)
        self.image.readonly = 0  # or Pillow would draw on a copy
        self._image_draw = ImageDraw.Draw(self.image)
        self.draw_rectangle(self.box, color)

    @classmethod
    def create_blank(cls, width: float, height: float) -> Canvas:
        """Create a canvas in mapped memory, which returns to the system when it is freed."""
        stride, rows = round(width), round(height) + 1  # padding for a panel's last stride
        pixels = mmap.mmap(-1, stride * rows, access=mmap.ACCESS_COPY)
        return cls(memoryview(pixels), stride, Box(0, 0, width, height), palette.PAPER)

    def encode_png(self) -> bytes:
        self.image.putpalette(palette.RGB_BYTES)
        return _encode_png(self.image, compress_level=1, compress_type=zlib.Z_RLE)  # flat colors

    def encode_reduced_png(self, factor: int) -> bytes:
        """Encode the canvas `factor` times smaller on each side, which antialiases its edges."""
        self.image.putpalette(palette.RGB_BYTES)
        reduced = self.image.convert("RGB").reduce(factor)
        return _encode_png(reduced.quantize(_REDUCED_COLOR_COUNT, Image.Quantize.FASTOCTREE))

    def draw_polygon(self, path: Path, color: PaletteColor | None, outline: float = 0) -> None:
        if color is not None:
            self._image_draw.polygon(path, color)
        if outline:
            self.draw_polyline([*path, path[0]], outline)

    def draw_rectangle(self, box: Box, color: PaletteColor | None, outline: float = 0) -> None:
        edges = (box.x, box.y, box.right, box.bottom)
        self._image_draw.rectangle(edges, color, palette.BLACK if outline else None, round(outline))

    def draw_polyline(
        self, path: Path, line_width: float, color: PaletteColor = palette.BLACK
    ) -> None:
        if not path:  # Pillow raises IndexError for an empty path
            return
        self._image_draw.line(path, color, max(round(line_width), 1))
        if line_width > 4:  # Pillow leaves notches at the bends
            for point in path:
                self.draw_circle(point, line_width / 2 - 0.5, color)

    def draw_line(
        self, start: Point, end: Point, line_width: float, color: PaletteColor = palette.BLACK
    ) -> None:
        self._image_draw.line((start, end), color, max(round(line_width), 1))

    def draw_circle(
        self, center: Point, radius: float, color: PaletteColor, outline: float = 0
    ) -> None:
        if outline:
            self._image_draw.circle(center, radius + outline, palette.BLACK)
        self._image_draw.circle(center, radius, color)

    def draw_halftone(
        self, path: Path, color: PaletteColor, coverage: float, pitch: int = 12
    ) -> None:
        """Fill `path` with halftone dots `pitch` pixels apart. `coverage` is from 0 to 1."""
        tile = _build_halftone_tile(pitch, round(coverage * 255))
        for strip in _split_into_strips(Box.from_path(path)):
            dots = ImageChops.logical_and(
                _repeat_tile(tile, strip), _build_polygon_mask(path, strip)
            )
            self._image_draw.bitmap((int(strip.x), int(strip.y)), dots, color)

    def draw_gradient(
        self, color: PaletteColor, top: float, bottom: float, pitch: int = 16
    ) -> None:
        """Fill the canvas with a halftone whose coverage changes from `top` to `bottom`."""
        column = _build_gradient_mask(self.image.height, top, bottom, pitch)
        for x in range(0, self.image.width, column.width):
            self._image_draw.bitmap((x, 0), column, color)

    def draw_rays(self, center: Point, color: PaletteColor, count: int) -> None:
        radius, step = self.box.width + self.box.height, math.tau / count
        for angle in (step * (n + 0.1) for n in range(count)):
            endpoints = (
                polar_to_cartesian(center, radius, angle),
                polar_to_cartesian(center, radius, angle + step / 2),
            )
            self.draw_polygon([center, *endpoints], color)

    @contextmanager
    def open_panel(self, box: Box, color: PaletteColor, outline: float = 0) -> Iterator[Canvas]:
        """Yield a subcanvas that has its origin at the corner of `box` and clips to `box`."""
        yield Canvas(self._pixels, self._stride, box, color)
        if outline:
            self.draw_rectangle(box.inset(-1), None, outline)

    def draw_text(
        self,
        text: str,
        box: Box,
        font: Font,
        size: float,
        color: PaletteColor = palette.BLACK,
        *,
        min_size: float | None = None,
        align: float = ALIGN_CENTER,
        shadow: PaletteColor | None = None,
    ) -> Box:
        """Draw `text` vertically centered in `box`, and return its bounds."""
        block = fit_text(text, font, box.width, box.height, size, min_size or size * 0.6)
        return self.draw_text_block(block, box, color, align, shadow)

    def draw_title(self, text: str, box: Box, size: float) -> None:
        self.draw_text(
            text, box, Font.DISPLAY, size, palette.YELLOW, min_size=44, shadow=palette.BLACK
        )

    def draw_text_block(
        self,
        block: TextBlock,
        box: Box,
        color: PaletteColor,
        align: float = ALIGN_CENTER,
        shadow: PaletteColor | None = None,
    ) -> Box:
        left = box.x + (box.width - block.width) * align
        bounds = Box(left, box.center[1] - block.height / 2, block.width, block.height)
        mask, (x, y) = block.render_mask(align, (bounds.x, bounds.y))
        if shadow is not None:
            offset, solid_mask = max(block.size // 24, 2), _threshold_mask(mask)
            for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1), (2, 2), (3, 3)):
                self._image_draw.bitmap((x + dx * offset, y + dy * offset), solid_mask, shadow)
        elif block.size < _ANTIALIAS_SIZE_THRESHOLD:
            # Draw the brightened mask in a blended color, and then the darkened mask over it.
            dx, dy = map(int, box.center)
            edge_color = _blend_colors(color, self._pixels[dy * self._stride + dx])
            self._image_draw.bitmap(
                (x, y), _threshold_mask(ImageChops.screen(mask, mask)), edge_color
            )
            mask = ImageChops.multiply(mask, mask)
        self._image_draw.bitmap((x, y), _threshold_mask(mask), color)
        return bounds

    def draw_caption(
        self, block: TextBlock, center: Point, color: PaletteColor, background: PaletteColor
    ) -> Box:
        """Draw `block` in a caption box that fits it, and return the box."""
        margin = block.size * (0.42 if block.line_height < block.size * 1.3 else 0.52)
        box = Box.from_center(center, block.width + 2.4 * margin, block.height + 2 * margin)
        self.draw_shadowed_box(box, background, min(max(block.size / 8, 3), 8))
        self.draw_text_block(block, box, color)
        return box

    def draw_shadowed_box(self, box: Box, color: PaletteColor, line_width: float = 7) -> None:
        """Draw an outlined box with a drop shadow."""
        self.draw_polygon(
            translate_path(box.corners, line_width * 1.3, line_width * 1.3), palette.BLACK
        )
        self.draw_rectangle(box, color, line_width)

    def draw_stamp(
        self, block: TextBlock, center: Point, color: PaletteColor, degrees: float
    ) -> None:
        """Draw `block` on a banner that is rotated by `degrees`."""
        margin = block.size * 0.4
        label = Canvas.create_blank(block.width + 3 * margin, block.height + 2 * margin)
        label.draw_rectangle(label.box.inset(0.5), color, max(block.size / 10, 3))
        label.draw_text_block(block, label.box, palette.WHITE)
        rotated = label.image.rotate(degrees, expand=True)
        mask = Image.new("1", label.image.size, 255).rotate(degrees, expand=True)
        box = Box.from_center(center, *rotated.size)
        self.image.paste(rotated, (round(box.x), round(box.y)), mask)


def _encode_png(image: Image.Image, **options: int) -> bytes:
    file = io.BytesIO()
    file.name = "image.png"  # passing `format` instead would load four more plugins
    image.save(file, None, **options)
    return file.getvalue()


@cache_per_render
def _blend_colors(color: PaletteColor, background: int) -> PaletteColor:
    """Return the palette color nearest to the mean of `color` and `background`."""
    colors = [palette.RGB_BYTES[3 * n : 3 * n + 3] for n in PaletteColor]
    mean = [(a + b) / 2 for a, b in zip(colors[color], colors[background], strict=True)]
    return min(PaletteColor, key=lambda other: math.dist(colors[other], mean))


def _threshold_mask(grayscale: Image.Image) -> Image.Image:
    """Return a 1-bit mask of the pixels that are at least half covered."""
    return grayscale.convert("1", dither=Image.Dither.NONE)


@cache_per_render
def _build_threshold_tile(pitch: int) -> Image.Image:
    """Return one tile of a 45-degree halftone screen, with each pixel's coverage threshold."""
    wave = [math.cos(math.tau * (n + 0.5) / pitch) for n in range(pitch)]
    levels = [
        -(wave[(x + y) % pitch] + wave[(x - y) % pitch]) for y in range(pitch) for x in range(pitch)
    ]
    return Image.frombytes("L", (pitch, pitch), bytes(round(127 + 63 * level) for level in levels))


@cache_per_render
def _build_halftone_tile(pitch: int, coverage: int) -> Image.Image:
    """Return a uniform halftone tile, large enough that a few copies cover most shapes."""
    square = _build_threshold_tile(pitch).point([255] * coverage + [0] * (256 - coverage), "1")
    return _repeat_tile(square, Box(0, 0, pitch * 12, pitch * 12))


@cache_per_render
def _build_gradient_mask(height: int, top: float, bottom: float, pitch: int) -> Image.Image:
    """Return a narrow halftone column whose coverage changes from `top` to `bottom`."""
    column = Box(0, 0, pitch * 4, height)
    levels = bytes(round(255 * (top + (bottom - top) * n / height)) for n in range(height))
    gradient = Image.frombytes("L", (1, height), levels).resize((pitch * 4, height), 0)
    return _threshold_mask(
        ImageChops.subtract(
            gradient, _repeat_tile(_build_threshold_tile(pitch), column), offset=127
        )
    )


def _repeat_tile(tile: Image.Image, box: Box) -> Image.Image:
    """Repeat `tile` over `box`, aligned to the canvas's origin."""
    x, y, width, height = map(int, box)
    row = Image.new(tile.mode, (width, tile.height))
    for left in range(-(x % tile.width), width, tile.width):
        row.paste(tile, (left, 0))
    tiled = Image.new(tile.mode, (width, height))
    for top in range(-(y % tile.height), height, tile.height):
        tiled.paste(row, (0, top))
    return tiled


def _split_into_strips(box: Box) -> Iterator[Box]:
    """Split `box` into horizontal strips, to limit the size of each mask."""
    for top in range(int(box.y), int(box.bottom), _STRIP_HEIGHT):
        yield Box(box.x, top, box.width, min(_STRIP_HEIGHT, box.bottom - top))


def _build_polygon_mask(path: Path, box: Box) -> Image.Image:
    mask = Image.new("1", (int(box.width), int(box.height)))
    ImageDraw.Draw(mask).polygon(translate_path(path, -box.x, -box.y), 255)
    return mask
