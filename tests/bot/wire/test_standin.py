"""The stand-in, as a plain discord.py client finds it."""

import asyncio
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO

import discord
import pytest
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.webhook import async_ as webhooks

from benchmarks.standin import TOKEN, redirected
from benchmarks.standin.checks import COMPONENTS_V2
from benchmarks.standin.routes import ROUTES
from tests.bot.wire import openapi

ALICE, BOB = 100, 200


class Tree(app_commands.CommandTree):
    async def interaction_check(self, interaction):
        return False  # the tests answer for themselves


class Client(discord.AutoShardedClient):
    """Queues its interactions, and has one server with one channel."""

    def __init__(self, standin, **options):
        super().__init__(intents=discord.Intents(guilds=True), guild_ready_timeout=0.02, **options)
        self.standin, self.interactions, self.tree = standin, asyncio.Queue(), Tree(self)
        self.place = standin.people.add_channel(standin.people.add_guild())
        self.channel = self.get_partial_messageable(self.place.id)

        @self.tree.command(description="Greet somebody.")
        async def greet(interaction, whom: discord.User | None = None, how: str = ""): ...

    async def setup_hook(self):
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Unlike Discord, the stand-in needs no pause between sessions."""

    async def on_interaction(self, interaction):
        self.interactions.put_nowait(interaction)

    async def next(self):
        return await asyncio.wait_for(self.interactions.get(), 30)

    async def greeted(self, place=None, **options):
        """One command, as the stand-in stores it and as the client receives it."""
        return self.standin.people.slash(ALICE, place or self.place, "greet", **options), await self.next()

    async def post(self, *args, **options):
        return self.standin.state.messages[(await self.channel.send(*args, **options)).id]

    async def clicked(self, message):
        return self.standin.people.click(ALICE, message, "go"), await self.next()

    async def raw(self, body):
        """Send what discord.py itself would refuse to build."""
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=self.place.id)
        return await self.http.request(route, json=body)


@pytest.fixture
async def connect(standin):
    running = {}

    async def connect(**options):
        client = Client(standin, **options)
        running[client] = asyncio.create_task(client.start(TOKEN))
        await standin.until(lambda: client.is_ready() or running[client].done())
        return client

    yield connect
    for client, task in running.items():
        await client.close()
        await task


@pytest.fixture
async def client(connect):
    return await connect()


@contextmanager
def refused(status, code, rule=None):
    with pytest.raises(discord.HTTPException, match=rule) as caught:
        yield
    assert (caught.value.status, caught.value.code) == (status, code)


def layout(text, picture=None):
    view = ui.LayoutView().add_item(ui.TextDisplay(text))
    if picture:
        view.add_item(ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{picture}")))
    return view.add_item(ui.ActionRow(ui.Button(label="Go", custom_id="go")))


def file(name, size=3):
    return discord.File(BytesIO(bytes(size)), name)


def names(message):
    return [each.name for each in message.files]


def test_every_address_is_redirected_and_then_restored():
    def addresses():
        return [Route("GET", "/").url, webhooks.Route("GET", "/").url, str(DiscordWebSocket.DEFAULT_GATEWAY)]

    before = addresses()
    with redirected(1):
        assert all("://127.0.0.1:1/" in each for each in addresses())
    assert addresses() == before


async def test_a_client_finds_its_servers_and_commands(client):
    assert client.get_channel(client.place.id).guild.me.id == client.application_id
    assert [command.name for command in await client.tree.fetch_commands()] == ["greet"]
    _, interaction = await client.greeted(whom=BOB, how="warmly")
    assert (interaction.user.id, interaction.namespace.whom.id, interaction.namespace.how) == (
        ALICE,
        BOB,
        "warmly",
    )


async def test_a_wrong_token_is_refused(standin):
    async with Client(standin) as client:
        with pytest.raises(discord.LoginFailure):
            await client.login("wrong")


async def test_a_route_that_the_stand_in_lacks_is_logged_as_an_error(client, caplog):
    with refused(501, 0):
        await client.fetch_user(BOB)
    assert "no route for GET" in caplog.text


async def test_each_shard_hears_only_of_its_own_servers(standin, connect):
    for guild_id in (2 << 22, 3 << 22):
        standin.people.add_guild(guild_id)
    client = await connect(shard_count=2, shard_ids=[1])
    assert client.get_guild(3 << 22)
    assert not client.get_guild(2 << 22)


async def test_an_answer_can_be_read_edited_and_deleted_through_its_token(client):
    stored, interaction = await client.greeted()
    answer = await interaction.response.send_message(f"Hello <@{BOB}>")
    assert (answer.message_id, stored.original.pinged) == (stored.original.id, [BOB])
    assert (await interaction.original_response()).content == f"Hello <@{BOB}>"
    await interaction.edit_original_response(content=f"Hello <@{ALICE}>")
    assert (stored.original.text, stored.original.pinged) == (f"Hello <@{ALICE}>", [BOB])
    await interaction.delete_original_response()
    assert client.place.messages == []
    with refused(404, 10008):
        await interaction.edit_original_response(content="Again")


async def test_only_allowed_mentions_ping(client):
    only_bob = discord.AllowedMentions(users=[discord.Object(BOB)])
    assert (await client.post(view=layout(f"<@{ALICE}> <@{BOB}>"), allowed_mentions=only_bob)).pinged == [BOB]
    assert (await client.post(f"<@{BOB}>", allowed_mentions=discord.AllowedMentions.none())).pinged == []
    assert (await client.post(f"<@{BOB}>", silent=True)).pinged == []


async def test_a_private_deferral_keeps_its_answer_private_and_out_of_the_channels_reach(client):
    stored, interaction = await client.greeted()
    assert (await interaction.response.defer(ephemeral=True)).is_thinking()
    await interaction.followup.send("Done")
    assert [(each.text, each.only_for) for each in client.place.messages] == [("Done", ALICE)]
    with refused(404, 10008):
        await client.channel.get_partial_message(stored.original.id).edit(content="Changed")


async def test_a_deferral_takes_no_other_flag(client):
    stored, _ = await client.greeted()
    route = Route("POST", f"/interactions/{stored.id}/{stored.token}/callback")
    with refused(400, 50035, "only the ephemeral flag"):
        await client.http.request(route, json={"type": 5, "data": {"flags": COMPONENTS_V2}})


async def test_a_click_is_answered_by_an_update_or_by_a_deferral_and_an_edit(client):
    message = await client.post(view=layout("One", "a.png"), file=file("a.png"))
    stored, interaction = await client.clicked(message)
    answer = await interaction.response.edit_message(view=layout("Two", "b.png"), attachments=[file("b.png")])
    assert (stored.response_type, message.text, names(message)) == (7, "Two", ["b.png"])
    assert answer.resource.components[0].content == "Two"
    stored, interaction = await client.clicked(message)
    await interaction.response.defer()
    await interaction.edit_original_response(view=layout("Three", "b.png"))
    assert (stored.response_type, message.text, names(message)) == (6, "Three", ["b.png"])


async def test_a_refused_update_changes_nothing_and_leaves_the_click_to_be_answered(client):
    message = await client.post(view=layout("One", "a.png"), file=file("a.png"))
    stored, interaction = await client.clicked(message)
    with refused(400, 50035, "names no file"):
        await interaction.response.edit_message(view=layout("Two", "a.png"), attachments=[])
    await interaction.response.defer()
    assert (stored.response_type, message.text, names(message)) == (6, "One", ["a.png"])


async def test_suggestions_are_stored(client):
    stored, interaction = await client.greeted(how="w", focused="how")
    choices = [app_commands.Choice(name=str(number), value=str(number)) for number in range(26)]
    with refused(400, 50035):
        await interaction.response.autocomplete(choices)
    await interaction.response.autocomplete(choices[:25])
    assert len(stored.choices) == 25


async def test_a_late_first_response_is_refused(standin, client):
    # Latency alone makes it late: half of it on the way to the client, and half on the way back.
    standin.limits.latency, standin.limits.first_response = 0.05, 0.04
    _, interaction = await client.greeted()
    with refused(404, 10062):
        await interaction.response.defer()
    with refused(404, 10015):
        await interaction.followup.send("Late")


async def test_a_second_response_is_refused(client):
    _, interaction = await client.greeted()
    await interaction.response.defer()
    with refused(400, 40060):
        await discord.InteractionResponse(interaction).defer()


async def test_a_token_expires(standin, client):
    stored, interaction = await client.greeted()
    await interaction.response.send_message("Hello")
    stored.began -= standin.limits.token_life
    with refused(401, 50027):
        await interaction.edit_original_response(content="Too late")


async def test_a_user_install_gets_five_follow_ups_and_no_channel(standin, client):
    elsewhere = standin.people.add_channel(standin.state.new_id())
    _, guest = await client.greeted(elsewhere)
    _, member = await client.greeted()
    assert (guest.is_user_integration(), member.is_user_integration()) == (True, False)
    for interaction in (guest, member):
        await interaction.response.send_message("Hello")
        for _ in range(5):
            await interaction.followup.send("More")
    await member.followup.send("More")
    with refused(400, 40094):
        await guest.followup.send("More")
    with refused(403, 50001):
        await client.get_partial_messageable(elsewhere.id).send("Hello")


async def test_a_token_edits_and_deletes_only_its_own_follow_ups(client):
    stored, interaction = await client.greeted()
    await interaction.response.send_message("Hello")
    sent = await interaction.followup.send("One", ephemeral=True)
    await sent.edit(content="Two")
    await sent.delete()
    assert [(each.text, each.only_for, each.deleted) for each in stored.follow_ups] == [("Two", ALICE, True)]
    with refused(404, 10008):
        await interaction.followup.delete_message((await client.post("Other")).id)


async def test_a_repeated_nonce_returns_the_first_message(client):
    first, again, other = [await client.post("Hello", nonce=nonce) for nonce in ("a", "a", "b")]
    assert first is again
    assert client.place.messages == [first, other]


async def test_a_dm_can_be_sent_and_deleted(standin, client):
    sent = await (await client.create_dm(discord.Object(BOB))).send("Your turn")
    assert [each.text for each in standin.state.dm(BOB).messages] == ["Your turn"]
    await sent.delete()
    assert standin.state.dm(BOB).messages == []


async def test_a_message_gets_one_thread(standin, client):
    sent = await client.get_channel(client.place.id).send("A game")
    thread = await sent.create_thread(name="Alice and Bob")
    await thread.send("Hello")
    assert [each.text for each in standin.state.channels[sent.id].messages] == ["Hello"]
    await standin.until(lambda: client.get_channel(thread.id))
    with refused(400, 160004):
        await sent.create_thread(name="Again")


def text(content="Hello"):
    return {"type": 10, "content": content}


def row(*ids, label="Go"):
    return {
        "type": 1,
        "components": [{"type": 2, "style": 1, "label": label, "custom_id": each} for each in ids],
    }


def gallery(items=1, alt_text="A board"):
    return {
        "type": 12,
        "items": [{"media": {"url": "https://a.invalid/a.png"}, "description": alt_text}] * items,
    }


def section(texts):
    return {"type": 9, "components": [text()] * texts, "accessory": row("go")["components"][0]}


def select(options):
    listed = [{"label": "One", "value": str(number)} for number in range(options)]
    return {"type": 1, "components": [{"type": 3, "custom_id": "menu", "options": listed}]}


def v2(*components):
    return {"flags": COMPONENTS_V2, "components": components}


SIZES = {
    "40 components": (39, lambda size: v2({"type": 17, "components": [text()] * size})),
    "4000 characters": (2000, lambda size: v2(text("x" * 2000), text("x" * size))),
    "2000 characters": (2000, lambda size: {"content": "x" * size}),
    "content cannot": (0, lambda size: v2(text()) | {"content": "x" * size}),
    "needs the Components V2 flag": (0, lambda size: {"components": [row("go"), *[text()] * size]}),
    "5 rows": (5, lambda size: {"components": [row(str(each)) for each in range(size)]}),
    "used twice": (1, lambda size: v2(*[row("go")] * size)),
    "100 characters": (100, lambda size: v2(row("x" * size))),
    "80 characters": (80, lambda size: v2(row("go", label="x" * size))),
    "5 buttons": (5, lambda size: v2(row(*"abcdef"[:size]))),
    "25 options": (25, lambda size: v2(select(size))),
    "3 texts": (3, lambda size: v2(section(size))),
    "10 items": (10, lambda size: v2(gallery(size))),
    "1024 characters": (1024, lambda size: v2(gallery(alt_text="x" * size))),
    "nonce": (25, lambda size: {"content": "Hello", "nonce": "x" * size}),
}


async def test_each_size_is_taken_up_to_its_limit_and_no_further(client):
    for rule, (limit, build) in SIZES.items():
        await client.raw(build(limit))
        with refused(400, 50035, rule):
            await client.raw(build(limit + 1))


async def test_a_layout_cannot_become_plain_text_again(client):
    sent = await client.channel.send(view=layout("Hello"))
    with refused(400, 50035, "content cannot"):
        await sent.edit(content="Plain", view=None)
    route = Route("PATCH", f"/channels/{client.place.id}/messages/{sent.id}")
    with refused(400, 50035, "permanent"):
        await client.http.request(route, json={"content": "Plain", "components": [], "flags": 0})


async def test_an_edit_keeps_the_attachments_that_it_lists(client):
    sent = await client.channel.send(files=[file("a.png"), file("b.png")])
    await sent.edit(attachments=[sent.attachments[1], file("c.png")])
    assert names(client.place.messages[0]) == ["b.png", "c.png"]


async def test_an_upload_over_the_limit_is_refused(standin, client):
    standin.limits.upload_bytes = 100
    await client.post(file=file("a.png", 100))
    with refused(413, 40005):
        await client.post(file=file("a.png", 101))


async def test_the_headers_let_a_client_keep_to_a_channels_rate(standin, client):
    standin.limits.channel = 2, 0.1
    for _ in range(5):
        await client.post("Hello")
    assert [call.status for call in standin.calls if call.name == "send"] == [200] * 5


async def test_a_429_is_obeyed(standin, client):
    standin.limits.channel = 2, 0.3
    # discord.py takes these for three routes, so the headers of one do not hold back the next.
    routes = [Route("POST", f"/channels/{client.place.id}/messages", metadata=each) for each in "abc"]
    await asyncio.gather(*(client.http.request(route, json={"content": "Hello"}) for route in routes))
    assert [call.status for call in standin.calls if call.name == "send"] == [200, 200, 429, 200]


async def test_the_thread_bucket_lasts_minutes_and_belongs_to_the_whole_bot(standin, connect):
    standin.limits.threads = 2, 300
    client = await connect(max_ratelimit_timeout=30)

    async def open_thread():
        place = standin.people.add_channel(standin.people.add_guild())
        sent = await client.get_partial_messageable(place.id).send("A game")
        await client.http.start_thread_with_message(place.id, sent.id, name="Game", auto_archive_duration=60)

    await open_thread()
    await open_thread()
    with pytest.raises(discord.RateLimited):
        await open_thread()


async def test_a_thread_that_is_not_invitable_takes_nobody_without_manage_threads(standin, client):
    thread = await client.get_channel(client.place.id).create_thread(name="Game", invitable=False)
    with refused(403, 50013):
        await thread.add_user(discord.Object(BOB))


async def test_a_sync_is_refused_an_install_that_is_not_allowed_and_a_third_call_in_a_minute(
    standin, connect
):
    standin.limits.syncs = 3, 60
    client = await connect()
    del standin.state.application["integration_types_config"]["1"]
    client.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
    with refused(400, 50035):
        await client.tree.sync()
    with pytest.raises(TimeoutError):  # discord.py holds back the answer to a bucket's last call
        await asyncio.wait_for(client.tree.sync(), 0.3)


async def test_the_global_limit_spares_interactions_which_have_a_bucket_for_each_token(standin, connect):
    standin.limits.overall = 4, 600  # connecting takes four calls
    client = await connect(max_ratelimit_timeout=30)
    with pytest.raises(discord.RateLimited):
        await client.post("Hello")
    assert standin.calls[-1].response["global"]
    standin.limits.webhook = 2, 600
    for _ in range(3):
        stored, interaction = await client.greeted()
        await interaction.response.send_message("Hello")
        await interaction.followup.send("More")
    standin.limits.webhook = 1, 600
    with pytest.raises(discord.RateLimited):
        await client.http.request(Route("GET", f"/webhooks/1/{stored.token}/messages/@original"))
    assert not standin.calls[-1].response["global"]


async def test_a_fault_refuses_only_the_calls_that_match(standin, client):
    standin.fail("send", 403, 50013, times=1, when=lambda call: call.body["content"] == "Two")
    await client.post("One")
    with refused(403, 50013):
        await client.post("Two")
    await client.post("Two")
    fault = standin.fail("send", 400, 200000)
    for _ in range(2):
        with refused(400, 200000):
            await client.post("Three")
    fault.end()
    await client.post("Four")
    assert [each.text for each in client.place.messages] == ["One", "Two", "Four"]


async def test_a_resume_replays_just_what_was_missed(standin, client):
    await client.greeted()
    standin.gateway.silence()
    missed = [standin.people.slash(ALICE, client.place, "greet").id for _ in range(2)]
    standin.gateway.drop()
    assert [(await client.next()).id for _ in missed] == missed
    assert (len(standin.gateway.identified), len(standin.gateway.resumed)) == (1, 1)


async def test_a_client_notices_a_silence_and_resumes(standin, connect):
    standin.limits.heartbeat = 0.05
    client = await connect(heartbeat_timeout=0.5)
    await standin.until(lambda: client.latency < float("inf"))  # a heartbeat has been answered
    standin.gateway.silence()
    stored, interaction = await client.greeted()
    assert interaction.id == stored.id
    assert standin.gateway.resumed


async def test_a_forgotten_session_starts_afresh(standin, client):
    standin.gateway.forget_sessions()
    standin.gateway.drop()
    await standin.until(lambda: len(standin.gateway.identified) == 2)
    await client.greeted()
    assert standin.gateway.resumed == []


@pytest.mark.skipif(
    not openapi.SPEC, reason="set DISCORD_OPENAPI to the path of Discord's OpenAPI description"
)
async def test_the_openapi_check_knows_every_route_and_notices_a_difference(standin, client):
    """The `standin` fixture applies this check to every call of every test."""
    await client.post(view=layout("Hello"))
    call = standin.calls[-1]
    assert openapi.differences(call) == []
    assert openapi.differences(replace(call, body={"content": 5}))
    assert openapi.differences(replace(call, response={**call.response, "id": 5}))
    assert openapi.differences(replace(call, status=201))
    for name in ROUTES:
        refusal = replace(
            call, name=name, params={}, body=None, status=404, response={"code": 0, "message": ""}
        )
        assert openapi.differences(refusal) == []
