% A small stand-in for the old res document style, written from scratch as a test input.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{res}[2021/02/02 resume with titles in the margin]
\newif\if@line
\DeclareOption{margin}{}
\DeclareOption{line}{\@linetrue}
\DeclareOption*{\PassOptionsToClass{\CurrentOption}{article}}
\ProcessOptions
\LoadClass{article}
\newdimen\sectionwidth \sectionwidth=1.3in
\newdimen\resumewidth \resumewidth=6.5in
\hoffset=\sectionwidth \oddsidemargin=0pt \textwidth=5.2in
\topmargin=-.3in \headheight=0pt \headsep=0pt \textheight=9.6in
\parindent=0pt \parskip=.8\baselineskip
\pagestyle{empty}
\def\namefont{\large\bf}
\def\sectionfont{\bf}
\def\name#1{\def\@name{#1}}
\def\address#1{\@ifundefined{@addressone}{\def\@addressone{#1}}{\def\@addresstwo{#1}}}
\def\res@block#1{\begin{tabular}[t]{@{}l@{}}#1\end{tabular}}
\def\print@name{\@ifundefined{@name}{}{%
  \moveleft\sectionwidth\vbox{\hsize\resumewidth
    \centerline{\namefont\@name}\if@line\smallskip\hrule\fi\medskip
    \hbox to\hsize{\res@block{\@addressone}\hfil\@ifundefined{@addresstwo}{}{\res@block{\@addresstwo}}}}}}
\def\section#1{\par\medskip\leavevmode
  \llap{\smash{\parbox[t]{\sectionwidth}{\raggedright\sectionfont #1}}}\ignorespaces}
\def\resume{\print@name}
\def\endresume{\par}
\def\@listi{\leftmargin 1.6em \labelwidth 1em \topsep 0pt \partopsep 0pt \parsep 2pt \itemsep 2pt}
\let\@listI\@listi
