"""One career, as people write it in LaTeX. Each manner is its files by name."""

LEAD = r"""Cut checkout latency by \textbf{40\%} with Redis, saving $\sim$\$2M a year
Wrote the \href{https://example.com/guide}{on-call guide} in \LaTeX{} for R\&D -- the team's ``red book''
% Ran the Kafka cluster for nine teams
Moved 12 services to Kubernetes"""
ANALYST = "Wrote SQL reports for the finance team"
ROLES = [
    ("", "Senior Engineer", "Northwind", "Toronto, Canada", "2021 -- Present", LEAD),
    ("", "Analyst", r"Contoso \& Sons", "Ottawa, Canada", "2018 -- 2021", ANALYST),
    ("% ", "Sales Assistant", "Fabrikam", "Ottawa, Canada", "2013 -- 2014", "Sold bicycles on Saturdays"),
]
DEGREE = [("", "BSc Computer Science", "University of Example", "Leeds, UK", "2014 -- 2018", "")]
EMAIL = r"\href{mailto:ada@example.com}{\underline{ada@example.com}}"
HEADER = rf"\begin{{center}}{{\LARGE\bfseries Ada Example}}\\ +1 416 555 0100 $|$ {EMAIL}\end{{center}}"
SKILLS = r"\textbf{Languages:} Python, Go, SQL \\ \textbf{Tools:} Redis, Kubernetes"
USUAL = r"\usepackage[T1]{fontenc}\usepackage{lmodern}\usepackage[margin=2cm]{geometry}\usepackage[hidelinks]{hyperref}"
ARTICLE = f"\\documentclass{{article}}\n{USUAL}\n\\pagestyle{{empty}}\\setlength{{\\parindent}}{{0pt}}"
ITEMIZE = (r"\begin{itemize}", r"\item BULLET", r"\end{itemize}")


def entries(roles, heading, listing=ITEMIZE, gap="\n"):
    """`heading` has TITLE, FIRM, PLACE, DATES and LIST in it."""
    written = []
    for comment, title, firm, place, dates, bullets in roles:
        start, item, end = listing
        items = [
            ("% " * line.startswith("%")) + item.replace("BULLET", line.lstrip("% ")) for line in bullets.split("\n")
        ]
        values = {"TITLE": title, "FIRM": firm, "PLACE": place, "DATES": dates}
        text = heading.replace("LIST", "\n".join(["", start, *items, end, ""]) if bullets else "")
        for name, value in values.items():
            text = text.replace(name, value)
        written.append("\n".join(comment + line for line in text.strip().split("\n")) + "\n")
    return gap.join(written)


def document(preamble, *body):
    return "\n".join([preamble, r"\begin{document}", *body, r"\end{document}", ""])


def sections(heading, skills=SKILLS, around=("", ""), section=r"\section*{NAME}", end="", **options):
    bodies = {
        name: f"{around[0]}\n{entries(roles, heading, **options)}{around[1]}"
        for name, roles in (("Experience", ROLES), ("Education", DEGREE))
    }
    return [f"{section.replace('NAME', name)}\n{body}\n{end}" for name, body in (bodies | {"Skills": skills}).items()]


PLAIN_ENTRY = r"\textbf{TITLE}, FIRM, PLACE \hfill DATES LIST"
MACROS = r"""
\newcommand{\resumeItem}[1]{\item\small{{#1 \vspace{-2pt}}}}
\newcommand{\resumeSubheading}[4]{\item\begin{tabular*}{0.9\textwidth}[t]{l@{\extracolsep{\fill}}r}
  \textbf{#1} & #2 \\ \textit{#3} & \textit{#4}\end{tabular*}}
\newcommand{\rolesStart}{\begin{itemize}}\newcommand{\rolesEnd}{\end{itemize}}
\newcommand{\pointsStart}{\begin{itemize}}\newcommand{\pointsEnd}{\end{itemize}\vspace{-5pt}}"""
CVENTRY_CLASS = r"""\LoadClass{article}\RequirePackage{fontspec}\RequirePackage[hidelinks]{hyperref}
\setmainfont{own.otf}[Path=./fonts/]\pagestyle{empty}\parindent=0pt
\newcommand*{\name}[2]{\def\@first{#1}\def\@last{#2}}
\newcommand*{\mobile}[1]{\def\@mobile{#1}}\newcommand*{\email}[1]{\def\@email{#1}}
\newcommand*{\makecvheader}{{\Huge\@first\ \@last}\par\ifdefined\@mobile\@mobile\quad\fi\@email\par}
\newcommand{\cvsection}[1]{\par\bigskip{\Large #1}\par}
\newenvironment{cventries}{\begin{center}}{\end{center}}
\newcommand*{\cventry}[5]{\begin{tabular}{p{8cm}r}#2 & #3\\ #1 & #4\\ \multicolumn{2}{p{11cm}}{#5}\end{tabular}\par}
\newenvironment{cvitems}{\begin{itemize}}{\end{itemize}}
\newcommand*{\cvskill}[2]{#1 & #2\\}
\newenvironment{cvskills}{\begin{tabular}{rl}}{\end{tabular}}"""
RSECTION_CLASS = r"""\LoadClass{article}\pagestyle{empty}\parindent=0pt
\def\name#1{\def\@name{#1}}\def\address#1{\def\@address{#1}}\def\@address{}
\AtBeginDocument{\centerline{\Large\@name}\begin{center}\@address\end{center}}
\newenvironment{rSection}[1]{\MakeUppercase{#1}\smallskip\hrule\begin{list}{}{}\item[]}{\end{list}}
\newenvironment{rSubsection}[4]{{\bf #1}\hfill #2\\{\em #3}\hfill #4\begin{list}{$\cdot$}{}}{\end{list}}"""


