"""A safety rule, broken on purpose."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mutant:
    #: The rule that is broken.
    name: str
    #: From the top of the checkout.
    file: str
    #: Text that occurs exactly once in the file, and what takes its place.
    old: str
    new: str
    #: Test files or pytest node ids, parted by spaces as in a shell. One test in them must fail.
    killed_by: str

    def applied_to(self, text):
        count = text.count(self.old)
        if count != 1:
            raise ValueError(f"its old text occurs {count} times in {self.file}")
        return text.replace(self.old, self.new)
