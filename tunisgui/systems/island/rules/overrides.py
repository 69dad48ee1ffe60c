"""The staff's last word."""

from tunisgui.core.errors import IllegalError
from tunisgui.core.sides import ENEMY
from tunisgui.systems.island import commands as c
from tunisgui.systems.island import position
from tunisgui.systems.island.rules.battles import tidy
from tunisgui.systems.island.rules.play import RULES, Play
from tunisgui.systems.island.rules.turn import begin


@RULES.rule(c.Put)
def put(play: Play, command: c.Put) -> None:
    state, unit, cell = play.state, play.state.units[command.unit], command.hex
    if cell is not None:
        if cell not in play.island.land or any(
            u.hex == cell for u in state.on_map(ENEMY[unit.side])
        ):
            raise IllegalError(f"{cell} is sea, or the enemy is there.")
        position.check_room(state, unit, cell)
    play.alter(unit, hex=cell, status="on-map" if cell else "destroyed", path=())
    play.say(f"{unit.id} is {f'placed at {cell}' if cell else 'destroyed'}.", tone="override")
    state.stranded = tuple(name for name in state.stranded if name != unit.id)
    for attack in list(state.attacks.values()):
        if unit.id in (*attack.members(), attack.defender):
            del state.attacks[attack.hex]
            play.say(f"The battle at {attack.hex} is void.", tone="override")
    if cell and state.step != "finished":
        play.occupy(unit, [cell])
    tidy(play)
    if state.step == "place":
        begin(play.island, state)


@RULES.rule(c.SetPoints)
def set_points(play: Play, command: c.SetPoints) -> None:
    play.state.points[command.side] = command.points
    play.say(f"{play.names[command.side]}: {command.points} PP.", tone="override")


@RULES.rule(c.SetControl)
def set_control(play: Play, command: c.SetControl) -> None:
    if command.hex not in play.island.land:
        raise IllegalError(f"{command.hex} is sea.")
    play.state.control[command.hex] = command.side
    play.say(
        f"{play.island.name(command.hex)} belongs to the {play.names[command.side]}.",
        tone="override",
    )
