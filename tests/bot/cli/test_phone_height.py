"""A running game in the demo's page at 390 px: how tall it is, and where its pad lies, in every language."""

from dataclasses import replace

import pytest
from playwright.async_api import async_playwright, expect

from bot.cli import demo
from bot.i18n import LANGUAGES
from bot.model.clock import DAY, MINUTE, Clock
from bot.model.match import Match
from bot.model.match_state import Fixture, Kind, Offer, OfferKind, Refusal
from bot.model.poll import Poll
from bot.model.seat import Ai, Holder, Seat
from bot.service import items
from bot.ui.items import match_panel
from tests.bot.cli.test_demo import BROWSER, OFFLINE, pytestmark  # noqa: F401
from uttt import Move, Side
from uttt_ai.coach.guard import Gift, Slip

TALLEST = 540
# From the first name to the pad's first key, and to the end of the last button.
MEASURE = """frames => frames.map(frame => {
    const top = frame.querySelector("img.custom-emoji").getBoundingClientRect().top - 2;
    const buttons = [...frame.querySelectorAll(".component-button")].map(it => it.getBoundingClientRect());
    return [buttons[0].top - top, buttons.at(-1).bottom - top, frame.innerText];
})"""


def states(match, now):
    """Yield the game, and the board that is picked, in each state that has a line or a button of its own."""
    for board in (None, 4, 8):
        yield replace(match, moves=""), board
    yield match, None
    yield replace(match, explains_sending=False), None
    yield replace(match, moves="51 15 59 95 55"), None
    for kind in OfferKind:
        for side in Side:
            yield replace(match, offer=Offer(kind, side)), None
            yield replace(match, refusal=Refusal(kind, Side.X, side)), None
    yield replace(match, notice=replace(match.notice, reminded=True), deadline=now + 23 * 60 * MINUTE), None
    live = replace(match, clock=replace(Clock.named("30+20"), started_at=now))
    for left in (29 * MINUTE, MINUTE // 2):
        yield replace(live, deadline=now + left), None
    for is_late in (False, True):
        event = Fixture(1, decider=False, pauses_absent=True, x_is_late=is_late)
        yield replace(live, moves="", fixture=event, deadline=now + 14 * MINUTE), None
    for side in Side:
        ai = Ai("grandmaster" if side is Side.X else "max", assisted=True, rushed=side is Side.X)
        yield replace(match, kind=Kind.AI, ai=ai, seats=match.seats | {side: Seat(Holder.AI)}), None
    seats = match.seats | {Side.O: Seat(Holder.AI)}
    for gift in Gift:
        ai = Ai("beginner", coach=True, assisted=True, held=Slip(Move(8, 5), gift, Move(5, 1)))
        yield replace(match, kind=Kind.AI, ai=ai, seats=seats), None
    voting = replace(match, kind=Kind.CHANNEL, ai=Ai("grandmaster"), deadline=now + 45 * MINUTE)
    seats = {Side.X: Seat(Holder.CHANNEL), Side.O: Seat(Holder.AI)}
    for tally in ((), ((Move(8, 5), 12),)):
        yield replace(voting, seats=seats, poll=Poll(Side.X, DAY, tally)), None


@pytest.mark.sweep
@pytest.mark.parametrize("code", LANGUAGES)
async def test_a_running_game_fits_and_its_pad_lies_in_one_place(world, code):
    names = "Wolfeschlegelsteinhausen Bergerd", "Ж山田🦄" * 8
    x, o = (world.member(f"long{number}", nick=name) for number, name in enumerate(names))
    await world.play(await world.start(x, o, rated=False), "55 58", x, o)
    shown = world.guild.create_text_channel("states")
    with world.env._bot_scope():
        match = await items.latest(world.bot.context(), Match, 1)
        match.set_language(code)
        drawn = list(states(replace(match, deadline=world.now() + 6 * DAY), world.now()))
        for state, picked in drawn:
            await world.bot.sender.post(shown.id, match_panel(state, picked, world.now(), None))
    options = {"locale": {"en": "en-GB", "es": "es-ES"}.get(code, code), "presentation_time": world.env.now()}
    preview = world.env.preview(
        shown, viewers=[x], layout="channel", assets=demo._marks(world.bot), **options
    )
    demo._add_style(preview)
    async with preview as served, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(served.url)
        await expect(frames := page.locator(".component-container")).to_have_count(len(drawn), timeout=30_000)
        await expect(page.locator(".component-gallery").last).to_have_css("width", "265px", timeout=30_000)
        await page.evaluate("document.fonts.ready")
        measured = await frames.evaluate_all(MEASURE)
    pad, height = min((pad, height) for pad, height, _text in measured)
    assert [each[2] for each in measured if each[:2] != pytest.approx([pad, height], abs=1)] == []
    assert 500 < height <= TALLEST - 1
