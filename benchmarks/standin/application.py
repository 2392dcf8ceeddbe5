"""The routes that are about the application itself: its settings, commands and emojis."""

import re
from base64 import b64decode
from dataclasses import dataclass
from hashlib import md5

from benchmarks.standin import payloads
from benchmarks.standin.call import Call
from benchmarks.standin.checks import Payload, require
from benchmarks.standin.gateway import Gateway
from benchmarks.standin.state import State

_ENTRY_POINT = 4


@dataclass
class ApplicationRoutes:
    state: State
    gateway: Gateway
    gateway_url: str = ""

    def login(self, call: Call) -> Payload:
        return {**payloads.user(self.state, self.state.bot_id), "mfa_enabled": False, "locale": "en-US"}

    def application(self, call: Call) -> Payload:
        return payloads.application(self.state)

    fetch_application = application

    def edit_application(self, call: Call) -> Payload:
        changes = dict(call.body)
        if isinstance(description := changes.get("description"), dict):
            changes["description"] = description["default"]
        require(len(changes.get("description") or "") <= 400, "a description holds 400 characters")
        if icon := changes.get("icon"):
            require(b64decode(icon.partition(";base64,")[2]).startswith(b"\x89PNG"), "the icon is no PNG")
            changes["icon"] = md5(icon.encode()).hexdigest()
        for install, config in changes.get("integration_types_config", {}).items():
            given = config["oauth2_install_params"]
            allowed = {"applications.commands", "bot"} if install == "0" else {"applications.commands"}
            require(set(given["scopes"]) <= allowed, "this kind of install cannot have that scope")
            stored = {"oauth2_install_params": given | {"permissions": str(given["permissions"])}}
            changes["integration_types_config"] = changes["integration_types_config"] | {install: stored}
        self.state.application |= changes
        return self.application(call)

    def find_gateway(self, call: Call) -> Payload:
        left = 1000 - len(self.gateway.identified)
        starts = {"total": 1000, "remaining": left, "reset_after": 86_400_000, "max_concurrency": 1}
        return {"url": self.gateway_url, "shards": 1, "session_start_limit": starts}

    def fetch_commands(self, call: Call) -> list[Payload]:
        return self.state.commands

    def sync_commands(self, call: Call) -> list[Payload]:
        allowed = set(map(int, self.state.application["integration_types_config"]))
        for command in call.body:
            require(
                allowed >= set(command.get("integration_types") or ()), "that install type is not allowed"
            )
        had, has = ({each.get("type") for each in listed} for listed in (self.state.commands, call.body))
        require(_ENTRY_POINT not in had - has, "a sync cannot remove the entry point")
        ids = {command["name"]: command["id"] for command in self.state.commands}
        self.state.commands = []
        for command in call.body:
            needs = command.get("default_member_permissions")
            added = {
                "id": ids.get(command["name"]) or str(self.state.new_id()),
                "application_id": str(self.state.bot_id),
                "version": "1",
                "default_member_permissions": None if needs is None else str(needs),
            }
            given = {key: value for key, value in command.items() if value is not None}
            self.state.commands.append({"description": "", **given, **added})
        return self.state.commands

    def fetch_emojis(self, call: Call) -> Payload:
        return {"items": self.state.emojis}

    def add_emoji(self, call: Call) -> Payload:
        name, image = call.body["name"], call.body["image"]
        require(bool(re.fullmatch(r"\w{2,32}", name, re.ASCII)), "an emoji's name has 2 to 32 letters")
        require(all(each["name"] != name for each in self.state.emojis), "that name is taken")
        require(len(b64decode(image.partition(",")[2])) <= 256 << 10, "an emoji holds 256 KiB")
        require(len(self.state.emojis) < 2000, "an application has 2,000 emojis")
        flags = {"require_colons": True, "managed": False, "animated": False, "available": True}
        self.state.emojis.append({"id": str(self.state.new_id()), "name": name, "roles": [], **flags})
        return self.state.emojis[-1]
