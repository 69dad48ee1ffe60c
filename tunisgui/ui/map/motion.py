"""Plays counters' moves along the roads, one tick at a time."""

from collections.abc import Sequence

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QTimer, QVariantAnimation, Signal
from PySide6.QtWidgets import QGraphicsPixmapItem

from tunisgui.presentation.picture import Badge, Counter, Hop, Picture
from tunisgui.ui.map.scene import MapScene

_TICK_MS = 380
_LANDING_MS = 30  # for the map to be painted, before the panels catch up with it


class Motion(QObject):
    """Only ever decoration: the game is already at the picture that the moves lead to."""

    ticked = Signal(object)  # the tick being played, or None at the end

    def __init__(self, scene: MapScene) -> None:
        super().__init__(scene)
        self.enabled = True
        self._scene = scene
        self.goal = scene.picture
        self._ticks: list[tuple[int, dict[str, Hop]]] = []
        self._where: dict[str, str | None] = {}
        self._flying: list[tuple[QGraphicsPixmapItem, QPointF, QPointF]] = []
        self.clock = QVariantAnimation(self)
        self.clock.setStartValue(0.0)
        self.clock.setEndValue(1.0)
        self.clock.setDuration(_TICK_MS)
        self.clock.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.clock.valueChanged.connect(self._advance)
        self.clock.finished.connect(self._land)
        self._landing = QTimer(self, singleShot=True, interval=_LANDING_MS)
        self._landing.timeout.connect(self._next)
        self.running = False

    def go_to(self, picture: Picture, animate: bool) -> None:
        self.clock.stop()
        before = {counter.id: counter.hops for counter in self.goal.counters}
        self.goal = picture
        self._where = {counter.id: counter.place for counter in picture.counters}
        ticks: dict[int, dict[str, Hop]] = {}
        for counter in picture.counters if animate and self.enabled else ():
            new = counter.hops[len(before.get(counter.id, ())) :]
            for hop in new:
                ticks.setdefault(hop.tick, {})[counter.id] = hop
            if new:
                self._where[counter.id] = new[0].start
        self._ticks = sorted(ticks.items())
        self._next()

    def finish(self) -> None:
        if self.running:
            self.clock.stop()
            self._ticks = []
            self._next()

    def _land(self) -> None:
        if self._ticks:
            self._next()
        else:
            self._ground()
            self._scene.show_picture(self.goal, self._scene.selection)
            self._landing.start()

    def _ground(self) -> None:
        for item, _, _ in self._flying:
            self._scene.removeItem(item)
        self._flying = []

    def _next(self) -> None:
        scene, goal, was_running = self._scene, self.goal, self.running
        self.running = bool(self._ticks)
        self._landing.stop()
        self._ground()
        if not self._ticks:
            scene.show_picture(goal, scene.selection)
            if was_running:
                self.ticked.emit(None)
            return
        tick, hops = self._ticks.pop(0)
        scene.show_picture(self._at_rest(hops), scene.selection)
        groups: dict[tuple[str, Hop], list[Counter]] = {}
        for counter in goal.counters:
            if hop := hops.get(counter.id):
                groups.setdefault((counter.side, hop), []).append(counter)
                self._where[counter.id] = hop.end
        for (_, hop), counters in groups.items():
            end = scene.frame.centre(hop.end)
            from_above = end - QPointF(0, scene.frame.place.height() * 1.6)
            start = scene.frame.centre(hop.start) if hop.start else from_above
            self._flying.append((scene.fly(counters), start, end))
        self._advance(0.0)
        self.ticked.emit(tick)
        self.clock.start()

    def _at_rest(self, moving: dict[str, Hop]) -> Picture:
        """The map between two ticks: what has happened so far, and no more."""
        goal, shown = self.goal, self._scene.picture
        resting = [
            counter._replace(place=self._where[counter.id])
            for counter in goal.counters
            if self._where[counter.id] and counter.id not in moving
        ]
        sides: dict[str, set[str]] = {}
        for counter in goal.counters:
            sides.setdefault(self._where[counter.id] or "", set()).add(counter.side)
        taken = {place: side for place, side in goal.owners.items() if sides.get(place) == {side}}
        return goal.replace(
            counters=tuple(resting),
            owners={**shown.owners, **taken},
            battles={p: done for p, done in goal.battles.items() if len(sides.get(p, ())) > 1},
            tables={},
            standoffs=(),
            arrows=(),
        )

    def _advance(self, share: float) -> None:
        for item, start, end in self._flying:
            item.setPos(start + (end - start) * share)


def with_old_score(badges: Sequence[Badge], old: Sequence[Badge]) -> list[Badge]:
    """While counters move, the score must not give away where they end."""
    scoring = {badge.panel for badge in old if badge.glyph.startswith("side:")}
    kept = {badge.label: badge for badge in old if badge.panel and badge.panel in scoring}
    return [kept.get(badge.label, badge) for badge in badges]
