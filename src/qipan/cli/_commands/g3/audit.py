from typing import TYPE_CHECKING

import click

from qipan._core.language import Message, shown, tr
from qipan.cli import _options
from qipan.cli._help import indented
from qipan.cli._output import print_json
from qipan.errors import InputError

if TYPE_CHECKING:
    from qipan.g3 import Steps


_VERDICTS = {
    "holds": Message("HOLDS"),
    "fails": Message("FAILS"),
    "gap": Message("GAP"),
    "reproduced": Message("REPRODUCED"),
    "not reproduced": Message("NOT REPRODUCED"),
}


@click.command("audit")
@click.option("-k", "--k", type=_options.WHOLE_NUMBER, metavar="K", help="The widest clause.")
@click.option("-p", "--p", type=_options.WHOLE_NUMBER, metavar="P", help="This clause's literals.")
@click.option("-x", "--x", type=_options.WHOLE_NUMBER, metavar="X", help="Chariots that survive.")
@_options.as_json
def command(k: int | None, p: int | None, x: int | None, as_json: bool) -> None:
    """Test the claims of Gao and Xu. With -k, -p and -x, give their step counts instead."""
    from qipan.g3 import audit, steps

    if k is not None and p is not None and x is not None:
        _print_steps(steps(k, p, x), as_json)
        return
    if (k, p, x) != (None, None, None):
        raise InputError(Message("the step counts need all of -k, -p and -x"))
    for claim in audit():
        if as_json:
            print_json(claim)
        else:
            print(
                tr(
                    "{verdict}: {statement} (section {section})",
                    verdict=_VERDICTS[claim.verdict],
                    statement=claim.statement,
                    section=claim.section,
                )
            )
            print(indented(shown(claim.evidence), 98))
    if not as_json:
        print()
        print(tr("HOLDS, FAILS and GAP judge the text. The rest judge only our reading of it."))


def _print_steps(case: "Steps", as_json: bool) -> None:
    if as_json:
        print_json(case)
        return
    print(case if case.allowed else tr("{case}, which the paper does not allow", case=str(case)))
    for name, terms in (
        (tr("steps::Attack"), case.attack_terms),
        (tr("steps::Clock"), case.clock_terms),
    ):
        print(tr("{name}: {moves} moves", name=name, moves=sum(terms.values())))
        for term, moves in terms.items():
            print(f"  {moves:4} {shown(term)}")
    print(tr("Margin: {margin} moves, where the paper says 1", margin=case.margin))
