"""Turning matches and tournaments into the flat columns of their tables, and back."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any, TypeVar

from bot.model.clock import TIME_CONTROLS, Clock
from bot.model.crosstable import Entrant, Intervention, InterventionKind, Pairing
from bot.model.formats import FORMATS
from bot.model.item import Item
from bot.model.match import Match
from bot.model.match_state import (
    Challenge,
    End,
    Fixture,
    Kind,
    Offer,
    OfferKind,
    Reason,
    Refusal,
    Status,
    Unrated,
)
from bot.model.message import Address, MessageState
from bot.model.notice import News, Notice, SentNotice
from bot.model.people import ERASED
from bot.model.poll import Poll
from bot.model.seat import Ai, Holder, Seat
from bot.model.tournament import Closure, OrganiserWarning, Stage, Tournament
from bot.model.weekly import Weekly
from uttt import Move, Side
from uttt_ai.coach.guard import Gift, Slip

T = TypeVar("T")
Row = Mapping[Any, Any]
DAMAGE = (ValueError, LookupError, TypeError)


def _named(same: str, **renamed: str) -> dict[str, str]:
    """Return each field's column."""
    return {name: name for name in same.split()} | renamed


_ITEM = "id created_at server_id deadline rules"
_TOURNAMENT = _named(f"{_ITEM} organiser_id stage clock threads round")
_TOURNAMENT |= _named("title rated starts_at set_rounds minutes pair_at closure ended_at warning")
_MATCH = _named(f"{_ITEM} kind status revision home_id moves start_ply rated offer_number")
_MATCH |= _named("explains_sending unrated rematch_id")
_MESSAGE = _named("language guild_id channel_id reachable post_at retry_at retries edit_only")
_MESSAGE |= {"id": "message_id", "version": "look", "shown_version": "shown"}
_MATCH_MESSAGE = _MESSAGE | _named("stranded wants_thread moving")
_NOTICE = _named("reminded news news_at", first_at="notice_at", reminder_at="remind_at", due="ping_due")
_AI = _named(
    "level strength assisted rushed at_stake coach offers_coach warnings warned",
    suggested="suggested_level",
    claimed_by="thinker",
    claim_ends_at="think_at",
)
_NO_AI = dict.fromkeys(("assisted", "rushed", "at_stake", "coach", "offers_coach"), False) | {"warnings": 0}
_CHALLENGE = _named("by_lot quiet")
_FIXTURE = _named("decider pauses_absent", x_is_late="roll_call")
_OFFER = {"kind": "offer", "side": "offer_side"}
_REFUSAL = {"kind": "refused_offer", "side": "refused_side", "by": "refused_by"}
_END = _named("reason winner", at="ended_at")
_SEAT = _named(
    "theme series seen_at",
    user_id="id",
    draw_offered_in="offered",
    undo_asked_in="undo_asked",
    rating_change="change",
)
_SEAT |= _named("rating place name")
_SEATS = {side: {field: f"{side.lower()}_{column}" for field, column in _SEAT.items()} for side in Side}


_WORDS: dict[str, type[StrEnum]] = {"kind": Kind, "status": Status, "reason": Reason, "stage": Stage}
_WORDS |= {"winner": Side, "offer_side": Side, "offer": OfferKind, "unrated": Unrated, "closure": Closure}
_WORDS |= {"news": News, "refused_offer": OfferKind, "refused_side": Side, "refused_by": Side}
_WORDS |= {"warning": OrganiserWarning}


def _with_words(row: Row) -> Row:
    return {
        **row,
        **{name: kind(word) for name, kind in _WORDS.items() if (word := row.get(name)) is not None},
    }


def _read(row: Row, columns: dict[str, str]) -> dict[str, Any]:
    return {field: row[column] for field, column in columns.items()}


def _write(value: object, columns: dict[str, str], absent: object = None) -> dict[str, Any]:
    if not value:
        return dict.fromkeys(columns.values(), absent)
    return {column: getattr(value, field) for field, column in columns.items()}


