"""Replies that may be too long to hold in memory, or to make without a break."""

import io
from collections.abc import Iterable, Iterator

from flask import Response, send_file, stream_with_context

#: Each chunk costs a system call, and the pieces may be single words.
_CHUNK_LETTERS = 32_000


def streamed(pieces: Iterable[str], mimetype: str) -> Response:
    return Response(stream_with_context(_chunks(pieces)), mimetype=mimetype)


def download(pieces: Iterable[str], mimetype: str, name: str) -> Response:
    response = streamed(pieces, mimetype)
    # `send_file` cannot stream from an iterator, but it knows how to write any name in a header.
    named = send_file(io.BytesIO(), mimetype, as_attachment=True, download_name=name)
    response.headers["Content-Disposition"] = named.headers["Content-Disposition"]
    return response


def _chunks(pieces: Iterable[str]) -> Iterator[str]:
    chunk: list[str] = []
    letters = 0
    for piece in pieces:
        chunk.append(piece)
        letters += len(piece)
        if letters >= _CHUNK_LETTERS:
            yield "".join(chunk)
            chunk, letters = [], 0
    yield "".join(chunk)
