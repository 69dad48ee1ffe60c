"""What tells a side's copy from a real campaign."""

from tunisgui.host.journal import Journal

HEADING = "copy for"  # in a copy's metadata: the heading of the orders that are played in it


def copy_side(journal: Journal) -> str:
    """The side whose copy this is, or nothing in a real campaign."""
    if not isinstance(heading := journal.metadata(HEADING), str):
        return ""
    from tunisgui.host.posted_orders import sender

    side = sender(heading)
    return side if any(each.id == side for each in journal.system.sides) else ""
