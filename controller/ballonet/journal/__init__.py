"""Every game ever played at this table, in one SQLite file."""

from ballonet.journal._database import JournalError, NewerJournal
from ballonet.journal.journal import Entry, Journal, PastGame

__all__ = ["Entry", "Journal", "JournalError", "NewerJournal", "PastGame"]
