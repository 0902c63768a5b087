"""The verdict on a proof, and its argument."""

from collections.abc import Sequence

from qipan import check
from qipan._core.language import current_language
from qipan.serve._tasks.work import Answer, Upload, Work, content

_CHARACTERS_SHOWN = 100_000


def verify(work: Work, files: Sequence[Upload] = ()) -> Answer:
    """Checks a dropped file, or else the proof that another job found."""
    proof = content(files[0]) if files else work.parts["proof"]
    try:
        verdict = check.verify(proof)
    except check.ProofError as error:
        reason = error
        return Answer(lambda: {"valid": False, "reason": reason})
    arguments = {language: verdict.explain(language, origin=1) for language in work.languages}

    def view() -> dict[str, object]:
        argument = arguments[current_language()]
        return {
            "valid": True,
            "statement": verdict.statement(current_language()),
            "argument": argument[:_CHARACTERS_SHOWN],
            "isWhole": len(argument) <= _CHARACTERS_SHOWN,
        }

    texts = {f"argument.{language}.txt": text.encode() for language, text in arguments.items()}
    return Answer(view, files=texts | ({"proof.json": proof} if files else {}))
