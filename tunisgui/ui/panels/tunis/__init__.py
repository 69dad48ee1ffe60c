"""The Race for Tunis panels, in the order of a day."""

from tunisgui.ui.panels.tunis.air import AirPanel
from tunisgui.ui.panels.tunis.battles import BattlesPanel
from tunisgui.ui.panels.tunis.forces import ForcesPanel
from tunisgui.ui.panels.tunis.pulses import PulsesPanel
from tunisgui.ui.panels.tunis.reinforcements import ReinforcementsPanel
from tunisgui.ui.panels.tunis.victory import VictoryPanel
from tunisgui.ui.panels.tunis.weather import WeatherPanel

PANELS = (
    ReinforcementsPanel,
    WeatherPanel,
    PulsesPanel,
    BattlesPanel,
    ForcesPanel,
    AirPanel,
    VictoryPanel,
)
