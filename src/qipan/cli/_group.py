"""Command groups that import a command only when it is used."""

from copy import copy
from importlib import import_module

import click

from qipan._core.language import current_language
from qipan.cli._frame import framed
from qipan.cli._language import OPTION


class LazyGroup(click.Group):
    """The command NAME is `command` in the module NAME of `package`."""

    def __init__(self, package: str, help: str | None) -> None:
        super().__init__(package.rpartition(".")[2], help=help)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        import pkgutil

        modules = pkgutil.iter_modules(import_module(self._package).__path__)
        return sorted(module.name for module in modules if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if not cmd_name.isalnum():
            return None
        module_name = f"{self._package}.{cmd_name}"
        try:
            command: click.Command = import_module(module_name).command
        except ModuleNotFoundError as error:
            if error.name != module_name:
                raise
            return None
        return prepared(command, cmd_name)


def prepared(command: click.Command, name: str) -> click.Command:
    """A copy of the command as it runs: in its frame, with --lang, and in the current language."""
    command = copy(command)
    command.params = [*command.params, OPTION]
    if not isinstance(command, click.Group):
        command.callback = framed(name, command)
    if current_language() != "en":
        from qipan.cli._help import translate

        translate(command)
    return command
