"""Read-only traits whose values are worked out when read, and whose observers are kept safe."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import GenericAlias, MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

from traitlets import All, Bunch, EventHandler, HasTraits, TraitType

T = TypeVar("T")
_UNREAD = object()
_log = logging.getLogger("todo_widget")

if TYPE_CHECKING:
    _Trait = TraitType
else:

    class _Trait(TraitType):  # In Colab's traitlets, TraitType takes no type arguments.
        __class_getitem__ = classmethod(GenericAlias)


class Computed(_Trait[T, T]):
    """`read` must only read: it also runs inside the list's lock."""

    def __init__(self, read: Callable[[Any], T]) -> None:
        super().__init__(read_only=True, help=read.__doc__)
        self.read = read

    def get(self, obj: HasTraits, cls: type | None = None) -> T:
        assert isinstance(obj, Observable)
        obj._receive()
        return self.read(obj)


@dataclass(frozen=True)
class _Guarded:
    """Equal to another guard of the same handler, which lets `unobserve` find it."""

    handler: Callable[..., Any]

    def __call__(self, change: object) -> None:
        try:
            self.handler(change)
        except Exception:
            _log.exception("An observer of the todo list raised an error.")


class Observable(HasTraits):
    _observed: Mapping[str, object] = MappingProxyType({})
    """The last announced value of each computed trait that has had an observer."""

    def observe(self, handler: Callable[..., Any], names: Any = All, type: Any = "change") -> None:
        wanted = [names] if isinstance(names, str) or names is All else list(names)
        self._observed = {
            name: trait.read(self) if self._is_built() else _UNREAD
            for name, trait in self.traits().items()
            if isinstance(trait, Computed) and (name in wanted or All in wanted)
        } | dict(self._observed)
        super().observe(_guard(handler), names, type)

    def unobserve(
        self, handler: Callable[..., Any], names: Any = All, type: Any = "change"
    ) -> None:
        super().unobserve(_guard(handler), names, type)

    def _receive(self) -> None:
        raise NotImplementedError

    def _is_built(self) -> bool:
        raise NotImplementedError

    def _changes(self) -> list[Bunch]:
        """What has changed since the last call, as traitlets describes it."""
        old = self._observed
        if not old:
            return []
        self._observed = {name: getattr(type(self), name).read(self) for name in old}
        return [
            Bunch(name=name, old=old[name], new=new, owner=self, type="change")
            for name, new in self._observed.items()
            if old[name] is not _UNREAD and new != old[name]
        ]


def _guard(handler: Callable[..., Any]) -> Callable[..., Any]:
    # traitlets binds decorated methods itself, and must still recognise them.
    return handler if handler is None or isinstance(handler, EventHandler) else _Guarded(handler)
