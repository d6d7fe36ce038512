"""What is read from a source and what its theme gives, without TeX: here every text counts as printed."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from latex_resumes import ARTICLE, HEADER, MANNERS, document
from tailor.career.latex.held_back import commented_out
from tailor.career.latex.profile import profile_of
from tailor.career.latex.reader import Printed, read_outline
from tailor.career.latex.text.commands import Commands
from tailor.career.latex.text.syntax import parse
from tailor.career.latex.unclear import sections_not_understood
from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.markdown.writing import as_master_resume
from tailor.career.tree.derive import derive
from tailor.documents.countries.conventions import Conventions
from tailor.documents.countries.formats import format_of
from tailor.documents.own_latex.theme_writing.theme import write_theme
from tailor.documents.resume import resume_document
from tailor.typeset.imported.printed_words import PrintedWords
from tailor.typeset.render import render
from tailor.typeset.templates import load_template
from tailor.typeset.themes import load_theme
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import Workspace
from tailor.workspace.settings import Settings

ROLE = r"\section{Experience}\textbf{Engineer}, Northwind Ltd \hfill 2021"


def outline_of(text, files=None, addresses=()):
    files = files or {}
    own = [content for name, content in files.items() if name != "resume.tex"]
    printed = Printed(lambda text: not re.fullmatch(r"(?:\w+ )?\d", text), addresses)
    return read_outline(text, "resume.tex", files.get, own, printed)


def master_of(*body, preamble="", **options):
    outline = outline_of(document(ARTICLE + preamble, HEADER, *body), **options)
    return as_master_resume(profile_of(outline, list(commented_out(outline, lambda name: None)), ()))


def bullets(*items):
    return "\n".join([r"\begin{itemize}", *items, r"\end{itemize}"])


class Theme:
    def __init__(self, root, text, files=None, addresses=()):
        self.workspace = Workspace(Path(root), Settings())
        outline = outline_of(text, files, addresses)
        self.master = as_master_resume(profile_of(outline, [], ()))
        for name, content in write_theme(outline, outline.sections, self.document(self.master), "pdflatex").items():
            (self.workspace.root / name).write_text(content, encoding="utf-8")

    def document(self, master):
        conventions = Conventions(
            "resume", format_of("us"), "en", False, "", load_theme(self.workspace, "classic").look, is_own_look=True
        )
        return resume_document(derive(parse_master_resume(master, "master")).tree, conventions)

    def rendered(self, document):
        return render(
            load_template(self.workspace, self.workspace.root / "resume.tex.j2"), document, {"tailored": True}
        )

    def after(self, old, new):
        """The body of the source, once the master resume is changed so."""
        assert old in self.master
        return self.rendered(self.document(self.master.replace(old, new))).source.partition(r"\begin{document}")[2]


@pytest.fixture
def theme(tmp_path):
    return lambda *body, preamble="", **options: Theme(tmp_path, document(ARTICLE + preamble, HEADER, *body), **options)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (
            r"Served $10^{6}$ users, 5\textsuperscript{2} sites and CO$_2$ data",
            "Served 10⁶ users, 5² sites and CO₂ data",
        ),
        (
            r"Met M\"uller, Fran\c{c}ois and Stra\ss{}er at 4\,\% \textless{} 5",
            "Met Müller, François and Straßer at 4 % < 5",
        ),
        (
            r"Used {\bf bold}, \kw{keys}, \emph{stress} and \CPP daily",
            "Used **bold**, **keys**, *stress* and C++ daily",
        ),
        (
            r"See \url{https://example.com/a_b%20c} now",
            "See [https://example.com/a\\_b%20c](https://example.com/a_b%20c) now",
        ),
        ("Joined to%\n  gether % and a remark\n at last", "Joined together at last"),
    ],
)
def test_a_bullet_reads_as_it_prints(typed, read):
    preamble = r"\newcommand{\kw}[1]{\textbf{#1}}\newcommand{\CPP}{C\hspace{-.05em}\raisebox{.3ex}{++}\xspace}"
    assert f"\n- {read}\n" in master_of(ROLE, bullets(rf"\item {typed}"), preamble=preamble)


def test_german_shorthands_are_letters():
    master = master_of(
        ROLE, bullets('\\item "Uber die Stra"se zum "`Gr"unen"\' CAD"=Modell'), preamble=r"\usepackage[ngerman]{babel}"
    )
    assert "- Über die Straße zum „Grünen“ CAD-Modell\n" in master


def test_what_a_switch_turns_off_is_held_back_and_prose_in_comments_is_not():
    preamble = r"\newif\iflong\newtoggle{lab}\toggletrue{lab}\newcommand{\hide}[1]{}"
    listed = bullets(
        r"\iftoggle{lab}{\item Ran the lab}{\item Ran the shop}",
        "\\iflong\n\\item Ran the choir\n\\fi",
        r"\hide{\item Ran the raffle}",
        "\\iffalse\n\\item Ran the bar\n\\fi",
        "% Remember to update this part before applying.",
        r"% \item <what you did>",
    )
    excluded = [f"- Ran the {what} <!-- exclude -->" for what in ("shop", "choir", "raffle", "bar")]
    assert set(re.findall("(?m)^- .*", master_of(ROLE, listed, preamble=preamble))) == {"- Ran the lab", *excluded}


def test_a_further_role_gets_its_employer_and_leave_or_freelance_work_does_not():
    rows = [("Lead Engineer", "Northwind Ltd", 2021), ("Engineer", "", 2019), ("Parental leave", "", 2018)]
    rows += [("Analyst", "Contoso Ltd", 2016), ("Freelance Developer", "", 2015)]
    master = master_of(
        r"\section{Experience}", *(rf"\cventry{{{year}}}{{{title}}}{{{firm}}}" for title, firm, year in rows)
    )
    assert re.findall(r"### .*", master)[1:] == [
        "### Engineer | Northwind Ltd | 2019",
        "### Parental leave | 2018",
        "### Analyst | Contoso Ltd | 2016",
        "### Freelance Developer | 2015",
    ]


def test_a_further_role_names_its_employer_once_the_role_above_is_gone(theme):
    macros = r"\newcommand{\job}[3]{\par#1 #2 #3}\newcommand{\role}[2]{\par#1 #2}"
    own = theme(
        r"\section{Experience}", r"\job{Lead Engineer}{Northwind Ltd}{2021}", r"\role{Engineer}{2019}", preamble=macros
    )
    assert r"\role{Engineer}{2019}" in own.after("2021", "2022")
    assert r"\job{Engineer}{Northwind Ltd}{2019}" in own.after("### Lead Engineer | Northwind Ltd | 2021", "")


def test_roles_in_a_list_under_their_employer_stay_under_it(theme):
    roles = bullets(
        r"\item \textit{Lead Engineer} \hfill 2021", bullets(r"\item Led it"), r"\item \textit{Engineer} \hfill 2019"
    )
    own = theme(r"\section{Experience}", r"\textbf{Northwind Ltd} \hfill Toronto, Canada", roles)
    assert "### Engineer | Northwind Ltd | Toronto, Canada | 2019" in own.master
    assert own.after("Led it", "Ran it").count("Northwind") == 1
    assert re.search(
        r"(?s)Northwind.*Lead.*Contoso.*Engineer", own.after("### Engineer | Northwind", "### Engineer | Contoso")
    )


@pytest.mark.parametrize(
    ("body", "mark", "old", "new"),
    [
        (
            [ROLE, bullets(r"\item Ran a fleet\footnote{As of May.}", r"\item Ran a team")],
            "footnote",
            "- Ran a team",
            "- Ran a lab\n- Ran a team",
        ),
        ([r"\section{Skills}", r"\level{Python}{5}", r"\level{Go}{3}"], "{5}", "Python, Go", "Rust, Go, Python"),
        (
            [r"\section{Skills}", r"Python \faStar\faStar\faStar\\", r"Go \faStar\faStarO\faStarO"],
            r"Python \faStar\faStar\faStar",
            "Python, Go",
            "Go, Rust, Python",
        ),
        (
            [r"\section{Experience}", r"\includegraphics{logo} \textbf{Engineer}, Northwind Ltd \hfill 2021"],
            "logo",
            "### Eng",
            "### Clerk | Contoso | 2022\n### Eng",
        ),
    ],
)
def test_a_footnote_a_rating_or_a_logo_goes_with_its_own_line_alone(theme, body, mark, old, new):
    source = theme(*body, preamble=r"\newcommand{\level}[2]{#1\hfill\foreach\x in{1,...,#2}{o}\par}").after(old, new)
    assert source.count(mark) == 1
    assert not re.search(r"Rust\W*(?:\d|\\faStar)", source)


def test_a_text_keeps_its_own_typing_only_while_it_is_unchanged(theme):
    own = theme(ROLE, bullets(r"\item Saved \underline{40 hours} in \LaTeX{}"))
    assert r"Saved \underline{40 hours} in \LaTeX{}" in own.after("2021", "2022")
    assert r"Saved 4 hours in \LaTeX{}" in own.after("40 hours", "4 hours")


def test_an_account_follows_its_address_and_no_other_link_takes_its_place(tmp_path):
    preamble = ARTICLE + r"\name{Ada Baker}\github{ada}\linkedin{ada-b}\cfoot{Ada Baker}"
    own = Theme(
        tmp_path, document(preamble, ROLE), addresses=["https://github.com/ada", "https://www.linkedin.com/in/ada-b"]
    )
    changed = "# Ada Cook\nlinkedin.com/in/cook | example.com/blog\n" + own.master[own.master.index("## ") :]
    rendered = own.rendered(changed_document := own.document(changed))
    assert r"\name{Ada Cook}\linkedin{cook}\cfoot{Ada Cook}" in rendered.source
    assert ["no place for `example.com/blog`" in one for one in rendered.left_out(changed_document, "it")] == [True]


def test_a_jobs_resume_has_no_forced_page_break_and_no_letter_of_the_source(theme):
    own = theme(ROLE, r"\newpage", r"\section{Skills} Go, SQL", r"\clearpage\recipient{Globex}{}\opening{Dear Sir}")
    assert not re.search("newpage|Globex", own.after("Go", "Rust"))


def header_theme(tmp_path, preamble, *body, addresses=()):
    return Theme(tmp_path, document(ARTICLE + r"\name{Ada Baker}" + preamble, *body, ROLE), addresses=addresses)


def whole_source(own, old, new):
    assert old in own.master
    return own.rendered(own.document(own.master.replace(old, new)))


def test_one_name_on_two_sites_is_two_contacts_and_a_new_home_page_takes_the_old_ones_place(tmp_path):
    preamble = r"\homepage{www.ada.example}\social[linkedin]{ada}\social[github]{ada}"
    own = header_theme(tmp_path, preamble, addresses=["https://github.com/ada", "https://www.linkedin.com/in/ada"])
    source = whole_source(
        own, "www.ada.example | [linkedin.com/in/ada](https://www.linkedin.com/in/ada)", "b.example.com"
    ).source
    assert r"\homepage{b.example.com}\social[github]{ada}" in source


def test_an_account_with_no_link_is_labelled_by_its_macro(tmp_path):
    own = header_theme(tmp_path, r"\github{ada}\linkedin{ada}")
    assert r"\github{ada}\linkedin{baker}" in whole_source(own, "LinkedIn: ada", "LinkedIn: baker").source


def test_a_contact_with_no_place_is_warned_of_though_its_letters_print_elsewhere(tmp_path):
    own = header_theme(tmp_path, r"\email{ada@example.com}")
    changed = own.document(own.master.replace("ada@example.com", "ada@example.com | github.com/ada"))
    assert ["`github.com/ada`" in one for one in own.rendered(changed).left_out(changed, "it")] == [True]


def test_a_deleted_contact_leaves_no_icon_separator_or_heading(tmp_path):
    preamble = r"\newcommand{\mobile}[1]{\def\my@mobile{#1}}\newcommand{\top}{\ifdef{\my@mobile}{\my@mobile}{}}"
    preamble += r"\mobile{+1 416 555 0100}\cfoot{Ada Baker~·~+1 416 555 0100}"
    own = header_theme(tmp_path, preamble, r"\section{Links} \href{https://github.com/ada}{github.com/ada}")
    source = whole_source(own, own.master.split("\n")[1], "").source
    assert r"{}}\cfoot{Ada Baker}" in source
    assert "Links" not in source


def test_a_phone_number_with_dots_is_one_contact(tmp_path):
    own = header_theme(tmp_path, r"\address{(416)~$\cdot$~555~$\cdot$~0100 \\ ada@example.com}")
    assert "\n(416) 555 0100 | ada@example.com\n" in own.master
    assert r"\address{416 555 0199 \\ ada" in whole_source(own, "(416) 555 0100", "416 555 0199").source


def test_tags_are_a_list_of_any_length(theme):
    own = theme(
        r"\section{Strengths}",
        r"\tag{Calm} \tag{Curious}",
        ROLE,
        preamble=r"\newcommand{\tag}[1]{\tikz{#1}\pill{#1}{}}",
    )
    assert r"\tag{Calm} \tag{Kind} \tag{Curious}" in own.after("Calm, ", "Calm, Kind, ")


def test_a_rank_in_a_table_and_a_minor_are_read_as_they_stand():
    table = r"\begin{tabular}{rll}2014 & 1\textsuperscript{st}/50 & Chess Cup\\2013 & National & Go Cup\end{tabular}"
    school = r"\section{Education}{\bf Example University} \hfill 2014\\ BSc in Law \& Policy\\ Minor in Linguistics"
    master = master_of(school, r"\section{Awards}", table)
    assert "### 1st/50 | Chess Cup | 2014" in master
    assert "### BSc in Law & Policy | Example University | 2014\nMinor in Linguistics" in master


RUN_IN = r"\runsubsection{FIRM}\descript{| TITLE}\location{2014 -- 2015}"


def test_a_run_in_heading_names_an_entry_under_any_title():
    entry = RUN_IN.replace("FIRM", "Robot Lab").replace("TITLE", "Researcher")
    assert "## Research\n### Researcher | Robot Lab" in master_of(
        ROLE, r"\section{Research}", entry, bullets(r"\item Ran it")
    )


def test_space_that_only_the_first_list_needs_goes_to_whichever_is_first(theme):
    roles = [
        rf"\job{{Engineer}}{{{firm} Ltd}}{{2020}}{space}" + bullets(rf"\item Ran {firm}")
        for firm, space in (("Northwind", r"\vspace{\topsep}"), ("Contoso", ""), ("Fabrikam", ""))
    ]
    source = theme(r"\section{Experience}", *roles).after(
        "## Experience\n", "## Experience\n### Clerk | Acme | 2021\n- Filed\n"
    )
    assert re.findall(r"\{(\w+)[ Ltd]*\}\{202\d\}\\vspace", source) == ["Acme"]


def test_a_new_section_is_set_as_running_text_and_never_in_another_ones_table(theme):
    table = r"\begin{tabular}{rl}2014 & Chess Cup\\2013 & Go Cup\end{tabular}"
    source = theme(ROLE, r"\section{Awards}", table).after("## Awards", "## Summary\nA calm engineer.\n\n## Awards")
    assert source.count("begin{tabular}") == 1
    assert re.search(r"\\section\{Summary\}\s*A calm engineer\.", source)


def test_roles_that_were_not_told_apart_stay_as_they_are_so_that_no_bullet_changes_its_employer():
    roles = (rf"\job{{\span{{{year}}}{{{year + 1}}}}}" + bullets(r"\item Ran the lab") for year in (2019, 2021))
    outline = outline_of(document(ARTICLE, HEADER, ROLE, r"\section{Odd jobs}", *roles))
    assert [section.name for section in sections_not_understood(outline, [])] == ["Odd jobs"]


def test_a_text_is_found_across_a_pages_foot_and_not_when_its_end_is_missing():
    text = "Moved all hosts before the closure"
    assert text in PrintedWords("Moved all hosts before the clo-\nAda Example, page 1\nsure")
    assert text not in PrintedWords("Moved all hosts before the clo-\nAda Example, page 1")


PIECES = [
    "{",
    "}",
    "[",
    "]",
    "$",
    "%",
    "\n",
    "\n\n",
    " ",
    "&",
    "\\\\",
    "\\",
    "Go",
    "2021",
    "é",
    '"',
    r"\item",
    r"\textbf",
    r"\href",
    r"\'",
    r"\hfill",
]
PIECES += [
    r"\begin{itemize}",
    r"\end{itemize}",
    r"\section{Skills}",
    r"\section{Experience}",
    r"\iffalse",
    r"\fi",
    r"\def\a{\a\a}",
    r"\a",
    r"\url{",
]
SOUP = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@given(SOUP)
def test_the_tree_covers_any_text_once_and_in_order(text):
    nodes = parse(text, Commands([text])).children
    assert "".join(text[node.start : node.end] for node in nodes) == text


@given(SOUP)
def test_any_body_is_read_or_refused_with_a_message(text):
    try:
        assert master_of(ROLE, text).startswith("# Ada Example")
    except TailorError as error:
        assert "resume.tex" in error.message


@pytest.mark.parametrize("manner", MANNERS)
def test_any_choice_of_lines_gives_balanced_tex_with_those_lines_alone(tmp_path, manner):
    own = Theme(tmp_path, MANNERS[manner]["resume.tex"], MANNERS[manner])
    whole = own.document(own.master)

    @settings(max_examples=15)
    @given(st.randoms(use_true_random=False))
    def check(random):
        def some(things):
            return tuple(random.sample(things, random.randint(0, len(things))))

        chosen = [
            replace(one, entries=tuple(replace(entry, lines=some(entry.lines)) for entry in some(one.entries)))
            for one in whole.sections
        ]
        choice = replace(
            whole, sections=tuple(one for one in chosen if one.lines or one.entries), contacts=some(whole.contacts)
        )
        body = own.rendered(choice).source.partition(r"\begin{document}")[2]
        assert (body.count("{"), body.count(r"\begin") + 1, body.count("Start")) == (
            body.count("}"),
            body.count(r"\end{"),
            body.count("End"),
        )
        assert not re.search(r"\\begin\{(?:itemize|cvitems)\}\s*\\end|\\\\\s*\\\\", body)
        texts = " ".join(map(str, choice.texts()))
        assert [word in body for word in ("latency", "guide", "Moved", "Contoso")] == [
            word in texts for word in ("latency", "guide", "Moved", "Contoso")
        ]

    check()
