\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{splendid-cv}[2020/11/02 CV class, trimmed to what I use]
\DeclareOption*{\PassOptionsToClass{\CurrentOption}{article}}
\ProcessOptions\relax
\LoadClass{article}
\RequirePackage{geometry,xcolor,array,enumitem,fancyhdr,etoolbox,fontspec,fontawesome5}
\RequirePackage[hidelinks]{hyperref}

\setmainfont{SourceSansPro}[Extension=.otf,UprightFont=*-Regular,BoldFont=*-Bold,ItalicFont=*-RegularIt,BoldItalicFont=*-BoldIt]
\newfontfamily\headerfont{Roboto}[Extension=.otf,UprightFont=*-Light,BoldFont=*-Bold]

\definecolor{accent}{HTML}{C8372D}
\definecolor{ink}{HTML}{2E2E2E}
\definecolor{muted}{HTML}{666666}
\setlength{\parindent}{0pt}
\pagestyle{fancy}\fancyhf{}
\renewcommand{\headrulewidth}{0pt}

% personal data
\newcommand*{\name}[2]{\def\@given{#1}\def\@family{#2}}
\newcommand*{\position}[1]{\def\@position{#1}}
\newcommand*{\address}[1]{\def\@address{#1}}
\newcommand*{\mobile}[1]{\def\@mobile{#1}}
\newcommand*{\email}[1]{\def\@email{#1}}
\newcommand*{\github}[1]{\def\@github{#1}}
\newcommand*{\homepage}[1]{\def\@homepage{#1}}
\newcommand*{\hdrsep}{\quad\textbar\quad}

\newcommand*{\makecvheader}{%
  \begin{center}
    {\headerfont\fontsize{30}{34}\selectfont{\color{muted}\@given} \textbf{\@family}}\\[4pt]
    {\small\scshape\color{accent}\@position}\\[2pt]
    {\footnotesize\itshape\color{muted}\@address}\\[2pt]
    {\footnotesize
     \ifdef{\@mobile}{\faMobile*\ \@mobile}{}%
     \ifdef{\@email}{\hdrsep\href{mailto:\@email}{\faEnvelope\ \@email}}{}%
     \ifdef{\@homepage}{\hdrsep\href{https://\@homepage}{\faHome\ \@homepage}}{}%
     \ifdef{\@github}{\hdrsep\faGithub\ \@github}{}}
  \end{center}}
\newcommand*{\makecvfooter}[3]{\fancyfoot[L]{\scriptsize\scshape#1}\fancyfoot[C]{\scriptsize\scshape#2}\fancyfoot[R]{\scriptsize#3}}

% the first three letters of a heading get the accent colour
\def\@tint#1#2#3{\textcolor{accent}{#1#2#3}}
\newcommand{\cvsection}[1]{\par\addvspace{5mm}{\Large\bfseries\color{ink}\@tint#1}\ {\color{muted}\hrulefill}\par\nopagebreak\vspace{2mm}}
\newenvironment{cvparagraph}{\par\color{ink}}{\par}
\newenvironment{cventries}{\par}{\par}

% \cventry{position}{organisation}{location}{date}{description}
\newcommand{\cventry}[5]{%
  \par\addvspace{3mm}%
  \begin{tabular*}{\textwidth}{@{}>{\raggedright}p{\dimexpr\textwidth-4.6cm}@{\extracolsep{\fill}}>{\raggedleft\arraybackslash}p{4.5cm}@{}}
    \ifstrempty{#2#3}{}{\textbf{#2} & {\small\itshape\color{accent}#3}\\}%
    {\small\scshape\color{muted}#1} & {\small\itshape\color{muted}#4}
  \end{tabular*}\par\nopagebreak
  {\color{ink}#5\par}}
\newenvironment{cvitems}{\begin{itemize}[leftmargin=2.5ex,topsep=2pt,itemsep=1pt,parsep=0pt]}{\end{itemize}}

\newenvironment{cvskills}{\par\begin{tabular}{@{}r@{\quad}p{0.76\textwidth}@{}}}{\end{tabular}\par}
\newcommand{\cvskill}[2]{\textbf{#1} & #2\\[2pt]}
\newenvironment{cvhonors}{\par\begin{tabular*}{\textwidth}{@{}l@{\quad}p{0.68\textwidth}@{\extracolsep{\fill}}r@{}}}{\end{tabular*}\par}
\newcommand{\cvhonor}[4]{#4 & \textbf{#1}, #2 & {\small\itshape\color{accent}#3}\\[2pt]}
