import pytest

from tunisgui.engine.value import Value


class Piece(Value):
    box: str


def test_a_misspelt_field_is_an_error():
    assert Piece("Beja").replace(box="Tunis") == Piece("Tunis")
    with pytest.raises(TypeError, match="bxo"):
        Piece("Beja").replace(bxo=1)
