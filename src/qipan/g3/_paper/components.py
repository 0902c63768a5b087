"""The paper's six components, rebuilt from its text, and what it says of each.

We lack its figures, so every diagram is our reading. `_diagram` explains the signs.
"""

from dataclasses import dataclass

from qipan._core.language import Message
from qipan.xiangqi import Color


@dataclass(frozen=True)
class Experiment:
    """A statement of the paper, in a form that search can test."""

    name: str
    statement: str
    diagram: str
    goal: str
    """A piece and the point that it must hold, such as `r*`; or `mate`; or `no elephant`."""
    stated: int | None
    """The moves that the paper counts, or None where it says that the goal cannot be reached."""
    depth: int
    setup: str = ""
    """Moves played first."""
    first: Color = Color.BLACK


# The elephant on 5 guards the corner 3, so the chariot leaves by x (*). On 4 it guards 2, and
# the chariot leaves by ~x (~). Red's chariot leaves by the clock channel (+).
_CONTROLLER = """
    +...###C####*####
    ###.########.####
    ###..6.N1...2####
    ###.####.####.###
    ###.####.#####4##
    ###.####.######.#
    R...####r#######B
    ########.######.#
    ########.#####5##
    ########.####.###
    ########....3####
    ############.####
    ############~####
"""
_SOUTH = "s10q8"

_HORSE_CORNER = """
    r....#
    ####.N
    ####.P
    ####*#
"""

# The horse stands on the elephant's eye. Once it is gone, the elephant goes to 3, and the cannons
# fire over the wall at the corner 1.
_SWITCH = """
    *##########
    .##########
    .....######
    ####.######
    ####.######
    ###3.######
    ####N...###
    ####CB#1..r
    ########P##
"""

# The same switch after a chariot has passed, with chariots coming back from the clause channel.
_SHUT_SWITCH = """
    ####.######
    ###B.######
    ####..{second}r###
    ###{cannons:#>2}.#1...
    ########P##
"""

# A literal's channel runs up, and a clause's runs right. Where the clause lacks the literal, the
# horse guards the crossing 1 over its leg 2, with cannons behind it.
_CROSSING = """
    #####.#####
    ##...1....*
    ####{leg}.#####
    {guard:#>5}.#####
    #####.#####
    #####3...r#
"""

_EXCHANGE = """
    #####{cannon}####
    #####C####
    ##########
    {chariots:#>3}..N...*
"""

# Three chariots meet two pairs of advisors. The general's steps are Red's waiting moves.
_STRAIGHT_PALACE = """
    ###########K
    ###########.
    ###########.
    ###########.
    ###########.
    ####A#A####.
    rrrA.A......
"""

# The paper counts one more move between two pairs, so its second pair stands round a corner.
_BENT_PALACE = """
    #########K
    #########.
    #########.
    ######A##.
    rrr..A###.
    #####.###.
    #####.###.
    #####A....
    ####A#####
"""

# Turned round, as the paper allows, so that here too Black attacks. For k=1 it has 7 horses.
_DELAY = """
    r##########
    N##########
    N##########
    N##########
    N##########
    N##########
    N##########
    N##########
    ..........K
"""

_MEMBER = _CROSSING.format(leg="#", guard="#")
_NON_MEMBER = _CROSSING.format(leg="2", guard="CCCN")

