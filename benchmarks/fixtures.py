"""Made-up workspaces for the speed benchmarks. The same seed gives the same files."""

import random
from pathlib import Path

from tailor.workspace.folder import BUNDLED, MASTER_RESUME

_VERBS = ["Built", "Led", "Designed", "Automated", "Migrated", "Tuned", "Launched", "Rewrote", "Scaled", "Audited"]
_THINGS = ["billing service", "search index", "data pipeline", "mobile app", "release process", "fraud model"]
_TOOLS = ["Python", "Go", "Kafka", "PostgreSQL", "Terraform", "React", "Airflow", "Kubernetes", "Redis", "Spark"]
_GAINS = ["cutting latency", "lowering cost", "raising conversion", "reducing incidents", "shortening onboarding"]

_LATEX = r"""\documentclass[letterpaper,11pt]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[margin=0.7in]{geometry}
\usepackage{titlesec}
\usepackage{enumitem}
\usepackage[dvipsnames]{xcolor}
\usepackage[hidelinks]{hyperref}
\input{glyphtounicode}
\pdfgentounicode=1
\pagestyle{empty}
\setlength{\parindent}{0pt}
\titleformat{\section}{\large\bfseries}{}{0em}{}[\titlerule]
\titlespacing{\section}{0pt}{8pt}{4pt}
\setlist[itemize]{nosep,leftmargin=*}
\begin{document}
\begin{center}{\LARGE\bfseries Ada Example}\\ \href{mailto:ada@example.com}{ada@example.com} -- Toronto\end{center}
\section{Experience}
%s
\section{Education}
\textbf{BSc Computer Science}, \textit{University of Example} \hfill 2014
\end{document}
"""
_TYPST = """#set page(paper: "us-letter", margin: 0.7in)
#set text(font: "New Computer Modern", size: 11pt)
#show heading: it => block(width: 100%%, stroke: (bottom: .5pt), inset: (bottom: 3pt), it.body)
#align(center)[#text(17pt)[*Ada Example*] \\ #link("mailto:ada@example.com") -- Toronto]
= Experience
%s
= Education
*BSc Computer Science*, _University of Example_ #h(1fr) 2014
"""


def handwritten_source(number: int, suffix: str) -> str:
    """One page with a usual preamble: five roles with five bullets each, different for each number."""
    pick = random.Random(number)
    roles = []
    for year in range(2024, 2014, -2):
        bullets = [
            f"{pick.choice(_VERBS)} the {pick.choice(_THINGS)} with {' and '.join(pick.sample(_TOOLS, 2))}, "
            f"{pick.choice(_GAINS)} by {pick.randint(5, 60)} percent."
            for _ in range(5)
        ]
        if suffix == ".tex":
            items = "\n".join(f"\\item {bullet}" for bullet in bullets)
            heading = f"\\textbf{{Engineer}}, \\textit{{Firm {year}}} \\hfill {year}"
            roles.append(f"{heading}\n\\begin{{itemize}}\n{items}\n\\end{{itemize}}\\medskip")
        else:
            roles.append(f"*Engineer*, _Firm {year}_ #h(1fr) {year}\n" + "\n".join(f"- {bullet}" for bullet in bullets))
    return (_LATEX if suffix == ".tex" else _TYPST) % "\n\n".join(roles)


def make_workspace(root: Path, count: int, suffix: str) -> list[Path]:
    """Trackers with hand-written sources in place. Returns the sources."""
    for name in ("dodo.py", MASTER_RESUME):
        write(root / name, (BUNDLED / name).read_text(encoding="utf-8"))
    posting = (BUNDLED / "trackers/fernhill-data-engineer.md").read_text(encoding="utf-8").split("---\n")[2]
    sources = [root / f"data/applications/firm-{n}/resume/resume{suffix}" for n in range(1, count + 1)]
    for number, source in enumerate(sources, start=1):
        front = f"---\njob_db_id: {number}\ncompany: Firm\nposition: Engineer {number}\nstatus: Reviewed\n---\n"
        write(root / f"trackers/{number}.md", front + posting)
        write(source, handwritten_source(number, suffix))
    return sources


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
