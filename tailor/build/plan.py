"""From the items of a request to chains. What would stop a whole doit run is found here, and fails one item."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tailor.build.application import Application
from tailor.build.chain import Chain, Steps
from tailor.build.owners import Owners, Trackers
from tailor.build.run import Item, Run
from tailor.jobs.tracker import Tracker, all_trackers, load_tracker
from tailor.workspace.errors import TailorError, as_tailor_error, invalid


@dataclass(frozen=True)
class Plan:
    entries: list[tuple[Item, Chain]]
    """In the order of the request. Items that name one tracker share a chain."""

    @property
    def chains(self) -> list[Chain]:
        return list({id(chain): chain for _, chain in self.entries}.values())


def make_plan(run: Run, items: Sequence[Item] | None, *, force: bool = False, all_of_them: bool = False) -> Plan:
    """With no items, every tracker in the workspace; one with `build: false` only with `all_of_them`."""
    workspace = run.workspace
    everyone = cache(lambda: all_trackers(workspace))
    owners = Owners(workspace, run.applications, everyone)
    loaded = everyone() if items is None else {}
    chains: dict[object, Chain] = {}
    entries = []
    wanted = (path for path, one in loaded.items() if all_of_them or isinstance(one, TailorError) or one.builds)
    for item in [Item(workspace.locator(path)) for path in wanted] if items is None else items:
        try:
            path = workspace.path(item.tracker_path)
            if (key := _file_key(path)) not in chains:
                chains[key] = _chain(run, owners, loaded, path, item, force)
            entries.append((item, chains[key]))
        except TailorError as error:
            entries.append((item, Chain("the tracker", error=error)))
    return Plan(entries)


def _require_profile(run: Run, tracker: Tracker) -> None:
    try:
        run.materials(tracker.profile)
    except TailorError as error:
        line = tracker.front_matter.all("profile")[0].line
        raise invalid(f"{run.workspace.name(tracker.path)}, line {line}: {error.message}") from None


def _file_key(path: Path) -> object:
    """The same for every spelling of one file's name."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return path
    return (status.st_dev, status.st_ino) if status.st_ino else path


def _chain(run: Run, owners: Owners, loaded: Trackers, path: Path, item: Item, force: bool) -> Chain:
    chain = Chain(run.workspace.name(path))
    try:
        tracker = loaded.get(path) or load_tracker(run.workspace, path)
        if isinstance(tracker, TailorError):
            raise tracker
        chain.tracker = tracker
        _require_profile(run, tracker)
        slug = owners.assign(tracker, item.job_db_id or tracker.job_db_id)
        chain.steps = Steps(Application(run, tracker, run.applications / slug, owners.stored.get(slug)))
        chain.steps.app.force = force
    except Exception as error:  # One bad tracker never stops the rest.
        chain.error = as_tailor_error(error)
    return chain
