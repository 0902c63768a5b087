"""Every message has a translation that fits it, and the compiled catalogues are fresh."""

import gettext
import re
from functools import cache
from string import Formatter

import pytest

from tools import messages

PACKAGES = sorted(messages.sources())


translations = cache(messages.translations)


def holes(template):
    return {field[1:] for field in Formatter().parse(template) if (field[1] or "").isidentifier()}


def tags(template):
    return sorted(re.findall(r"</?[a-z][^<>]*>", template))


@pytest.mark.parametrize("package", PACKAGES)
def test_the_catalogue_has_the_messages_of_the_source_and_no_others(package):
    found = {key for path in messages.sources()[package] for key in messages.messages_in(path)}
    assert found == set(translations(package)), "run `make messages`"


@pytest.mark.parametrize("package", PACKAGES)
def test_every_message_is_translated(package):
    assert [key for key, text in translations(package).items() if not text] == []


@pytest.mark.parametrize("package", PACKAGES)
def test_a_translation_keeps_the_holes_and_the_markup(package):
    for key, text in translations(package).items():
        english = key if isinstance(key, str) else key[-1]
        assert (holes(text), tags(text)) == (holes(english), tags(english)), english


@pytest.mark.parametrize("package", PACKAGES)
def test_the_prefix_of_a_sense_is_one_that_is_never_shown(package):
    for key in translations(package):
        for english in [key] if isinstance(key, str) else key:
            assert "::" not in english or re.match("[a-z ]+::", english)


@pytest.mark.parametrize("package", PACKAGES)
def test_the_compiled_catalogue_is_fresh(package):
    with (messages.FOLDER / f"{package}.mo").open("rb") as stream:
        compiled = gettext.GNUTranslations(stream)
    for key, text in translations(package).items():
        found = compiled.gettext(key) if isinstance(key, str) else compiled.ngettext(*key, 2)
        assert found == text, "run `make messages`"


@pytest.mark.parametrize("package", PACKAGES)
def test_packages_agree_on_a_message_that_they_share(package):
    own = translations(package)
    for other in PACKAGES:
        differing = [k for k, text in translations(other).items() if own.get(k, text) != text]
        assert not differing, f'{other} differs: agree, or mark the sense, as in "verb::Play"'
