"""The base of a system's typed commands."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform()
class Command:
    """A subclass lists its fields, as a dataclass does.

    Only `__init__` is generated: for dozens of commands, the rest would slow the start.
    """

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(eq=False, repr=False, match_args=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"
