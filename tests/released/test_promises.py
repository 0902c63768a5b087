"""What a release offered keeps working, and what it stored keeps opening."""

import inspect
import json
import pickle
import shutil

import pytest

from qipan import check, queens, xiangqi
from tests.released import record

RELEASES = pytest.mark.parametrize(
    "release", [path.parent for path in record.HERE.glob("*/api.json")], ids=lambda path: path.name
)
GROUPS = pytest.mark.parametrize("group", record.GROUPS)
# An explanation is wording, which `text/` holds.
MEASURED = {"seconds", "core_seconds", "counted_by", "explanation"}


def read(path):
    return json.loads(path.read_text("utf-8"))


def positional(parameters):
    return [name for name, kind, _ in parameters if kind.startswith("POSITIONAL")]


@RELEASES
def test_names_and_arguments_remain(release):
    released, today = read(release / "api.json"), record.api()
    assert released.keys() - today.keys() == set()
    for name, old in released.items():
        if old is None:
            continue
        new = today[name]
        assert positional(new)[: len(positional(old))] == positional(old), name
        defaults = {parameter: default for parameter, _, default in new}
        for parameter, _, default in old:
            assert defaults.pop(parameter) == default or default is None, (name, parameter)
        assert None not in defaults.values(), f"{name} needs an argument that it did not"


@RELEASES
def test_flags_and_their_choices_remain(release):
    today = record.flags()
    for name, flags in read(release / "flags.json").items():
        for flag, choices in flags.items():
            assert set(choices) <= set(today[name][flag]), (name, flag)


def assert_holds(new, old, place, values=True):
    """`new` has every key of `old` and, if `values`, the same value under it."""
    if isinstance(old, dict):
        for key in old:
            assert key in new, (place, key)
            if key not in MEASURED:
                assert_holds(new[key], old[key], (*place, key), values)
    elif isinstance(old, list) and values:
        if place[-1] == "checks":  # A later release may climb more rungs.
            new = [check for check in new if check["name"] in {each["name"] for each in old}]
        assert len(new) == len(old), place
        for index, pair in enumerate(zip(new, old, strict=True)):
            assert_holds(*pair, (*place, index))
    elif values:
        assert new == old, place


@RELEASES
@GROUPS
def test_json_keeps_its_keys_and_values(release, group):
    released = read(release / f"{group}.json")
    for line, answer in record.answers(released).items():
        assert answer["status"] == released[line]["status"], line
        for new, old in zip(answer["records"], released[line]["records"], strict=True):
            assert_holds(new, old, (line,), "varies" not in line)


@GROUPS
def test_text_changes_only_on_purpose(group):
    assert record.text_of(group) == (record.HERE / "text" / f"{group}.txt").read_text("utf-8")


def stored(pattern):
    paths = sorted(record.HERE.glob(f"*/stored/{pattern}"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parents[1].name}-{p.stem}")


@stored("*.json")
def test_stored_proofs_still_check(path):
    proof = path.read_bytes()
    verdict = check.verify(proof)
    assert verdict.kind == path.stem
    assert json.loads(proof)["claim"].items() <= verdict.claim.items()


@RELEASES
def test_a_stored_ledger_still_merges(release, tmp_path):
    half = shutil.copy(release / "stored" / "half.ledger", tmp_path)
    queens.count(13, part=(2, 2), checkpoint=tmp_path / "rest.ledger")
    assert queens.merge([half, tmp_path / "rest.ledger"]).count == 73712


@stored("tables")
def test_stored_tables_still_answer_and_are_built_upon(path, tables_folder):
    horse = "3k5/4a4/9/9/4N4/9/9/9/9/4K4 w"
    fresh = xiangqi.decide(horse)
    shutil.copytree(path, tables_folder)
    assert xiangqi.decide(horse, memory=0, time=0) == fresh
    next(tables_folder.glob("KN-KA.*")).unlink()
    assert [table.material for table in xiangqi.tables.build(horse).built] == ["KN-KA"]
    assert xiangqi.decide(horse, memory=0, time=0) == fresh


@stored("book.ledger")
def test_a_books_stored_checkpoint_still_resumes(path, tmp_path):
    ledger = shutil.copy(path, tmp_path)
    (judgement,) = xiangqi.judge("3k5/9/9/9/4P4/9/9/9/9/4K4 w", time=0, checkpoint=ledger)
    assert (judgement.ruling, judgement.mate_in, judgement.seconds) == ("win", 3, 0.007)


@RELEASES
def test_stored_pickles_still_load(release):
    board, move, game = (
        pickle.loads((release / "stored" / f"{name}.pickle").read_bytes())
        for name in ("board", "move", "game")
    )
    assert (type(move), str(move)) == (xiangqi.Move, "h2e2")
    assert (board.pop(), board) == (move, xiangqi.Board())
    opening = next(xiangqi.read_games(record.EXAMPLES / "opening.pgn"))
    assert (game.tags, game.final()) == (opening.tags, opening.final())


def undocumented(name, value):
    if callable(value) and not value.__doc__:
        yield name
    if not inspect.isclass(value):
        return
    fields = {
        field for base in value.__mro__ for field in vars(base).get("__annotations__", ())
    } | set(getattr(value, "__members__", ()))
    for member in record.own_members(value):
        found = inspect.getattr_static(value, member, None)
        if member in fields and not isinstance(found, property):
            if f"{member}:" not in (value.__doc__ or ""):
                yield f"{name}.{member}"
        elif not inspect.getdoc(getattr(value, member)):
            yield f"{name}.{member}"


@pytest.mark.parametrize("package", record.PACKAGES)
def test_help_describes_every_public_name_and_field(package):
    names = [pair for pair in record.public_names() if pair[0].rpartition(".")[0] == package]
    assert [missing for pair in names for missing in undocumented(*pair)] == []
