"""A hall full of phones, on loopback, from one thread."""

import asyncio
import json
import random
import threading
from contextlib import suppress


class Crowd:
    """Viewers do as the page does: they stream, or else poll."""

    def __init__(self, port, viewers, stalled, stay_s=None):
        self.port, self.pages = port, 0
        self._sizes, self._stay_s, self._luck = (viewers, stalled), stay_s, random.Random(1)
        self._ending = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()))

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._ending.set()
        self._thread.join()

    async def _run(self):
        viewers, stalled = self._sizes
        tasks = [
            asyncio.create_task(self._again(job))
            for job in [self._view] * viewers + [self._stall] * stalled
        ]
        await asyncio.to_thread(self._ending.wait)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.sleep(0.05)

    async def _again(self, job):
        while not self._ending.is_set():
            await asyncio.sleep(self._luck.random())
            with suppress(OSError, EOFError, TimeoutError):
                reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
                try:
                    async with asyncio.timeout(self._stay_s and self._stay_s * self._luck.random()):
                        await job(reader, writer)
                finally:
                    writer.transport.abort()

    async def _stall(self, reader, writer):
        half = [
            b"GET / HTTP/1.1\r\nHost: 127",
            b"POST /api/commands HTTP/1.1\r\nContent-Length: 99\r\n\r\n{",
            b"",
        ]
        writer.write(self._luck.choice(half))
        await reader.read()

    @staticmethod
    async def _get(reader, writer, path):
        writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        _, sized, rest = (await reader.readuntil(b"\r\n\r\n")).partition(b"Content-Length: ")
        return await reader.readexactly(int(rest.split()[0])) if sized else None

    async def _view(self, reader, writer):
        streaming, version = await self._get(reader, writer, "/stream/") is None, ""
        while True:
            if streaming:
                news = await reader.readuntil(b"\n\n")
            else:
                await asyncio.sleep(1)
                news = await self._get(reader, writer, f"/poll/?have={version}")
            if page := json.loads(news.partition(b"data: ")[2])["page"]:
                version = page["version"]
                self.pages += 1