def match_from(row: Row) -> Match:
    """Raises one of `DAMAGE` for a row that makes no sense."""
    row = _with_words(row)
    sent = _list_from(row["pings"], SentNotice)
    challenged = row["challenger_id"] is not None
    challenger = Side.X if row["x_id"] == row["challenger_id"] else Side.O
    banks = {Side.X: row["x_bank"], Side.O: row["o_bank"]}
    poll = _poll_from(row["poll"]) if row["kind"] is Kind.CHANNEL else None
    match = Match(
        **_read(row, _MATCH),
        message=MessageState(
            **_read(row, _MATCH_MESSAGE), left_behind=_list_from(row["left_behind"], Address)
        ),
        seats={
            side: _seat_from(_read(row, columns), _holder(row, poll, side))
            for side, columns in _SEATS.items()
        },
        clock=Clock(TIME_CONTROLS[row["clock"]], banks, row["turn_at"]),
        notice=Notice(**_read(row, _NOTICE), sent=sent),
        challenge=Challenge(challenger, **_read(row, _CHALLENGE)) if challenged else None,
        fixture=Fixture(row["tournament_id"], **_read(row, _FIXTURE)) if row["tournament_id"] else None,
        ai=Ai(**_read(row, _AI), held=_slip_from(row["held"])) if poll or row["kind"] is Kind.AI else None,
        poll=poll,
        offer=Offer(**_read(row, _OFFER)) if row["offer"] else None,
        refusal=Refusal(**_read(row, _REFUSAL)) if row["refused_offer"] else None,
        end=End(**_read(row, _END)) if row["reason"] else None,
    )
    if match.position.outcome and match.is_running:
        raise ValueError("it is running, though its moves end the game")
    return match


def _list_from(text: str | None, kind: Callable[..., T]) -> tuple[T, ...]:
    return tuple(kind(*each) for each in json.loads(text)) if text else ()


def _slip_from(text: str | None) -> Slip | None:
    if not text:
        return None
    move, gift, reply = json.loads(text)
    return Slip(Move(*move), Gift(gift), reply and Move(*reply))


def _poll_from(text: str) -> Poll:
    poll = Poll(**json.loads(text))
    return replace(
        poll, side=Side(poll.side), tally=tuple((Move(*move), count) for move, count in poll.tally)
    )


def _holder(row: Row, poll: Poll | None, side: Side) -> Holder:
    """Return who holds a seat that no person does."""
    if poll:
        return Holder.CHANNEL if side is poll.side else Holder.AI
    return Holder.AI if row["kind"] is Kind.AI else Holder.NOBODY


def _seat_from(fields: dict[str, Any], otherwise: Holder) -> Seat:
    if fields["user_id"] is None:
        return Seat(otherwise, **fields)
    if fields["user_id"] == ERASED:
        return replace(Seat(Holder.ERASED, **fields), user_id=None)
    return Seat(Holder.PERSON, **fields)


def match_row(match: Match) -> dict[str, Any]:
    row = _item_row(match, _MATCH, _MATCH_MESSAGE) | _write(match.end, _END) | _write(match.offer, _OFFER)
    row |= _write(match.notice, _NOTICE)
    row |= _write(match.fixture, _FIXTURE, absent=False) | {"tournament_id": match.tournament_id}
    row |= _write(match.refusal, _REFUSAL)
    row |= _write(match.challenge, _CHALLENGE, absent=False)
    row |= _write(match.ai, _AI) | ({} if match.ai else _NO_AI)
    row["held"] = json.dumps(match.ai.held) if match.ai and match.ai.held else None
    row["poll"] = match.poll and json.dumps(vars(match.poll))
    row |= {"clock": match.clock.control.name, "turn_at": match.clock.started_at}
    for column, values in (("left_behind", match.message.left_behind), ("pings", match.notice.sent)):
        row[column] = json.dumps(values) if values else None
    for side, seat in match.seats.items():
        row |= _write(seat, _SEATS[side]) | {f"{side.lower()}_bank": match.clock.banks[side]}
        if seat.holder is Holder.ERASED:
            row[_SEATS[side]["user_id"]] = ERASED
    return row | {"challenger_id": match.challenge and row[_SEATS[match.challenge.side]["user_id"]]}


def tournament_from(row: Row) -> Tournament:
    row = _with_words(row)
    return Tournament(
        **_read(row, _TOURNAMENT),
        message=MessageState(**_read(row, _MESSAGE)),
        format=FORMATS[row["format"]],
        weekly=Weekly(*json.loads(row["weekly"])) if row["weekly"] else None,
        entrants=[Entrant(**each) for each in row["entrants"]],
        pairings=[Pairing(**each) for each in row["pairings"]],
        thread_ids=list(row["thread_ids"]),
        removed=list(row["removed"]),
        acts=[Intervention(**each | {"kind": InterventionKind(each["kind"])}) for each in row["acts"]],
    )


def tournament_row(tournament: Tournament) -> dict[str, Any]:
    """The lists are copies, so that a later change to the tournament shows as a difference."""
    lists = {
        name: [{**vars(each)} for each in getattr(tournament, name)]
        for name in ("entrants", "pairings", "acts")
    }
    lists |= {name: list(getattr(tournament, name)) for name in ("thread_ids", "removed")}
    others = {"format": tournament.format.key, "weekly": tournament.weekly and json.dumps(tournament.weekly)}
    return _item_row(tournament, _TOURNAMENT, _MESSAGE) | lists | others


def _item_row(item: Item, own: dict[str, str], message: dict[str, str]) -> dict[str, Any]:
    return _write(item, own) | _write(item.message, message) | {"due_at": item.due_at}