def in_the_manner_of_awesome_cv():
    experience, *rest = sections(
        "\\cventry\n  {TITLE} % Job title\n  {FIRM} % Employer\n  {PLACE}\n  {DATES}\n  {LIST}",
        r"\begin{cvskills}\cvskill{Languages}{Python, Go, SQL}\cvskill{Tools}{Redis, Kubernetes}\end{cvskills}",
        (r"\begin{cventries}", r"\end{cventries}"),
        r"\cvsection{NAME}",
        listing=(r"\begin{cvitems}", r"\item {BULLET}", r"\end{cvitems}"),
    )
    preamble = "\\documentclass{own-cv}\n\\name{Ada}{Example}\n\\mobile{+1 416 555 0100}\n\\email{ada@example.com}"
    main = document(preamble, r"\makecvheader", r"\input{parts/experience}", *rest)
    return {"resume.tex": main, "parts/experience.tex": experience, "own-cv.cls": CVENTRY_CLASS}


def with_rsections():
    parts = sections(
        r"\begin{rSubsection}{FIRM}{DATES}{TITLE}{PLACE}LIST\end{rSubsection}",
        section=r"\begin{rSection}{NAME}",
        end=r"\end{rSection}",
        listing=("", r"\item BULLET", ""),
    )
    parts[1] = parts[1].replace(r"\end{rSubsection}", r"\item[]\end{rSubsection}")
    preamble = f"\\documentclass{{resume}}\n{USUAL}\n\\name{{Ada Example}}\n\\address{{+1 416 555 0100 \\\\ {EMAIL}}}"
    return {"resume.tex": document(preamble, *parts), "resume.cls": RSECTION_CLASS}


def in_two_columns():
    experience, *side = sections("\\textbf{TITLE}\\\\\nFIRM\\\\\n{\\small DATES | PLACE}LIST")
    left, right = (
        r"\begin{minipage}[t]{0.3\textwidth}\raggedright",
        r"\end{minipage}\hfill\begin{minipage}[t]{0.65\textwidth}",
    )
    return {"resume.tex": document(ARTICLE, HEADER, left, *side, right, experience, r"\end{minipage}")}


MODERNCV = r"""\documentclass{moderncv}\moderncvstyle[nosymbols]{classic}\moderncvcolor{blue}
\usepackage[T1]{fontenc}\usepackage{lmodern}\usepackage[scale=0.8]{geometry}
\name{Ada}{Example}
\phone[mobile]{+1 416 555 0100}
\email{ada@example.com}"""
MANNERS = {
    "macros": {
        "resume.tex": document(
            ARTICLE + MACROS,
            HEADER,
            *sections(
                r"\resumeSubheading{FIRM}{PLACE}{TITLE}{DATES}LIST",
                around=(r"\rolesStart", r"\rolesEnd"),
                listing=(r"\pointsStart", r"\resumeItem{BULLET}", r"\pointsEnd"),
            ),
        )
    },
    "article": {"resume.tex": document(ARTICLE, HEADER, *sections(PLAIN_ENTRY, gap="\n\\vspace{4pt}\n"))},
    "tabular": {
        "resume.tex": document(
            ARTICLE,
            HEADER,
            *sections(
                r"DATES & \textbf{TITLE}\newline FIRM, PLACE LIST\\",
                around=(r"\begin{tabular}{lp{12cm}}", r"\end{tabular}"),
                gap="",
            ),
        )
    },
    "moderncv": {
        "resume.tex": document(
            MODERNCV,
            r"\makecvtitle",
            *sections(
                r"\cventry{DATES}{TITLE}{FIRM}{PLACE}{}{LIST}",
                "\\cvitem{Languages}{Python, Go, SQL}\n\\cvitem{Tools}{Redis, Kubernetes}",
                section=r"\section{NAME}",
            ),
        )
    },
    "cventry": in_the_manner_of_awesome_cv(),
    "rsection": with_rsections(),
    "columns": in_two_columns(),
}
