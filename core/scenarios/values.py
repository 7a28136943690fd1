"""A scenario's values, each of the type that its key declares."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, cast

from typing_extensions import TypeVar

T = TypeVar("T", default=Any)


@dataclass(frozen=True, eq=False)
class Key(Generic[T]):
    """A name in links. Every field is one; a bare key serves views that several fields share."""

    name: str


@dataclass(frozen=True)
class Values:
    by_name: Mapping[str, Any]
    """For the machinery of forms. Views use keys."""

    def __getitem__(self, key: Key[T]) -> T:
        return cast(T, self.by_name[key.name])

    def but(self, changes: "Changed") -> "Values":
        named = {key if isinstance(key, str) else key.name: new for key, new in changes.items()}
        return Values({**self.by_name, **named})


Changed = Mapping[Any, Any]
"""New values, by their keys or, as a distribution's `parameters` are, by their names."""
