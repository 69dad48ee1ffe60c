"""The base of the small records that states, views and commands are made of."""

from dataclasses import dataclass, field
from typing import Any, Self, dataclass_transform

_only_init = dataclass(eq=False, repr=False, match_args=False)


class _Record:
    def replace(self, **changes: Any) -> Self:
        """A copy with these fields changed."""
        return self.changed(changes)

    def changed(self, changes: dict[str, Any]) -> Self:
        altered = object.__new__(type(self))
        # Not `|`, whose result shares its keys and is several times slower to read attributes from.
        altered.__dict__ = fields = {**(old := self.__dict__), **changes}
        if len(fields) != len(old):
            raise TypeError(f"{type(self).__name__} has no {fields.keys() - old.keys()}")
        return altered

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(_Record):
    """A dataclass that mypy keeps frozen.

    A truly frozen one takes five times as long to define and three times as long to make, which
    the start and the lab would both feel.
    """

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclass would work one out, slowly
        _only_init(cls)


@dataclass_transform(frozen_default=True)
class Command(_Record):
    """A typed command. There are dozens, so each becomes a dataclass only when first given."""

    def __init__(self, *fields: Any, **named: Any) -> None:
        _only_init(type(self)).__init__(self, *fields, **named)
