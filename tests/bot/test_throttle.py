from bot.delivery.throttle import REDRAW_SLOTS, SLOTS, Throttle
from bot.model.message import Priority


async def test_redraws_leave_slots_free_and_the_most_urgent_gets_the_next():
    throttle = Throttle()
    redraws = [throttle.request(Priority.REDRAW, channel) for channel in range(20)]
    notices = [throttle.request(Priority.NOTICE, channel) for channel in range(20, 40)]
    assert [sum(slot.done() for slot in slots) for slots in (redraws, notices)] == [
        REDRAW_SLOTS,
        SLOTS - REDRAW_SLOTS,
    ]
    live = throttle.request(Priority.LIVE, 40)
    assert not live.done()
    throttle.release(redraws[0])
    assert (live.done(), sum(slot.done() for slot in notices)) == (True, SLOTS - REDRAW_SLOTS)


async def test_one_channel_holds_one_slot():
    throttle = Throttle()
    slots = [throttle.request(Priority.LIVE, channel) for channel in (1, 1, 1, 2)]
    throttle.release(slots[1])  # it has stopped waiting
    assert [slot.done() for slot in slots] == [True, False, False, True]
    throttle.release(slots[0])
    assert [slot.done() for slot in slots] == [True, False, True, True]
