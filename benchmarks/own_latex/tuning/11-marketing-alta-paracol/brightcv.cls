\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{brightcv}[2022/05/30 CV with tags and ratings]
\DeclareOption*{\PassOptionsToClass{\CurrentOption}{article}}
\ProcessOptions\relax
\LoadClass{article}
\RequirePackage[T1]{fontenc}
\RequirePackage{geometry,xcolor,tikz,enumitem,fontawesome5}
\RequirePackage[hidelinks]{hyperref}
\colorlet{accent}{blue}\colorlet{heading}{black}\colorlet{body}{black!75}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setlist[itemize]{leftmargin=*,topsep=3pt,itemsep=2pt,parsep=0pt}
\AtBeginDocument{\raggedright}

%% header
\newcommand{\name}[1]{\def\b@name{#1}}
\newcommand{\tagline}[1]{\def\b@tagline{#1}}
\newcommand{\personalinfo}[1]{\def\b@info{#1}}
\newcommand{\printinfo}[2]{\mbox{\textcolor{accent}{#1}~#2}\hspace{1.4em}}
\newcommand{\email}[1]{\printinfo{\faAt}{\href{mailto:#1}{#1}}}
\newcommand{\phone}[1]{\printinfo{\faPhone}{#1}}
\newcommand{\location}[1]{\printinfo{\faMapMarker}{#1}}
\newcommand{\homepage}[1]{\printinfo{\faGlobe}{\href{https://#1}{#1}}}
\newcommand{\makecvheader}{{\Huge\bfseries\MakeUppercase{\b@name}\par}\medskip
  {\large\bfseries\color{accent}\b@tagline\par}\medskip{\small\b@info\par}\medskip}

%% body
\newcommand{\cvsection}[1]{\par\bigskip{\color{heading}\Large\bfseries\MakeUppercase{#1}\par
  \vspace{-1.3ex}\rule{\linewidth}{1.6pt}\par}\medskip}
\newcommand{\divider}{\par{\color{body!40}\dotfill}\par\medskip}
\newcommand{\cvevent}[4]{{\large #1\par}\smallskip
  \ifx\relax#2\relax\else{\bfseries\color{accent}#2\par}\smallskip\fi
  {\small\ifx\relax#3\relax\else\makebox[0.55\linewidth][l]{\faCalendar~#3}\fi
   \ifx\relax#4\relax\else\faMapMarker~#4\fi\par}\smallskip}
\newcommand{\cvtag}[1]{\tikz[baseline]\node[anchor=base,draw=body!40,rounded corners,inner sep=3pt,text height=1.6ex,text depth=.4ex]{#1};\vspace{2pt}}
\newcommand{\cvskill}[2]{\textbf{#1}\hfill
  \foreach\n in{1,...,5}{{\ifnum\n>#2\relax\color{body!25}\else\color{accent}\fi\faCircle\,}}\par\smallskip}
\newcommand{\cvachievement}[3]{\makebox[2em][l]{\large\color{accent}#1}%
  \parbox[t]{\dimexpr\linewidth-2em}{\raggedright\textbf{#2}\\#3}\par\smallskip}
