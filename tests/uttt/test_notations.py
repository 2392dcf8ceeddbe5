"""Records as people bring them: in other notations, in chats and in sheets."""

import random
import sys
from collections import Counter
from pathlib import Path

import pytest

from uttt import ALL_RULES, PRESETS, Game, IllegalMoveError, MoveError, Side, UnreadableMoveError
from uttt.record import MAX_RECORD_BYTES, NOTATIONS, Problem, RecordError, parse_record, read_record

SAMPLES = Path(__file__).parent / "records"
CLEAN = Game.from_moves((SAMPLES / "clean.txt").read_text().splitlines()[1].removeprefix("Moves:"))
NOTATION_OF = {
    **dict.fromkeys(("clean", "name-per-line", "spreadsheet", "trailing-result"), "digits"),
    **{"tags-and-hyphens": "hyphens", "tags-and-grid": "grid"},
}


def refusal(text):
    with pytest.raises(RecordError) as caught:
        parse_record(text)
    return caught.value.problem, caught.value.detail


@pytest.mark.parametrize("line_break", ["\n", "\r\n", " "])
@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.stem)
def test_every_sample_is_the_same_game_attached_or_pasted(sample, line_break):
    record = parse_record(sample.read_text().replace("\n", line_break))
    assert (record.game, record.result, record.skipped) == (CLEAN, Side.O, ())
    assert record.notation.name == NOTATION_OF.get(sample.stem, sample.stem)


def turns(words):
    return [(number, ("Ann Lee", "Jan")[number % 2], word) for number, word in enumerate(words, start=1)]


def pairs(words):
    return enumerate((words[at : at + 2] for at in range(0, len(words), 2)), start=1)


LAYOUTS = [
    " ".join,
    ", ".join,
    "\n".join,
    lambda words: " ".join(f"{number}. {' '.join(pair)}" for number, pair in pairs(words)),
    lambda words: "\n".join(f"{number}) {word}" for number, _, word in turns(words)),
    lambda words: "\n".join(f"{name}: {word}" for _, name, word in turns(words)),
    lambda words: "\n".join(f"[25/12/2026, 10:{n % 60:02}] {name}: {word}" for n, name, word in turns(words)),
    lambda words: "\n".join(f"{name} — Today at 9:41 PM\n{word}" for _, name, word in turns(words)),
    lambda words: "\n".join(["turn;player;move", *(f"{n};{name};{word}" for n, name, word in turns(words))]),
    lambda words: "\n".join(["move\tby\tturn", *(f"{word}\t{name}\t{n}" for n, name, word in turns(words))]),
    lambda words: "\n".join(f'"{name}","{word}","0:{n:02}",nice' for n, name, word in turns(words)),
    lambda words: "\n".join(f"| {number} | {' | '.join(pair)} | fine |" for number, pair in pairs(words)),
]
TITLES = ["", "Club night\n", "Ann v Bob, 25 December\n\n", '[Event "Club"]\n[Round "12"]\n', "# Final\n"]


def test_a_random_game_in_any_notation_with_clutter_is_read_or_refused_but_never_misread():
    luck, read = random.Random(14), Counter()
    without_a_clue = 0
    for _ in range(600):
        game = Game.from_moves("", luck.choice([*ALL_RULES, *[PRESETS["standard"]] * 28]))
        for _ in range(luck.choice([3, 4, 6, 12, 30, 81])):
            if legal := game.position.legal_moves:
                game = game.play(luck.choice(legal))
        notation = luck.choice(list(NOTATIONS.values()))
        words = [notation.write(move) for move in game.moves]
        # Without its name, a game that is legal in our notation keeps that meaning.
        is_named = notation.only_by_name or luck.random() < 0.1 or is_ours_too(notation, words, game.rules)
        text = (
            (f"Variant: {game.rules}\n" if str(game.rules) != "standard" else "")
            + (f"Notation: {notation.name}\n" if is_named else "")
            + luck.choice(TITLES)
            + luck.choice(LAYOUTS)(words)
            + luck.choice(["", "\n", "" if game.position.outcome else "\n½-½"])
        )
        text = luck.choice([str, str, str.lower, "```\n{}\n```".format])(text)
        encoding = luck.choice(["utf-8", "utf-16", "cp1252"])
        if encoding == "cp1252" and "½" in text:
            with pytest.raises(RecordError, match="UTF-8"):
                read_record(text.encode(encoding))
            encoding = "utf-8"
        try:
            assert read_record(text.encode(encoding)) == game, text
            read[notation.name] += 1
        except (RecordError, MoveError):
            # Only a short game can leave a doubt, or pairs with neither a 0 nor a 9 to say how they count.
            written = {digit for move in game.moves for digit in notation.write(move)}
            is_open = notation.name.startswith("pairs") and written.isdisjoint("09")
            assert len(game.moves) < 12 or is_open, text
            without_a_clue += is_open
    assert set(read) == set(NOTATIONS)
    assert read.total() + without_a_clue > 580


def is_ours_too(notation, words, rules):
    try:
        return notation.name != "digits" and bool(Game.from_moves(" ".join(words), rules))
    except MoveError:
        return False


def test_a_game_that_is_legal_in_our_notation_keeps_its_meaning_unless_another_is_named():
    assert str(read_record("44 42 24 48")) == "44 42 24 48"
    assert str(read_record("Notation: from-zero\n44 42 24 48")) == "55 53 35 59"
    assert str(read_record('[Notation "grid-from-top"] E5 D4')) == str(read_record("E5 D6")) == "55 51"
    assert parse_record("72 23 36 67 75 58 86 65 55 57 76 60").notation.name == "from-zero"
    assert refusal("Notation: morse\n55") == (Problem.UNKNOWN_NOTATION, "morse")


