"""`make hardware`: the files to print, in build/hardware, and the guide's pictures and figures."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from build123d import Compound, Pos, export_step, export_stl

from hardware.cad import accessories, dial, figures, sizes, stand
from hardware.cad.assembly import Assembly, Piece
from hardware.cad.drawing import draw
from hardware.cad.parts import balloon, basket
from hardware.cad.shapes import block
from hardware.cad.sizes import TABLE, TALL

OUTPUT, PICTURES = figures.HARDWARE.parent / "build/hardware", figures.HARDWARE / "pictures"


def export(folder: Path, built: Assembly) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for piece in built.pieces:
        if piece.material == "printed":
            box, name = piece.solid.bounding_box(), piece.name.replace(" ", "-")
            on_the_bed = Pos(-box.center().X, -box.center().Y, -box.min.Z) * piece.solid
            export_stl(on_the_bed, folder / f"{name}.stl", tolerance=0.02)
            export_step(on_the_bed, folder / f"{name}.step")
    export_step(
        Compound([p.solid for p in built.pieces if p.material != "model"]), folder / "assembly.step"
    )


def exploded(pieces: Sequence[Piece]) -> list[Piece]:
    return [replace(p, solid=Pos(*p.apart) * p.solid) for p in pieces if p.material != "model"]


def flying(size: sizes.Stand, share: float, figures_mm: int, x: float) -> list[Piece]:
    rise, envelope = share * size.stroke, balloon.make(figures_mm)
    neck = size.model_height + sizes.GEARING * rise - envelope.bounding_box().max.Z
    pieces = [
        *(piece for piece in stand.raised(size, rise) if piece.material != "model"),
        Piece("model", Pos(size.reach, 0, neck) * envelope, "foam", 0),
        Piece(
            "model",
            Pos(size.reach, 0, neck - 1.3 * figures_mm) * basket.make(figures_mm),
            "brass",
            0,
        ),
    ]
    return [
        replace(piece, name=f"{size.name} stand", solid=Pos(x, 0) * piece.solid) for piece in pieces
    ]


def cut_open(pieces: Sequence[Piece]) -> list[Piece]:
    front = block((-999, 999), (-999, -0.4), (-9, 9999))
    halves = (
        replace(p, solid=p.solid - front)
        for p in pieces
        if p.material != "model" and "×" not in p.name
    )
    return [piece for piece in halves if piece.solid.volume > 0]


def main() -> None:
    for size in figures.VARIANTS:
        export(folder := OUTPUT / f"stand-{size.name}-{size.tubing}", stand.assembly(size))
        cuts = (f"{name},{mm:.0f}\n" for name, mm in figures.cut_list(size).items())
        (folder / "cut-list.csv").write_text("part,mm\n" + "".join(cuts))
    others = {
        "pointer": accessories.pointer(),
        "control": accessories.control(),
        "models": accessories.models(),
    }
    for name, built in others.items():
        export(OUTPUT / name, built)
        draw(PICTURES / f"{name}.png", exploded(built.with_screws), height=560, tilt_deg=28)
    for path in (OUTPUT / "pointer/dial.svg", PICTURES / "dial.svg"):
        path.write_text(dial.svg())
    (figures.HARDWARE / "figures.md").write_text(figures.page())

    scene = [*flying(TABLE, 0, 25, 0), *flying(TABLE, 0.9, 25, 350), *flying(TALL, 0.8, 25, 730)]
    draw(PICTURES / "stands.png", scene, height=760, turn_deg=12, tilt_deg=10)
    apart = exploded(stand.assembly(TABLE).with_screws)
    draw(
        PICTURES / "exploded.png",
        [p for p in apart if "×" not in p.name],
        height=900,
        turn_deg=12,
        tilt_deg=14,
    )
    for step in range(stand.DRIVE, stand.RIGGING):
        near = [p for p in apart if p.step < step and step in (stand.BASE, stand.SCREW)]
        turn_deg = 115 if step == stand.MAST else 28
        draw(
            PICTURES / f"step-{step}.png",
            [p for p in apart if p.step == step],
            near,
            turn_deg=turn_deg,
        )
    rigged = cut_open(stand.raised(TABLE, 70))
    draw(PICTURES / f"step-{stand.RIGGING}.png", rigged, height=1100, turn_deg=0, tilt_deg=0)


main()
