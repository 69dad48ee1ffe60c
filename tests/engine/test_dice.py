from collections import Counter

from tunisgui.engine.dice import Dice


def test_each_face_is_about_equally_likely():
    faces = Counter(Dice(seed).roll(1, "weather") for seed in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert sum((n - 1000) ** 2 / 1000 for n in faces.values()) < 20.5  # chi-squared, p = 0.001


def test_a_roll_depends_on_its_key_and_not_on_earlier_rolls():
    forward, backward = Dice(7), Dice(7)
    rolls = [forward.roll(1, "test", n) for n in range(30)]
    assert [backward.roll(1, "test", n) for n in reversed(range(30))] == rolls[::-1]
    assert len(set(rolls)) == 6


def test_a_real_die_is_recorded_as_typed():
    dice = Dice(7)
    assert dice.roll(1, "weather", typed=4) == 4
    assert dice.rolls == [("1/weather", 4, True)]