def test_where_two_readings_differ_the_notation_is_asked_for():
    assert refusal("0 4") == (Problem.SEVERAL_NOTATIONS, "row-column / index")
    assert refusal("Ann\n12\nBob\n27\nAnn\n4") == (Problem.SEVERAL_NOTATIONS, "digits / index")
    assert str(read_record("Notation: index 0 4")) == "11 15"


@pytest.mark.parametrize(
    "label", ["Variant: orlin", '[Variant "orlin"]', '[Rules "won=open"]', "variant,Orlin"]
)
def test_a_variant_names_the_rules(label):
    assert read_record(f"{label}\n55 51").rules == PRESETS["orlin"]


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("1-0", Side.X),
        ("0–1", Side.O),
        ("½-½", "draw"),
        ("1/2-1/2", "draw"),
        ("*", None),
        ("Result: O", Side.O),
    ],
)
def test_the_result_of_a_game_that_ended_early_is_kept(ending, result):
    assert parse_record(f"5-5 5-1 {ending}").result == result


def test_a_file_of_several_tagged_games_is_refused_as_such():
    assert refusal((SAMPLES / "tags-and-hyphens.txt").read_text() * 2)[0] is Problem.SEVERAL_GAMES


def test_a_closing_score_that_the_moves_contradict_is_refused():
    assert refusal(f"{CLEAN} 1-0") == (Problem.WRONG_RESULT, "1-0")


@pytest.mark.parametrize(
    ("text", "moves", "skipped"),
    [
        ("Game 15\n55 51", "55 51", ("15",)),
        ("Opening (55)\n51 15", "51 15", ("55",)),
        ("55 51 and then\nMoves: 15", "15", ("55", "51")),
        ("Game 12\nAnn: 55\nBob: 51\nAnn: 15", "55 51 15", ("12",)),
        ("Ann: 55 (threatens 99)\nBob: 51\nAnn: 15", "55 51 15", ("99",)),
        ("Ann,55,31\nBob,51,7\nAnn,15,48", "55 51 15", ("31", "48")),
        ("Variant: misere\n55", "55", ("Variant: misere",)),
        ("Ann: are you ready?\nAnn:55!\nBob: best of luck\nBob:51", "55 51", ()),
        ("Ann,?\nBob,55.0\nAnn,51.0", "55 51", ("Ann",)),
        ("Ann: 55 Bob: 51", "55 51", ()),
        ("Ann\n55\nBob\n51\nAnn\n7", "55 51", ("7",)),
        ("X: 55\nO: 51", "55 51", ()),
        ("15 Jan\n52 Piet\n21 Jan", "15 52 21", ()),
        ("Player 1: 55\nPlayer 2: 51\nPlayer 1: 15", "55 51 15", ()),
    ],
)
def test_what_may_be_a_move_is_never_left_out_in_silence(text, moves, skipped):
    record = parse_record(text)
    assert (str(record.game), record.skipped) == (moves, skipped)


def test_a_title_that_fits_the_game_as_its_first_move_is_asked_about():
    assert refusal("Game 15\nAnn: 55\nBob: 51\nAnn: 19") == (Problem.MAYBE_A_MOVE, "15")


@pytest.mark.parametrize(
    ("text", "error", "number"),
    [
        ("Ann: 55\nBob: 19", IllegalMoveError, 2),
        ("Ann: 55\nBob: 51\nAnn: 99\nBob: 95", IllegalMoveError, 3),
        ("Ann: 55\nBob: 51\nAnn: 1x", UnreadableMoveError, 3),
        ("Ann: 55\nBob: 5x\nAnn: 15", UnreadableMoveError, 2),
        ("C/C C/NW SE/C", IllegalMoveError, 3),
        ("ee ea az", UnreadableMoveError, 3),
    ],
)
def test_a_fault_is_named_in_the_reading_that_gets_furthest(text, error, number):
    with pytest.raises(error) as caught:
        parse_record(text)
    assert caught.value.number == number


@pytest.mark.parametrize(
    "text",
    [
        "9/9/9/9/4x4/9/9/9/9 o 55",
        "0" * 40 + "1" + "0" * 49 + "240",
        "\n".join(["... ... ..."] * 4 + ["... .X. ..."] + ["... ... ..."] * 4),
        "\n".join([",".join("0" * 9)] * 8 + ["0,0,0,0,1,2,0,0,0"]),
    ],
)
def test_a_position_without_its_moves_is_refused_as_such(text):
    assert refusal(text)[0] is Problem.ONLY_A_POSITION


@pytest.mark.sweep
@pytest.mark.parametrize("clutter", ["ab ", "ab 1. ", "ab 55\n", "ab,1,12 ", "ab\n", "4 ", "rules , "])
def test_the_work_grows_in_step_with_the_size(clutter):
    def calls(size):
        made = Counter()
        sys.setprofile(lambda _frame, event, _argument: made.update([event]))
        try:
            parse_record(clutter * (size // len(clutter)) + "1. 55 51")
        except (RecordError, MoveError):
            pass
        finally:
            sys.setprofile(None)
        return made.total()

    calls(10)
    assert calls(MAX_RECORD_BYTES // 16) < 5 * calls(MAX_RECORD_BYTES // 64)
