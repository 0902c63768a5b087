"""A judged book as one page for its publisher: the tally, the errata, and then every problem."""

from collections.abc import Iterable, Iterator, Sequence

from qipan._core.language import Message, shown, tr
from qipan._core.words import sentences
from qipan.draw._kit.page import Page
from qipan.draw._kit.svg import Sheet, element, escape
from qipan.draw._xiangqi.diagram import side_name
from qipan.draw._xiangqi.figure import panel
from qipan.xiangqi import Board, Color, Judgement, Judgements, Move, write_line

_CAPTION = Message(
    "Every ruling and every charge was proved by Qipan. Perpetual check loses, no move limit "
    "applies, and perpetual chase was not considered. Wins and losses are for the side to move."
)
_HEADINGS = (
    Message("column::No."),
    Message("column::Title"),
    Message("column::The book"),
    Message("column::Ruling"),
    Message("column::Status"),
)
_RULINGS = {
    None: "–",
    "win": Message("index::win"),
    "loss": Message("index::loss"),
    "draw": Message("index::draw"),
    "unknown": Message("index::unknown"),
}


def report(book: Judgements, flipped: bool) -> Page:
    # The pieces are defined once for all the diagrams.
    symbols = Sheet(0, 0)
    errors: list[str] = []
    lesser: list[str] = []
    others: list[str] = []
    for number, judgement in book.numbered():
        errata, remarks = judgement.errata(book.notation), judgement.remarks(book.notation)
        sheet = panel(Board(judgement.fen), None, flipped, book.notation)
        sheet.hand_definitions_to(symbols)
        section = errors if errata else lesser if remarks else others
        section.append(_article(number, judgement, book.notation, sheet))
    if book.unread:
        errors.append(_list((tr("Unread: {cause}", cause=text) for text in book.unread), "errors"))
    sections = {
        tr("Errata"): errors or [element("p", tr("No error was proved."))],
        tr("Lesser findings"): lesser,
        tr("Other problems"): others,
        tr("heading::Index"): [_index(book)],
    }
    parts = [_list(book.tally(), "tally")]
    for heading, articles in sections.items():
        parts += [element("h2", heading), *articles] if articles else []
    pieces = symbols.document(tr("heading::Pieces"), inline=True)
    parts.append(element("div", pieces, **{"class": "symbols"}))
    return Page("report", tr("Report on a book of Xiangqi problems"), _CAPTION, "\n".join(parts))


def _article(number: int, judgement: Judgement, notation: str, sheet: Sheet) -> str:
    board, name = Board(judgement.fen), _name(judgement)
    turn = tr("{side} to move.", side=side_name(board.turn))
    text = [
        element("h3", escape(f"{number}. {name}")),
        element("p", escape(sentences(turn, judgement.describe()))),
        _list(judgement.errata(notation), "errors"),
        _list(judgement.remarks(notation), "remarks"),
    ]
    lines = {tr("moves::Printed:"): judgement.printed, tr("moves::Proved:"): judgement.line}
    if judgement.printed == judgement.line:
        lines = {tr("moves::Printed and proved:"): judgement.line}
    for label, line in lines.items():
        if line:
            moves = " ".join(_numbered(board, line, notation))
            text.append(element("p", f"{element('b', label)} {moves}"))
    text.append(element("p", escape(judgement.fen[:300]), **{"class": "hint"}))
    body = sheet.document(name, inline=True) + element("div", "\n".join(text))
    return element("article", body, id=f"problem-{number}")


def _name(judgement: Judgement) -> str:
    return judgement.title or tr("Without a title")


def _numbered(board: Board, line: Sequence[Move], notation: str) -> Iterator[str]:
    names = ["…"] * (board.turn is Color.BLACK) + write_line(board, line, notation)
    for at in range(0, len(names), 2):
        pair = f"{board.fullmove_number + at // 2}. {' '.join(names[at : at + 2])}"
        yield element("span", escape(pair))


def _list(findings: Iterable[str], kind: str) -> str:
    items = "".join(element("li", escape(sentence)) for sentence in findings)
    return items and element("ul", items, **{"class": kind})


def _index(book: Judgements) -> str:
    rows = ["".join(element("th", shown(heading)) for heading in _HEADINGS)]
    for number, judgement in book.numbered():
        link = element("a", escape(_name(judgement)) or "–", href=f"#problem-{number}")
        status = tr("index::open") if judgement.claim else "–"
        status = tr("index::confirmed") if judgement.agrees else status
        status = element("b", tr("index::error")) if judgement.errata() else status
        claim, ruling = (shown(_RULINGS[each]) for each in (judgement.claim, judgement.ruling))
        cells = (str(number), link, claim, ruling, status)
        rows.append("".join(element("td", cell) for cell in cells))
    return element("table", "\n".join(element("tr", row) for row in rows))
