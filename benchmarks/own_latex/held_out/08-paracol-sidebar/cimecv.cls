\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{cimecv}[2021/05/03 CV deux colonnes]
\DeclareOption*{\PassOptionsToClass{\CurrentOption}{article}}
\ProcessOptions\relax
\LoadClass{article}
\RequirePackage{xcolor,graphicx,tikz,enumitem,etoolbox,fontawesome5}
\RequirePackage[hidelinks]{hyperref}
\colorlet{accent}{blue!60!black}
\colorlet{heading}{black}
\colorlet{body}{black!75}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setlist[itemize]{leftmargin=1.1em,label=\textbullet,topsep=2pt,itemsep=1pt,parsep=0pt}

\newcommand{\name}[1]{\def\cime@name{#1}}
\newcommand{\tagline}[1]{\def\cime@tagline{#1}}
\newcommand{\personalinfo}[1]{\def\cime@info{#1}}
\newcommand{\photoR}[2]{\def\cime@photo{\includegraphics[width=#1,height=#1]{#2}}}
\newcommand{\printinfo}[2]{\mbox{\textcolor{accent}{#1}~#2}\hspace{1.4em}}
\newcommand{\email}[1]{\printinfo{\faAt}{\href{mailto:#1}{#1}}}
\newcommand{\phone}[1]{\printinfo{\faPhone}{#1}}
\newcommand{\location}[1]{\printinfo{\faMapMarker*}{#1}}
\newcommand{\linkedin}[1]{\printinfo{\faLinkedin}{#1}}
\newcommand{\makecvheader}{%
  \begin{minipage}{0.82\linewidth}\raggedright
    {\Huge\bfseries\MakeUppercase{\cime@name}\par}\smallskip
    {\large\bfseries\color{accent}\cime@tagline\par}\medskip
    {\footnotesize\cime@info\par}
  \end{minipage}\hfill
  \ifdef{\cime@photo}{\begin{minipage}{0.15\linewidth}\raggedleft\cime@photo\end{minipage}}{}\par\medskip}

\newcommand{\cvsection}[1]{\par\bigskip{\color{heading}\Large\bfseries\MakeUppercase{#1}\par\vspace{3pt}\hrule height 1.5pt}\medskip}
\newcommand{\cvevent}[4]{%
  {\large#1\par}\smallskip
  \ifstrempty{#2}{}{\textbf{\color{accent}#2}\par\smallskip}%
  \ifstrempty{#3}{}{\makebox[0.55\linewidth][l]{\small\faCalendar*[regular]~#3}}%
  \ifstrempty{#4}{}{{\small\faMapMarker*~#4}}\par\smallskip}
\newcommand{\divider}{\par{\color{body!40}\dotfill}\par\medskip}
\newcommand{\cvtag}[1]{\tikz[baseline]\node[anchor=base,draw=body!40,rounded corners,inner sep=3pt,text height=1.6ex,text depth=.3ex]{#1};}
\newcommand{\cvskill}[2]{\textbf{#1}\hfill\foreach\n in {1,...,5}{{\ifnum\n>#2 \color{body!25}\else\color{accent}\fi\small\faCircle\,}}\par\smallskip}
\newcommand{\cvachievement}[3]{\makebox[2em][l]{\color{accent}\large#1}\parbox[t]{\dimexpr\linewidth-2em}{\raggedright\textbf{#2}\\#3}\par\medskip}
