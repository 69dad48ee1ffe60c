"""How each command is written."""

from tunisgui.engine.grammar import Grammar, for_either, for_staff
from tunisgui.engine.rulebook import STAFF_FORMS
from tunisgui.systems.crete.language import commands as c

_AT = "{x:X} {y:Y}"
_DICE = "[rolling {dice:DIE+}]"

GRAMMAR = Grammar(
    for_staff("next", c.Next, "End this part of the turn (C2)"),
    for_staff("wait until {until:WHEN_LATER}", c.Wait, "Run the clock through quiet turns (C2)"),
    for_either(
        f"move {{stands:STAND_OWN+}} to {_AT}", c.Move, "Move stands, keeping formation (C1)"
    ),
    for_staff(
        f"hits {{hits:HITS}} on {{stands:STAND+}} {_DICE}",
        c.Hits,
        "Record hits: the first on the first stand, the rest at random (C9)",
    ),
    for_staff(
        f"opportunity {{hits:HITS}} on {{stands:STAND_LANDING+}} {_DICE}",
        c.Opportunity,
        "Record hits on troops as they land, which are doubled (C4)",
    ),
    for_staff("pin {stand:STAND} {turns:PIN}", c.Pin, "Record a pin; 0 lifts it (C4)"),
    for_staff("force {stand:STAND} back", c.ForceBack, "A stand falls back (C4)"),
    for_staff("eliminate {stands:STAND+}", c.Eliminate, "Stands are lost on the table (C1)"),
    for_either("regroup {stand:STAND_OWN}", c.Regroup, "Regroup, unless interdicted (C5)"),
    for_staff(
        "damage {structure:STRUCTURE} {points:POINTS} by {cause:CAUSE}",
        c.Damage,
        "Record damage to a structure (C1)",
    ),
    for_either(
        f"commit {{stands:STAND_RESERVE+}} by {{method:METHOD}} at {_AT} on {{when:WHEN_AHEAD}} "
        "[heading {heading:HEADING}]",
        c.Commit,
        "Commit airborne stands, in secret (C3)",
    ),
    for_either(
        f"resupply {{tons:TONS}} tons by {{method:METHOD_STORES}} at {_AT} on {{when:WHEN_AHEAD}}",
        c.Resupply,
        "Commit an airlift of stores, in secret (C3)",
    ),
    for_either("cancel {commitments:COMMITMENT+}", c.Cancel, "Withdraw a commitment in time (C3)"),
    for_staff(
        f"land {{stands:STAND_DUE+}} {_DICE}",
        c.Land,
        "Land stands. A glider's dice: landing D10; if it drifts, distance D10, direction D12; "
        "if it strikes something, quality D10 (C4)",
    ),
    for_staff(
        f"drop {{stand:STAND_DUE}} pinned {{turns:PIN}} [at {_AT}]",
        c.Drop,
        "Land a paratroop stand as its real drop counter fell (C4)",
    ),
    for_staff(
        f"crash {{stands:STAND_DUE+}} at {_AT} {_DICE}",
        c.Crash,
        "Crash-land a transport on the beach; its crew rolls a D10 (C4)",
    ),
    for_staff("deliver {airlift:AIRLIFT}", c.Deliver, "Bring in stores that are due (C3)"),
    for_either("retrieve {stand:STAND_OWN}", c.Retrieve, "A crew reaches its heavy weapon (C4)"),
    for_either(f"mine {_AT} with {{engineer:STAND_ENGINEER}}", c.Mine, "Lay a minefield (C3)"),
    for_either(
        f"fly {{aircraft:AIRCRAFT}} interdiction at {_AT}",
        c.Fly,
        "Interdict a circle (C5)",
        mission="interdiction",
        along_road=False,
    ),
    for_either(
        f"fly {{aircraft:AIRCRAFT}} interdiction along {_AT}",
        c.Fly,
        "Interdict the road or track each side of a point (C5)",
        mission="interdiction",
        along_road=True,
    ),
    for_either(
        f"fly {{aircraft:AIRCRAFT}} general at {_AT}",
        c.Fly,
        "Fly general support, or spot (C5)",
        mission="general",
    ),
    for_either(
        f"fly {{aircraft:AIRCRAFT}} direct at {_AT}",
        c.Fly,
        "A Stuka loiters in direct support (C5)",
        mission="direct",
    ),
    for_either("recall {aircraft:AIRCRAFT}", c.Recall, "Take an aircraft off its mission (C5)"),
    for_staff("dismiss {aircraft:AIRCRAFT}", c.Dismiss, "An aircraft leaves play (C5)"),
    for_either(
        "call {stuka:AIRCRAFT_LOITERING} on {target:STAND_TARGET} by {caller:CALLER}",
        c.Call,
        "A command stand or a spotter calls in a Stuka (C5)",
    ),
    for_staff("notice {aircraft:AIRCRAFT_CALL}", c.Notice, "Announce general air support (C3)"),
    for_staff(f"stukas {_DICE}", c.RollStukas, "A D10 for each absent Stuka (C5)"),
    for_staff(f"chance air {_DICE}", c.RollSupport, "A D10 for general air support (C3)"),
    for_staff(f"chance convoy {_DICE}", c.RollConvoy, "A D10 for the next convoy (C3)"),
    for_staff("convoy {convoy:CONVOY}", c.Convoy, "A convoy arrives off the coast (C3)"),
    for_either(f"unload {{stands:STAND_AFLOAT+}} at {_AT}", c.Unload, "Land from a convoy (C3)"),
    for_staff("hold {port:PORT} {side:SIDE}", c.Hold, "Say who holds a port (C3)"),
    for_staff(
        f"destroyers {_DICE}", c.Destroyers, "Send destroyers tonight: ships D10, hour D4 (C6)"
    ),
    for_either("bombard {target:STRUCTURE_NAVAL}", c.Bombard, "A destroyer fires a mission (C6)"),
    for_staff(
        "road open",
        c.Road,
        "Rule the coast road east open, whoever is in range now (C7)",
        open=True,
    ),
    for_staff("road cut", c.Road, "Rule the coast road east cut (C7)", open=False),
    for_staff(
        "path {stand:STAND_HQ} open",
        c.Path,
        "Rule an HQ's path open, whoever is in range now (C7)",
        open=True,
    ),
    for_staff("path {stand:STAND_HQ} cut", c.Path, "Rule an HQ's supply path cut (C7)", open=False),
    for_staff("rearm {stand:STAND}", c.Rearm, "A stand draws ammunition (C7)"),
    for_either(f"hide {{partisan:PARTISAN}} at {_AT}", c.Hide, "Place partisans in secret (C8)"),
    for_either(
        f"reveal {{partisan:PARTISAN}} {_DICE}",
        c.Reveal,
        "Partisans attack: quality D10, morale D10 (C8)",
    ),
    for_staff(f"partisans {_DICE}", c.RollPartisans, "A D10 for one more stand (C8)"),
    for_staff(
        f"bofors {{stand:STAND_BOFORS}} {_DICE}", c.Bofors, "A Bofors crew's morale D10 (C9)"
    ),
    for_staff(
        f"fire {{stand:STAND_FIRER}} {_DICE}",
        c.Fire,
        "A crew or a Matilda fires: a D10 a shot for a Commonwealth machine gun or mortar (C9)",
    ),
    for_staff(f"matilda {{stand:STAND_MATILDA}} {_DICE}", c.Matilda, "A Matilda's D10 (C9)"),
    for_staff(
        "capture {stand:STAND} {weapon:WEAPON}", c.Capture, "Take weapons or ammunition (C9)"
    ),
    for_either("dig {stand:STAND_OWN} {work:WORK}", c.Dig, "Begin or take over a field work (C11)"),
    for_staff(
        f"canister {{weapon:WEAPON}} at {_AT}", c.AddCache, "Lay a canister or a dropped gun (C9)"
    ),
    for_staff("end game", c.End, "End the game now (C10)"),
    for_staff("outcome {winner:WINNER} [{remarks:TEXT}]", c.Outcome, "Record the outcome (C10)"),
    for_staff(f"override place {{counter:COUNTER}} at {_AT}", c.Put, "Put any counter anywhere"),
    for_staff("override remove {counter:COUNTER}", c.Remove, "Take any counter out of play"),
    for_staff(
        f"override add {{side:SIDE}} {{type:TYPE}} at {_AT} [named {{name:TEXT}}]",
        c.Add,
        "Add a stand",
    ),
    for_staff(
        f"override move {{stands:STAND+}} to {_AT}",
        c.MoveAnyway,
        "Allow a move that the rules refuse",
    ),
    for_staff(
        f"override fire {{stand:STAND_FIRER}} {_DICE}",
        c.FireAnyway,
        "Allow fire that the rules refuse",
    ),
    for_staff(
        f"override mine {_AT} with {{engineer:STAND_ENGINEER}}",
        c.MineAnyway,
        "Allow a minefield that the rules refuse",
    ),
    for_staff(
        "override capture {stand:STAND} {weapon:WEAPON}",
        c.CaptureAnyway,
        "Allow a capture that the rules refuse",
    ),
    for_staff("override retrieve {stand:STAND}", c.RetrieveAnyway, "Give a crew its heavy weapon"),
    for_staff("override rearm {stand:STAND}", c.RearmAnyway, "Give a stand ammunition now"),
    for_staff("override regroup {stand:STAND}", c.RegroupAnyway, "Allow a stand to regroup"),
    for_staff(
        "override dig {stand:STAND} {work:WORK}", c.DigAnyway, "Allow digging that the rules refuse"
    ),
    for_staff(f"override work {{work:WORK}} at {_AT}", c.AddWork, "Add a finished field work"),
    for_staff("override partisan", c.AddPartisan, "Give the Commonwealth a partisan stand to hide"),
    for_staff("override mark {stand:STAND} {mark:MARK}", c.SetMark, "Mark a stand", on=True),
    for_staff("override unmark {stand:STAND} {mark:MARK}", c.SetMark, "Clear a mark", on=False),
    for_staff(
        "override stand {stand:STAND} {quality:QUALITY} {morale:MORALE}",
        c.SetStand,
        "Set a stand's quality and morale",
    ),
    for_staff("override hits {stand:STAND} {hits:NUMBER}", c.SetHits, "Set a stand's hits"),
    for_staff(
        "override aircraft {aircraft:AIRCRAFT} {status:READINESS}",
        c.SetAircraft,
        "Make an aircraft ready, on call or away",
    ),
    for_staff("override damage {structure:STRUCTURE} {points:NUMBER}", c.SetDamage, "Set damage"),
    for_staff("override stores {tons:NUMBER}", c.SetStores, "Set the German stores"),
    for_staff("override supply on", c.SetSupply, "The Commonwealth is in supply", supplied=True),
    for_staff("override supply off", c.SetSupply, "It is out of supply", supplied=False),
    for_staff(
        "override path {stand:STAND_HQ} on",
        c.SetCutOff,
        "An HQ's path held last night",
        supplied=True,
    ),
    for_staff(
        "override path {stand:STAND_HQ} off",
        c.SetCutOff,
        "An HQ's path failed last night",
        supplied=False,
    ),
    for_staff(
        "override schedule {commitments:COMMITMENT+} on {when:WHEN_LATER}",
        c.Reschedule,
        "Change a commitment's hour",
    ),
    for_staff(
        "override cancel {commitments:COMMITMENT+}", c.Reschedule, "Cancel a commitment", when=None
    ),
    for_staff(f"override sweep {_AT}", c.Sweep, "Remove the minefield at a point"),
    for_staff("override destroyers", c.SendHome, "Send the destroyers home"),
    for_staff("override last {when:WHEN_LATER}", c.SetLast, "Set the last turn, or play on"),
    *STAFF_FORMS,
)
