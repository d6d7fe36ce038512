"""Notices of changes that the person did not ask for. They are repeated until a build has shown them."""

from tailor.career.home import ProfileHome
from tailor.workspace.cache import cache_value, discard, read_cached
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import NoticeText


def notices_for(workspace: Workspace, home: ProfileHome | None) -> list[str]:
    if home is None:
        return []
    return read_cached(workspace, _key(home), list[NoticeText]) or []


def add_notice(workspace: Workspace, home: ProfileHome, notice: str) -> None:
    cache_value(workspace, _key(home), [*notices_for(workspace, home), notice])


def forget_notices(workspace: Workspace, home: ProfileHome) -> None:
    discard(workspace.cache / _key(home))


def _key(home: ProfileHome) -> str:
    return f"notices/{home.id}.json"
