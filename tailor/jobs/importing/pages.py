"""A posting from a web page: from its JSON-LD or a known site's markup, or else from its main text."""

import email.policy
import html
import re
import warnings
from datetime import date
from typing import Any

from w3lib.encoding import html_to_unicode

from tailor.jobs.importing.json_ld import from_json_ld, posting_data
from tailor.jobs.importing.new_job import NewJob, NoPosting
from tailor.jobs.importing.page_names import PageNames
from tailor.jobs.importing.portals import from_portal_page
from tailor.jobs.posting.patterns import phrase
from tailor.language.words import fold
from tailor.workspace.text import decode

_LEAST_WORDS = 25
_MOST_WORDS_OF_A_NOTICE = 150
_HIDDEN = "@hidden or " + " or ".join(
    f"contains(translate(@style, ' ', ''), '{rule}')" for rule in ("display:none", "visibility:hidden")
)
_VISIBLE_TEXT = (
    f"//body//text()[not(ancestor::script or ancestor::style or ancestor::template or ancestor::*[{_HIDDEN}])]"
)
_WEB_ARCHIVE = re.compile(rb"(?im)^Content-Type: multipart/related")


def page_text(content: bytes, charset: str | None, name: str) -> str:
    """Decode a page as a browser does. One that does not name its encoding is read as any text file is."""
    if content.startswith((b"From:", b"MIME-Version:")) and _WEB_ARCHIVE.search(content[:2000]):
        return _page_in_archive(content, name)
    header = f"text/html; charset={charset}" if charset else None
    return html_to_unicode(header, content, auto_detect_fun=lambda data: decode(data, name).likely_encoding)[1]


def _page_in_archive(content: bytes, name: str) -> str:
    """Chrome's `.mhtml`. Its address is added as the page's own."""
    page = email.message_from_bytes(content, policy=email.policy.default).get_body(("html",))
    if page is None or not isinstance(data := page.get_payload(decode=True), bytes):
        return ""
    address = html.escape(str(page.get("Content-Location", "")))
    return f'{page_text(data, page.get_content_charset(), name)}<link rel="canonical" href="{address}">'


def is_html(text: str) -> bool:
    if re.search(r"(?i)<(?:!doctype html|html|head|body|script|meta)\b", text[:5000]):
        return True
    return text.lstrip().startswith("<") and bool(re.search(r"(?i)</(?:p|div|li|h\d)>", text))


def read_page(text: str, url: str, today: date) -> NewJob:
    import lxml.html

    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
    try:
        page = lxml.html.document_fromstring(text.encode("utf-8", "replace"), parser)
    except (lxml.etree.ParserError, ValueError):
        raise NoPosting("the page is empty") from None
    portal = from_portal_page(page)
    posting = portal or NewJob()
    try:
        if data := posting_data(page, url):
            structured = from_json_ld(data, today)
            is_the_same_job = not (portal and portal.position) or fold(structured.position) == fold(posting.position)
            posting = structured.filled_from(posting) if is_the_same_job else posting
    except NoPosting:
        if not portal:
            raise
    visible = fold(" ".join(page.xpath(_VISIBLE_TEXT)))
    without_conditions = re.sub(r"\b(?:until|once|when|after|if) (?:\w+ ){1,6}", " ", visible)
    is_closed = bool(phrase("page", "closed").search(without_conditions))
    if not posting.description:
        _add_main_text(posting, page, is_closed)
    posting.fields["closed"] = is_closed or posting.fields.get("closed") or None
    canonical = page.xpath("//link[@rel='canonical']/@href")
    posting.url = url or (canonical[0] if canonical else posting.url)
    return posting


def _add_main_text(posting: NewJob, page: Any, is_closed: bool) -> None:
    with warnings.catch_warnings():  # Its downloader, which is not used, warns of a missing extra.
        warnings.simplefilter("ignore")
        import trafilatura

    names = PageNames(page)
    for element in page.xpath(f"//nav | //aside | //body/footer | //body//*[{_HIDDEN}][string-length(.) < 200]"):
        element.drop_tree()
    text = trafilatura.extract(page, output_format="markdown", include_comments=False, favor_recall=True) or ""
    text = _before_other_jobs(text)
    words = fold(f"{names.text} {text}")
    is_short = len(words.split()) < _MOST_WORDS_OF_A_NOTICE
    if is_short and phrase("page", "bot_check").search(words):
        raise NoPosting("the site showed a bot check, or needs a browser")
    header = names.header(text)
    signs_of_a_job = len(set(phrase("page", "of_a_job").findall(words))) + bool(header.position)
    if len(fold(text).split()) < _LEAST_WORDS or signs_of_a_job < (2 if is_short else 3):
        raise NoPosting("the vacancy is closed" if is_closed else "the page shows no job posting", is_closed=is_closed)
    posting.description = text
    posting.take_names(header)


def _before_other_jobs(text: str) -> str:
    lines = text.split("\n")
    for index, line in enumerate(lines[1:], start=1):
        if len(line) < 60 and phrase("page", "other_jobs").match(fold(line)):
            return "\n".join(lines[:index])
    return text
