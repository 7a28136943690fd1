"""A scenario's values, each of the type that its key declares."""

from collections.abc import Iterator, KeysView, Mapping
from dataclasses import dataclass
from typing import Any, Generic, overload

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

    @overload
    def __getitem__(self, key: Key[T]) -> T: ...

    @overload
    def __getitem__(self, key: str) -> Any: ...  # TRANSITIONAL

    def __getitem__(self, key: Any) -> Any:
        return self.by_name[getattr(key, "name", key)]

    def but(self, changes: "Changed") -> "Values":
        named = {key if isinstance(key, str) else key.name: new for key, new in changes.items()}
        return Values({**self.by_name, **named})

    def keys(self) -> KeysView[str]:  # TRANSITIONAL
        return self.by_name.keys()

    def __iter__(self) -> Iterator[str]:  # TRANSITIONAL
        return iter(self.by_name)

    def get(self, name: str) -> Any:  # TRANSITIONAL
        return self.by_name.get(name)


Changed = Mapping[Any, Any]
"""New values, by their keys or, as a distribution's `parameters` are, by their names."""
