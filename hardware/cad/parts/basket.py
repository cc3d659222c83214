"""It takes four figures' bases, and hangs from the balloon on four threads."""

from hardware.cad.shapes import CORNERS, Solid, post, square


def make(figures: int) -> Solid:
    side, height = 1.7 * figures, 0.65 * figures
    corner = side / 2 - 2.2
    posts = [post(4.4, 0, height, x * corner, y * corner) for x, y in CORNERS]
    threads = [post(1.4, 0, height, x * corner, y * corner) for x, y in CORNERS]
    tub = square(side - 0.4, 0, height) - square(side - 2.8, 1.2, height)
    return tub + posts - threads
