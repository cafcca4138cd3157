"""Typer's commands, with a `--help` that shows CARDS where Typer would show {cards} and <str>."""

from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup


class _Argument(TyperArgument):
    @property
    def display_name_raw(self) -> str:
        return super().display_name_raw.upper()

    def display_type_rich(self, ctx: Any) -> None:
        return None

    def get_usage_pieces(self, ctx: Any) -> list[str]:
        name = self.display_name_raw
        return [(name if self.required else f"[{name}]") + "..." * (self.nargs != 1)]


class _WithoutTypes:
    def get_params(self, ctx: Any) -> list[Any]:
        parameters: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for parameter in parameters:
            if isinstance(parameter, TyperArgument):
                parameter.__class__ = _Argument  # Typer cannot be told which class to make.
            elif parameter.is_flag:
                parameter.metavar = ""  # It would be "<bool>".
        return parameters


class Command(_WithoutTypes, TyperCommand):
    pass


class Group(_WithoutTypes, TyperGroup):
    pass
