"""The public call: price a proof, have the trusted part check it, and offer to explain it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from qipan.check._cost.budget import Budget
from qipan.check._explain.say import Say
from qipan.check._files import Answer, load, proof_of
from qipan.check._language import giving_reasons
from qipan.check._trusted import envelope
from qipan.check._trusted.fields import Field, ProofError, parse


@dataclass(frozen=True)
class Verdict:
    """A proof has been checked, and its claim is true.

    Attributes:
        kind: the kind of proof, such as "inarow" or "mate".
        claim: what it proves, with the keys that the manual gives for its kind.
    """

    kind: str
    claim: Mapping[str, object]
    _sentences: tuple[str, str] = field(repr=False, compare=False)
    _proof: object = field(repr=False, compare=False)

    def statement(self, lang: str = "en") -> str:
        """What was proved, in one sentence. Raises `ValueError` unless `lang` is "en" or "zh"."""
        return Say(lang)(*self._sentences)

    def explain(self, lang: str = "en", *, origin: int = 0) -> str:
        """The proof as an argument for a person, with rows and columns counted from `origin`.

        Raises `ValueError` unless `lang` is "en" or "zh".
        """
        explainer = import_module(f"qipan.check._explain.{_module(self.kind)}")
        lines = explainer.explain(Field(self._proof), Say(lang, origin))
        return "\n".join([*lines, self.statement(lang)])

    def to_dict(
        self, lang: str = "en", *, explain: bool = False, origin: int = 0
    ) -> dict[str, Any]:
        """What `qipan check --json` prints, given the same options."""
        return {
            "valid": True,
            "kind": self.kind,
            "claim": dict(self.claim),
            "statement": self.statement(lang),
            "explanation": self.explain(lang, origin=origin) if explain else None,
        }


@giving_reasons()
def verify(proof: bytes | str | os.PathLike[str] | dict[str, Any] | Answer) -> Verdict:
    """Check a proof: JSON, the object that it describes, a `Path`, or a result that holds one.

    Returns what it establishes, or raises `ProofError`, which names the step that fails. A path
    that cannot be read raises `OSError`.
    """
    root, budget = Field(_document(proof)), Budget()
    kind = envelope.kind_of(root)
    import_module(f"qipan.check._cost.{_module(kind)}").price(root, budget)
    proved = envelope.check(root, budget.pace)
    return Verdict(kind, proved.claim, (proved.english, proved.chinese), root.value)


def _document(proof: bytes | str | os.PathLike[str] | dict[str, Any] | Answer) -> object:
    if isinstance(proof, os.PathLike):
        return load(proof)
    if isinstance(proof, str) and proof.lower().endswith(".json"):
        raise ProofError("a string is read as JSON: to check a file, pass check.load(path)")
    return parse(proof) if isinstance(proof, bytes | str) else proof_of(proof)


def _module(kind: str) -> str:
    return kind.replace("-", "_")
