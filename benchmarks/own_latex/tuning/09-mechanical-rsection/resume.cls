% resume.cls -- small class with rSection and rSubsection
\ProvidesClass{resume}[2019/10/02 Resume class]
\LoadClass[11pt,letterpaper]{article}
\RequirePackage{array}
\pagestyle{empty}
\setlength{\parindent}{0pt}

\newcommand{\name}[1]{\gdef\res@name{#1}}
% \address may be given several times; \\ becomes a diamond
\def\res@lines{}
\newcommand{\address}[1]{\g@addto@macro\res@lines{\res@line{#1}}}
\newcommand{\res@line}[1]{{\def\\{\unskip\ $\diamond$\ }\centerline{#1}}}
\AtBeginDocument{\AddToHookNext{begindocument/end}{%
  \centerline{\LARGE\bfseries\MakeUppercase{\res@name}}\medskip\res@lines}}

\newenvironment{rSection}[1]{%
  \par\medskip\textbf{\MakeUppercase{#1}}\par\smallskip\hrule
  \list{}{\leftmargin=1em\topsep=5pt\parsep=3pt}\item\relax
}{\endlist}

% employer, dates, title, place
\newenvironment{rSubsection}[4]{%
  \textbf{#1}\hfill#2%
  \if\relax\detokenize{#3}\relax\else\\\emph{#3}\hfill\emph{#4}\fi
  \list{$\cdot$}{\leftmargin=1em\itemsep=0pt\parsep=0pt\topsep=0pt}%
}{\endlist\vspace{3pt}}
