"""Which scheme a count takes."""

import re
from contextlib import suppress

from qipan import limits
from qipan._core.arguments import one_of, whole_number
from qipan._core.language import Message
from qipan.errors import InputError
from qipan.queens._counting.joins import Arms, Colours, SuperArms
from qipan.queens._counting.units import Scheme

VARIANTS = ("torus", "super")

_COLOURS_FROM = 20  # Below this the join by arms is the faster.


def checked_problem(n: int, variant: str | None, queens: int | None) -> tuple[int, int]:
    """The board's side and the number of queens."""
    n = whole_number(n, "n", 0, limits.QUEENS_COUNT_SIZE)
    if variant is not None:
        one_of(variant, "variant", VARIANTS)
    return n, n if queens is None else whole_number(queens, "queens")


def choose_scheme(
    n: int,
    variant: str | None = None,
    queens: int | None = None,
    name: str | None = None,
    *,
    method: str = "join",
    device: str = "cpu",
) -> Scheme:
    """The scheme of that `name`, or else the one that is the fastest for the method and device."""
    n, queens = checked_problem(n, variant, queens)
    if name is None and variant is None and queens == n:
        is_faster = method == "join" and (n >= _COLOURS_FROM or device == "cuda")
        name = Colours.name if is_faster and n <= Colours.LARGEST else Arms.name
    scheme = _scheme(n, variant, queens, name == Colours.name)
    if name not in (None, scheme.name):
        raise InputError(Message("this count has no scheme {name!r:.40}", name=name))
    return scheme


def scheme_named(name: str, n: int) -> Scheme | None:
    """The scheme that a ledger or a client names, if this release knows it."""
    named = re.match(r"(?:(torus|super)-|plain-)?(?:(\d{1,100})-rows)?", name)
    assert named is not None
    with suppress(InputError):
        return choose_scheme(n, named[1], int(named[2]) if named[2] else None, name)
    return None


def _scheme(n: int, variant: str | None, queens: int, by_colours: bool) -> Scheme:
    if queens == n and variant is None:
        return Colours(n) if by_colours and n <= Colours.LARGEST else Arms(n)
    if queens == n and variant == "super":
        return SuperArms(n)
    from qipan.queens._counting.searches import Spacings, Torus

    return Torus(n) if queens == n > 1 else Spacings(n, variant, queens)
