% In the manner of the common rSection resume class, written from scratch as a test input.
\ProvidesClass{resume}[2023/08/01 one-column resume]
\LoadClass[11pt,letterpaper]{article}
\usepackage[parfill]{parskip}
\usepackage{array,ifthen}
\usepackage[colorlinks=true,urlcolor=blue]{hyperref}
\pagestyle{empty}

\def \name#1{\def\@name{#1}} % sets the name
\def \@name {}
\def \addressSep {$\diamond$} % what \\ becomes inside an address
\let \@addressone \relax
\let \@addresstwo \relax
\def \address #1{\ifx\@addressone\relax \def\@addressone{#1}\else \def\@addresstwo{#1}\fi}
\def \printaddress #1{\begingroup\def\\{\addressSep\ }\centerline{#1}\endgroup\par\smallskip}
\def \printname {\centerline{\LARGE\bf\MakeUppercase{\@name}}\medskip}
\AtBeginDocument{\AddToHookNext{begindocument/end}{%
  \printname
  \@ifundefined{@addressone}{}{\printaddress{\@addressone}}%
  \@ifundefined{@addresstwo}{}{\printaddress{\@addresstwo}}}}

\newenvironment{rSection}[1]{% title
  \medskip{\bf\MakeUppercase{#1}}\medskip\hrule
  \begin{list}{}{\setlength{\leftmargin}{0em}}\item[]
}{\end{list}}

\newenvironment{rSubsection}[4]{% employer, dates, role, place
  {\bf #1}\hfill{#2}\ifthenelse{\equal{#3}{}}{}{\\{\em #3}\hfill{\em #4}}
  \begin{list}{$\cdot$}{\leftmargin=0em}\itemsep -0.5em
}{\end{list}}
