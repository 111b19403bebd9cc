"""The rectangle around a line of text or a code, at any angle."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from privaudit.media.pixels.runtime import Pixels, resized
from privaudit.model.records import Box

Points = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Outline:
    """In pixels. `along` spans it in the direction of reading, and `down` from top to bottom."""

    centre: Points
    along: Points
    down: Points

    @property
    def length(self) -> float:
        return float(np.hypot(*self.along))

    @property
    def height(self) -> float:
        return float(np.hypot(*self.down))

    @property
    def corners(self) -> Points:
        steps = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
        corners: Points = self.centre + steps @ np.array([self.along, self.down])
        return corners

    def scaled(self, length: float, height: float) -> "Outline":
        """By these factors. A negative one reverses it."""
        return Outline(self.centre, self.along * length, self.down * height)

    def shared_with(self, other: "Outline") -> float:
        """The share of its area that lies in `other`."""
        if np.hypot(*(self.centre - other.centre)) > self.length + other.length:
            return 0.0
        area, _ = cv2.intersectConvexConvex(
            self.corners.astype(np.float32), other.corners.astype(np.float32)
        )
        return area / (self.length * self.height)

    def cut_from(self, pixels: Pixels, width: int, height: int) -> Pixels:
        """Its content, level and at the given size."""
        # Warping skips pixels, so large letters are cut out large and then averaged down.
        factor = max(1, round(self.height / height))
        size = width * factor, height * factor
        steps = np.column_stack([self.along / size[0], self.down / size[1]])
        matrix = np.column_stack([steps, self.corners[0] + steps.sum(axis=1) / 2 - 0.5])
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        cut = cv2.warpAffine(pixels, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return resized(np.asarray(cut, np.uint8), width, height)


def box_around(points: Points, pixels: Pixels) -> Box:
    shares = (points / pixels.shape[1::-1]).clip(0, 1).round(4)
    return Box(*shares.min(axis=0).tolist(), *shares.max(axis=0).tolist())
