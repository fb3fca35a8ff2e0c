"""Holds photos out of training."""

import re

from ..errors import InputError
from .photos import Photo

MOST_BLOCKS_HELD = 4


def in_order_taken(photos: list[Photo]) -> list[Photo]:
    """Cameras number their files or name them by the time, so names give the order even where EXIF is gone."""
    return sorted(photos, key=lambda photo: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(photo.path)))


def whole_lots(photos: list[Photo], count: int) -> list[Photo]:
    """The last lots that make up about `count` photos; or none, if the lots are too few or too large for that."""
    held: list[Photo] = []
    for lot in reversed(dict.fromkeys(photo.lot for photo in photos if photo.lot)):
        more = [photo for photo in photos if photo.lot == lot]
        if len(held) < count and len(held) + len(more) <= min(2 * count, len(photos) - 1):
            held += more
    return held if 2 * len(held) >= count else []


def blocks_of_time(photos: list[Photo], count: int) -> list[Photo]:
    ordered, blocks = in_order_taken(photos), max(1, min(MOST_BLOCKS_HELD, count // 5))
    held: list[Photo] = []
    for block in range(1, blocks + 1):
        end = len(photos) * block // blocks
        held += ordered[end - (count * block // blocks - count * (block - 1) // blocks) : end]
    return held


def hold_out(photos: list[Photo], share: float) -> tuple[list[Photo], list[Photo]]:
    """Photos taken seconds apart show the same fruit, so whole lots are held out, or else blocks of time."""
    if not share:
        return photos, []
    if len(photos) < 2:
        raise InputError("One photo is too few to train on and to hold out from")
    count = min(max(1, round(len(photos) * share)), len(photos) - 1)
    held = whole_lots(photos, count) or blocks_of_time(photos, count)
    chosen = set(held)
    return [photo for photo in in_order_taken(photos) if photo not in chosen], held
