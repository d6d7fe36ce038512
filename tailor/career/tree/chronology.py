"""The order of a career, and what it adds up to."""

from itertools import compress

from tailor.career.tree.nodes import Node, NodeIndex
from tailor.language.dates import PRESENT, Period, find_period, months_of


def period_of(entry: Node) -> Period | None:
    found = find_period(entry.data.dates[:100]) if entry.data.dates else None
    return found[0] if found else None


def latest_first(entries: list[Node]) -> list[Node]:
    """If any entry has no dates, they all stay in the order in which they are written."""
    periods = {entry.id: period for entry in entries if (period := period_of(entry))}
    if len(periods) < len(entries):
        return entries
    return sorted(entries, key=lambda entry: (periods[entry.id].end, periods[entry.id].start), reverse=True)


def in_date_order(entries: list[Node]) -> list[Node]:
    """Keep the written order if it is sorted by start or by end, in either direction. Else put the latest first."""
    periods = [period for entry in entries if (period := period_of(entry))]
    for years in ([period.start[:4] for period in periods], [period.end[:4] for period in periods]):
        if years in (sorted(years), sorted(years, reverse=True)):
            return entries
    return latest_first(entries)


def insert_in_place(parent: Node, node: Node, *, active: bool) -> None:
    """An entry goes to its place by date, any other line above the entries, and a headline above the contacts."""
    parent.children = parent.ordered()
    kind_below = "contact" if node.kind == "variant" else "entry"
    entries = [child for child in parent.children if child.kind == kind_below]
    if node.kind == "entry":
        start = months_of(period_of(node))[0]
        starts = [months_of(period_of(entry))[0] for entry in entries]
        is_oldest_first = starts == sorted(starts) and len(set(starts)) > 1
        below = (other > start if is_oldest_first else 0 < other < start for other in starts)
        entries = list(compress(entries, below)) if start else []
    parent.add(node, active=active, index=parent.children.index(entries[0]) if entries else None)
    if parent.selection.order:
        parent.selection.order = [child.id for child in parent.children]


def words_with_context(node: Node, index: NodeIndex) -> str:
    """A node's words, with what its place adds: a line under Certifications is a certificate."""
    section = index.parents.get(node.id)
    return f"{node.words}, certified" if section and section.data.type == "certifications" else node.words


def years_of_work(tree: Node, this_year: int) -> int:
    """Whole years covered by at least one role. Where only a year is given, it counts from its middle."""

    def month(date: str) -> int:
        return this_year * 12 if date == PRESENT else int(date[:4]) * 12 + int(date[5:] or 6)

    roles = (role for section in tree.children if section.data.type == "experience" for role in section.children)
    periods = filter(None, map(period_of, roles))
    return len({m for period in periods for m in range(month(period.start or period.end), month(period.end) + 1)}) // 12
