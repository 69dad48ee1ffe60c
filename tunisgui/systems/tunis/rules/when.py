"""T5: the steps of the day at which each kind of command may be given."""

from tunisgui.engine.rulebook import When
from tunisgui.systems.tunis.model.words import BEFORE_MOVEMENT

DRAW = When(("draw",), "Units are drawn before the weather.", "T6")
ENTRY = When(BEFORE_MOVEMENT, "Units come on before movement starts.", "T7")
COMMANDEER = When(BEFORE_MOVEMENT, "Vehicles are commandeered before movement starts.", "T12")
WEATHER = When(("draw",), "The weather is rolled once a day.", "T8")
ORDERS = When(("orders",), "Orders come after the weather and before movement.")
MOVEMENT = When(("orders", "movement"), "Movement runs once a day, after the weather.")
CONTEST = When(("movement",), "No head-on contest is open.", "T17")
BATTLES = When(("battles",), "Battles are settled after movement, until they are ended.", "T19")
SEATING = When(
    ("orders", "movement", "battles"), "Seats are given from the weather to the battles.", "T20"
)
DAY_END = When(("battles", "reorganise"), "A day ends after its movement and battles.")
REORGANISE = When(
    ("reorganise", "draw"), "Units reorganise after the battles, until the next weather.", "T23"
)
AT_REST = When(
    ("draw", "orders", "battles", "reorganise"), "That cannot be done while units are moving."
)
LIFT = When(BEFORE_MOVEMENT, "Lifting takes a whole day, so it is ordered before movement.", "T25")
AIR = When(BEFORE_MOVEMENT, "Air orders are given as the day starts, before movement.", "T27")

WAY_FORWARD = {
    "draw": 'Next: roll the weather ("weather").',
    "orders": 'Next: give orders, then run the movement ("move").',
    "movement": 'Next: finish the movement ("move").',
    "battles": 'Next: enter the results, then "end battles".',
    "reorganise": 'Next: "end day".',
    "finished": 'The campaign is over; staff can "undo" or "add day".',
}
