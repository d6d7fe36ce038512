% resume.cls -- passed around the ME department, with my changes
\ProvidesClass{resume}[2017/09/12 simple resume class]
\LoadClass[11pt,letterpaper]{article}
\RequirePackage[parfill]{parskip}
\RequirePackage{array,ifthen}
\pagestyle{empty}

\def\name#1{\gdef\res@name{#1}}
\def\res@lines{}
% each \address adds one centred line; \\ inside it becomes a diamond
\newcommand{\address}[1]{\g@addto@macro\res@lines{\res@line{#1}}}
\newcommand{\res@line}[1]{{\def\\{\unskip\ $\diamond$\ }\centerline{#1}}}
\AtBeginDocument{\AddToHook{begindocument/end}{%
  \centerline{\LARGE\bfseries\MakeUppercase{\res@name}}\medskip\res@lines}}

\newenvironment{rSection}[1]{%
  \par\smallskip\textbf{\MakeUppercase{#1}}\par\vspace{-2pt}\hrule
  \begin{list}{}{\leftmargin=0.6em \topsep=0pt}\item[]%
}{\end{list}}

% {employer}{dates}{title}{place}
\newenvironment{rSubsection}[4]{%
  \textbf{#1}\hfill#2%
  \ifthenelse{\equal{#3}{}}{}{\\\emph{#3}\hfill\emph{#4}}%
  \begin{list}{$\cdot$}{\leftmargin=1em \itemsep=0pt \parsep=0pt \topsep=-3pt}%
}{\end{list}\vspace{0.45em}}
