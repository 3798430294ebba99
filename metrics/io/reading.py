"""How a file is to be read."""

from dataclasses import dataclass, field

from ..roles import Roles


@dataclass(frozen=True)
class Reading:
    """Whatever is None is worked out from the file. `key` joins it to a file of true classes."""

    roles: Roles = field(default_factory=Roles)
    encoding: str | None = None
    sheet: str | None = None
    key: str | None = None
