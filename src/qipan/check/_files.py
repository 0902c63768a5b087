"""Proofs in files, and in the results that hold them."""

import json
import os
import shutil
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from qipan.check import limits
from qipan.check._language import giving_reasons
from qipan.check._trusted.fields import Field, ProofError, parse


class Answer(Protocol):
    """A solver's result."""

    @property
    def proof(self) -> dict[str, Any] | None: ...


def proof_of(source: dict[str, Any] | Answer) -> object:
    proof = getattr(source, "proof", source)
    if proof is None and source is not None:
        raise ProofError("this result holds no proof: was it asked for, with proof=True?")
    return proof


@giving_reasons()
def load(file: str | os.PathLike[str] | BinaryIO) -> dict[str, Any]:
    """The proof in a file, given by its path or opened for bytes. It is not yet checked.

    Raises `OSError` if the file cannot be read, and `ProofError` if it is no JSON object or is past
    a limit.
    """
    if isinstance(file, str | os.PathLike):
        with Path(file).open("rb") as stream:
            return load(stream)
    members = Field(parse(file.read(limits.PROOF_BYTES + 1))).members()
    return {key: member.value for key, member in members.items()}


@giving_reasons()
def save(proof: dict[str, Any] | Answer, path: str | os.PathLike[str]) -> None:
    """Write a proof, or the one that a result holds. An older file stays until the new is whole.

    Raises `OSError` if the file cannot be written, and `ProofError` if there is no proof.
    """
    members = Field(proof_of(proof)).members()
    rows = (
        f"{json.dumps(key)}: {json.dumps(member.value, separators=(',', ':'))}"
        for key, member in members.items()
    )
    text, target = "{\n" + ",\n".join(rows) + "\n}\n", Path(path).resolve()
    if target.exists() and not target.is_file():  # A device or a pipe must not be replaced.
        target.write_text(text)
        return
    draft = target.with_name(f".qipan-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_text(text)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
