"""The refusal that every painter shares."""

from qipan._core.language import Message
from qipan.errors import InputError


def no_picture(thing: object) -> InputError:
    return InputError(Message("there is no picture of this {kind}", kind=type(thing).__name__))
