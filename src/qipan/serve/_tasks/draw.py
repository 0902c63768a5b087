"""Pictures and pages of what another job found."""

from qipan import draw
from qipan._core.arguments import one_of
from qipan.serve._tasks.work import Answer, Work


def picture(work: Work, form: str, flipped: bool = False) -> Answer:
    if "proof" in work.parts:
        with work.scratch() as folder:
            (path := folder / "proof.json").write_bytes(work.parts["proof"])
            result = draw.load(path)
    else:
        result = work.value("result")
    return drawing(result, form, flipped)


def drawing(result: object, form: str, flipped: bool) -> Answer:
    one_of(form, "form", ("svg", "png", "html"))
    drawn = getattr(draw, form)(result, origin=1, flipped=bool(flipped))
    return Answer(dict, files={f"picture.{form}": drawn if form == "png" else drawn.encode()})
