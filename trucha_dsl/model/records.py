"""Dataclasses that are quick to define, for the families that have dozens.

`@dataclass` compiles up to six methods for each class, which came to a quarter of the time that `play` takes. Here
only `__init__` is compiled, and all classes share the rest.
"""

from collections.abc import Callable
from dataclasses import FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar, dataclass_transform


class _ByFields:
    """Each subclass is a dataclass, compared and shown by its fields."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _compared: ClassVar[Callable[[Any], object]]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work one out from the signature
        dataclass(eq=False, repr=False)(cls)
        cls._compared = attrgetter("__class__", *(each.name for each in fields(cls) if each.compare))

    def __eq__(self, other: object) -> bool:
        compared = type(self)._compared
        return type(other) is type(self) and compared(self) == compared(other)

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass_transform(field_specifiers=(field,))
class Record(_ByFields):
    """Its fields may change, so it has no hash."""


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen(_ByFields):
    """Each field is set once, by `__init__`."""

    def __setattr__(self, name: str, value: object) -> None:
        if name in vars(self) or name not in self.__dataclass_fields__:
            raise FrozenInstanceError(name)
        object.__setattr__(self, name, value)

    def __hash__(self) -> int:
        return hash(type(self)._compared(self))
