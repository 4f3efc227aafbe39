"""The requests of the Board screen: the jobs that would otherwise need a terminal."""

import asyncio
from base64 import b64encode
from collections.abc import Awaitable, Callable
from functools import partial
from typing import BinaryIO

from controller.runtime.report import report_text
from controller.runtime.upkeep import Upkeep
from controller.sound.audio_files import MAX_RECORDING_BYTES, as_wav
from controller.sound.library import recording
from controller.storage import restoring
from controller.storage.backup import check_backup, write_backup
from controller.table.commands import SetSpeaker, SetVolume
from controller.table.consent import Change
from controller.table.refusals import refusal
from controller.web.admitted import Admitted
from controller.web.consent import Consent, finish
from controller.web.pictures import Json
from controller.web.recordings import Recordable, keep_recording, labels_of, recordable, set_aside
from controller.web.transfers import Transfers
from controller.web.watch import Watch
from controller.web.words import PageWords
from hardware.appliance.jobs import Box
from hardware.sound import cards
from userfiles.messages import Message, message
from userfiles.text import one_of


class BoardScreen:
    """For one page. Whatever may wait for the disk or the helper runs on another thread."""

    def __init__(
        self, watch: Watch, upkeep: Upkeep, consent: Consent, admitted: Admitted | None, browser: str
    ) -> None:
        self._watch, self._upkeep, self._consent = watch, upkeep, consent
        self._admitted, self._browser = admitted, browser
        self._folder, self._library = watch.shell.saves.folder, watch.sounds.library
        self.files = files = Transfers(self._folder)
        self.requests: dict[str, Callable[..., Awaitable[object]]] = {
            "upload": self.do_upload,
            "part": files.do_part,
            "download": files.do_download,
            "never-mind": self.do_never_mind,
            "admitted": self.do_admitted,
            "forget": self.do_forget,
            "speakers": self.do_speakers,
            "speaker": self.do_speaker,
            "try-speaker": self.do_try_speaker,
            "recordings": self.do_recordings,
            "record": self.do_record,
            "hear": self.do_hear,
            "unrecord": self.do_unrecord,
            "report": self.do_report,
            "backup": self.do_backup,
            "restore": self.do_restore,
            "wifi": self.do_wifi,
            "join-wifi": self.do_join_wifi,
            "last-update": self.do_last_update,
            "update": self.do_update,
        }

    async def do_upload(self, size: int) -> None:
        if not self._upkeep.takes_uploads:
            raise refusal("as-root")
        self.files.expect(size)

    async def do_never_mind(self) -> None:
        await self._consent.drop(self._browser)

    async def do_admitted(self) -> list[Json]:
        phones = self._admitted.phones.values() if self._admitted else ()
        return [{**phone._asdict(), "isThis": phone.browser == self._browser} for phone in phones]

    async def do_forget(self, browser: str) -> None:
        if self._admitted:
            await asyncio.to_thread(self._admitted.forget, browser)
            self._watch.on_change()

    async def do_speakers(self) -> Json:
        found, sounding = await asyncio.to_thread(cards), self._watch.sounds.sounding
        chosen = sounding.fixed_card or self._watch.moment.scene.settings.speaker
        titles = {chosen: chosen} | {card.name: card.title for card in found}
        return {"cards": titles, "chosen": chosen, "isFixed": bool(sounding.fixed_card)}

    async def do_speaker(self, name: str) -> None:
        if name and name not in [card.name for card in await asyncio.to_thread(cards)]:
            raise refusal("no-speaker")
        await self._watch.command(SetSpeaker(tuple(name.split())))

    async def do_try_speaker(self) -> None:
        settings = self._watch.moment.scene.settings
        await self._watch.command(SetVolume(settings.volume))
        if say := self._watch.sounds.sounding.say:
            await asyncio.to_thread(say, PageWords(settings.language).phrase("speaker.hello"))

    async def _recordable(self) -> dict[str, Recordable]:
        board = await self._watch.on_loop(self._watch.shell.snapshot)
        return await asyncio.to_thread(recordable, board.games, board.settings)

    async def do_recordings(self) -> Json:
        board = await self._watch.on_loop(self._watch.shell.snapshot)
        known = await asyncio.to_thread(recordable, board.games, board.settings)
        own = await asyncio.to_thread(self._library.recordings)
        labels = await asyncio.to_thread(labels_of, own, known, board.games, board.settings.language)
        return {"recordable": [each._asdict() for each in known.values()], "own": sorted(labels.items())}

    async def do_record(self, name: str) -> None:
        """The page has sent it as a WAV, since only a browser can read what a phone records."""
        with self.files.take() as file:
            wav = file.read(MAX_RECORDING_BYTES)
        name = one_of("sound or line", name, await self._recordable())
        await asyncio.to_thread(keep_recording, self._library, name, wav)
        self._watch.on_change()

    async def do_hear(self, name: str) -> str:
        """As the board would play it."""

        def wav() -> bytes:
            files = self._library.recordings()
            return as_wav(recording(files[one_of("recording", name, files)]))

        return b64encode(await asyncio.to_thread(wav)).decode()

    async def do_unrecord(self, name: str) -> None:
        await asyncio.to_thread(set_aside, self._library, name)

    async def do_report(self, earlier: bool) -> int:
        """Like `do_backup`, it gives the size of the file that there is now to download."""
        await self._watch.on_loop(self._watch.shell.flush_recording)
        text = await asyncio.to_thread(report_text, self._folder, earlier=earlier)
        return self.files.new_file().write(f"{text}\n".encode())

    async def do_backup(self) -> int:
        await asyncio.to_thread(write_backup, self._folder, file := self.files.new_file())
        return file.tell()

    async def do_restore(self) -> None:
        """A backup that will not do is refused before anybody is sent to the board."""
        backup = self.files.take()
        await asyncio.to_thread(check_backup, backup)
        await self._consent.ask(self._browser, Change.RESTORE, partial(self._restore, backup))

    def _restore(self, backup: BinaryIO) -> None:
        with backup:
            restoring.unpack(backup, self._folder)
        self._upkeep.restart(partial(finish, self._upkeep, self._move_in))

    def _move_in(self) -> list[Message]:
        done = restoring.move_in(self._folder)
        said = [message("backup.restored", games=done.games, files=done.files), message("backup.newer-kept")]
        said += [message("backup.set-aside", folder=done.set_aside.name)] if done.set_aside else []
        return said + [message("backup.another-board")] * done.is_for_another_board

    @property
    def _box(self) -> Box:
        if not self._upkeep.box:
            raise refusal("no-box")
        return self._upkeep.box

    async def do_wifi(self) -> Json:
        wifi = await asyncio.to_thread(self._box.wifi)
        return {**wifi._asdict(), "heard": [network._asdict() for network in wifi.heard]}

    async def do_join_wifi(self, name: str, password: str) -> None:
        def join() -> list[Message]:
            self._box.join(name, password)
            return [message("wifi.joining", network=name)]

        await asyncio.to_thread(self._box.check_network, name, password)
        await self._consent.ask(self._browser, Change.WIFI, join)

    async def do_last_update(self) -> Json:
        return (await asyncio.to_thread(self._box.last_update))._asdict()

    async def do_update(self) -> None:
        def update() -> list[Message]:
            with wheel:
                wheel.seek(0)
                self._box.update(wheel)
            return []

        await asyncio.to_thread(self._box.check_wheel, wheel := self.files.take())
        await self._consent.ask(self._browser, Change.UPDATE, update)
