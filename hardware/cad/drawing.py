"""Shaded, labelled pictures of solids, with no screen and no graphics card."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hardware.cad.assembly import Piece

_COLOURS = {
    "printed": (214, 122, 62),
    "aluminium": (196, 202, 210),
    "steel": (130, 136, 146),
    "brass": (212, 175, 70),
    "foam": (70, 120, 190),
    "cord": (190, 20, 30),
    "other": (84, 92, 100),
}
_FADED = (226, 222, 214)
_LABEL_ROOM, _SMOOTHING = 150, 2
_LIGHT = np.array([-0.35, 0.55, 0.76])


def _view(turn_deg: float, tilt_deg: float) -> Any:
    turn, tilt = np.radians([turn_deg, tilt_deg])
    right = np.array([np.cos(turn), np.sin(turn), 0])
    toward = np.array([np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)])
    return np.array([right, np.cross(toward, right), toward]).T


def _paint(triangle: Any, number: int, light: float, depth: Any, owner: Any, shade: Any) -> None:
    low = np.maximum(np.floor(triangle[:, :2].min(0)), 0).astype(int)
    high = np.minimum(np.ceil(triangle[:, :2].max(0)) + 1, depth.shape[::-1]).astype(int)
    (x0, y0, z0), (x1, y1, z1), (x2, y2, z2) = triangle
    area = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)
    if (high <= low).any() or abs(area) < 1e-9:
        return
    y, x = np.ogrid[low[1] : high[1], low[0] : high[0]]
    u = ((x - x0) * (y2 - y0) - (x2 - x0) * (y - y0)) / area
    v = ((x1 - x0) * (y - y0) - (x - x0) * (y1 - y0)) / area
    z, window = z0 + u * (z1 - z0) + v * (z2 - z0), np.s_[low[1] : high[1], low[0] : high[0]]
    nearer = (u >= -1e-9) & (v >= -1e-9) & (u + v <= 1 + 1e-9) & (z > depth[window])
    depth[window][nearer], owner[window][nearer], shade[window][nearer] = z[nearer], number, light


def draw(
    path: Path,
    pieces: Sequence[Piece],
    faded: Sequence[Piece] = (),
    *,
    height: int = 620,
    turn_deg: float = 28,
    tilt_deg: float = 20,
) -> None:
    """The picture is framed on `pieces`, which are labelled. `faded` ones are there for context."""
    view, everything, meshes = _view(turn_deg, tilt_deg), [*pieces, *faded], []
    for piece in everything:
        points, faces = piece.solid.tessellate(0.15, 0.35)
        meshes.append((np.array([tuple(point) for point in points]) @ view)[np.array(faces)])
    framed = np.concatenate(meshes[: len(pieces)]).reshape(-1, 3)
    low, high = framed.min(0) - 8, framed.max(0) + 8
    scale = _SMOOTHING * min(height / (high - low)[1], 760 / (high - low)[0])
    columns, rows = ((high - low)[:2] * scale).astype(int)
    depth, owner, shade = (np.full((rows, columns), fill) for fill in (-1e9, -1, 1.0))
    for number, mesh in enumerate(meshes):
        normals = np.cross(mesh[:, 1] - mesh[:, 0], mesh[:, 2] - mesh[:, 0])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
        seen = normals[:, 2] > 0
        for triangle, light in zip((mesh[seen] - low) * scale, normals[seen] @ _LIGHT, strict=True):
            _paint(triangle, number, 0.62 + 0.42 * max(light, 0), depth, owner, shade)
    palette = np.array(
        [*(_COLOURS[p.material] for p in pieces), *[_FADED] * len(faded), (255,) * 3]
    )
    for axis in (0, 1):
        step = np.abs(depth - np.roll(depth, 1, axis)) > 3 * scale + 8
        shade[step | (owner != np.roll(owner, 1, axis))] *= 0.55
    pixels = (palette[owner] * shade[..., None]).clip(0, 255).astype(np.uint8)[::-1]
    body = Image.fromarray(pixels).reduce(_SMOOTHING)
    _label(body, pieces, owner[::-_SMOOTHING, ::_SMOOTHING]).quantize(96).save(path, optimize=True)


def _label(body: Any, pieces: Sequence[Piece], owner: Any) -> Any:
    spots: dict[str, tuple[int, int]] = {}
    for number, piece in enumerate(pieces):
        rows, columns = np.nonzero(owner == number)
        if len(rows):
            spots.setdefault(piece.name, (int(rows[len(rows) // 2]), int(columns[len(rows) // 2])))
    sheet = Image.new("RGB", (body.width + _LABEL_ROOM, max(body.height, 22 * len(spots))), "white")
    sheet.paste(body)
    pen, font, y = ImageDraw.Draw(sheet), ImageFont.load_default(15), -10
    for left, (name, (row, column)) in enumerate(
        sorted(spots.items(), key=lambda s: s[1]), -len(spots)
    ):
        y = min(max(row, y + 20), sheet.height + 20 * left + 8)
        pen.line([(column, row), (body.width + 8, y)], fill=(60, 60, 60))
        pen.text((body.width + 12, y), name.replace("×", "x"), "black", font, anchor="lm")
    return sheet
