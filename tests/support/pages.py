"""An open page with no browser: it does with each message what `static/live.js` does."""

import json
import re
import threading
import time
from contextlib import suppress
from socket import SHUT_RDWR


def edited(lines, edits):
    result = []
    for edit in edits:
        result += [edit] if isinstance(edit, str) else lines[edit[0] : edit[0] + edit[1]]
    return result


class Page:
    def __init__(self):
        self.lines, self.version, self.pulse, self.gone_to = [], "", None, None
        self.at_rest, self.updates, self.bytes = [], 0, 0

    @property
    def html(self):
        both = r"(?s)<!--moving (\d+)-->(.*?)<!--at rest-->(.*?)<!--end-->"
        text = "\n".join(self.lines)
        return re.sub(both, lambda found: found[3 if self.at_rest[int(found[1])] else 2], text)

    @property
    def revision(self):
        return int(re.search(r'data-revision="(\d+)"', self.lines[0])[1]) if self.lines else None

    def hear(self, event):
        self.bytes += len(event)
        message = json.loads(event.removeprefix(b"data: "))
        self.gone_to, self.pulse = message.get("go"), message.get("pulse")
        self.at_rest = message.get("at_rest", self.at_rest)
        if update := message.get("page"):
            self.lines, self.version = edited(self.lines, update["edits"]), update["version"]
            self.updates += 1

    def poll(self, client, path="/", **query):
        """With Flask's test client."""
        reply = client.get(f"/poll{path}", query_string=query | {"have": self.version})
        assert reply.status_code == 200
        self.hear(reply.data)
        return self


class StreamedPage(Page):
    """It follows a running service, and notes when it first showed each revision."""

    def __init__(self, service, path, key):
        super().__init__()
        self.shown_at = {}
        self._link = service.connect()
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._link.request("GET", f"/stream{path}", headers=headers)
        self._socket = self._link.sock
        self._response = self._link.getresponse()
        assert self._response.status == 200
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    def _listen(self):
        with suppress(OSError, ValueError):
            for line in self._response:
                if line.strip():
                    self.hear(line)
                    self.shown_at.setdefault(self.revision, time.monotonic())

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(SHUT_RDWR)
        self._thread.join()
        self._response.close()
        self._link.close()