COMPONENTS: dict[str, tuple[Experiment, ...]] = {
    Message("gadget::controller"): (
        Experiment(
            Message("experiment::true literal"),
            Message("With the elephant south, the chariot leaves by x in 3 moves."),
            _CONTROLLER, "r*", stated=3, depth=4, setup=_SOUTH, first=Color.RED,
        ),
        Experiment(
            Message("experiment::false literal"),
            Message("With the elephant south, the chariot cannot leave by ~x."),
            _CONTROLLER, "r~", stated=None, depth=6, setup=_SOUTH, first=Color.RED,
        ),
        Experiment(
            Message("experiment::clock channel"),
            Message("Red's chariot leaves by the clock channel in 3 moves."),
            _CONTROLLER, "R+", stated=3, depth=3, setup=f"{_SOUTH} k10k14", first=Color.RED,
        ),
        Experiment(
            Message("experiment::trespass"),
            Message(
                "A chariot that takes the horse at the clock channel's mouth is taken by the "
                "cannon."
            ),
            _CONTROLLER, "r6", stated=None, depth=4, setup=_SOUTH, first=Color.RED,
        ),
        Experiment(
            Message("experiment::elephant hunt"),
            Message("The chariot cannot take the elephant."),
            _CONTROLLER, "no elephant", stated=None, depth=5, setup=_SOUTH, first=Color.RED,
        ),
        Experiment(
            Message("experiment::second flip"),
            Message(
                "A move of G3 changes a variable's value, so one move takes the elephant north."
            ),
            _CONTROLLER, "B4", stated=1, depth=3, setup=f"{_SOUTH} k10k14", first=Color.RED,
        ),
        Experiment(
            Message("experiment::corner horse"),
            Message(
                "A corner horse that steps into the channel is taken, and the chariot goes on."
            ),
            _HORSE_CORNER, "r*", stated=3, depth=4, setup="h6f7", first=Color.RED,
        ),
    ),
    Message("gadget::switch"): (
        Experiment(
            Message("experiment::passage"),
            Message("The chariot takes the horse and passes in 6 moves."),
            _SWITCH, "r*", stated=6, depth=6,
        ),
        Experiment(
            Message("experiment::one cannon"),
            Message("With one variable, one cannon stops the one chariot that could come back."),
            _SHUT_SWITCH.format(cannons="C", second="."), "r1", stated=None, depth=4,
        ),
        Experiment(
            Message("experiment::two cannons"),
            Message("With two variables, two cannons stop both chariots."),
            _SHUT_SWITCH.format(cannons="CC", second="r"), "r1", stated=None, depth=4,
        ),
        Experiment(
            Message("experiment::no cannon"),
            Message(
                "It is the cannons that shut the way: without them the chariot holds the corner."
            ),
            _SHUT_SWITCH.format(cannons="", second="."), "r1", stated=1, depth=4,
        ),
    ),
    Message("gadget::crossing"): (
        Experiment(
            Message("experiment::member"),
            Message("The chariot of one of the clause's literals turns into its channel."),
            _MEMBER, "r*", stated=3, depth=3,
        ),
        Experiment(
            Message("experiment::stopping"),
            Message("Any other chariot that stops on the crossing is taken by the horse."),
            _NON_MEMBER, "r1", stated=None, depth=2,
        ),
        Experiment(
            Message("experiment::non-member"),
            Message("So no other chariot gets down the clause's channel."),
            _NON_MEMBER, "r*", stated=None, depth=6,
        ),
        Experiment(
            Message("experiment::guard cannons"),
            Message(
                "If a second chariot takes the horse, a cannon steps out, and it cannot go down."
            ),
            _NON_MEMBER.replace("##...1", "##r..1"), "r3", stated=None, depth=4,
            setup="l4h4 h0h1 h4h8 g6h8 e8h8 f6h6",
        ),
        Experiment(
            Message("experiment::idle guard"),
            Message("G3 has no pass, so the horse should have no move but a capture."),
            _NON_MEMBER, "N1", stated=None, depth=1, first=Color.RED,
        ),
    ),
    Message("gadget::exchange"): (
        Experiment(
            Message("experiment::enough chariots"),
            Message(
                "With p=3 and x=1, the chariots need p-x+1 = 3 captures, and one move to leave."
            ),
            _EXCHANGE.format(cannon="C", chariots="rrr"), "r*", stated=4, depth=4,
        ),
        Experiment(
            Message("experiment::one too few"),
            Message("Two chariots do not pass two cannons."),
            _EXCHANGE.format(cannon="C", chariots="rr"), "r*", stated=None, depth=5,
        ),
    ),
    Message("gadget::palace"): (
        Experiment(
            Message("experiment::straight"),
            Message(
                "With x=3, the advisors take 2(x-1) = 4 moves if they stand in line; the next "
                "mates."
            ),
            _STRAIGHT_PALACE, "mate", stated=5, depth=5,
        ),
        Experiment(
            Message("experiment::one too few"),
            Message("Two chariots do not pass four advisors."),
            _STRAIGHT_PALACE.replace("rrr", "#rr"), "mate", stated=None, depth=5,
        ),
        Experiment(
            Message("experiment::bent"),
            Message(
                "Two advisors cost one chariot, so after the extra move the last chariot mates in"
                " 2."
            ),
            _BENT_PALACE, "mate", stated=2, depth=6,
            setup="e6h6 i7h6 d6h6 l10l9 h6h3 g2h3 c6h6 h3g2",
        ),
    ),
    Message("gadget::delay"): (
        Experiment(
            Message("experiment::clock"),
            Message(
                "With k=1, the chariot takes 12k-5 = 7 horses, the next move mates, and a 9th "
                "would capture."
            ),
            _DELAY, "mate", stated=8, depth=8,
        ),
    ),
}  # fmt: skip
