"""Puts the dashboard into a wheel, where npm can build it."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Dashboard(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        bundle = runpy.run_path(str(Path(self.root, "tailor", "web", "bundle.py")))
        try:
            bundle["build"]()
            build_data["artifacts"].append("/tailor/web/static")
        except bundle["NoBundle"] as error:
            self.app.display_warning(f"This wheel has no dashboard. {error}")
