"""From a draft to the text of its layout."""

import tomlkit

from controller.design.draft import Draft
from controller.design.panels import lamps_for
from controller.design.steps import LAYOUT_FILE, DesignSteps
from controller.plugins.faults import blaming
from engine.layout_file import FORMAT
from userfiles.tables import key_of, read_values

PICTURE_FILE = "picture.jpg"


def layout_file(plan: DesignSteps, draft: Draft) -> str:
    """Raises if what is drawn cannot be written down at all."""
    carried = {key_of(key): value for key, value in read_values(draft.layout, LAYOUT_FILE).items()}
    keys = {"format": FORMAT, "game": draft.game, "picture": PICTURE_FILE if draft.photo else None}
    lamps = lamps_for(plan, draft)
    with blaming(draft.game):
        written = plan.design.write(draft.sketch)
        values = keys | dict(written) | {"lamps": lamps or None}
        values |= {key: value for key, value in carried.items() if key not in values}
        return tomlkit.dumps({key: value for key, value in values.items() if value is not None})
