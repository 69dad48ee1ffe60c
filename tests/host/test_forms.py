from itertools import product
from random import Random

import pytest

from tests.web.hall import ALLIES, PUBLIC, STAFF, advance, convention, referee
from tunisgui.campaign import host_of
from tunisgui.engine.roles import Role
from tunisgui.host.seat import Seat
from tunisgui.presentation.controls import Open
from tunisgui.presentation.forms import NO_SUCH_FORM

NAMES = ("draw", "commandeer", "rolloff", "order", "result", "exits", "join", "tables", "other")
TYPED = ("", "0", "7", "-1", "999999999", "²", "x", "A1 to Bone", "a\nb", "on")
ROLES = (STAFF, PUBLIC, ALLIES, referee(1), Role("commander", "axis", person="Axis 1"))


@pytest.mark.parametrize("step", ["draw", "orders", "battles"])
def test_a_form_answers_whatever_a_stale_or_odd_page_asks(step):
    game, rng, found = convention(), Random(1), set()
    advance(game, 2, step)
    abouts = [(), ("axis",), ("A1",), ("Nowhere",), ("Tunis", "x"), ("a", "b", "c")]
    abouts += [(fight.box, str(fight.day))[:n] for fight in game.view().fights for n in (1, 2)]
    for role in ROLES:
        snapshot = Seat(host_of(game), role, remote=True).snapshot()
        for name, about in product(NAMES, abouts):
            blank = snapshot.form(request := Open(name, about), {})
            if blank.problem != NO_SUCH_FORM.problem:
                found.add(name)
            for _ in range(10 * bool(blank.fields)):
                typed = {field.key: rng.choice(TYPED) for field in blank.fields}
                assert snapshot.form(request, typed).title == blank.title
    assert found == set(NAMES) - {"other"}
