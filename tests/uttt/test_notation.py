import pytest

from uttt import ALL_RULES, Game, Rules, RulesError, UnreadableMoveError, parse_moves


@pytest.mark.parametrize("text", ["55 51", " 55\t51\n", "55,51", "55, 51,"])
def test_spaces_and_commas_separate_moves(text):
    assert str(Game.from_moves(text)) == "55 51"


@pytest.mark.parametrize("token", ["5", "555", "50", "e4", "-5", "\N{ARABIC-INDIC DIGIT FIVE}5"])
def test_an_unreadable_move_is_named_with_its_number(token):
    with pytest.raises(UnreadableMoveError) as raised:
        parse_moves(f"55 {token}")
    assert str(raised.value).startswith(f"move 2 ({token!r}) is unreadable")


def test_a_huge_token_gives_a_short_error():
    with pytest.raises(UnreadableMoveError) as raised:
        parse_moves("5" * 10_000)
    assert len(str(raised.value)) < 150


def test_there_are_28_rule_sets_and_each_reads_back_from_its_name():
    assert len(set(ALL_RULES)) == 28
    assert [Rules.parse(str(rules)) for rules in ALL_RULES] == list(ALL_RULES)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("chess", "'chess' is unknown"),
        ("", "'' is unknown"),
        ("goal=6", "goal cannot be '6'"),
        ("won=open,won=closed", "won is given twice"),
        ("size=4", "'size=4' is unknown"),
    ],
)
def test_bad_rules_name_the_cause(text, cause):
    with pytest.raises(RulesError, match=cause):
        Rules.parse(text)
