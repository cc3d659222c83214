"""Reading what people write, at the path from which games import it."""

from ballonet.reading import (
    MAX_DEPTH,
    MAX_FILE_BYTES,
    M,
    Model,
    Name,
    Prose,
    Title,
    check_depth,
    echo,
    fold,
    keyword,
    parse,
    read_toml,
    respell,
    suggest,
    tidy,
)

__all__ = [
    "MAX_DEPTH",
    "MAX_FILE_BYTES",
    "M",
    "Model",
    "Name",
    "Prose",
    "Title",
    "check_depth",
    "echo",
    "fold",
    "keyword",
    "parse",
    "read_toml",
    "respell",
    "suggest",
    "tidy",
]
