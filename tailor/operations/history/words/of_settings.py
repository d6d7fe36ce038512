"""Words for an edit of the look, the search preferences, the board or a profile's corrections."""

from collections.abc import Hashable, Iterator
from itertools import groupby
from typing import Any

from tailor.jobs.board import Board, read_board
from tailor.jobs.views import built_in_views
from tailor.operations.history.field_changes import field_changes
from tailor.operations.history.values import Difference, ItemKey
from tailor.operations.history.words.names import Names
from tailor.operations.history.words.phrases import label, quoted, spelled_out, value_change
from tailor.workspace.journal.changes import Edit

_THINGS = {"criteria": "criterion", "views": "view", "columns": "column", "statuses": "status"}


def setting_phrases(edit: Edit, names: Names) -> list[str]:
    return list(map(_setting, field_changes(edit, names.workspace.settings.tracker_headings)))


def _setting(change: Difference) -> str:
    return value_change(label("settings", change.place[-1]), change.old, change.new)


def correction_phrases(edit: Edit, where: str) -> list[str]:
    """Of a profile with no master resume. A key may be a path with ids, whose last part is the fact."""
    return [
        value_change(f"{label('facts', str(place[-1]).rpartition('.')[2])} in {where}", old, new)
        for place, old, new in field_changes(edit, ())
        if not isinstance(place[-1], ItemKey)
    ]


def board_phrases(edit: Edit, names: Names) -> list[str]:
    old, new = (read_board(data) if data else Board() for data in (edit.old, edit.new))
    phrases = []
    for (key, *name), changes in groupby(field_changes(edit, ()), lambda change: change.place[:2]):
        if key == "order":
            phrases.append("Changed the order of the jobs")
        elif key == "active_view":
            phrases.append(f"Switched to the view {quoted(_name('views', new.active_view or 'all', new, names))}")
        elif key in _THINGS and name:
            phrases += _thing_phrases(str(key), name[0], list(changes), old, new, names)
        else:
            phrases += map(_setting, changes)
    return list(dict.fromkeys(phrases)) or (["Changed the order of your statuses"] * (old.statuses != new.statuses))


def _thing_phrases(
    group: str, key: Hashable, changes: list[Difference], old: Board, new: Board, names: Names
) -> Iterator[str]:
    key = key.name if isinstance(key, ItemKey) else str(key)
    was, now = (_things(group, board, names).get(key) for board in (old, new))
    name = _name(group, key, old if now is None else new, names)
    if was is None or now is None:
        yield f"{'Added' if was is None else 'Removed'} the {_THINGS[group]} {quoted(name)}"
        return
    for change in changes:
        part = str(change.place[2]) if change.place[2:] else "settings"
        if group == "criteria" and part != "choices":
            before, after = (_without_point_zero(one.get(part)) for one in (was, now))
            if before != after:
                yield value_change(f"{label('parts', part)} of {name}", before, after)
        elif was.get(part) != now.get(part):
            yield f"Changed the {_THINGS[group]} {quoted(name)}: {label('parts', part).lower()}"


def _things(group: str, board: Board, names: Names) -> dict[str, dict[str, Any]]:
    """With the built-in ones, so that the first change of a weight has the weight that it replaced."""
    if group == "criteria":
        return {key: vars(criterion) for key, criterion in names.criteria(board).items()}
    if group == "statuses":
        return {status.name: vars(status) for status in board.statuses}
    built_in = {key: view.model_dump(exclude_defaults=True) for key, view in built_in_views().items()}
    found = built_in | board.views if group == "views" else board.columns
    return {key: one for key, one in found.items() if isinstance(one, dict)}


def _name(group: str, key: object, board: Board, names: Names) -> str:
    thing = _things(group, board, names).get(str(key), {})
    return str(thing.get("label") or thing.get("name") or spelled_out(key))


def _without_point_zero(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value
