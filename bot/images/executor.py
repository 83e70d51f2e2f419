"""Run every render on one thread, and clear the render caches after each."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import cast

# The C allocator keeps a separate heap for each thread that has held a canvas, so a single worker
# limits the memory of concurrent requests to that of one render.
_EXECUTOR = ThreadPoolExecutor(max_workers=1, thread_name_prefix="image-renderer")
_CACHE_CLEAR_CALLBACKS: list[Callable[[], None]] = []


def run_render(render: Callable[[], bytes]) -> bytes:
    """Call `render` on the rendering thread, and block until it returns."""

    def render_and_clear_caches() -> bytes:
        try:
            return render()
        finally:
            for clear_cache in _CACHE_CLEAR_CALLBACKS:
                clear_cache()

    return _EXECUTOR.submit(render_and_clear_caches).result()


def cache_per_render[**P, T](
    function: Callable[P, T], max_size: int | None = None
) -> Callable[P, T]:
    """Cache `function` until the current render ends, so that an idle bot holds no results."""
    cached = lru_cache(max_size)(function)
    _CACHE_CLEAR_CALLBACKS.append(cached.cache_clear)
    return cast("Callable[P, T]", cached)
