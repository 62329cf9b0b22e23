"""Rectangles. A point is a complex number, with y downward."""

from collections.abc import Collection
from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle, by its top left and bottom right corners."""

    low: complex
    high: complex

    @classmethod
    def of(cls, points: Collection[complex], margin: float = 0) -> "Box":
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return cls(complex(min(xs) - margin, min(ys) - margin), complex(max(xs) + margin, max(ys) + margin))

    @property
    def size(self) -> complex:
        return self.high - self.low

    def within(self, size: tuple[int, int]) -> "Box":
        """Return the part that lies on a picture, which may be none."""
        return Box(*map(Box(0j, complex(*size)).nearest, self))

    def nearest(self, point: complex) -> complex:
        """Return the point of the box that is nearest to another."""
        low, high = self
        return complex(min(max(point.real, low.real), high.real), min(max(point.imag, low.imag), high.imag))

    def crossing(self, start: complex, end: complex) -> tuple[complex, complex] | None:
        """Return the part of a straight line that is in the box. A close look can leave the rest very far away."""
        first, last, way = 0.0, 1.0, end - start
        low, high = self.low - start, self.high - start
        for step, near, far in ((way.real, low.real, high.real), (way.imag, low.imag, high.imag)):
            if step:
                first, last = max(first, min(near / step, far / step)), min(last, max(near / step, far / step))
            elif not near <= 0 <= far:
                return None
        return (start + way * first, start + way * last) if first < last else None

    def holds(self, point: complex, margin: float = 0) -> bool:
        across = self.low.real - margin <= point.real <= self.high.real + margin
        return across and self.low.imag - margin <= point.imag <= self.high.imag + margin
