"""T31 and T32: builds each audience's view by copying only what it may know."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from tunisgui.engine.report import PUBLIC, STAFF
from tunisgui.scenario.sides import ENEMY, SIDES, SideId
from tunisgui.systems.tunis.model.compiled import CompiledScenario
from tunisgui.systems.tunis.model.state import Battle, Contest, Fight, Result, State, Unit
from tunisgui.systems.tunis.model.view import (
    Airfield,
    Arrival,
    BattleView,
    BoxScore,
    ContestView,
    Exit,
    Outcome,
    Reinforcements,
    Score,
    SquadronView,
    TunisView,
)
from tunisgui.systems.tunis.model.words import BEFORE_MOVEMENT, DROP_PHASE, PHASES, PULSES
from tunisgui.systems.tunis.rules import (
    air,
    battles,
    draw,
    entry,
    losses,
    messages,
    victory,
    weather,
)
from tunisgui.systems.tunis.rules.contact import arrival
from tunisgui.systems.tunis.rules.day import date_of
from tunisgui.systems.tunis.views.collectors import collectors
from tunisgui.systems.tunis.views.hall import hall_view
from tunisgui.systems.tunis.views.units import UnitViewer

_ON_SHOW = ("on-map", "surrendered", "destroyed", "merged")


class Viewer:
    def __init__(self, compiled: CompiledScenario, state: State, audience: str) -> None:
        self._compiled = compiled
        self._state = state
        self._audience = audience
        self._staff = audience == STAFF
        self._sees_map = self._staff or not compiled.hidden

    @cached_property
    def _held(self) -> dict[SideId, set[str]]:
        return self._state.held()

    @cached_property
    def _present(self) -> dict[str, list[Unit]]:
        state = self._state
        return state.in_boxes(box for box in self._compiled.boxes if box in state.battles)

    def battles(self) -> dict[str, BattleView]:
        present = self._present.items()
        return {box: self._battle(box, self._state.battles[box], units) for box, units in present}

    def known(self, fights: Mapping[str, BattleView]) -> list[Unit]:
        """The units that the audience knows of. Of an enemy it knows only what a counter shows."""
        met = {unit for battle in fights.values() for unit in battle.arrivals}
        return self._known_of(self._state.units.values(), met)

    def control(self) -> dict[str, SideId]:
        state = self._state
        control = (
            state.control if self._sees_map or not state.published else state.published.control
        )
        return {box: control[box] for box in self._compiled.boxes if box in control}

    def contests(self, known: Collection[str]) -> list[ContestView]:
        return [self._contest(c, known) for c in self._state.contests if self._witness]

    def view(self) -> TunisView:
        compiled, state, fights = self._compiled, self._state, self.battles()
        viewer = UnitViewer(compiled, state)
        units = {
            unit.id: viewer.view(unit, self._commands(unit.side), self._sees_map)
            for unit in self.known(fights)
        }
        live = self._sees_map or state.published is None
        standing = victory.standing(compiled, state) if live else state.published
        assert standing is not None
        tally = victory.tally(compiled, standing)
        return TunisView.model_construct(
            audience=self._audience,
            title=compiled.scenario.title,
            day=state.day,
            days=state.days,
            date=date_of(compiled, state.day),
            step=state.step,
            phase=state.phase,
            poor_days=state.poor_days,
            weather=state.weather,
            drops_possible=weather.assaults_possible(compiled, state),
            last_day=weather.is_last_day(compiled, state),
            reinforcements=self._reinforcements(),
            closed_entries=self.closed_entries(),
            units=units,
            fought={
                unit.id: seen.replace(stands=dict(sorted(seen.stands.items())))
                for unit in state.units.values()
                if (seen := state.fought.get(unit.id)) and self._audience == ENEMY[unit.side]
                if compiled.counting
            },
            contests=self.contests(units),
            battles=fights,
            fights=self._fights(),
            works=tuple(sorted((w for w in state.works if self._commands(w.side)), key=repr)),
            squadrons=self._squadrons(),
            airfields=self._airfields(),
            control=self.control(),
            score=Score(
                allies=tally.allies,
                axis=tally.axis,
                verdict=tally.verdict,
                boxes={
                    box: BoxScore(
                        side=side,
                        points=0
                        if box in standing.unscored
                        else victory.worth(compiled, box, side),
                        unscored=standing.unscored.get(box),
                    )
                    for box in compiled.boxes
                    if (side := standing.control.get(box))
                },
                days=standing.days,
                published_on=None if live else standing.day,
            ),
            locked=state.locked,
            hall=hall_view(compiled, state, self._audience),
            notes=state.notes if self._staff else (),
            proposals={
                name: into
                for name, into in messages.open_proposals(state).items()
                if self._commands(state.units[name].side)
            },
            sent_back={
                box: why.text
                for box, why in state.sent_back.items()
                if self._staff and why.day == state.day
            },
            outcomes=tuple(Outcome(f.day, f.box, f.winner, f.table) for f in state.fights),
        )

    @property
    def _witness(self) -> bool:
        """Whether the audience sees what happens where the two sides meet."""
        return self._sees_map or self._audience != PUBLIC

    def _commands(self, side: SideId) -> bool:
        return self._staff or self._audience == side

    def _known_of(self, units: Iterable[Unit], met: Collection[str] = ()) -> list[Unit]:
        if self._staff:
            return list(units)
        side, on_show = self._audience, _ON_SHOW if self._sees_map else ()
        secret = self._state.secret_day
        return [
            unit
            for unit in units
            if unit.status != "pool"
            and (
                unit.side == side
                or (unit.status in on_show and unit.entered_on != secret)
                or unit.id in met
            )
        ]

    def _fights(self) -> tuple[Fight, ...]:
        state = self._state
        if not self._staff:
            return ()
        today = (
            Fight(
                state.day,
                box,
                {u.id: losses.brought(u, state.day) for u in us},
                table=state.seats.get(box),
            )
            for box, us in self._present.items()
        )
        return (*state.fights, *today) if state.step == "battles" else state.fights

    def _squadrons(self) -> dict[str, SquadronView]:
        state = self._state
        return {
            name: SquadronView(
                **squadron.model_dump(exclude={"id"}),
                base=state.bases[name],
                in_reserve=name in state.reserve,
                mission=state.missions.get(name),
            )
            for name, squadron in self._compiled.squadrons.items()
            if self._commands(squadron.side)
        }

    def _airfields(self) -> dict[str, Airfield]:
        compiled, state = self._compiled, self._state
        # Once movement starts, a field's loss would show what hidden play keeps back.
        if not compiled.air or not (self._sees_map or state.step in BEFORE_MOVEMENT):
            return {}
        return {
            box: Airfield(
                side=side,
                capacity=capacity,
                squadrons=tuple(
                    name
                    for name, squadron in compiled.squadrons.items()
                    if state.bases[name] == box and squadron.side == side
                ),
            )
            for side in SIDES
            if self._commands(side)
            for box, capacity in air.airfields(compiled, state, side).items()
        }

    def _overhead(self, box: str) -> dict[SideId, tuple[str, ...]]:
        """Both sides see the aircraft over a battle once movement has ended."""
        state, squadrons = self._state, self._compiled.squadrons.values()
        flying = [s for s in squadrons if state.missions.get(s.id) == box]
        return {
            side: tuple(f"{s.id} {s.aircraft or s.name}" for s in flying if s.side == side)
            for side in SIDES
            if any(s.side == side for s in flying)
            and (self._commands(side) or state.step in ("battles", "reorganise"))
        }

    def _reinforcements(self) -> dict[SideId, Reinforcements]:
        state = self._state
        due = draw.due(self._compiled, state) if self._staff else {}
        return {
            side: Reinforcements(
                drawn_today=draw.drawn_today(state, side),
                collectors=collectors(self._compiled, state, side),
                pool=len(draw.pool(self._compiled, state, side)) if self._staff else None,
                due=due.get(side),
                arriving=tuple(draw.arriving(self._compiled, state, side)) if self._staff else (),
            )
            for side in SIDES
        }

    def closed_entries(self) -> tuple[str, ...]:
        compiled, state = self._compiled, self._state
        closed = entry.closed_entries(compiled, state)
        if self._sees_map:
            return tuple(closed)
        # T7 tells a side that its entry is closed only when it has a unit to bring on.
        bringing = state.step in BEFORE_MOVEMENT and any(
            unit.side == self._audience and (unit.status == "waiting" or state.entering(unit))
            for unit in state.units.values()
        )
        return tuple(b for b in closed if bringing and compiled.entries[b].side == self._audience)

    def _contest(self, contest: Contest, known: Collection[str]) -> ContestView:
        allied, axis = (tuple(unit for unit in units if unit in known) for units in contest.units)
        return ContestView(
            boxes=contest.boxes,
            units=(allied, axis),
            bonus=contest.bonus if self._staff or contest.rolls else None,
            rolls=contest.rolls,
            winner=contest.winner,
            choice=contest.choice if contest.winner and self._commands(contest.winner) else None,
        )

    def _battle(self, box: str, battle: Battle, units: list[Unit]) -> BattleView:
        result = battle.result
        surrender = bool(result and result.winner and not result.retreat)
        if not self._witness:
            return BattleView(
                began=battle.began, result=result and Result(result.winner), surrender=surrender
            )
        minutes = battles.minutes(self._compiled, self._state, units)
        return BattleView(
            began=battle.began,
            defender=battle.defender,
            arrivals={
                unit.id: self._arrival(unit, minutes[unit.id])
                for unit in units
                if self._known_of([unit]) or self._at_table(unit, battle, minutes[unit.id])
            },
            exits={s: self.exits(box, s) for s in SIDES if self._commands(s)},
            air=self._overhead(box),
            result=result,
            settlement=battle.settlement if self._staff else None,
            surrender=surrender,
            withdrawals={
                side: battle.withdrawals[side]
                for side in SIDES
                if side in battle.withdrawals and self._commands(side)
            },
        )

    def _at_table(self, unit: Unit, battle: Battle, minute: int) -> bool:
        """T32: a late arrival stays hidden until its battle has been fought."""
        state = self._state
        if state.entering(unit):
            return False
        if state.step == "reorganise":
            return (
                unit.id in state.fought
                and state.fought[unit.id].day == state.day
                and ((leg := arrival(state, unit)) is None or leg.phase is not None)
            )
        return minute == 0 or battle.result is not None

    def _arrival(self, unit: Unit, minute: int) -> Arrival:
        leg = arrival(self._state, unit)
        if leg is None or leg.phase is None:
            return Arrival(phase=None, minute=0, start=None, manner="deployed")
        late = PHASES.index(leg.phase) > PHASES.index(DROP_PHASE)
        return Arrival(
            phase=leg.phase,
            minute=minute,
            start=leg.start,
            manner=(
                "air drop"
                if leg.phase == DROP_PHASE
                else "travel march"
                if late and leg.phase in PULSES
                else "deployed"
            ),
        )

    def exits(self, box: str, side: SideId) -> tuple[Exit, ...]:
        battle = self._state.battles[box]
        blocked = self._held[ENEMY[side]] if self._sees_map else set()
        # Before the battle is fought, the roads left unused would betray late arrivals.
        known = self._sees_map or battle.result is not None
        proposed = (
            battles.proposed_exits(self._compiled, box, battle, side)
            if known
            else list(battle.came_by.get(side, ()))
        )
        held = battle.granted.get(side, proposed)
        near = dict.fromkeys([*held, *proposed, *self._compiled.board.links[box]])
        exits = [
            Exit(b, proposed=b in proposed, blocked=b in blocked, held=b in held) for b in near
        ]
        return tuple(sorted(exits, key=lambda exit: exit.blocked))
