"""Groups of options. A command takes a group as one argument, and Typer sees its fields."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from inspect import Parameter, signature
from typing import Any


def with_groups_spread(command: Callable[..., object]) -> Callable[..., None]:
    """`command` with each argument that is a dataclass replaced by that dataclass's fields."""
    groups: dict[str, Any] = {}
    spread: list[Parameter] = []
    for name, parameter in signature(command, eval_str=True).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            spread += signature(groups[name], eval_str=True).parameters.values()
        else:
            spread.append(parameter)

    @wraps(command)
    def run(**values: Any) -> None:
        gathered = {
            name: group(**{field.name: values.pop(field.name) for field in fields(group)})
            for name, group in groups.items()
        }
        command(**values, **gathered)

    named = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in spread]
    vars(run)["__signature__"] = signature(command).replace(parameters=named)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in spread}
    return run
