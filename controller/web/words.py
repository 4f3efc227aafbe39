"""The page's own words, and the languages that it offers."""

from pathlib import Path

from controller.plugins.registry import languages
from controller.table import refusals
from userfiles.errors import ReedlightError
from userfiles.languages import ENGLISH, PAGE, Language, Phrases

PARTS = {PAGE: [Path(__file__).parent, refusals.FOLDER]}


class PageWords(Phrases):
    def __init__(self, language: str) -> None:
        super().__init__(PARTS, language)

    def refusal(self, error: ReedlightError) -> str:
        text = self.worded(error.message) if error.message else error.cause
        return text[:1].upper() + text[1:]

    def section(self) -> dict[str, object]:
        """What a page is sent."""
        offered = {code: _name(self.language.changed_to(code)) for code in languages(self.language)}
        return {"language": self.language, "languages": offered, "texts": self.texts()}


def _name(language: Language) -> str:
    """What it calls itself."""
    texts = Phrases(PARTS, language).texts() if language == ENGLISH else language.translation(PARTS)
    return texts.get("language.name", language)
