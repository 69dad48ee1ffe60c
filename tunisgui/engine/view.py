"""What one audience may know."""

from typing import TypeVar

from pydantic import BaseModel

from tunisgui.engine.report import STAFF


class View(BaseModel, frozen=True, defer_build=True):
    """It starts empty, and what may be known is copied in."""

    audience: str

    def commands(self, side: str) -> bool:
        return self.audience in (STAFF, side)


ViewT = TypeVar("ViewT", bound=View)
