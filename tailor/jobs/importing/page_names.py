"""The title and the employer of a job's page that has no structured data. A name counts once two places give it."""

import re
from dataclasses import replace
from typing import Any

from tailor.jobs.importing.html_to_markdown import as_line
from tailor.jobs.posting.header import PostingHeader, read_header, without_genders
from tailor.language.names import employer_score, role_score, without_legal_form
from tailor.language.places import is_place
from tailor.language.words import fold, has_phrase

_BETWEEN_PARTS = re.compile(r" [-–—|·•@] |: | (?:at|bei|chez) (?=[A-ZÀ-Þ])")
_NO_NAME = re.compile(r"(?i)(?:careers?|jobs?|job application|karriere|emplois?|home|apply|contact)\b")
_HOLDER = re.compile(r"© ?(?:\d{4} ?)?([A-Z][\w&'-]*(?: [A-Z][\w&'-]*){0,3})")


class PageNames:
    """It reads the page at once, because finding the main text changes it."""

    def __init__(self, page: Any) -> None:
        self._headings = [as_line(one.text_content()) for one in page.xpath("//h1")[:6]]
        titles = page.xpath("//meta[@property='og:title']/@content") + page.xpath("//head/title/text()")[:1]
        self._titles = [as_line(title).strip(" -") for title in titles]
        sites = page.xpath("//meta[@property='og:site_name']/@content")
        holders = _HOLDER.findall(" ".join(page.xpath("//body//text()[contains(., '©')]")))
        logos = (re.fullmatch(r"(?i)(.{2,40}) logo", alt) for alt in page.xpath("//img/@alt")[:5])
        self._owners = [*map(as_line, sites), *holders, *(found[1] for found in logos if found)]

    @property
    def text(self) -> str:
        return "\n".join([*self._headings, *self._titles])

    def header(self, description: str) -> PostingHeader:
        own = read_header(description)
        parts = [part for title in self._titles for part in _BETWEEN_PARTS.split(title)]
        repeated = [one for one in self._headings if any(has_phrase(title, one) for title in self._titles)]
        roles = [
            one
            for one in (*repeated, *parts, *self._headings)
            if (role_score(one) >= 0.6 or without_genders(one) != one) and len(one) < 100
        ]
        whole = next((one for one in roles if len(_BETWEEN_PARTS.split(one)) == 1 or one in self._headings), "")
        if position := without_genders(whole) or read_header(self.text).position:
            own = replace(own, position=position, is_position_sure=True)
        others = [one for one in parts if not (has_phrase(own.position, without_genders(one)) or _is_no_employer(one))]
        # A page's title or its foot may name the job board, which the posting itself does not.
        confirmed = [one for one in (*others, *self._owners) if _is_named_in(description, one)]
        if confirmed:
            own = replace(own, company=confirmed[0], is_company_sure=True)
        elif (others or self._owners) and not own.is_company_sure:
            own = replace(own, company=[*others, *self._owners][0])
        return replace(own, location=read_header(self.text).location or own.location)


def _is_no_employer(text: str) -> bool:
    is_a_title = without_genders(text) != text or (role_score(text) >= 0.8 and employer_score(text) < 1)
    return is_a_title or bool(_NO_NAME.match(text)) or is_place(text)


def _is_named_in(description: str, name: str) -> bool:
    words = without_legal_form(fold(name).split())
    uses = re.findall(rf"(?i)\b{re.escape(' '.join(name.split()[: len(words)]).rstrip(','))}(?!\w)", description)
    return bool(words) and any(not use.islower() for use in uses)
