"""Speaking from a catalogue, and the tools that keep one."""

import pytest

from bot.errors import PlayerError
from bot.i18n import Phrase, read_speaker
from bot.model.grid import board_name
from tests.bot.catalogue.__main__ import main
from tests.bot.catalogue.faults import faults
from tests.bot.catalogue.files import Catalogue
from tests.bot.catalogue.phrases import marked

PLAY_ON = "Play on the {board_name}."
FULL = "This tournament is full, with {count} player.", "This tournament is full, with {count} players."


def catalogue(code, texts):
    keyed = {key if key[0] == "heading" else (None, key): each for key, each in texts.items()}
    return Catalogue(code, code, texts={key: tuple(each.split(" || ")) for key, each in keyed.items()})


@pytest.fixture
def speaking(tmp_path):
    def speaking(code, texts):
        catalogue(code, texts).write(tmp_path)
        return read_speaker(tmp_path / f"{code}.po")

    return speaking


def test_a_sentence_picks_the_form_of_a_name_and_what_is_missing_stays_english(speaking):
    _ = speaking(
        "de", {"centre board": "mittleres Brett|dat=mittleren Brett", PLAY_ON: "Auf dem {board_name:dat}."}
    )
    assert _(PLAY_ON, board_name=board_name(5)) == "Auf dem mittleren Brett."
    assert _(PLAY_ON, board_name=board_name(1)) == "Auf dem top-left board."
    assert _(PLAY_ON, board_name="<@1>") == "Auf dem <@1>."
    assert _.say(board_name(5)) == "mittleres Brett"
    assert [_.plural(*FULL, count)[-9:] for count in (1, 2)] == ["1 player.", " players."]


def test_our_own_words_get_a_capital_at_the_start_of_a_sentence_and_names_do_not(speaking):
    _ = speaking("tr", {"the AI": "işlemci"})
    template = "🏆 **{who} wins.** {who}, against {who}: {who}"
    assert _(template, who=Phrase("the AI")) == "🏆 **İşlemci wins.** İşlemci, against işlemci: işlemci"
    assert _("{who} wins.", who="ada") == "ada wins."


def test_a_refusal_takes_the_plural_form_of_its_readers_language(speaking):
    _ = speaking("ru", {FULL: "{count} игрок || {count} игрока || {count} игроков"})
    said = [_.say(PlayerError.plural(*FULL, count).phrase) for count in (21, 32, 128)]
    assert said == ["21 игрок", "32 игрока", "128 игроков"]


def test_one_english_word_can_have_two_senses(speaking):
    _ = speaking("de", {"Review": "Auswerten", ("heading", "Review"): "Auswertung"})
    assert (_("Review"), _.sense("heading", "Review")) == ("Auswerten", "Auswertung")


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        (PLAY_ON, "Auf {brett}.", "its placeholders should match the English"),
        (PLAY_ON, "Auf {board_name.", "its braces do not match"),
        (PLAY_ON, "Auf {board_name:dat}.", "the form dat is not listed for {board_name}"),
        ("centre board", "Mitte|Mitten", "a form is written as |name=text"),
        ("See `/leaderboard`", "Siehe `/rangliste`", "its text in backticks should match the English"),
        ("**Threads**", "**Threads", "its bold should match the English"),
        ("Resign", "投了しますか", "it takes 12 characters, of at most 11"),
        (FULL, "{count} Spieler", "it has 1 plural forms, not 2"),
        ("Board {board} is tied.", "{board:gen}", "{board} is a digit or a side, which has no forms"),
    ],
)
def test_each_kind_of_fault_is_found(english, translation, fault):
    assert list(faults(catalogue("de", {english: translation}))) == [((None, english), fault)]


def test_a_comment_goes_with_the_phrases_of_the_code_below_it():
    source = (
        '# Translators: Be\n# brief.\nx = (\n    f"{_(\'One\')}",\n    _.plural("a", "b", n),\n)\n_("Two")'
    )
    assert [(key[1], notes) for key, _line, notes in marked(source)] == [
        ("One", ["Be brief."]),
        (("a", "b"), ["Be brief."]),
        ("Two", []),
    ]


def test_the_command_starts_a_language_and_lists_what_it_lacks(tmp_path, capsys):
    assert main(["update", "pl"], tmp_path) == 0
    started = Catalogue.read("pl", tmp_path)
    assert (started.name, started.plural_forms, started.texts) == ("Polski", 3, {})
    started.texts = {key: ("x",) * 3 for key in started.missing() if key != (None, PLAY_ON)}
    started.write(tmp_path)
    capsys.readouterr()
    assert main(["missing", "pl"], tmp_path) == 1
    assert capsys.readouterr().out == f"pl: 1 missing\n  {PLAY_ON!r}\n"


def test_a_catalogue_keeps_the_plural_rule_in_its_header(tmp_path):
    edited = catalogue("pt-BR", {FULL: "{count} jogador || {count} jogadores"})
    edited.plural_rule = "nplurals=2; plural=(n != 1);"
    edited.write(tmp_path)
    assert main(["update", "pt-BR"], tmp_path) == 0
    _ = read_speaker(tmp_path / "pt-BR.po")
    assert [_.plural(*FULL, count) for count in (0, 1, 2)] == ["0 jogadores", "1 jogador", "2 jogadores"]
